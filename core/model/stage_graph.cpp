#include "core/model/stage_graph.h"

#include "core/lsystem/limits.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>

namespace sward {
namespace {

constexpr glm::dvec2 nodeSpacing{190, 0};

} // namespace

const PropertyTable<Stage>& Stage::properties() {
    static const PropertyTable<Stage> table{
        {"id", &Stage::id, {.range = {0, 1e9}, .tooltip = "The number by which links name this node."}},
        {"kind",
         &Stage::kind,
         {.choices = {"seed", "stage"},
          .tooltip = "The seed grows the axiom out of nothing; a stage applies the rules."}},
        {"name", &Stage::name, {.label = "Name", .tooltip = "Shown on the node and on the ruler."}},
        {"steps",
         &Stage::steps,
         {.label = "Steps",
          .range = {0, lsys::maxSteps},
          .tooltip = "How often the rules are applied in this stage. With 0 the plant rests."}},
        {"seconds",
         &Stage::seconds,
         {.label = "Duration",
          .unit = "s",
          .range = {0.01, 1e6},
          .step = 0.25,
          .tooltip = "How long the stage takes on the ruler."}},
        {"table",
         &Stage::table,
         {.label = "Rule table",
          .tooltip = "A table of the rules to try before the common ones. Leave it empty for none."}},
        {"position", &Stage::position, {.range = {-1e9, 1e9}, .tooltip = "Where the node stands in the node editor."}},
    };
    return table;
}

StageGraph StageGraph::standard(int steps) {
    StageGraph graph{{{.id = 1, .kind = StageKind::Seed, .name = "Seed"}}};
    if (steps > 0) {
        graph.nodes[0].next = {2};
        graph.nodes.push_back({.id = 2,
                               .name = "Growth",
                               .steps = steps,
                               .seconds = static_cast<double>(steps),
                               .position = nodeSpacing});
    }
    return graph;
}

const Stage* StageGraph::find(int id) const {
    const auto found = std::ranges::find(nodes, id, &Stage::id);
    return found == nodes.end() ? nullptr : &*found;
}

Stage* StageGraph::find(int id) {
    const auto found = std::ranges::find(nodes, id, &Stage::id);
    return found == nodes.end() ? nullptr : &*found;
}

std::vector<const Stage*> StageGraph::activePath() const {
    std::vector<const Stage*> path;
    const auto seed = std::ranges::find(nodes, StageKind::Seed, &Stage::kind);
    for (const Stage* node = seed == nodes.end() ? nullptr : &*seed; node;
         node = node->next.empty() ? nullptr : find(node->next[0]))
        path.push_back(node);
    return path;
}

int StageGraph::add(glm::dvec2 position) {
    int id = 1;
    while (find(id))
        ++id;
    nodes.push_back({.id = id, .name = fmt::format("Stage {}", nodes.size()), .position = position});
    return id;
}

int StageGraph::append() {
    const Stage last = *activePath().back();
    glm::dvec2 position = last.position + nodeSpacing;
    while (std::ranges::any_of(
        nodes, [&](const Stage& node) { return glm::distance(node.position, position) < nodeSpacing.x / 2; }))
        position += nodeSpacing;
    const int id = add(position);
    find(last.id)->next = {id};
    return id;
}

Result<> StageGraph::link(int from, int to) {
    if (find(to)->kind == StageKind::Seed)
        return failure("nothing can come before the seed");
    if (leadsTo(to, from))
        return failure("that link would lead in a circle");
    std::vector<int>& next = find(from)->next;
    if (!next.empty())
        next.erase(next.begin());
    std::erase(next, to);
    next.insert(next.begin(), to);
    return {};
}

void StageGraph::unlink(int from, int to) {
    if (Stage* node = find(from))
        std::erase(node->next, to);
}

Result<> StageGraph::remove(int id) {
    if (find(id)->kind == StageKind::Seed)
        return failure("the seed cannot be deleted: growth starts there");
    const std::vector<int> following = find(id)->next;
    std::erase_if(nodes, [id](const Stage& node) { return node.id == id; });
    for (Stage& node : nodes) {
        if (!following.empty() && std::ranges::count(node.next, following[0]) == 0)
            std::ranges::replace(node.next, id, following[0]);
        std::erase(node.next, id);
    }
    return {};
}

bool StageGraph::leadsTo(int from, int to) const {
    std::set<int> seen{from};
    for (std::vector<int> open{from}; !open.empty();) {
        const Stage* node = find(open.back());
        open.pop_back();
        for (const int next : node ? node->next : std::vector<int>())
            if (seen.insert(next).second)
                open.push_back(next);
    }
    return seen.contains(to);
}

} // namespace sward
