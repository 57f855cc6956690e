#include "core/model/schedule.h"

namespace sward {

Schedule::Schedule(const StageGraph& graph, int ownSteps) {
    const StageGraph standard = graph.empty() ? StageGraph::standard(ownSteps) : StageGraph();
    for (const Stage* stage : (graph.empty() ? standard : graph).activePath())
        legs_.push_back({*stage, legs_.empty() ? 0 : duration()});
}

Schedule Schedule::ideal() const {
    Schedule ideal = *this;
    ideal.legs_.erase(std::ranges::find(ideal.legs_, StageKind::Morph, [](const Leg& leg) { return leg.stage.kind; }),
                      ideal.legs_.end());
    for (Leg& leg : ideal.legs_) {
        leg.stage.water = leg.stage.light = 1;
        leg.stage.kind = leg.stage.isEvent() ? StageKind::Water : leg.stage.kind;
    }
    return ideal;
}

std::vector<glm::dvec2> Schedule::stops() const {
    std::vector<glm::dvec2> stops{glm::dvec2(0)};
    for (const Leg& leg : legs_)
        if (leg.stage.kind == StageKind::Transplant)
            stops.push_back(stops.back() + leg.stage.offset);
    return stops;
}

glm::dvec3 Schedule::shiftAt(double time) const {
    glm::dvec3 shift(0);
    for (const Leg& leg : legs_) {
        if (leg.stage.kind != StageKind::Transplant)
            continue;
        const double share = eased(Easing::InOut, leg.shareAt(time));
        const glm::dvec2 offset = leg.stage.offset;
        shift += share * glm::dvec3(offset.x, 0.5 * (1 - share) * glm::length(offset), offset.y);
    }
    return shift;
}

} // namespace sward
