#pragma once

#include "core/base/result.h"
#include "core/model/stage.h"

namespace sward {

/// One seed and any number of stages and events, linked without cycles. A species that has no graph follows its
/// `steps:`.
struct StageGraph {
    static constexpr std::size_t mostNodes = 1000;
    /// From one node to the next in the node editor: along a path, and from path to path.
    static constexpr glm::dvec2 spacing{230, 92};

    std::vector<Stage> nodes;

    /// The graph that grows as no graph does: a second for the seed, and one for each step.
    static StageGraph standard(int steps);

    bool empty() const { return nodes.empty(); }
    Stage* find(int id);
    const Stage* find(int id) const;

    /// From the seed on.
    std::vector<const Stage*> activePath() const;
    /// The ids of each way from the seed to an end, the active one first, and no more than `most`.
    std::vector<std::vector<int>> paths(std::size_t most) const;

    /// Adds a node that nothing leads to, and returns its id.
    int add(glm::dvec2 position, Stage stage = {});
    /// Adds a node to the end of the active path, and returns its id.
    int append(const Stage& stage = {});

    /// The same between a node and its active successor, which makes room.
    int addAfter(int before, const Stage& stage = {});
    /// Makes `to` a further successor of `from`, and the active one.
    Result<> link(int from, int to);
    void unlink(int from, int to);
    /// Puts a node into the link between two others.
    Result<> insert(int id, int from, int to);
    /// Closes the gap that the node leaves.
    Result<> remove(int id);

    /// Turns the active path so that it leads through the node, with as few changes as it can.
    Result<> activate(int id);
    /// Makes these links, one after another, the active ones.
    void follow(std::span<const int> path);

    /// Whether it is a stage of the active path that cannot grow, since a drought before it has not ended.
    bool isParched(int id) const;
    /// Whether links lead from `from` to `to`, or they are the same.
    bool leadsTo(int from, int to) const;

    bool operator==(const StageGraph&) const = default;
};

} // namespace sward
