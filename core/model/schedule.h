#pragma once

#include "core/model/species.h"

#include <algorithm>

namespace sward {

/// A stage graph's active path, laid out on the ruler. Each node takes its seconds, however the plant fares in them.
class Schedule {
public:
    struct Leg {
        Stage stage;
        double start;

        double end() const { return start + stage.seconds; }
        double shareAt(double time) const { return std::clamp((time - start) / stage.seconds, 0.0, 1.0); }
    };

    /// With an empty graph, `ownSteps` steps of a second each.
    explicit Schedule(const StageGraph& graph = {}, int ownSteps = 0);

    const std::vector<Leg>& legs() const { return legs_; }
    double duration() const { return legs_.back().end(); }

    /// The time on this schedule at `time` on the scene's ruler.
    double timeOf(const Plant& plant, double time) const {
        return plant.maturity < 1 ? std::min(plant.ownTime(time), plant.maturity * duration()) : plant.ownTime(time);
    }

    /// Where a plant stands at first and after each transplanting, from where it is sown.
    std::vector<glm::dvec2> stops() const;
    /// How far it has been carried by then, and in y how high it is lifted.
    glm::dvec3 shiftAt(double time) const;

    /// Up to its first morph, and with nothing withheld or cut.
    Schedule ideal() const;

private:
    std::vector<Leg> legs_;
};

} // namespace sward
