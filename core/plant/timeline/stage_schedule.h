#pragma once

#include "core/plant/timeline/plant_event.h"
#include "core/plant/timeline/stage_graph.h"

#include <algorithm>

namespace sward {

/// The stages that one plant passes through, and their times. Durations do not depend on the growing conditions.
///
/// Up to the *horizon*, endless loops go on and waits last until an event ends them. After it the schedule is a
/// preview, which must end: at the first wait, or once an endless loop has run twice. Without a horizon, a wait lasts
/// its duration.
class StageSchedule {
public:
    /// One pass through a stage, in seconds.
    struct Entry {
        /// The id of an entry in which the plant rests, since its stages have ended.
        static constexpr int restId = -1;

        Stage stage;
        double start;
        double finish;
        bool isHeld = false; ///< A wait that no event ends.

        double end() const { return finish; }
        double fractionAt(double time) const { return std::clamp((time - start) / (finish - start), 0.0, 1.0); }
    };

    /// An empty graph gives `ruleSteps` steps of one second each. `events` must be in order of time. The horizon is at
    /// least the time of the last one.
    explicit StageSchedule(const StageGraph& graph = {}, int ruleSteps = 0, std::span<const PlantEvent> events = {},
                           double horizon = 0);

    const std::vector<Entry>& entries() const { return entries_; }
    double duration() const { return entries_.back().end(); }
    /// Whether it stops early, at the limit on entries.
    bool isTruncated() const { return isTruncated_; }
    /// The entry that starts at or before `time`, and ends after it unless it is the last.
    const Entry& entryAt(double time) const {
        return *std::ranges::upper_bound(entries_.begin(), entries_.end() - 1, time, {}, &Entry::finish);
    }

    /// The initial location and one per transplant, relative to the plant's position.
    std::vector<glm::dvec2> locations() const;
    /// Displacement by transplanting at `time`; y is the lift while the plant is moved.
    glm::dvec3 transplantOffsetAt(double time) const;

    /// Returns a copy that ends before the first species change, with full water and light, and no other events.
    StageSchedule ideal() const;

private:
    std::vector<Entry> entries_;
    bool isTruncated_ = false;
};

} // namespace sward
