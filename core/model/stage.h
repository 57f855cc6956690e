#pragma once

#include "core/model/property.h"

#include <map>

namespace sward {

/// All but the first two are events, which take time and no steps.
enum class StageKind { Seed, Stage, Prune, Water, Transplant, Graze, Morph };
enum class Easing { Even, In, Out, InOut };
enum class Morphing { Lineage, Nearest };
enum class PruneShape { Top, Dome, Box, Cone };

/// A node of a species' timeline.
struct Stage {
    static constexpr int fullGrown = -1;

    int id = 0;
    StageKind kind = StageKind::Stage;
    std::string name = "Stage";
    int steps = 1; ///< The seed always takes one: from nothing to the axiom.
    double seconds = 1;
    Easing easing = Easing::Even;
    Morphing morphing = Morphing::Lineage;
    std::string table;
    double water = 1;
    double light = 1;
    std::map<std::string, double> values; ///< For params, from this stage on.

    PruneShape shape = PruneShape::Dome;
    double keep = 0.7;
    double reach = 1.2;
    double bite = 0.3;
    double buds = 1.5;
    glm::dvec2 offset{4, 0};
    int species = 0; ///< The id of the species that a morph leads to; 0 until one is chosen.
    int age = fullGrown;

    glm::dvec2 position{0}; ///< In the node editor.
    std::vector<int> next;  ///< The first is on the active path.
    UnknownKeys unknown;

    bool isEvent() const { return kind > StageKind::Stage; }

    static const PropertyTable<Stage>& properties();
    bool operator==(const Stage&) const = default;
};

/// A node that can be added to a graph.
struct StagePreset {
    Stage stage;
    std::string_view help;
};

std::span<const StagePreset> stagePresets();

/// The share of its steps that a stage has taken after that share of its time, and the other way round.
double eased(Easing easing, double share);
double uneased(Easing easing, double share);

} // namespace sward
