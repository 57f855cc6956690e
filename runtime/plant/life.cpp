#include "runtime/plant/life.h"

#include "core/base/text.h"

#include <fmt/format.h>

// The timeline is the editor's. It is laid out again for each event, and whenever the clock nears its horizon. Since no
// event changes what came before it, the result is as if all had been planned. A condition that is met becomes an event
// too, so that neither the editor nor a restored plant has to check it.

namespace sward::runtime {
namespace {

/// The clock stays this far from the horizon, so that a mesh built ahead of time is seldom wasted.
constexpr double horizonMargin = 8;

/// Horizons are from one series, so a restored plant has the one that it was saved with, and passes no other limit.
double horizonFor(double time) {
    double horizon = 0;
    while (horizon < time + horizonMargin)
        horizon += std::max(4 * horizonMargin, std::floor(horizon / 8));
    return horizon;
}

} // namespace

Life::Life(SpeciesPointer species, const Limits& limits, SaveFile state)
    : species_(std::move(species)), limits_(limits), seed_(state.seed), time_(state.time),
      isCheckDue_(state.isCheckDue) {
    replan(std::move(state.events), true);
}

void Life::replan(PlantEvents events, bool needsPlanner) {
    if (std::max(events.cuts.size(), events.timed.size()) > SaveFile::maxEvents)
        throw Error(fmt::format("the plant has had more events than the limit of {}", withCommas(SaveFile::maxEvents)));
    events.horizon = std::max(events.horizon, horizonFor(time_));
    const PlantFile& file = species_->file();
    if (needsPlanner) {
        const Deadline deadline(limits_.seconds);
        lsys::StepParameters parameters{
            .seed = file.seed, .values = file.values, .forceKeys = true, .deadline = &deadline};
        if (seed_ != useFileSeed)
            parameters.seed = static_cast<std::uint64_t>(seed_);
        planner_ = std::make_shared<const TimelinePlanner>(species_->compiled(), std::move(parameters),
                                                           PlantEvents{.cuts = file.cuts, .timed = events.timed});
    }
    events_ = std::make_shared<const PlantEvents>(events);
    events.cuts.insert(events.cuts.begin(), file.cuts.begin(), file.cuts.end());
    timeline_ = std::make_shared<const GrowthTimeline>(planner_->plan(events, planner_->supply()));
    const std::vector<StageSchedule::Entry>& entries = timeline_->schedule().entries();
    const auto held = std::ranges::find(entries, true, &StageSchedule::Entry::isHeld);
    heldWait_ = held == entries.end() ? nullptr : &*held;
}

std::optional<double> Life::nextCheck() const {
    if (!heldWait_ || heldWait_->stage.until == WaitEnd::Signal)
        return std::nullopt;
    if (const double first = heldWait_->start + heldWait_->stage.seconds; time_ < first)
        return first;
    if (isCheckDue_)
        return time_;
    const auto step = std::ranges::upper_bound(timeline_->stepTimes(), time_ + 1e-9);
    return step == timeline_->stepTimes().end() ? std::nullopt : std::optional(*step);
}

void Life::advanceTo(double target, const std::function<bool(const Stage&)>& isMet) {
    for (const Deadline deadline(limits_.seconds);; deadline.check()) {
        const double reach = std::min(target, events_->horizon - horizonMargin);
        const std::optional<double> check = nextCheck();
        if (check && *check <= reach) {
            time_ = *check;
            isCheckDue_ = false;
            if (isMet(heldWait_->stage))
                add(std::array{PlantEvent{.kind = PlantEvent::Resume}});
        } else if (time_ = std::max(time_, reach); time_ < target) {
            PlantEvents events = *events_;
            events.horizon = horizonFor(time_ + 1);
            replan(std::move(events), false);
        } else {
            return;
        }
    }
}

bool Life::isShaped() const {
    return !species_->file().edits->empty() || !timeline_->plans()[instant().speciesIndex].clippings().empty();
}

void Life::add(std::span<const PlantEvent> events) {
    PlantEvents all = *events_;
    bool needsPlanner = false;
    for (PlantEvent event : events) {
        event.time = time_;
        // Of two settings of one value in a row and at one time, only the last counts.
        if (!all.timed.empty() && event.kind <= PlantEvent::Param && all.timed.back().time == time_ &&
            all.timed.back().kind == event.kind && all.timed.back().name == event.name)
            all.timed.pop_back();
        needsPlanner = needsPlanner || (event.kind == PlantEvent::Param && time_ == 0);
        all.timed.push_back(std::move(event));
    }
    isCheckDue_ = true;
    replan(std::move(all), needsPlanner);
}

void Life::add(Cut cut, std::span<const std::uint64_t> keys) {
    PlantEvents all = *events_;
    cut.age = age();
    cut.time = time_;
    for (const std::uint64_t key : keys)
        all.cuts.emplace_back(cut).key = key;
    isCheckDue_ = true;
    replan(std::move(all), false);
}

PlantEvent Life::lastSetting(PlantEvent::Kind kind) const {
    const auto last = std::ranges::find(events_->timed.rbegin(), events_->timed.rend(), kind, &PlantEvent::kind);
    return last == events_->timed.rend() ? PlantEvent{.kind = kind, .value = 1} : *last;
}

double Life::paramValue(const std::string& name) const {
    const std::vector<lsys::Global>& globals = species_->program().globals;
    double value = 0;
    for (std::size_t index = 0; index < globals.size(); ++index)
        value = globals[index].name == name ? planner_->globals()[index] : value;
    double since = 0;
    for (const StageSchedule::Entry& entry : timeline_->schedule().entries()) {
        if (entry.start <= time_ && entry.stage.appliesRules() && entry.stage.values.contains(name)) {
            value = entry.stage.values.at(name);
            since = entry.start;
        }
    }
    for (const PlantEvent& event : events_->timed)
        value = event.kind == PlantEvent::Param && event.name == name && event.time >= since ? event.value : value;
    return value;
}

} // namespace sward::runtime
