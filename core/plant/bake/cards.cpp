#include "core/plant/bake/cards.h"

#include "core/base/hash.h"
#include "core/plant/bake/software_rasteriser.h"
#include "core/plant/growth/phenology.h"
#include "core/plant/mesh/mesher.h"

#include <bit>

namespace sward {

namespace {

template <class Values>
std::uint64_t hashBytes(const Values& values) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()});
}

/// A hash of all that a card's picture depends on.
std::uint64_t hashLooks(const PlantMesh& mesh, const SoftwareRasteriser& rasteriser) {
    std::uint64_t hash = hashBytes(rasteriser.vertices());
    for (const MeshBatch& batch : mesh.batches) {
        const SurfaceMaterial& material = batch.material;
        const TextureSet plain;
        const TextureSet& texture = material.texture ? *material.texture : plain;
        const std::array numbers{material.underside,
                                 material.twoSided ? 1.0F : 0,
                                 texture.gain,
                                 texture.alphaTested ? 1.0F : 0,
                                 texture.repeats ? 1.0F : 0,
                                 static_cast<float>(texture.colours.width),
                                 static_cast<float>(batch.triangles())};
        hash = combine64(combine64(hash, hashBytes(numbers)), hashBytes(texture.colours.values));
    }
    return hash;
}

/// Renders the mesh from +Z (the turtle's up axis). Returns nullopt if it covers nothing.
std::optional<BakedCard> bakeCard(const SoftwareRasteriser& rasteriser) {
    constexpr float longestSide = 512;
    const Rectangle bounds = rasteriser.extentIn(glm::mat3(1));
    if (bounds.empty())
        return std::nullopt;
    const float half = 1.02F * std::max(-bounds.min.x, bounds.max.x);
    const Rectangle extent{{-half, bounds.min.y}, {half, bounds.max.y + 0.01F * bounds.size().y}};
    const glm::uvec2 wanted(extent.size() / std::max(extent.size().x, extent.size().y) * longestSide);
    const glm::ivec2 size(std::bit_ceil(std::clamp(wanted.x, 32U, 512U)),
                          std::bit_ceil(std::clamp(wanted.y, 32U, 512U)));
    return BakedCard{std::make_shared<const TextureSet>(rasteriser.render(glm::mat3(1), extent, size)), extent};
}

} // namespace

Skeleton buildCardSkeleton(const lsys::Program& program, const lsys::OrganDecl& card,
                           const lsys::StepParameters& parameters, const lsys::Budget& budget,
                           lsys::DerivationTrace* trace) {
    lsys::Word word{.symbols = {program.findBareSymbol(card.sourceModule).value_or(lsys::openBracket)}};
    if (program.isStochastic)
        word.keys = {program.symbols[word.symbols[0]].nameKey};
    // Cards ignore the seed and the surroundings, so all variants of a species share their textures.
    const lsys::Environment environment = orThrow(lsys::bindEnvironment(program,
                                                                        {.values = parameters.values,
                                                                         .season = parameters.season,
                                                                         .table = parameters.table,
                                                                         .deadline = parameters.deadline},
                                                                        0));
    return orThrow(lsys::buildSkeleton(word, environment, budget, false, trace));
}

void bakeCards(OrganLibrary& organs, const lsys::StepParameters& parameters, const lsys::Budget& budget) {
    const lsys::Program& program = organs.program();
    // Bake in source order, so that a card can show cards declared above it.
    for (std::size_t index = 0; index < program.organs.size(); ++index) {
        if (program.organs[index].sourceModule.empty())
            continue;
        const auto bake = [&] {
            PosedSkeleton posed = poseSkeleton(buildCardSkeleton(program, program.organs[index], parameters, budget));
            applySeason(posed, program, orThrow(lsys::bindEnvironment(program, parameters, 0)).season, LeafFall::Never);
            const PlantMesh mesh =
                orThrow(buildMesh(nodeInfosOf(posed.skeleton), {&posed.poses, 1}, organs, budget.triangles));
            const SoftwareRasteriser rasteriser(mesh, 0);
            return organs.assets().textures->cardsByLooks.get(hashLooks(mesh, rasteriser),
                                                              [&] { return bakeCard(rasteriser); });
        };
        const TextureCache::CardKey key{
            hashName(program.source), index, parameters.table, parameters.values,
            combine64(organs.assets().version, std::bit_cast<std::uint64_t>(parameters.season))};
        if (const std::optional<BakedCard> card = organs.assets().textures->cards.get(key, bake))
            organs.setCard(index, *card);
    }
}

} // namespace sward
