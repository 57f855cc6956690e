#include "core/mask/exclusion_mask.h"

#include "core/terrain/path_line.h"

#include <algorithm>
#include <functional>

namespace sward {

namespace {

constexpr std::size_t capsulesPerChunk = 64;

} // namespace

void ExclusionMask::add(const Capsule& capsule) {
    chunkBounds_.resize(capsules_.size() / capsulesPerChunk + 1);
    chunkBounds_.back() = chunkBounds_.back().united(bounds_.emplace_back(capsule.bounds()));
    capsules_.push_back(capsule);
}

ExclusionMask::ExclusionMask(std::span<const Path> paths) {
    for (const Path& path : paths) {
        const PathLine edge(path);
        const std::vector<glm::vec2>& line = edge.line.points();
        for (std::size_t end = 1; end < line.size(); ++end)
            add({line[end - 1], line[end], edge.halfWidth(),
                 edge.halfWidth() + std::max(static_cast<float>(path.softness), 1e-3F), edge.raggedness(),
                 static_cast<float>(path.verge)});
    }
}

ExclusionMask ExclusionMask::forGrass(const Project& project) {
    ExclusionMask all(project.paths);
    for (const Plant& plant : project.plants) {
        const auto radius =
            static_cast<float>(project.findSpecies(plant.species)->clearing * plant.scale * plant.maturity);
        if (radius > 0 && !project.room && !plant.isFromLayer)
            all.add({plant.position, plant.position, -0.25F * radius, radius});
    }
    return all;
}

// An edit usually changes one contiguous range of capsules, so the common suffix is skipped first.
std::vector<Rectangle> ExclusionMask::changesSince(const ExclusionMask& earlier) const {
    const std::vector<Capsule>& previous = earlier.capsules_;
    const auto [end, previousEnd] =
        std::mismatch(capsules_.rbegin(), capsules_.rend(), previous.rbegin(), previous.rend());
    std::vector<Rectangle> changes;
    addChangedBounds(std::span(capsules_.begin(), end.base()), std::span(previous.begin(), previousEnd.base()),
                     std::mem_fn(&Capsule::bounds), changes);
    return changes;
}

ExclusionMask ExclusionMask::clippedTo(const Rectangle& region) const {
    ExclusionMask nearby;
    for (std::size_t chunk = 0; chunk < chunkBounds_.size(); ++chunk) {
        const std::size_t end =
            chunkBounds_[chunk].overlaps(region) ? std::min((chunk + 1) * capsulesPerChunk, capsules_.size()) : 0;
        for (std::size_t index = chunk * capsulesPerChunk; index < end; ++index)
            if (bounds_[index].overlaps(region))
                nearby.add(capsules_[index]);
    }
    return nearby;
}

float ExclusionMask::at(glm::vec2 point) const {
    // Below a half, so that it hides no plants.
    constexpr float vergeThinning = 0.48F;
    float excluded = 0;
    std::optional<float> worn;
    for (std::size_t index = 0; index < capsules_.size(); ++index) {
        const glm::vec2 outside = glm::max(bounds_[index].min - point, point - bounds_[index].max);
        if (std::max(outside.x, outside.y) > 0)
            continue;
        const Capsule& capsule = capsules_[index];
        float distance = distanceToSegment(point, capsule.from, capsule.to);
        if (distance >= capsule.outerRadius + capsule.raggedness + capsule.verge)
            continue;
        if (capsule.raggedness > 0)
            distance += capsule.raggedness * (worn ? *worn : worn.emplace(wornEdgeAt(point)));
        excluded = std::max(excluded, 1 - glm::smoothstep(capsule.innerRadius, capsule.outerRadius, distance));
        if (capsule.verge > 0)
            excluded = std::max(excluded, vergeThinning * (1 - glm::smoothstep(0.3F * capsule.verge, capsule.verge,
                                                                               distance - capsule.outerRadius)));
    }
    return excluded;
}

} // namespace sward
