#include "core/plant/course.h"

#include "core/base/text.h"
#include "core/lsystem/limits.h"

#include <fmt/format.h>

namespace sward {
namespace {

constexpr double secondsToWilt = 3;
constexpr double secondsToRevive = 1.5;
constexpr double secondsToFall = 0.3;
constexpr double secondsBetweenBites = 2;
constexpr double instant = 1e-7;

/// A time that is meant to be a whole age must not miss it by a rounding error.
double snapped(double age) {
    return std::abs(age - std::round(age)) < 1e-7 ? std::round(age) : age;
}

/// The step whose word a plant of that age has, or grows toward.
int wordAtAge(double age) {
    return std::max(static_cast<int>(std::ceil(age)), 0);
}

double shareOf(glm::dvec2 range, double value) {
    return range.y > range.x ? std::clamp((value - range.x) / (range.y - range.x), 0.0, 1.0) : value >= range.y ? 1 : 0;
}

} // namespace

double Course::Leg::ageAt(double time) const {
    return snapped(ages.x + (ages.y - ages.x) * eased(easing, shareOf({start, end}, time)));
}

double Course::Leg::timeOf(double age) const {
    return age >= ages.y ? end : start + (end - start) * uneased(easing, shareOf(ages, age));
}

double Course::Leg::secondsToSettle() const {
    return std::abs(thirst.y - thirst.x) * (thirst.y > thirst.x ? secondsToWilt : secondsToRevive);
}

double Course::Leg::thirstAt(double time) const {
    const double share = shareOf({0, secondsToSettle()}, std::min(time, end) - start);
    return share > 1 - instant ? thirst.y : thirst.x + (thirst.y - thirst.x) * share;
}

Course::Course(const Schedule& schedule, const Fortune& fortune, std::span<const Regimen> arrivals, Site supply)
    : schedule_(schedule), regimens_(1) {
    layOut(schedule, fortune, arrivals, supply);
    // The branch is gone at the moment of the cut, so that a click shows what it did.
    for (const Cut& cut : fortune.cuts) {
        const glm::dvec2 times = timesOfAge(snapped(cut.age));
        const double time =
            std::abs(ageAt(cut.time) - cut.age) < 1e-6 ? cut.time : std::clamp(cut.time, times.x, times.y);
        if (std::abs(ageAt(time) - cut.age) < 1e-6)
            addTrim({.buds = cut.buds, .key = cut.key}, time - secondsToFall, time);
    }
    for (const Browsing& browsing : fortune.browsings) {
        if (browsing.time > 0)
            addTrim(browsing.trim, browsing.time - secondsToFall, browsing.time);
        const double pause = std::max(secondsBetweenBites, schedule.duration() / 16);
        for (double time = std::max(browsing.time, 0.0) + pause; browsing.lingers && time <= schedule.duration();
             time += pause)
            addTrim(browsing.trim, time - secondsToFall, time);
    }
    divideIntoBeats();
}

void Course::layOut(const Schedule& schedule, const Fortune& fortune, std::span<const Regimen> arrivals, Site supply) {
    Care care;
    double weather = 1;
    for (const auto& [stage, start] : schedule.legs()) {
        const bool grows = stage.kind == StageKind::Stage;
        Leg leg{start, start + stage.seconds, glm::dvec2(legs_.empty() ? 0 : legs_.back().ages.y)};
        if (leg.turns = stage.kind == StageKind::Morph && regimens_.size() <= arrivals.size(); leg.turns) {
            leg.ages = glm::dvec2(regimens_.emplace_back(arrivals[regimens_.size() - 1]).lastStep);
            care = {.stop = care.stop};
            for (auto& [step, earlier] : regimens_.back().cares)
                earlier.stop = care.stop;
        }
        weather = stage.kind == StageKind::Water ? stage.water : weather;
        care.stop += stage.kind == StageKind::Transplant ? 1 : 0;
        care.site = (care.stop < fortune.sites.size() ? fortune.sites[care.stop] : Site()) *
                    (grows ? Site{weather * stage.water, stage.light} : Site{weather, 1});
        const Site given = care.site * supply;
        if (grows) {
            care.table = stage.table;
            for (const auto& [name, value] : stage.values)
                care.values[name] = value;
            leg.ages.y = snapped(leg.ages.x + stage.steps * given.vigour());
        }
        if (leg.ages.y > lsys::maxSteps)
            throw Fault(
                fmt::format("the stages add up to more steps than the limit of {}", withCommas(lsys::maxSteps)));

        // A step belongs to the node in which it starts, so a later node takes it over if this one did not get there.
        regimens_.back().cares[wordAtAge(leg.ages.x)] = care;
        regimens_.back().lastStep = wordAtAge(leg.ages.y);
        leg.ages.x -= legs_.empty() ? 1 : 0;
        leg.thirst.x = legs_.empty() ? given.thirst() : legs_.back().thirstAt(start);
        leg.thirst.y = leg.turns ? leg.thirst.x : given.thirst();
        leg.easing = stage.easing;
        leg.morphing = stage.morphing;
        leg.phase = regimens_.size() - 1;
        legs_.push_back(leg);

        if (stage.kind == StageKind::Prune)
            addTrim({.kind = Trim::Shears, .buds = stage.buds, .shape = stage.shape, .keep = stage.keep}, leg.start,
                    leg.end);
        if (stage.kind == StageKind::Graze)
            addTrim({.kind = Trim::Teeth, .buds = stage.buds, .reach = stage.reach, .bite = stage.bite}, leg.start,
                    leg.end);
    }
}

const Course::Leg& Course::legAt(double time) const {
    return *std::ranges::lower_bound(legs_.begin(), legs_.end() - 1, time, {}, &Leg::end);
}

// A fall lies within one step and outside any morph, since only there can a mesh show it.
void Course::addTrim(const Trim& trim, double start, double end) {
    if (const Leg& leg = legAt(end); leg.turns && end < leg.end + secondsToFall)
        end = leg.end + secondsToFall;
    const Leg& last = legAt(end);
    const int step = wordAtAge(last.ageAt(end));
    for (const Leg& leg : std::span(legs_.data(), &last + 1)) {
        if (leg.turns)
            start = std::max(start, leg.end);
        else if (leg.phase == last.phase && leg.ages.x <= step - 1 && leg.ages.y > step - 1)
            start = std::max(start, leg.timeOf(step - 1));
    }
    regimens_[last.phase].trims[step].push_back(trim);
    falls_[{last.phase, step}].emplace_back(start, end);
}

void Course::divideIntoBeats() {
    std::vector<double> knots{0};
    for (const Leg& leg : legs_) {
        knots.insert(knots.end(), {leg.end, std::min(leg.start + leg.secondsToSettle(), leg.end)});
        for (int age = static_cast<int>(std::floor(leg.ages.x)) + 1; age <= leg.ages.y; ++age)
            knots.push_back(wholeAges_.emplace_back(leg.timeOf(age)));
    }
    for (const auto& [word, falls] : falls_)
        for (const glm::dvec2 fall : falls)
            knots.insert(knots.end(), {fall.x, fall.y});
    std::ranges::sort(knots);
    for (std::size_t knot = 1; knot < knots.size(); ++knot)
        if (knots[knot] - knots[knot - 1] > 1e-11)
            addBeat(knots[knot - 1], knots[knot]);
}

void Course::addBeat(double start, double end) {
    const Leg& leg = legAt((start + end) / 2);
    const glm::dvec2 ages(leg.ageAt(start), leg.ageAt(end));
    const int word = wordAtAge(ages.y);
    Beat beat{.step = word - 1,
              .progress = ages - (word - 1.0),
              .thirst = {leg.thirstAt(start), leg.thirstAt(end)},
              .morphing = ages.y > ages.x ? leg.morphing : Morphing::Lineage,
              .phase = leg.phase,
              .turns = leg.turns && start < leg.end - instant};
    if (const auto falls = falls_.find({leg.phase, word}); falls != falls_.end())
        for (const glm::dvec2 fall : falls->second)
            beat.falls.emplace_back(shareOf(fall, start + 1e-10), shareOf(fall, end + 1e-10));
    for (glm::vec2& fall : beat.falls)
        fall = glm::round(fall * 1e6F) / 1e6F;
    // A step goes on in the way that it began, or it would jump.
    if (!beats_.empty() && !beat.turns && beats_.back().beat.phase == beat.phase &&
        beats_.back().beat.step == beat.step)
        beat.morphing = beats_.back().beat.morphing;
    if (beat.turns || beat != beat.frozenAt(0))
        beats_.push_back({std::move(beat), {start, end}, ages});
}

Beat Course::beat(int position) const {
    if (position < end())
        return beats_.begin()[position + 1].beat;
    Beat last = beats_.back().beat.frozenAt(1);
    const int past = position - end() + (last.progress.y == 1 ? 1 : 0);
    if (past > 0)
        return {
            .step = last.step + past, .thirst = last.thirst, .morphing = legs_.back().morphing, .phase = last.phase};
    last.progress.y = 1;
    return last;
}

double Course::ageAt(double time) const {
    return legAt(time).ageAt(time);
}

double Course::positionAt(double time) const {
    const auto timed =
        std::ranges::upper_bound(beats_, time + 1e-9, {}, [](const TimedBeat& each) { return each.times.y; });
    const auto whole = static_cast<double>(timed - beats_.begin() - 1);
    if (timed == beats_.end() || time <= timed->times.x + 1e-9)
        return whole;
    return whole + (timed->ages.y > timed->ages.x ? shareOf(timed->ages, ageAt(time)) : shareOf(timed->times, time));
}

double Course::ageOf(double position) const {
    const int whole = std::max(static_cast<int>(std::ceil(position)) - 1, -1);
    const Beat shown = beat(whole);
    const glm::dvec2 ages =
        whole < end() ? beats_.begin()[whole + 1].ages : glm::dvec2(shown.progress) + static_cast<double>(shown.step);
    return snapped(glm::mix(ages.x, ages.y, position - whole));
}

double Course::positionOf(double age) const {
    for (std::size_t index = 0; index < beats_.size(); ++index) {
        const TimedBeat& timed = beats_[index];
        const auto position = static_cast<double>(index) - 1;
        if (timed.beat.turns && age <= std::max(beats_[index - 1].ages.y, timed.ages.x - instant))
            return position;
        if (age < timed.ages.y)
            return position + shareOf(timed.ages, age);
    }
    const double last = beats_.back().ages.y;
    const double whole = std::ceil(last);
    return age < whole ? end() + shareOf({last, whole}, age) : end() + (last < whole ? 1 : 0) + age - whole;
}

glm::dvec2 Course::timesOf(int position) const {
    return position < end() ? beats_.begin()[position + 1].times
                            : std::max(beats_.back().times.y, legs_.back().end) + (position - end()) + glm::dvec2(0, 1);
}

double Course::timeOf(double position) const {
    const int whole = std::max(static_cast<int>(std::ceil(position)) - 1, -1);
    const glm::dvec2 times = timesOf(whole);
    if (whole < end() && beat(whole).progress.y > beat(whole).progress.x)
        return legAt((times.x + times.y) / 2).timeOf(ageOf(position));
    return glm::mix(times.x, times.y, position - whole);
}

glm::dvec2 Course::timesOfAge(double age) const {
    constexpr double never = std::numeric_limits<double>::max();
    glm::dvec2 times(never);
    for (const Leg& leg : legs_) {
        if (leg.phase > 0)
            return glm::min(times, leg.start);
        if (age <= leg.ages.y)
            times.x = std::min(times.x, age <= leg.ages.x ? leg.start : leg.timeOf(age));
        if (age < leg.ages.y)
            return {times.x, leg.timeOf(age)};
    }
    return times;
}

} // namespace sward
