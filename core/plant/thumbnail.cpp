#include "core/plant/thumbnail.h"

#include "core/plant/mesher.h"
#include "core/plant/portrait.h"

namespace sward {
namespace {

/// Among the built-in organs.
constexpr std::uint32_t plainLeaf = 1;

void addPieceAt(Skeleton& skeleton, glm::vec3 place, Piece piece) {
    piece.parent = static_cast<std::uint32_t>(skeleton.pieces.size());
    piece.tip = place + axisY * piece.length;
    skeleton.pieces.insert(skeleton.pieces.end(), {{.tip = place}, piece});
}

Skeleton sampleOf(const lsys::Program& program, bool isOrgan, std::string_view name) {
    const auto wearing = [&](std::size_t material, Piece piece) {
        piece.material = static_cast<std::uint16_t>(material);
        piece.colour = program.palette[material].colour.linear();
        return piece;
    };
    Skeleton skeleton;
    for (std::uint32_t index = 0; isOrgan && index < program.organs.size(); ++index) {
        const lsys::Organ& organ = program.organs[index];
        if (organ.name != name)
            continue;
        const std::size_t fallback = organ.hasOwnColours() ? program.pictureMaterial() : program.foliageMaterial();
        skeleton = {};
        addPieceAt(skeleton, {},
                   wearing(organ.material.value_or(fallback), {.kind = PieceKind::Organ, .shape = index, .width = 1}));
    }
    for (std::size_t index = 0; !isOrgan && index < program.materials.size(); ++index) {
        if (program.materials[index].name != name)
            continue;
        const auto unit = static_cast<float>(program.materials[index].tile) * 0.8F;
        addPieceAt(skeleton, glm::vec3(-0.27F, 0, 0) * unit,
                   wearing(index, {.kind = PieceKind::Stem, .length = unit, .width = 0.45F * unit}));
        addPieceAt(skeleton, glm::vec3(0.28F, 0.4F, 0) * unit,
                   wearing(index, {.kind = PieceKind::Organ, .shape = plainLeaf, .width = 0.6F * unit}));
        addPieceAt(skeleton, glm::vec3(0.28F, 0.18F, 0) * unit,
                   wearing(index, {.kind = PieceKind::Organ, .shape = lsys::sphereOrgan, .width = 0.34F * unit}));
    }
    return skeleton;
}

} // namespace

Image thumbnailOf(Grower& grower, bool isOrgan, std::string_view name, int side) {
    const Figure figure = flesh(sampleOf(grower.program(), isOrgan, name));
    const PlantMesh mesh = orThrow(buildMesh(partsOf(figure.skeleton), {&figure.spans, 1}, grower.wardrobe()));
    const Sitter sitter(mesh, 0);
    // A little from the side, so that fold and droop show.
    const glm::mat3 axes(glm::angleAxis(isOrgan ? 0.45F : 0.1F, axisY) * glm::angleAxis(-0.15F, axisX));
    const Rectangle seen = sitter.extentIn(axes);
    const glm::vec2 centre = (seen.min + seen.max) / 2.0F;
    return lit(sitter.portray(axes, Rectangle{centre, centre}.grown(0.54F * std::max(seen.size().x, seen.size().y)),
                              glm::ivec2(side)));
}

Image thumbnailOf(const PlantMesh& mesh, float progress, int side, float leastMetres) {
    const Sitter sitter(mesh, mesh.keyAt(progress));
    const glm::mat3 axes(glm::angleAxis(-0.15F, axisX));
    const Rectangle seen = sitter.extentIn(axes);
    const float width = 1.04F * std::max({seen.size().x, seen.size().y, leastMetres, 1e-6F});
    const glm::vec2 corner((seen.min.x + seen.max.x - width) / 2, seen.min.y - 0.02F * width);
    return lit(sitter.portray(axes, {corner, corner + width}, glm::ivec2(side), 1));
}

} // namespace sward
