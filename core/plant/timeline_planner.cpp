#include "core/plant/timeline_planner.h"

#include <cassert>

namespace sward {

TimelinePlanner::TimelinePlanner(std::vector<CompiledSpecies> species, lsys::StepParameters stepParameters,
                                 const PlantEvents& events)
    : species_(std::move(species)), stepParameters_(std::move(stepParameters)) {
    assert(!species_.empty());
    stepParameters_.forceKeys = stepParameters_.forceKeys || !species_[0].edits->empty();
    std::ranges::remove_copy_if(events.cuts, std::back_inserter(unplayedCuts_), &Cut::played);
    for (const PlantEvent& event : events.timed)
        if (event.kind == PlantEvent::Param && event.time == 0)
            stepParameters_.values[event.name] = event.value;
    for (const CompiledSpecies& compiled : species_) {
        const lsys::Environment environment = orThrow(lsys::bindEnvironment(*compiled.program, stepParameters_, 0));
        if (idealPlans_.empty()) {
            ruleSteps_ = environment.steps;
            globals_ = environment.globals;
        }
        const StageSchedule schedule(compiled.referenceStages ? *compiled.referenceStages : compiled.stages,
                                     environment.steps);
        idealPlans_.push_back(GrowthTimeline(schedule.ideal(), {}).plans()[0]);
    }
    stepParameters_.deadline = nullptr;
}

Site TimelinePlanner::supply() const {
    const std::map<std::string, double>& values = stepParameters_.values;
    const auto given = [&](const char* name) {
        return values.contains(name) && !species_[0].program->declares(name) ? values.at(name) : 1;
    };
    return {given("water"), given("light")};
}

GrowthTimeline TimelinePlanner::plan(const PlantEvents& events, Site supply) const {
    StageSchedule schedule(species_[0].stages, ruleSteps_, events.timed, events.horizon);
    std::vector<GrowthPlan> targetPlans;
    for (const StageSchedule::Entry& entry : schedule.entries()) {
        if (entry.stage.kind != StageKind::Morph)
            continue;
        GrowthPlan& plan = targetPlans.emplace_back(idealPlans_[targetOf(entry.stage)]);
        plan.lastStep = entry.stage.age == Stage::fullGrown ? plan.lastStep : entry.stage.age;
        plan.inputs.erase(plan.inputs.upper_bound(plan.lastStep), plan.inputs.end());
    }
    return {std::move(schedule), events, targetPlans, supply};
}

std::vector<std::size_t> TimelinePlanner::speciesAlong(const StageSchedule& schedule) const {
    std::vector<std::size_t> indices{0};
    for (const StageSchedule::Entry& entry : schedule.entries())
        if (entry.stage.kind == StageKind::Morph)
            indices.push_back(targetOf(entry.stage));
    return indices;
}

std::size_t TimelinePlanner::targetOf(const Stage& morph) const {
    const auto found = std::ranges::find(species_.begin() + 1, species_.end(), morph.species, &CompiledSpecies::id);
    if (found == species_.end())
        throw Error("the species that a Morph stage changes into is missing");
    return static_cast<std::size_t>(found - species_.begin());
}

} // namespace sward
