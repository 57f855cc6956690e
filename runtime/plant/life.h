#pragma once

#include "runtime/format/save_file.h"
#include "runtime/plant/live_species.h"

namespace sward::runtime {

/// One plant's clock and events, and the timeline that follows from them. It derives nothing, and is cheap to copy.
/// A function that throws `Error` may leave it half changed, so change a copy.
class Life {
public:
    /// Grows the plant from the seed that its file was exported with.
    static constexpr std::int64_t useFileSeed = -1;

    Life(SpeciesPointer species, const Limits& limits, SaveFile state);

    const LiveSpecies& species() const { return *species_; }
    const Limits& limits() const { return limits_; }
    double time() const { return time_; }
    /// Without the cuts that the file holds.
    const PlantEvents& events() const { return *events_; }
    const std::shared_ptr<const TimelinePlanner>& planner() const { return planner_; }
    const std::shared_ptr<const GrowthTimeline>& sharedTimeline() const { return timeline_; }
    const GrowthTimeline& timeline() const { return *timeline_; }
    SaveFile state() const { return {species_->structureHash(), seed_, time_, isCheckDue_, *events_}; }

    double age() const { return timeline_->ageAt(time_); }
    const StageSchedule::Entry& stage() const { return timeline_->schedule().entryAt(time_); }
    Interval instant() const { return timeline_->instantAt(timeline_->positionAt(time_)); }
    /// Whether hand edits or a dense Prune node move or add parts.
    bool isShaped() const;
    /// The last event that set the water, or the light; 1 at time 0 if there is none.
    PlantEvent lastSetting(PlantEvent::Kind kind) const;
    /// The value that the param has now. It must be one of the species'.
    double paramValue(const std::string& name) const;

    /// Moves the clock to `target`. Wherever a wait's condition is due, the clock stops there for `isMet` to decide.
    void advanceTo(double target, const std::function<bool(const Stage&)>& isMet);
    /// Both happen now.
    void add(std::span<const PlantEvent> events);
    /// Adds a copy of `cut` for each key.
    void add(Cut cut, std::span<const std::uint64_t> keys);

private:
    void replan(PlantEvents events, bool needsPlanner);
    std::optional<double> nextCheck() const;

    SpeciesPointer species_;
    Limits limits_;
    std::int64_t seed_;
    double time_;
    bool isCheckDue_;
    std::shared_ptr<const PlantEvents> events_;
    std::shared_ptr<const TimelinePlanner> planner_;
    std::shared_ptr<const GrowthTimeline> timeline_;
    const StageSchedule::Entry* heldWait_ = nullptr; ///< The first that no event ends.
};

} // namespace sward::runtime
