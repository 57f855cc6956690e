#include "core/plant/timeline/stage_graph.h"

#include "core/base/unique_name.h"
#include "core/plant/timeline/site.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <set>
#include <utility>

namespace sward {
namespace {

glm::dvec2 firstFreePosition(const StageGraph& graph, glm::dvec2 position, glm::dvec2 step) {
    while (std::ranges::any_of(graph.nodes, [&](const Stage& node) {
        return glm::all(glm::lessThan(glm::abs(node.position - position), 0.8 * StageGraph::spacing));
    }))
        position += step;
    return position;
}

} // namespace

StageGraph StageGraph::standard(int steps) {
    StageGraph graph{{{.id = 1, .kind = StageKind::Seed, .name = "Seed"}}};
    if (steps > 0) {
        graph.nodes[0].next = {2};
        graph.nodes.push_back({.id = 2,
                               .name = "Growth",
                               .steps = steps,
                               .seconds = static_cast<double>(steps),
                               .position = {spacing.x, 0}});
    }
    return graph;
}

const Stage* StageGraph::find(int id) const {
    const auto found = std::ranges::find(nodes, id, &Stage::id);
    return found == nodes.end() ? nullptr : &*found;
}

// The back edges of a depth-first search that starts at the seed.
std::set<std::pair<int, int>> StageGraph::loopLinks() const {
    std::set<std::pair<int, int>> links;
    std::map<int, bool> isOnStack;
    const auto search = [&](const Stage& root) {
        std::vector<std::pair<const Stage*, std::size_t>> stack;
        if (isOnStack.try_emplace(root.id, true).second)
            stack.emplace_back(&root, 0);
        while (!stack.empty()) {
            const auto [node, link] = stack.back();
            ++stack.back().second;
            if (link == node->next.size()) {
                isOnStack[node->id] = false;
                stack.pop_back();
            } else if (const auto [entry, isNew] = isOnStack.try_emplace(node->next[link], true); isNew) {
                stack.emplace_back(find(entry->first), 0);
            } else if (entry->second) {
                links.emplace(node->id, entry->first);
            }
        }
    };
    if (const auto seed = std::ranges::find(nodes, StageKind::Seed, &Stage::kind); seed != nodes.end())
        search(*seed);
    std::ranges::for_each(nodes, search);
    return links;
}

StageGraph StageGraph::withoutLoops() const {
    StageGraph graph = *this;
    for (const auto& [from, to] : loopLinks())
        graph.unlink(from, to);
    return graph;
}

StageGraph StageGraph::unrolled() const {
    if (loopLinks().empty())
        return *this;
    StageGraph graph{{*activePath().front()}};
    std::vector<LoopCounter> counters{LoopCounter(*this)};
    std::map<std::pair<int, std::map<int, int>>, int> copies;
    for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
        const Stage original = graph.nodes[index];
        graph.nodes[index].id = static_cast<int>(index);
        graph.nodes[index].next.clear();
        for (const int next : counters[index].successorsOf(original, true)) {
            LoopCounter counter = counters[index];
            counter.follow(original.id, next);
            const auto [copy, isNew] = copies.try_emplace({next, counter.passes()}, graph.nodes.size());
            graph.nodes[index].next.push_back(copy->second);
            if (!isNew)
                continue;
            graph.nodes.push_back(*find(next));
            counters.push_back(counter);
        }
        if (graph.nodes.size() > maxNodes)
            throw Error(fmt::format("the loops pass through more stages than the limit of {}; lower their counts, or "
                                    "export a .plant file for the runtime",
                                    maxNodes));
    }
    return graph;
}

std::vector<const Stage*> StageGraph::activePath() const {
    std::vector<const Stage*> path;
    std::set<int> seen;
    const auto seed = std::ranges::find(nodes, StageKind::Seed, &Stage::kind);
    for (const Stage* node = seed == nodes.end() ? nullptr : &*seed; node;) {
        seen.insert(path.emplace_back(node)->id);
        const auto next = std::ranges::find_if(node->next, [&](int id) { return !seen.contains(id); });
        node = next == node->next.end() ? nullptr : find(*next);
    }
    return path;
}

std::vector<std::vector<int>> StageGraph::paths(std::size_t maxPaths) const {
    assert(!empty());
    const StageGraph forward = withoutLoops();
    std::vector<std::vector<int>> found;
    for (std::vector<std::vector<int>> pending{{activePath().front()->id}};
         !pending.empty() && found.size() < maxPaths;) {
        const std::vector<int> path = std::move(pending.back());
        pending.pop_back();
        const std::vector<int>& next = forward.find(path.back())->next;
        if (next.empty())
            found.push_back(path);
        std::for_each(next.rbegin(), next.rend(), [&](int id) { pending.emplace_back(path).push_back(id); });
    }
    return found;
}

int StageGraph::add(glm::dvec2 position, Stage stage) {
    for (stage.id = 1; find(stage.id);)
        ++stage.id;
    if (stage.name == Stage().name)
        stage.name = fmt::format("Stage {}", std::ranges::count(nodes, StageKind::Stage, &Stage::kind) + 1);
    stage.name = uniqueName(nodes, stage.name);
    stage.position = position;
    stage.next.clear();
    return nodes.emplace_back(std::move(stage)).id;
}

