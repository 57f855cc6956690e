#include "ui/state/walker.h"

#include <utility>

namespace sward::ui {

Walker::Walker() {
    recovering_.setInterval(16);
    recovering_.callOnTimeout(this, [this] {
        if (seconds() > track_.times.back() + track_.recovery)
            recovering_.stop();
        Q_EMIT changed();
    });
}

void Walker::takeUp(std::size_t index, const Trail& standing, double start) {
    if (std::exchange(index_, index) == index)
        return;
    track_ = standing.trampler;
    track_.path = {glm::round(glm::dvec2(standing.position()) * 1000.0) / 1000.0};
    track_.times = {0};
    track_.start = 0;
    start_ = start;
    clock_.start();
}

void Walker::moveTo(glm::dvec2 point) {
    constexpr double shortestLeg = 0.12;
    constexpr double shortestPause = 0.5;
    point = glm::round(point * 1000.0) / 1000.0;
    if (!index_ || point == track_.path.back())
        return;
    if (!hasMoved())
        clock_.start();
    const double now = seconds();
    const auto add = [this](glm::dvec2 place, double time) {
        track_.path.push_back(place);
        track_.times.push_back(time);
    };
    const std::size_t points = track_.path.size();
    if (now - track_.times.back() > shortestPause) {
        add(track_.path.back(), now - shortestLeg);
    } else if (points > 1 && track_.times[points - 1] - track_.times[points - 2] < shortestLeg) {
        track_.path.pop_back();
        track_.times.pop_back();
    }
    add(point, now);
    recovering_.start();
    Q_EMIT changed();
}

void Walker::drop() {
    recovering_.stop();
    if (std::exchange(index_, std::nullopt))
        Q_EMIT changed();
}

Trampler Walker::recorded() const {
    Trampler trampler = track_;
    trampler.start = std::round(start_ * 1000) / 1000;
    for (double& time : trampler.times)
        time = std::round(time * 1000) / 1000;
    return trampler;
}

} // namespace sward::ui
