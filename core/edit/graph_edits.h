#pragma once

#include "core/model/stage_graph.h"

namespace sward {

/// Puts each node in the column of its longest way from the seed, and each further successor on a row below.
void tidyUp(StageGraph& graph);

/// Moves what follows a node to the right, as far as it is in the node's way.
void makeRoomAfter(StageGraph& graph, int id);

/// Those nodes but the seed, with the links between them.
std::vector<Stage> copyOf(const StageGraph& graph, std::span<const int> ids);
/// Adds them below the nodes that are there, and returns their new ids.
std::vector<int> paste(StageGraph& graph, std::span<const Stage> stages);

} // namespace sward
