#include "core/model/schedule.h"

#include <algorithm>
#include <cmath>

namespace sward {

Schedule::Schedule(const StageGraph& graph, int ownSteps) {
    const StageGraph standard = graph.empty() ? StageGraph::standard(ownSteps) : StageGraph();
    for (const Stage* stage : (graph.empty() ? standard : graph).activePath()) {
        if (legs_.empty())
            legs_.push_back({stage->id, 0, stage->seconds, -1, 1, ""});
        else
            legs_.push_back({stage->id, duration(), stage->seconds, lastStep(), stage->steps, stage->table});
    }
}

double Schedule::ageAt(double time) const {
    const auto leg = std::ranges::find_if(legs_, [time](const Leg& each) { return time < each.end(); });
    if (leg == legs_.end())
        return lastStep();
    const double age = leg->firstStep + leg->steps * std::max(time - leg->start, 0.0) / leg->seconds;
    // A time that is meant to be a whole age must not miss it by a rounding error.
    return std::abs(age - std::round(age)) < 1e-9 ? std::round(age) : age;
}

std::optional<double> Schedule::wholeAgeBeside(double time, int direction) const {
    const double age = direction < 0 ? std::ceil(ageAt(time)) - 1 : std::floor(ageAt(time)) + 1;
    for (const Leg& leg : legs_)
        if (leg.steps > 0 && age >= leg.firstStep && age <= leg.firstStep + leg.steps)
            return leg.timeOf(age);
    return std::nullopt;
}

const std::string& Schedule::tableAt(int step) const {
    const auto leg =
        std::ranges::find_if(legs_, [step](const Leg& each) { return step < each.firstStep + each.steps; });
    return (leg == legs_.end() ? legs_.back() : *leg).table;
}

bool Schedule::derivesLike(const Schedule& other) const {
    return std::ranges::equal(legs_, other.legs_,
                              [](const Leg& a, const Leg& b) { return a.steps == b.steps && a.table == b.table; });
}

} // namespace sward
