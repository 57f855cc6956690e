#include "core/plant/baking.h"

#include "core/base/parallel.h"
#include "core/plant/portrait.h"

#include <bit>

namespace sward {

Impostor bakeImpostor(const PlantMesh& mesh, float key) {
    constexpr int side = Impostor::tileSide;
    const Image blank(side * Impostor::turns, side * Impostor::heights, glm::u8vec4(0));
    Impostor impostor{{.colours = blank, .normals = blank}};

    Sitter sitter(mesh, key);
    sitter.hideRoots();
    for (const PosedVertex& vertex : sitter.vertices()) {
        impostor.radius = std::max(impostor.radius, 1.03F * glm::length(onGround(vertex.position)));
        impostor.top = std::max(impostor.top, 1.03F * vertex.position.y);
    }
    for (const Batch& batch : mesh.batches)
        impostor.translucency = std::max(impostor.translucency, batch.finish.translucency);

    parallelFor(std::size_t{Impostor::turns} * Impostor::heights, [&](std::size_t view) {
        const glm::ivec2 tile(view % Impostor::turns, view / Impostor::turns);
        const float height = glm::radians(40.0F) * static_cast<float>(tile.y);
        const glm::mat3 axes(
            glm::angleAxis(glm::two_pi<float>() * static_cast<float>(tile.x) / Impostor::turns, axisY) *
            glm::angleAxis(-height, axisX));
        const glm::vec2 centre(0, impostor.top / 2 * std::cos(height));
        const glm::vec2 half(impostor.radius, impostor.top / 2 * std::cos(height) + impostor.radius * std::sin(height));
        const Texture portrait = sitter.portray(axes, {centre - half, centre + half}, glm::ivec2(side), 1.4F);
        impostor.atlas.colours.paste(portrait.colours, tile * side);
        impostor.atlas.normals.paste(portrait.normals, tile * side);
    });
    return impostor;
}

std::optional<BakedCard> bakeCard(const PlantMesh& mesh) {
    constexpr float longestSide = 512;
    const Sitter sitter(mesh, 0);
    const Rectangle seen = sitter.extentIn(glm::mat3(1));
    if (seen.empty())
        return std::nullopt;
    const float half = 1.02F * std::max(-seen.min.x, seen.max.x);
    const Rectangle extent{{-half, seen.min.y}, {half, seen.max.y + 0.01F * seen.size().y}};
    const glm::uvec2 wanted(extent.size() / std::max(extent.size().x, extent.size().y) * longestSide);
    const glm::ivec2 size(std::bit_ceil(std::clamp(wanted.x, 32U, 512U)),
                          std::bit_ceil(std::clamp(wanted.y, 32U, 512U)));
    return BakedCard{std::make_shared<const Texture>(sitter.portray(glm::mat3(1), extent, size)), extent};
}

} // namespace sward