int StageGraph::append(const Stage& stage) {
    assert(!empty());
    return addAfter(activePath().back()->id, stage);
}

int StageGraph::addAfter(int before, const Stage& stage) {
    assert(find(before));
    const StageGraph forward = withoutLoops();
    const Stage& last = *forward.find(before);
    for (Stage& node : nodes)
        if (!last.next.empty() && forward.leadsTo(last.next[0], node.id))
            node.position.x += spacing.x;
    const int id = add(firstFreePosition(*this, last.position + glm::dvec2(spacing.x, 0), {spacing.x, 0}), stage);
    std::vector<int>& next = find(before)->next;
    if (last.next.empty()) {
        // The new node joins any loop that ended here.
        find(id)->next = std::exchange(next, {id});
        find(id)->repeats = std::exchange(find(before)->repeats, Stage::endless);
    } else {
        find(id)->next = {std::exchange(*std::ranges::find(next, last.next[0]), id)};
    }
    return id;
}

int StageGraph::addBranch(int before, const Stage& stage) {
    assert(find(before));
    const int id =
        add(firstFreePosition(*this, find(before)->position + glm::dvec2(spacing.x, 0), {0, spacing.y}), stage);
    find(before)->next.push_back(id);
    return id;
}

bool StageGraph::isStoppedByDrought(int id) const {
    Site site;
    for (const Stage* stage : activePath()) {
        if (stage->id == id)
            return stage->appliesRules() && site.vigour() == 0;
        site.water = stage->kind == StageKind::Water ? stage->water : site.water;
    }
    return false;
}

Result<> StageGraph::link(int from, int to) {
    assert(find(to));
    if (find(to)->kind == StageKind::Seed)
        return failure("nothing can come before the seed");
    setActivePath(std::array{from, to});
    return {};
}

Result<> StageGraph::insert(int id, int from, int to) {
    if (Result<> linked = link(id, to); !linked)
        return linked;
    const std::vector<int> others = find(from)->next;
    if (Result<> linked = link(from, id); !linked)
        return linked;
    // Replace the old link in place, so that the same path stays active.
    std::erase(find(from)->next = others, id);
    std::ranges::replace(find(from)->next, to, id);
    return {};
}

Result<> StageGraph::activate(int id) {
    std::vector<int> path{activePath().front()->id};
    if (!leadsTo(path[0], id))
        return failure("that node is not connected to the seed; link it first");
    for (const StageGraph forward = withoutLoops(); path.back() != id;)
        path.push_back(*std::ranges::find_if(forward.find(path.back())->next,
                                             [&](int next) { return forward.leadsTo(next, id); }));
    setActivePath(path);
    return {};
}

void StageGraph::setActivePath(std::span<const int> path) {
    for (std::size_t index = 1; index < path.size(); ++index) {
        std::vector<int>& next = find(path[index - 1])->next;
        std::erase(next, path[index]);
        next.insert(next.begin(), path[index]);
    }
}

void StageGraph::unlink(int from, int to) {
    if (Stage* node = find(from))
        std::erase(node->next, to);
}

Result<> StageGraph::remove(int id) {
    assert(find(id));
    if (find(id)->kind == StageKind::Seed)
        return failure("the seed cannot be deleted: growth starts there");
    const std::vector<int> following = find(id)->next;
    std::erase_if(nodes, [id](const Stage& node) { return node.id == id; });
    for (Stage& node : nodes) {
        std::vector<int> next;
        for (const int link : node.next)
            for (const int target : link == id ? following : std::vector{link})
                if (target != id && std::ranges::count(next, target) == 0)
                    next.push_back(target);
        node.next = next;
    }
    return {};
}

bool StageGraph::leadsTo(int from, int to) const {
    std::set<int> seen{from};
    for (std::vector<int> pending{from}; !pending.empty();) {
        const Stage* node = find(pending.back());
        pending.pop_back();
        for (const int next : node ? node->next : std::vector<int>())
            if (seen.insert(next).second)
                pending.push_back(next);
    }
    return seen.contains(to);
}

LoopCounter::LoopCounter(const StageGraph& graph)
    : loopLinks_(std::make_shared<const std::set<std::pair<int, int>>>(graph.loopLinks())) {}

std::vector<int> LoopCounter::successorsOf(const Stage& stage, bool isPreview) const {
    constexpr int previewPasses = 2;
    const int pass = 1 + (passes_.contains(stage.id) ? passes_.at(stage.id) : 0);
    const bool isEndless = stage.repeats == Stage::endless;
    std::vector<int> back;
    std::vector<int> forward;
    for (const int next : stage.next)
        (loopLinks_->contains({stage.id, next}) ? back : forward).push_back(next);
    if (back.empty() || (isEndless ? isPreview && pass >= previewPasses : pass >= stage.repeats))
        return forward;
    if (isEndless)
        back.insert(back.end(), forward.begin(), forward.end());
    return back;
}

void LoopCounter::follow(int from, int to) {
    if (loopLinks_->contains({from, to}))
        ++passes_[from];
    else
        passes_.erase(from);
}

} // namespace sward
