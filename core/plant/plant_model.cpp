#include "core/plant/plant_model.h"

#include "core/plant/mesh/nearest_vertex.h"

#include <algorithm>

namespace sward {
namespace {

/// A player may lead a plant to a species that its active path does not reach.
GrowthPlan unplayedPlanOf(const TimelinePlanner& planner, std::size_t species) {
    const GrowthTimeline timeline = planner.planUnplayed();
    const std::vector<std::size_t> along = planner.speciesAlong(timeline.schedule());
    const auto found = std::ranges::find(along, species);
    return found == along.end() ? planner.idealPlanOf(species)
                                : timeline.plans()[static_cast<std::size_t>(found - along.begin())];
}

/// Clears `cutProgress` if no cut has started, since such cuts do not affect the mesh.
Interval withoutIdleCuts(Interval interval) {
    if (std::ranges::count(interval.cutProgress, glm::vec2(0)) == std::ssize(interval.cutProgress))
        interval.cutProgress.clear();
    return interval;
}

} // namespace

// NOLINTBEGIN(modernize-pass-by-value): callers keep their surroundings and budget, so a move would save nothing.
PlantModel::PlantModel(std::vector<CompiledSpecies> species, const lsys::StepParameters& stepParameters,
                       const PlantEvents& events, const SurroundingsProvider& surroundings, const lsys::Budget& budget,
                       std::optional<float> maxSlope)
    : planner_(std::make_shared<const TimelinePlanner>(std::move(species), stepParameters, events)),
      stepParameters_(planner_->stepParameters()), surroundings_(surroundings), budget_(budget), maxSlope_(maxSlope),
      isPlayed_(!events.timed.empty()) {
    setTimeline(std::make_shared<const GrowthTimeline>(planner_->plan(events, planner_->supply())));
    plannedSteps_ =
        planner_->supply() == Site() ? timeline_->plans()[0].lastStep : planner_->plan(events, {}).plans()[0].lastStep;
}

PlantModel::PlantModel(std::shared_ptr<const TimelinePlanner> planner, const lsys::Budget& budget,
                       const Deadline& deadline)
    : planner_(std::move(planner)), stepParameters_(planner_->stepParameters()), budget_(budget), isPlayed_(true) {
    stepParameters_.deadline = &deadline;
}
// NOLINTEND(modernize-pass-by-value)

void PlantModel::setTimeline(std::shared_ptr<const GrowthTimeline> timeline) {
    // If this throws, the next call must not be taken for a repeat.
    timeline_.reset();
    for (std::size_t index = 0; const std::size_t species : planner_->speciesAlong(timeline->schedule())) {
        const CompiledSpecies& compiled = planner_->species()[species];
        const GrowthPlan& plan = timeline->plans()[index];
        if (index < builders_.size() && builders_[index].cache().program() == compiled.program) {
            builders_[index++].setPlan(plan);
            continue;
        }
        builders_.erase(builders_.begin() + static_cast<std::ptrdiff_t>(index++), builders_.end());
        builders_.emplace_back(DerivationCache(compiled.program, stepParameters_, plan, surroundings_, budget_),
                               planner_->idealPlanOf(species), compiled.assets, maxSlope_,
                               planner_->species()[0].edits);
        if (isPlayed_ && !planner_->species()[0].edits->empty())
            builders_.back().fitEditsUnder(unplayedPlanOf(*planner_, species));
    }
    builders_.erase(builders_.begin() + std::ssize(timeline->plans()), builders_.end());
    timeline_ = std::move(timeline);
}

Result<DerivationCache::Pointer> PlantModel::derivationAt(double position) {
    const Interval instant = instantAt(position);
    const int step = instant.step + (instant.progress.x > 0 ? 1 : 0);
    return catchErrors(
        [&] { return step < 0 ? nullptr : builders_[instant.speciesIndex].derivations().derivation(step); });
}

void PlantModel::setStopToken(const std::stop_token& stop) {
    for (PlantBuilder& builder : builders_)
        builder.setStopToken(stop);
}

std::size_t PlantModel::cachedBytes() const {
    std::size_t bytes = 0;
    for (const PlantBuilder& builder : builders_)
        bytes += builder.cache().cachedBytes();
    return bytes;
}

void PlantModel::dropCheckpoints() {
    for (PlantBuilder& builder : builders_)
        builder.dropCheckpoints();
}

void PlantModel::setEndPosition(int position) {
    const Interval last = instantAt(position);
    for (std::size_t speciesIndex = 0; PlantBuilder & builder : builders_)
        builder.setLastStep(speciesIndex++ == last.speciesIndex && position < timeline_->end()
                                ? last.step + 1
                                : builder.plan().lastStep);
}

Result<PlantMesh> PlantModel::buildStaticMesh(double position, LodOptions options) {
    const Interval instant = instantAt(position);
    return builders_[instant.speciesIndex].buildStaticMesh(instant, options);
}

Result<PlantMesh> PlantModel::buildMorphMesh(int position, LodOptions options) {
    const Interval interval = timeline_->interval(position);
    if (!interval.changesSpecies)
        return builders_[interval.speciesIndex].buildMorphMesh(interval, options);
    return catchErrors([&] {
        return buildSpeciesMorph(orThrow(buildStaticMesh(position, options)),
                                 orThrow(buildStaticMesh(position + 1, options)));
    });
}

Result<std::vector<StemSegment>> PlantModel::segments(double position) {
    const Interval instant = instantAt(position);
    return catchErrors([&] { return builders_[instant.speciesIndex].poses().segments(instant); });
}

void PlantModel::reuseFrom(const PlantModel& previous) {
    sharedSteps_ = builders_[0].reuseFrom(previous.builders_[0]);
}

std::shared_ptr<const PlantMesh> PlantModel::reuseMesh(PlantModel& previous, int position,
                                                       const std::shared_ptr<const PlantMesh>& mesh) {
    // A shaped plant's past depends on its adult.
    if (builder().isShaped() || previous.builder().isShaped())
        return nullptr;
    const Interval interval = withoutIdleCuts(timeline_->interval(position));
    if (interval != withoutIdleCuts(previous.timeline_->interval(position)) || interval.speciesIndex > 0 ||
        interval.step >= sharedSteps_ ||
        (!interval.cutProgress.empty() && !std::ranges::equal(builder().plan().pruneOpsAt(interval.step + 1),
                                                              previous.builder().plan().pruneOpsAt(interval.step + 1))))
        return nullptr;

    // With `height:`, editing a later stage rescales the earlier ones.
    const auto ratio = static_cast<float>(builder().heightFactor() / previous.builder().heightFactor());
    if (ratio == 1)
        return mesh;
    if (!mesh->lods.empty() || interval.wilt != glm::vec2(0))
        return nullptr;
    const auto scaled = std::make_shared<PlantMesh>(*mesh);
    scaled->scale(ratio);
    return scaled;
}

} // namespace sward
