#pragma once

#include "core/plant/timeline/cut.h"
#include "core/plant/timeline/growth_plan.h"
#include "core/plant/timeline/stage_schedule.h"

namespace sward {

/// An animal grazing on a plant.
struct GrazeEvent {
    double time; ///< Seconds on the plant's own timeline.
    PruneOp op;

    bool repeats = false; ///< The bite repeats periodically until the end of the timeline.

    bool operator==(const GrazeEvent&) const = default;
};

/// What affects one individual plant besides its stages: sites, cuts, grazing, and what a game does.
struct PlantEvents {
    std::vector<Site> sites; ///< Indexed by location. A missing entry means full water and light.
    std::vector<Cut> cuts;
    std::vector<GrazeEvent> grazes;
    std::vector<PlantEvent> timed; ///< In order of time.
    double horizon = 0;            ///< See `StageSchedule`.

    bool operator==(const PlantEvents&) const = default;
};

/// Maps one plant's time to growth, without deriving anything: a growth plan per species and a list of intervals. A
/// *timeline position* counts intervals from -1, so it equals the age as long as each step is one interval.
class GrowthTimeline {
public:
    /// A part shrinks for this long before it is cut.
    static constexpr double secondsToCut = 0.3;

    /// `targetPlans` has, for each morph stage, the target species' plan up to the age at which it appears. `supply`
    /// scales every site for growth rate and wilt only; the rules receive it separately.
    GrowthTimeline(StageSchedule schedule, const PlantEvents& events, std::span<const GrowthPlan> targetPlans = {},
                   Site supply = {});

    const StageSchedule& schedule() const { return schedule_; }
    /// Indexed by species index.
    const std::vector<GrowthPlan>& plans() const { return plans_; }

    /// The last timeline position.
    int end() const { return static_cast<int>(intervals_.size()) - 1; }
    /// Past the end, extrapolates growth under the final conditions.
    Interval interval(int position) const;

    /// The interval frozen at `position`.
    Interval instantAt(double position) const;

    /// The water and light that the plant has from `time` on.
    Site siteAt(double time) const;

    /// Both clamp `time` to the timeline.
    double positionAt(double time) const;
    double ageAt(double time) const;

    double ageAtPosition(double position) const;
    /// The last position at which the plant has that age, in the first species that reaches it.
    double positionOfAge(double age) const;
    /// Start and end time of the interval at `position`.
    glm::dvec2 timeRangeOf(int position) const;
    /// The earliest time at which the plant is at `position`.
    double timeAtPosition(double position) const;
    /// The first and last time at which the first species has that age.
    glm::dvec2 timeRangeOfAge(double age) const;
    /// The times at which integer ages are reached, ascending.
    const std::vector<double>& stepTimes() const { return stepTimes_; }

private:
    /// A part of one stage, between the events that change its inputs.
    struct Segment {
        double start = 0;
        double end = 0;
        glm::dvec2 ages{-1, 0};
        glm::dvec2 fractions{0, 1}; ///< Of the stage's time.
        Site site;
        glm::dvec2 wilt{0}; ///< Start value and target value.
        Easing easing = Easing::Even;
        Morphing morphing = Morphing::Lineage;
        std::size_t speciesIndex = 0;
        bool changesSpecies = false;

        glm::dvec2 easedFractions() const { return {ease(easing, fractions.x), ease(easing, fractions.y)}; }
        double ageAt(double time) const;
        double timeOf(double age) const;
        double wiltSeconds() const;
        double wiltAt(double time) const;
    };

    struct TimedInterval {
        Interval interval;
        glm::dvec2 times;
        glm::dvec2 ages;
    };

    void buildSegments(const PlantEvents& events, std::span<const GrowthPlan> targetPlans, Site supply);
    /// Sets the segment's ages and wilt. `steps` are those of its whole stage.
    void addSegment(Segment segment, double steps, const StepInputs& inputs);
    void addEventOps(const PlantEvents& events);
    void addPruneOp(const PruneOp& op, double start, double end);
    void buildIntervals();
    void addInterval(double start, double end);
    const Segment& segmentAt(double time) const;

    StageSchedule schedule_;
    std::vector<Segment> segments_;
    std::vector<GrowthPlan> plans_;
    /// Start and end time of each prune op, keyed by species index and step.
    std::map<std::pair<std::size_t, int>, std::vector<glm::dvec2>> cutTimes_;
    std::vector<TimedInterval> intervals_;
    std::vector<double> stepTimes_;
};

} // namespace sward
