#include "core/mask/exclusion_mask.h"

#include "core/terrain/path_line.h"

#include <algorithm>
#include <functional>
#include <numbers>

namespace sward {

const Project& projectOfClearings(const Project& project) {
    return project.whole && project.plants.empty() ? *project.whole : project;
}

std::map<int, float> scatteredClearingsOf(const Project& project) {
    // Once this many clearings overlap, wider ones would remove little more grass, at a much higher cost.
    constexpr double maxOverlaps = 64;
    std::map<int, float> clearings;
    for (const ScatterLayer& layer : project.scatter) {
        const double areaPerPlant = layer.rows > 0 ? layer.rows * layer.spacing : 100 / layer.density;
        const auto maxRadius =
            static_cast<float>(std::sqrt(maxOverlaps * areaPerPlant / std::numbers::pi) / layer.scale.y);
        for (const ScatterShare& each : layer.species) {
            if (const Species* species = project.findSpecies(each.species);
                species && species->clearing > 0 && !layer.hidden) {
                float& radius = clearings.try_emplace(species->id, species->clearing).first->second;
                radius = std::min(radius, maxRadius);
            }
        }
    }
    return clearings;
}

ExclusionMask::ExclusionMask(std::vector<Capsule> capsules)
    : capsules_(std::move(capsules)),
      bvh_(capsules_.size(), [this](std::size_t index) { return capsules_[index].bounds(); }) {}

ExclusionMask::ExclusionMask(std::span<const Path> paths) : ExclusionMask(capsulesOf(paths)) {}

std::vector<ExclusionMask::Capsule> ExclusionMask::capsulesOf(std::span<const Path> paths) {
    std::vector<Capsule> capsules;
    for (const Path& path : paths) {
        const PathLine edge(path);
        const std::vector<glm::vec2>& line = edge.line.points();
        for (std::size_t end = 1; end < line.size(); ++end)
            capsules.push_back({line[end - 1], line[end], edge.halfWidth(),
                                edge.halfWidth() + std::max(static_cast<float>(path.softness), 1e-3F),
                                edge.raggedness(), static_cast<float>(path.verge)});
    }
    return capsules;
}

ExclusionMask ExclusionMask::forGrass(const Project& project, ScatterPointer scatter) {
    std::vector<Capsule> capsules = capsulesOf(project.paths);
    const Project& planted = projectOfClearings(project);
    for (const Plant& plant : planted.plants) {
        const auto radius =
            static_cast<float>(planted.findSpecies(plant.species)->clearing * plant.scale * plant.maturity);
        if (radius > 0 && !project.room && !plant.isFromLayer)
            capsules.push_back(clearingAt(plant.position, radius));
    }
    ExclusionMask mask(std::move(capsules));
    if (mask.clearings_ = scatteredClearingsOf(planted); !mask.clearings_.empty())
        mask.scatter_ = std::move(scatter);
    return mask;
}

float ExclusionMask::maxClearingOf(const PlantGrid& plants) const {
    float radius = 0;
    for (const auto& [species, clearing] : clearings_)
        if (std::ranges::binary_search(plants.prototypes(), species, {}, &PlantPrototype::species))
            radius = std::max(radius, clearing * plants.maxScale());
    return radius;
}

void ExclusionMask::addScatteredClearings(const Rectangle& region, std::vector<Capsule>& capsules) const {
    const float halfDiagonal = glm::length(region.size()) / 2;
    const auto add = [&](const PlantTile& tile, const GridPlant& plant, float distance) {
        const PlantPrototype& prototype = tile.prototypes()[plant.prototype];
        const auto clearing = clearings_.find(prototype.species);
        if (plant.isPromoted || clearing == clearings_.end())
            return;
        if (const float radius = clearing->second * plant.scale * static_cast<float>(prototype.maturity);
            radius > 0 && distance < radius + halfDiagonal)
            capsules.push_back(clearingAt(xz(plant.position), radius));
    };
    for (const Scatter::Layer& layer : scatter_->layers)
        if (const float reach = maxClearingOf(*layer.plants); reach > 0)
            layer.plants->forEachNearWithTile((region.min + region.max) / 2.0F, reach + halfDiagonal, add);
}

// An edit usually changes one contiguous range of capsules, so the common suffix is skipped first.
std::vector<Rectangle> ExclusionMask::changesSince(const ExclusionMask& earlier) const {
    const std::vector<Capsule>& previous = earlier.capsules_;
    const auto [end, previousEnd] =
        std::mismatch(capsules_.rbegin(), capsules_.rend(), previous.rbegin(), previous.rend());
    std::vector<Rectangle> changes;
    addChangedBounds(std::span(capsules_.begin(), end.base()), std::span(previous.begin(), previousEnd.base()),
                     std::mem_fn(&Capsule::bounds), changes);
    static const PlantGrid none;
    for (const auto& [own, other] : {std::pair(this, &earlier), std::pair(&earlier, this)}) {
        for (const Scatter::Layer& layer :
             own->scatter_ ? std::span(own->scatter_->layers) : std::span<const Scatter::Layer>()) {
            const PlantGrid* theirs =
                other->scatter_ && clearings_ == earlier.clearings_ ? other->scatter_->findPlants(layer.name) : nullptr;
            if (const float reach = own->maxClearingOf(*layer.plants); reach > 0 && theirs != layer.plants.get())
                std::ranges::copy(layer.plants->changesSince(theirs ? *theirs : none, reach),
                                  std::back_inserter(changes));
        }
    }
    return changes;
}

ExclusionMask ExclusionMask::clippedTo(const Rectangle& region) const {
    std::vector<Capsule> nearby;
    bvh_.forEachNear({region.min, region.max}, 0, [&](std::size_t index) {
        if (capsules_[index].bounds().overlaps(region))
            nearby.push_back(capsules_[index]);
    });
    if (scatter_)
        addScatteredClearings(region, nearby);
    return ExclusionMask(std::move(nearby));
}

float ExclusionMask::Capsule::at(glm::vec2 point, std::optional<float>& worn) const {
    // Below a half, so that it hides no plants.
    constexpr float vergeThinning = 0.48F;
    float distance = distanceToSegment(point, from, to);
    if (distance >= outerRadius + raggedness + verge)
        return 0;
    if (raggedness > 0)
        distance += raggedness * (worn ? *worn : worn.emplace(wornEdgeAt(point)));
    return std::max(1 - glm::smoothstep(innerRadius, outerRadius, distance),
                    verge > 0 ? vergeThinning * (1 - glm::smoothstep(0.3F * verge, verge, distance - outerRadius)) : 0);
}

float ExclusionMask::at(glm::vec2 point) const {
    float excluded = 0;
    std::optional<float> worn;
    float radius = 0;
    bvh_.forEachNear({point, point}, radius, [&](std::size_t index) {
        excluded = std::max(excluded, capsules_[index].at(point, worn));
        // Nothing can add to a full exclusion, so end the search.
        radius = excluded < 1 ? 0 : -1;
    });
    return excluded;
}

std::vector<float> ExclusionMask::bakeTile(TileIndex tile) const {
    std::vector<float> excluded(PaintTile().size());
    std::vector<std::optional<float>> worn(excluded.size());
    const auto texelOf = [corner = tile.extent().min](glm::vec2 point) {
        return glm::uvec2(glm::clamp((point - corner) / texelMetres, 0.0F, tileTexels - 1.0F));
    };
    for (const Capsule& capsule : capsules_) {
        const glm::uvec2 first = texelOf(capsule.bounds().min);
        const glm::uvec2 last = texelOf(capsule.bounds().max);
        for (std::size_t row = first.y; row <= last.y; ++row)
            for (std::size_t texel = row * tileTexels + first.x; texel <= row * tileTexels + last.x; ++texel)
                if (excluded[texel] < 1)
                    excluded[texel] = std::max(excluded[texel], capsule.at(centreOf(tile, texel), worn[texel]));
    }
    return excluded;
}

} // namespace sward
