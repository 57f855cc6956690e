#pragma once

#include "core/base/result.h"
#include "core/model/property.h"

namespace sward {

enum class StageKind { Seed, Stage };

/// A node of a species' timeline.
struct Stage {
    int id = 0;
    StageKind kind = StageKind::Stage;
    std::string name = "Stage";
    int steps = 1; ///< The seed always takes one: from nothing to the axiom.
    double seconds = 1;
    std::string table;
    glm::dvec2 position{0}; ///< In the node editor.
    std::vector<int> next;  ///< The first is on the active path.
    UnknownKeys unknown;

    static const PropertyTable<Stage>& properties();
    bool operator==(const Stage&) const = default;
};

/// One seed and any number of stages, linked without cycles. A species that has no graph follows its `steps:`.
struct StageGraph {
    static constexpr std::size_t mostNodes = 1000;

    std::vector<Stage> nodes;

    /// The graph that grows as no graph does: a second for the seed, and one for each step.
    static StageGraph standard(int steps);

    bool empty() const { return nodes.empty(); }
    Stage* find(int id);
    const Stage* find(int id) const;

    /// From the seed on.
    std::vector<const Stage*> activePath() const;

    /// Adds a stage that nothing leads to, and returns its id.
    int add(glm::dvec2 position);

    /// Adds a stage to the end of the active path, and returns its id.
    int append();

    /// Makes `to` the stage after `from`.
    Result<> link(int from, int to);
    void unlink(int from, int to);

    /// Closes the gap that the stage leaves.
    Result<> remove(int id);

    /// Whether links lead from `from` to `to`, or they are the same.
    bool leadsTo(int from, int to) const;

    bool operator==(const StageGraph&) const = default;
};

} // namespace sward
