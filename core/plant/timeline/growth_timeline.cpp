#include "core/plant/timeline/growth_timeline.h"

#include "core/base/text.h"
#include "core/lsystem/syntax/limits.h"

#include <fmt/format.h>

#include <set>

// Each stage becomes one or more segments with an age range and a wilt ramp. Time is then split into intervals at every
// segment boundary, integer age, end of a wilt ramp, and start or end of a cut.

namespace sward {
namespace {

constexpr double secondsToWilt = 3;
constexpr double secondsToRevive = 1.5;
constexpr double secondsBetweenBites = 2;
constexpr double timeEpsilon = 1e-7;

/// Snaps an age that is within rounding error of an integer.
double snapped(double age) {
    return std::abs(age - std::round(age)) < 1e-7 ? std::round(age) : age;
}

/// The step whose word a plant of that age has or is growing toward.
int stepAtAge(double age) {
    return std::max(static_cast<int>(std::ceil(age)), 0);
}

double fractionOf(glm::dvec2 range, double value) {
    return range.y > range.x ? std::clamp((value - range.x) / (range.y - range.x), 0.0, 1.0) : value >= range.y ? 1 : 0;
}

std::optional<PruneOp> pruneOpOf(const Stage& stage) {
    switch (stage.kind) {
    case StageKind::Prune:
        return PruneOp{.kind = PruneOp::ToShape,
                       .buds = stage.buds,
                       .shape = stage.shape,
                       .keep = stage.keep,
                       .dense = stage.dense};
    case StageKind::Graze:
        return PruneOp{.kind = PruneOp::Graze, .buds = stage.buds, .reach = stage.reach, .bite = stage.bite};
    case StageKind::Harvest:
        return PruneOp{.kind = PruneOp::Harvest, .organs = splitOrganNames(stage.organs), .regrows = stage.regrows};
    default: return std::nullopt;
    }
}

/// Applies the events that change a plant's inputs, in order of time.
class Settings {
public:
    explicit Settings(const PlantEvents& events) : sites_(events.sites), pending_(events.timed) {}

    /// Returns the time of the next setting.
    double applyUpTo(double time, StepInputs& inputs) {
        for (; !pending_.empty(); pending_ = pending_.subspan(1)) {
            const PlantEvent& event = pending_.front();
            if (event.isSetting() && event.time > time)
                return event.time;
            switch (event.kind) {
            case PlantEvent::Water: set_.water = std::clamp(event.value, 0.0, 1.0); break;
            case PlantEvent::Light: set_.light = std::clamp(event.value, 0.0, 1.0); break;
            case PlantEvent::Param: inputs.values[event.name] = event.value; break;
            case PlantEvent::Obstacle:
            case PlantEvent::Neighbour: inputs.volumes.push_back(event.volume()); break;
            case PlantEvent::Clear: inputs.volumes.clear(); break;
            default: break;
            }
        }
        return std::numeric_limits<double>::infinity();
    }

    Site siteOf(std::size_t location) const {
        const Site site = location < sites_.size() ? sites_[location] : Site();
        return {set_.water < 0 ? site.water : set_.water, set_.light < 0 ? site.light : set_.light};
    }

private:
    std::span<const Site> sites_;
    std::span<const PlantEvent> pending_;
    Site set_{-1, -1}; ///< Each is negative until an event sets it.
};

/// A plant that waits for the player goes dormant when it has been left alone for long, so that it does not use up its
/// steps. The next event wakes it.
class Dormancy {
public:
    explicit Dormancy(const PlantEvents& events) {
        for (const Cut& cut : events.cuts)
            times_.insert(cut.time);
        for (const PlantEvent& event : events.timed)
            times_.insert(event.time);
    }

