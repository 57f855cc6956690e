#include "core/grass/trampling.h"

#include <algorithm>

namespace sward {

std::vector<Tread> Trail::treads() const {
    const std::vector<glm::dvec2>& path = trampler.path;
    const std::vector<double> arrivals = trampler.arrivals();
    const auto radius = static_cast<float>(trampler.radius);
    const auto recovered = [&](double then) { return std::min((time - then) / trampler.recovery, 1.0); };

    const auto firstMove = std::ranges::find_if(path, [&](glm::dvec2 point) { return point != path[0]; });
    const double facing = glm::radians(trampler.direction);
    glm::vec2 heading =
        firstMove == path.end() ? glm::dvec2(std::cos(facing), std::sin(facing)) : glm::normalize(*firstMove - path[0]);
    glm::vec2 position = path[0];
    std::vector<Tread> treads;
    for (std::size_t end = 1; end < path.size() && arrivals[end - 1] < time; ++end) {
        const double start = arrivals[end - 1];
        const auto placeAt = [&](double then) {
            return glm::vec2(arrivals[end] > start
                                 ? glm::mix(path[end - 1], path[end], (then - start) / (arrivals[end] - start))
                                 : path[end]);
        };
        const double from = std::max(start, time - trampler.recovery);
        const double to = std::min(arrivals[end], time);
        position = placeAt(to);
        if (path[end] != path[end - 1])
            heading = glm::normalize(path[end] - path[end - 1]);
        if (from < to)
            treads.push_back({placeAt(from), position, heading, {recovered(from), recovered(to)}, radius});
    }
    treads.push_back({position, position, heading, {0, 0}, radius});
    return treads;
}

std::vector<Tread> Trail::bites() const {
    if (!trampler.grazes)
        return {};
    Trail grazing = *this;
    grazing.trampler.recovery = trampler.regrowth;
    std::vector<Tread> bites = grazing.treads();
    for (Tread& bite : bites)
        bite.crops = 1;
    return bites;
}

float croppedAt(std::span<const Tread> bites, glm::vec2 point) {
    float most = 0;
    for (const Tread& bite : bites) {
        const glm::vec2 line = bite.to - bite.from;
        const float along =
            std::clamp(glm::dot(point - bite.from, line) / std::max(glm::dot(line, line), 1e-12F), 0.0F, 1.0F);
        const float aside = glm::distance(point, bite.from + line * along) / bite.radius;
        most = std::max(most, 0.85F * (1 - glm::smoothstep(0.8F, 1.2F, aside)) *
                                  (1 - glm::mix(bite.recovered.x, bite.recovered.y, along)));
    }
    return most;
}

} // namespace sward
