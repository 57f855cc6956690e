#include "core/scene/grazing.h"

#include <algorithm>

namespace sward {
namespace {

/// A plant up to this radius is grazed in one bite for each pass.
constexpr double smallPlantRadius = 1.5;

/// One animal's path, in the space and the time of one plant.
class Grazer {
public:
    Grazer(const Trampler& animal, const Plant& plant)
        : animal_(animal), plant_(plant), arrivals_(animal.arrivalTimes()), radius_(animal.radius / plant.scale) {}

    /// One event for each time that the animal comes near, when it is nearest.
    void addPasses(double plantRadius, std::vector<GrazeEvent>& events) const {
        const double range = radius_ + plantRadius;
        std::optional<double> closest; // Minimum distance during the current pass.
        for (std::size_t end = animal_.path.size() > 1 ? 1 : 0; end < animal_.path.size(); ++end) {
            const std::size_t start = end > 0 ? end - 1 : 0;
            const glm::vec2 from = pointAt(start);
            const glm::vec2 to = pointAt(end);
            const double gap = distanceToSegment({0, 0}, from, to);
            if (gap <= range && !closest)
                events.push_back({0, biteAlong({from}), end == 0});
            if (gap <= range && gap < closest.value_or(gap + 1)) {
                const double fraction = std::clamp(
                    glm::dot(from, from - to) / std::max(glm::dot(to - from, to - from), 1e-12F), 0.0F, 1.0F);
                events.back().time = plant_.localTime(glm::mix(arrivals_[start], arrivals_[end], fraction));
                closest = gap;
            }
            if (closest)
                events.back().op.path.push_back(to);
            if (glm::length(to) > range)
                closest.reset();
        }
    }

    /// One event for each short stretch of the path, so that a wide plant loses its shoots where the animal is.
    void addStretches(double plantRadius, std::vector<GrazeEvent>& events) const {
        // Each event needs meshes of its own.
        constexpr double maxStretchesAcross = 24;
        const double range = radius_ + plantRadius;
        const double maxLength = std::max(smallPlantRadius, 2 * range / maxStretchesAcross);
        for (std::size_t end = 1; end < animal_.path.size(); ++end) {
            const glm::vec2 from = pointAt(end - 1);
            const glm::vec2 to = pointAt(end);
            if (distanceToSegment({0, 0}, from, to) > range)
                continue;
            const auto count = static_cast<int>(std::min(glm::distance(from, to) / maxLength, 1e4)) + 1;
            for (int stretch = 0; stretch < count; ++stretch) {
                const glm::vec2 first = glm::mix(from, to, static_cast<double>(stretch) / count);
                const glm::vec2 last = glm::mix(from, to, (stretch + 1.0) / count);
                if (distanceToSegment({0, 0}, first, last) <= range)
                    events.push_back(
                        {plant_.localTime(glm::mix(arrivals_[end - 1], arrivals_[end], (stretch + 0.5) / count)),
                         biteAlong({first, last})});
            }
        }
    }

private:
    glm::vec2 pointAt(std::size_t index) const {
        const glm::dvec2 offset = (animal_.path[index] - plant_.position) / plant_.scale;
        const double angle = glm::radians(plant_.rotation);
        return offset * std::cos(angle) - glm::dvec2(offset.y, -offset.x) * std::sin(angle);
    }

    PruneOp biteAlong(std::vector<glm::vec2> path) const {
        return {.kind = PruneOp::Graze,
                .buds = 1,
                .reach = animal_.reach / plant_.scale,
                .bite = Stage().bite / plant_.scale,
                .path = std::move(path),
                .radius = radius_};
    }

    const Trampler& animal_;
    const Plant& plant_;
    std::vector<double> arrivals_;
    double radius_;
};

} // namespace

PlantSpread::PlantSpread(const PlantSpec& spec, const GrowthOptions& options, const std::stop_token& stop) {
    PlantModel model = createPlantModelOrThrow(spec, options);
    model.setStopToken(stop);
    for (PlantBuilder& builder : model.builders()) {
        const auto metres = static_cast<float>(builder.heightFactor());
        // Every step counts, since a plant may shed its low branches or lift them out of reach.
        for (int step = 0; step <= builder.lastStep(); ++step) {
            const DerivationCache::Pointer word = builder.derivations().derivation(step);
            // The leaves of a dense cut are slow to fit, and lie within the uncut plant.
            add(spec.edits->empty() ? builder.derivations().buildSkeleton(*word, false)
                                    : builder.poses().buildSkeleton(*word, false).skeleton,
                metres);
        }
    }
}

void PlantSpread::add(const Skeleton& skeleton, float metres) {
    std::vector<glm::vec2> points = outline_;
    for (const Node& node : skeleton.nodes) {
        const glm::vec3 middle = (skeleton.baseOf(node) + node.tip) * (metres / 2);
        if (const float radius = glm::length(xz(middle)); radius > radiusBelow(middle.y))
            points.emplace_back(middle.y, radius);
    }
    std::ranges::sort(points, {}, [](glm::vec2 point) { return point.x; });
    outline_.clear();
    for (const glm::vec2 point : points)
        if (outline_.empty() || point.y > outline_.back().y)
            outline_.push_back(point);
}

double PlantSpread::radiusBelow(double height) const {
    const auto above = std::ranges::partition_point(outline_, [&](glm::vec2 point) { return point.x <= height; });
    return above == outline_.begin() ? 0 : std::prev(above)->y;
}

std::vector<GrazeEvent> findGrazeEvents(const Plant& plant, const PlantSpread& spread,
                                        std::span<const Trampler> tramplers) {
    std::vector<GrazeEvent> events;
    for (const Trampler& animal : tramplers) {
        if (!animal.grazes)
            continue;
        const double radius = spread.radiusBelow(animal.reach / plant.scale);
        if (radius > smallPlantRadius && animal.path.size() > 1)
            Grazer(animal, plant).addStretches(radius, events);
        else
            Grazer(animal, plant).addPasses(std::max(radius, smallPlantRadius), events);
    }
    return events;
}

} // namespace sward