    /// Whether the plant is dormant at `time`, and a time until which that holds.
    std::pair<bool, double> at(double time, const StageSchedule::Entry& entry) const {
        constexpr double maxIdleSteps = 300;
        const Stage& stage = entry.stage;
        if (stage.kind != StageKind::Wait || stage.steps == 0 ||
            (stage.until != WaitEnd::Signal && stage.quantity != "water" && stage.quantity != "light"))
            return {false, entry.end()};
        const double idleSeconds = stage.seconds * std::max(maxIdleSteps / stage.steps, 1.0);
        const auto next = times_.upper_bound(time);
        const double sleeps = std::max(entry.start, *std::prev(next)) + idleSeconds;
        if (time < sleeps)
            return {false, sleeps};
        return {true, next == times_.end() ? entry.end() : *next};
    }

private:
    std::set<double> times_{-std::numeric_limits<double>::infinity()};
};

} // namespace

double GrowthTimeline::Segment::ageAt(double time) const {
    const double fraction = glm::mix(fractions.x, fractions.y, fractionOf({start, end}, time));
    return snapped(ages.x + (ages.y - ages.x) * fractionOf(easedFractions(), ease(easing, fraction)));
}

double GrowthTimeline::Segment::timeOf(double age) const {
    const double eased = glm::mix(easedFractions().x, easedFractions().y, fractionOf(ages, age));
    return age >= ages.y ? end : start + (end - start) * fractionOf(fractions, inverseEase(easing, eased));
}

double GrowthTimeline::Segment::wiltSeconds() const {
    return std::abs(wilt.y - wilt.x) * (wilt.y > wilt.x ? secondsToWilt : secondsToRevive);
}

double GrowthTimeline::Segment::wiltAt(double time) const {
    const double fraction = fractionOf({0, wiltSeconds()}, std::min(time, end) - start);
    return fraction > 1 - timeEpsilon ? wilt.y : wilt.x + (wilt.y - wilt.x) * fraction;
}

GrowthTimeline::GrowthTimeline(StageSchedule schedule, const PlantEvents& events,
                               std::span<const GrowthPlan> targetPlans, Site supply)
    : schedule_(std::move(schedule)), plans_(1) {
    if (schedule_.isTruncated())
        throw Error(fmt::format("the loops pass through more stages than the limit of {}", withCommas(lsys::maxSteps)));
    buildSegments(events, targetPlans, supply);
    addEventOps(events);
    buildIntervals();
}

// A cut's animation ends at the time of the cut, so a click shows its result at once.
void GrowthTimeline::addEventOps(const PlantEvents& events) {
    const auto addAt = [this](double time, const PruneOp& op) { addPruneOp(op, time - secondsToCut, time); };
    for (const Cut& cut : events.cuts) {
        const auto hasItsAge = [&](double time) { return std::abs(ageAt(time) - cut.age) < 1e-6; };
        const glm::dvec2 times = hasItsAge(cut.time) ? glm::dvec2(cut.time) : timeRangeOfAge(snapped(cut.age));
        if (const double time = std::clamp(cut.time, times.x, times.y); hasItsAge(time))
            addAt(time, {.buds = cut.buds, .key = cut.key, .regrows = cut.regrows});
    }
    for (const GrazeEvent& graze : events.grazes) {
        if (graze.time > 0)
            addAt(graze.time, graze.op);
        const double pause = std::max(secondsBetweenBites, schedule_.duration() / 16);
        for (double time = std::max(graze.time, 0.0) + pause; graze.repeats && time <= schedule_.duration();
             time += pause)
            addAt(time, graze.op);
    }
    for (const PlantEvent& event : events.timed) {
        if (event.kind == PlantEvent::Harvest)
            addAt(event.time, {.kind = PruneOp::Harvest, .organs = splitOrganNames(event.name), .regrows = true});
        if (event.kind == PlantEvent::Trim || event.kind == PlantEvent::Clip)
            addAt(event.time, {.kind = event.kind == PlantEvent::Trim ? PruneOp::InsideVolume : PruneOp::OutsideVolume,
                               .buds = std::clamp(event.value, 0.0, 8.0),
                               .volume = event.volume()});
    }
}

void GrowthTimeline::buildSegments(const PlantEvents& events, std::span<const GrowthPlan> targetPlans, Site supply) {
    StepInputs inputs;
    Settings settings(events);
    const Dormancy dormancy(events);
    double weather = 1;
    for (const StageSchedule::Entry& entry : schedule_.entries()) {
        const Stage& stage = entry.stage;
        const bool changesSpecies = stage.kind == StageKind::Morph && plans_.size() <= targetPlans.size();
        if (changesSpecies) {
            inputs = {.location = inputs.location, .volumes = inputs.volumes};
            for (auto& [step, targetInputs] : plans_.emplace_back(targetPlans[plans_.size() - 1]).inputs)
                targetInputs.location = inputs.location;
        }
        weather = stage.kind == StageKind::Water ? stage.water : weather;
        inputs.location += stage.kind == StageKind::Transplant ? 1 : 0;
        double steps = stage.kind == StageKind::Seed ? 1 : 0;
        if (stage.appliesRules()) {
            inputs.table = stage.table;
            for (const auto& [name, value] : stage.values)
                inputs.values[name] = value;
            steps = stage.steps * (stage.kind == StageKind::Wait ? (entry.end() - entry.start) / stage.seconds : 1);
        }

        for (double start = entry.start; start < entry.end(); start = segments_.back().end) {
            const double nextSetting = settings.applyUpTo(start, inputs);
            const auto [isDormant, until] = dormancy.at(start, entry);
            const double end = changesSpecies ? entry.end() : std::min({entry.end(), nextSetting, until});
            inputs.site = settings.siteOf(inputs.location) *
                          (stage.appliesRules() ? Site{weather * stage.water, stage.light} : Site{weather, 1});
            addSegment({.start = start,
                        .end = end,
                        .fractions = {entry.fractionAt(start), entry.fractionAt(end)},
                        .site = inputs.site * supply,
                        .easing = stage.kind == StageKind::Wait ? Easing::Even : stage.easing,
                        .morphing = stage.morphing,
                        .speciesIndex = plans_.size() - 1,
                        .changesSpecies = changesSpecies},
                       isDormant ? 0 : steps, inputs);
        }
        if (const std::optional<PruneOp> op = pruneOpOf(stage))
            addPruneOp(*op, entry.start, entry.end());
    }
}

void GrowthTimeline::addSegment(Segment segment, double steps, const StepInputs& inputs) {
    GrowthPlan& plan = plans_.back();
    // The axiom grows whatever the conditions.
    const bool isSeed = segment.start < schedule_.entries()[0].end();
    const glm::dvec2 eased = segment.easedFractions();
    segment.ages.x = segment.changesSpecies ? plan.lastStep : segments_.empty() ? -1 : segments_.back().ages.y;
    segment.ages.y = snapped(segment.ages.x + steps * (isSeed ? 1 : segment.site.vigour()) * (eased.y - eased.x));
    if (segment.ages.y > lsys::maxSteps)
        throw Error(fmt::format("the stages add up to more steps than the limit of {}", withCommas(lsys::maxSteps)));

    // A step uses the inputs with which it starts, so a later segment may overwrite this entry.
    plan.inputs[stepAtAge(segment.ages.x)] = inputs;
    plan.lastStep = stepAtAge(segment.ages.y);
    segment.wilt.x = segments_.empty() ? segment.site.wilt() : segments_.back().wiltAt(segment.start);
    segment.wilt.y = segment.changesSpecies ? segment.wilt.x : segment.site.wilt();
    segments_.push_back(segment);
}

const GrowthTimeline::Segment& GrowthTimeline::segmentAt(double time) const {
    return *std::ranges::lower_bound(segments_.begin(), segments_.end() - 1, time, {}, &Segment::end);
}

// Keeps the cut's animation within one step and outside any species change, since no mesh spans those.
void GrowthTimeline::addPruneOp(const PruneOp& op, double start, double end) {
    if (const Segment& segment = segmentAt(end); segment.changesSpecies && end < segment.end + secondsToCut)
        end = segment.end + secondsToCut;
    const Segment& last = segmentAt(end);
    const int step = stepAtAge(last.ageAt(end));
    for (const Segment& segment : std::span(std::min(&segmentAt(start), &last), &last + 1)) {
        if (segment.changesSpecies)
            start = std::max(start, segment.end);
        else if (segment.speciesIndex == last.speciesIndex && segment.ages.x <= step - 1 && segment.ages.y > step - 1)
            start = std::max(start, segment.timeOf(step - 1));
    }
    plans_[last.speciesIndex].pruneOps[step].push_back(op);
    cutTimes_[{last.speciesIndex, step}].emplace_back(start, end);
}

void GrowthTimeline::buildIntervals() {
    std::vector<double> breakpoints{0};
    for (const Segment& segment : segments_) {
        breakpoints.insert(breakpoints.end(),
                           {segment.end, std::min(segment.start + segment.wiltSeconds(), segment.end)});
        for (int age = static_cast<int>(std::floor(segment.ages.x)) + 1; age <= segment.ages.y; ++age)
            breakpoints.push_back(stepTimes_.emplace_back(segment.timeOf(age)));
    }
    for (const auto& [nextStep, cuts] : cutTimes_)
        for (const glm::dvec2 range : cuts)
            breakpoints.insert(breakpoints.end(), {range.x, range.y});
    std::ranges::sort(breakpoints);
    for (std::size_t index = 1; index < breakpoints.size(); ++index)
        if (breakpoints[index] - breakpoints[index - 1] > 1e-11)
            addInterval(breakpoints[index - 1], breakpoints[index]);
}

void GrowthTimeline::addInterval(double start, double end) {
    const Segment& segment = segmentAt((start + end) / 2);
    const glm::dvec2 ages(segment.ageAt(start), segment.ageAt(end));
    const int nextStep = stepAtAge(ages.y);
    Interval interval{.step = nextStep - 1,
                      .progress = ages - (nextStep - 1.0),
                      .wilt = {segment.wiltAt(start), segment.wiltAt(end)},
                      .morphing = ages.y > ages.x ? segment.morphing : Morphing::Lineage,
                      .speciesIndex = segment.speciesIndex,
                      .changesSpecies = segment.changesSpecies && start < segment.end - timeEpsilon};
    if (const auto cuts = cutTimes_.find({segment.speciesIndex, nextStep}); cuts != cutTimes_.end())
        for (const glm::dvec2 range : cuts->second)
            interval.cutProgress.emplace_back(fractionOf(range, start + 1e-10), fractionOf(range, end + 1e-10));
    for (glm::vec2& range : interval.cutProgress)
        range = glm::round(range * 1e6F) / 1e6F;
    // Keep one morph mode for the whole step, or the plant would pop.
    if (!intervals_.empty() && !interval.changesSpecies &&
        intervals_.back().interval.speciesIndex == interval.speciesIndex &&
        intervals_.back().interval.step == interval.step)
        interval.morphing = intervals_.back().interval.morphing;
    if (interval.changesSpecies || interval != interval.frozenAt(0))
        intervals_.push_back({std::move(interval), {start, end}, ages});
}

Interval GrowthTimeline::interval(int position) const {
    if (position < end())
        return intervals_.begin()[position + 1].interval;
    Interval last = intervals_.back().interval.frozenAt(1);
    const int past = position - end() + (last.progress.y == 1 ? 1 : 0);
    if (past > 0)
        return {.step = last.step + past,
                .wilt = last.wilt,
                .morphing = segments_.back().morphing,
                .speciesIndex = last.speciesIndex};
    last.progress.y = 1;
    return last;
}

Interval GrowthTimeline::instantAt(double position) const {
    const Age at(position);
    if (at.isInteger() && at.step >= 0)
        return interval(at.step - 1).frozenAt(1);
    const Interval whole = interval(at.step);
    return whole.changesSpecies && at.progress < 0.5F ? instantAt(at.step) : whole.frozenAt(at.progress);
}

Site GrowthTimeline::siteAt(double time) const {
    return std::ranges::upper_bound(segments_.begin(), segments_.end() - 1, time, {}, &Segment::end)->site;
}

double GrowthTimeline::ageAt(double time) const {
    return segmentAt(time).ageAt(time);
}

double GrowthTimeline::positionAt(double time) const {
    const auto timed =
        std::ranges::upper_bound(intervals_, time + 1e-9, {}, [](const TimedInterval& each) { return each.times.y; });
    const auto integer = static_cast<double>(timed - intervals_.begin() - 1);
    if (timed == intervals_.end() || time <= timed->times.x + 1e-9)
        return integer;
    return integer +
           (timed->ages.y > timed->ages.x ? fractionOf(timed->ages, ageAt(time)) : fractionOf(timed->times, time));
}

double GrowthTimeline::ageAtPosition(double position) const {
    const int integer = std::max(static_cast<int>(std::ceil(position)) - 1, -1);
    const Interval shown = interval(integer);
    const glm::dvec2 ages = integer < end() ? intervals_.begin()[integer + 1].ages
                                            : glm::dvec2(shown.progress) + static_cast<double>(shown.step);
    return snapped(glm::mix(ages.x, ages.y, position - integer));
}

double GrowthTimeline::positionOfAge(double age) const {
    for (std::size_t index = 0; index < intervals_.size(); ++index) {
        const TimedInterval& timed = intervals_[index];
        const auto position = static_cast<double>(index) - 1;
        if (timed.interval.changesSpecies && age <= std::max(intervals_[index - 1].ages.y, timed.ages.x - timeEpsilon))
            return position;
        if (age < timed.ages.y)
            return position + fractionOf(timed.ages, age);
    }
    const double last = intervals_.back().ages.y;
    const double integer = std::ceil(last);
    return age < integer ? end() + fractionOf({last, integer}, age) : end() + (last < integer ? 1 : 0) + age - integer;
}

glm::dvec2 GrowthTimeline::timeRangeOf(int position) const {
    return position < end()
               ? intervals_.begin()[position + 1].times
               : std::max(intervals_.back().times.y, segments_.back().end) + (position - end()) + glm::dvec2(0, 1);
}

double GrowthTimeline::timeAtPosition(double position) const {
    const int integer = std::max(static_cast<int>(std::ceil(position)) - 1, -1);
    const glm::dvec2 times = timeRangeOf(integer);
    if (integer < end() && interval(integer).progress.y > interval(integer).progress.x)
        return segmentAt((times.x + times.y) / 2).timeOf(ageAtPosition(position));
    return glm::mix(times.x, times.y, position - integer);
}

glm::dvec2 GrowthTimeline::timeRangeOfAge(double age) const {
    constexpr double never = std::numeric_limits<double>::max();
    glm::dvec2 times(never);
    for (const Segment& segment : segments_) {
        if (segment.speciesIndex > 0)
            return glm::min(times, segment.start);
        if (age <= segment.ages.y)
            times.x = std::min(times.x, age <= segment.ages.x ? segment.start : segment.timeOf(age));
        if (age < segment.ages.y)
            return {times.x, segment.timeOf(age)};
    }
    return times;
}

} // namespace sward
