#include "core/plant/timeline/stage_schedule.h"

#include "core/lsystem/syntax/limits.h"

#include <deque>

namespace sward {
namespace {

/// No entry may be empty, or a loop of waits would take no time.
constexpr double minWaitSeconds = 1e-3;

/// The shortest way on from `from` to `target`, in reverse and without `from`; or only `target` if no links lead there.
std::vector<int> findRoute(const StageGraph& graph, int from, int target) {
    std::map<int, int> reachedFrom;
    for (std::deque<int> pending{from}; !pending.empty() && !reachedFrom.contains(target); pending.pop_front())
        for (const int next : graph.find(pending.front())->next)
            if (reachedFrom.try_emplace(next, pending.front()).second)
                pending.push_back(next);
    std::vector<int> route{target};
    while (reachedFrom.contains(route.back()) && reachedFrom[route.back()] != from)
        route.push_back(reachedFrom[route.back()]);
    return route;
}

/// Follows a stage graph's links, and the events that steer a plant through it.
class StageWalker {
public:
    StageWalker(const StageGraph& graph, std::span<const PlantEvent> events, double horizon)
        : graph_(graph), loops_(graph), horizon_(std::max(horizon, events.empty() ? 0 : events.back().time)) {
        for (const PlantEvent& event : events)
            if (event.isCommand())
                commands_.push_back(&event);
    }

    /// Adds the entries of one stage. Returns the next stage, or null at the end.
    const Stage* pass(const Stage& stage, std::vector<StageSchedule::Entry>& entries) {
        const double start = entries.empty() ? 0 : entries.back().end();
        entries.push_back({stage, start, start + stage.seconds});
        if (stage.kind == StageKind::Wait)
            wait(entries.back());
        // The player has not ended this wait, so nothing after it may happen.
        if (entries.back().isHeld && horizon_ > 0)
            return nullptr;
        const double end = entries.back().end();
        while (!commands_.empty() && commands_.front()->time < end)
            obeyCommand(stage);

        const std::vector<int> successors = loops_.successorsOf(stage, end >= horizon_);
        if (route_.empty() && successors.empty()) {
            double until = end;
            while (route_.empty() && !commands_.empty())
                until = obeyCommand(stage);
            if (until = route_.empty() ? horizon_ : until; until > end)
                entries.push_back({restAfter(stage), end, until});
            if (route_.empty())
                return nullptr;
        }
        const int next = route_.empty() ? successors[0] : route_.back();
        if (!route_.empty())
            route_.pop_back();
        loops_.follow(stage.id, next);
        return graph_.find(next);
    }

private:
    static Stage restAfter(const Stage& stage) {
        return {.id = StageSchedule::Entry::restId,
                .name = stage.name,
                .steps = 0,
                .water = stage.appliesRules() ? stage.water : 1,
                .light = stage.appliesRules() ? stage.light : 1};
    }

    void wait(StageSchedule::Entry& entry) {
        entry.isHeld = route_.empty() && commands_.empty();
        entry.finish = entry.isHeld
                           ? std::max(entry.finish, horizon_)
                           : std::max(entry.start + minWaitSeconds, route_.empty() ? obeyCommand(entry.stage) : 0);
    }

    /// Returns the command's time.
    double obeyCommand(const Stage& current) {
        const PlantEvent& command = *commands_.front();
        commands_.pop_front();
        if (const Stage* target = graph_.find(command.stage);
            command.kind == PlantEvent::Go && target && target->kind != StageKind::Seed)
            route_ = findRoute(graph_, current.id, target->id);
        return command.time;
    }

    const StageGraph& graph_;
    LoopCounter loops_;
    double horizon_;
    std::deque<const PlantEvent*> commands_;
    std::vector<int> route_; ///< The stages that a `Go` has chosen, in reverse. Waits on the way are skipped.
};

} // namespace

StageSchedule::StageSchedule(const StageGraph& graph, int ruleSteps, std::span<const PlantEvent> events,
                             double horizon) {
    const StageGraph standard = graph.empty() ? StageGraph::standard(ruleSteps) : StageGraph();
    const StageGraph& used = graph.empty() ? standard : graph;
    StageWalker walker(used, events, horizon);
    const Stage* stage = &*std::ranges::find(used.nodes, StageKind::Seed, &Stage::kind);
    while (stage && std::ssize(entries_) < lsys::maxSteps)
        stage = walker.pass(*stage, entries_);
    isTruncated_ = stage != nullptr;
}

StageSchedule StageSchedule::ideal() const {
    StageSchedule ideal = *this;
    ideal.entries_.erase(
        std::ranges::find(ideal.entries_, StageKind::Morph, [](const Entry& entry) { return entry.stage.kind; }),
        ideal.entries_.end());
    for (Entry& entry : ideal.entries_) {
        entry.stage.water = entry.stage.light = 1;
        entry.stage.kind = entry.stage.isEvent() ? StageKind::Water : entry.stage.kind;
    }
    return ideal;
}

std::vector<glm::dvec2> StageSchedule::locations() const {
    std::vector<glm::dvec2> locations{glm::dvec2(0)};
    for (const Entry& entry : entries_)
        if (entry.stage.kind == StageKind::Transplant)
            locations.push_back(locations.back() + entry.stage.offset);
    return locations;
}

glm::dvec3 StageSchedule::transplantOffsetAt(double time) const {
    glm::dvec3 shift(0);
    for (const Entry& entry : entries_) {
        if (entry.stage.kind != StageKind::Transplant)
            continue;
        const double fraction = ease(Easing::InOut, entry.fractionAt(time));
        const glm::dvec2 offset = entry.stage.offset;
        shift += fraction * glm::dvec3(offset.x, 0.5 * (1 - fraction) * glm::length(offset), offset.y);
    }
    return shift;
}

} // namespace sward
