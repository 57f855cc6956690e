#pragma once

#include "core/model/species.h"

namespace sward {

/// A stage graph's active path, laid out on the ruler: it maps seconds to ages. Time 0 is age -1.
class Schedule {
public:
    struct Leg {
        int stage; ///< Its id.
        double start;
        double seconds;
        int firstStep;
        int steps;
        std::string table;

        double end() const { return start + seconds; }
        double timeOf(double age) const { return start + seconds * (age - firstStep) / steps; }
    };

    /// With an empty graph, `ownSteps` steps of a second each.
    explicit Schedule(const StageGraph& graph = {}, int ownSteps = 0);

    const std::vector<Leg>& legs() const { return legs_; }
    double duration() const { return legs_.back().end(); }
    int lastStep() const { return legs_.back().firstStep + legs_.back().steps; }

    /// Holds still before the start and after the end.
    double ageAt(double time) const;
    /// At `time` on the scene's ruler.
    double ageOf(const Plant& plant, double time) const {
        return ageAt(std::min(plant.ownTime(time), plant.maturity * duration()));
    }

    /// The time of the first whole age after `time`, or with a `direction` below 0 the last before it.
    std::optional<double> wholeAgeBeside(double time, int direction) const;

    /// The table of the step that starts from `step`.
    const std::string& tableAt(int step) const;

    /// Whether both derive the same words, however long they take over it.
    bool derivesLike(const Schedule& other) const;

private:
    std::vector<Leg> legs_;
};

} // namespace sward
