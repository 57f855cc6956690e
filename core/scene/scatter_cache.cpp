#include "core/scene/scatter_cache.h"

#include "core/base/parallel.h"

namespace sward {
namespace {

/// Anything lower is itself under the crowns.
constexpr float minCrownHeight = 2.5F;

float measureCrownRadius(PlantModel& model) {
    const double end = model.timeline().end();
    const auto scale = static_cast<float>(model.builder(model.instantAt(end).speciesIndex).heightFactor());
    float height = 0;
    std::vector<float> radii{0};
    for (const StemSegment& stem : orThrow(model.segments(end))) {
        height = std::max(height, stem.to.y * scale);
        radii.push_back(glm::length(xz(stem.to)) * scale);
    }
    // One long limb does not make a wide crown.
    const auto most = radii.begin() + std::ssize(radii) * 19 / 20;
    std::ranges::nth_element(radii, most);
    return height < minCrownHeight ? 0 : std::clamp(*most, 0.2F * std::min(height, 100.0F), 25.0F);
}

} // namespace

float ScatterCache::crownRadiusOf(const Species& species, const Project& project, GrowthOptions options,
                                  const std::stop_token& stop) {
    PlantSpec spec(species, project);
    spec.season = Season().time;
    auto& [measured, radius] = crowns_[species.id];
    if (measured == spec.sources)
        return radius;
    options.budget.stop = stop;
    // With an error in its rules, a species keeps its last crown, as it keeps its last meshes.
    const Result<float> found = catchErrors([&] {
        PlantModel model = createPlantModelOrThrow(spec, options);
        return measureCrownRadius(model);
    });
    throwIfStopped(stop);
    measured = spec.sources;
    return radius = found.value_or(radius);
}

ScatterPointer ScatterCache::update(const Project& project, const GrowthOptions& options, const std::stop_token& stop) {
    if (project.whole && (masksReadPlants(project) || !scatteredClearingsOf(projectOfClearings(project)).empty())) {
        const ScatterPointer all = update(*project.whole, options, stop);
        Scatter unseen = all ? *all : Scatter();
        unseen.prototypes.clear();
        return std::make_shared<const Scatter>(std::move(unseen));
    }
    if (project.room || (project.scatter.empty() && !masksReadPlants(project))) {
        *this = {};
        return nullptr;
    }
    ground_ = Ground::create(project, ground_);
    return scatterer_.update(
        project, ground_, [&](const Species& species) { return crownRadiusOf(species, project, options, stop); }, stop);
}

MaskInputs buildMaskInputs(const Project& project, const GrowthOptions& options) {
    MaskInputs inputs(project, Ground::create(project), ScatterCache().update(project, options, options.budget.stop));
    for (const std::string& problem : {inputs.ground()->problem(), inputs.scatter().problem})
        if (!problem.empty())
            throw Error(problem);
    return inputs;
}

} // namespace sward
