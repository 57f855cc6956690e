#pragma once

#include "core/model/project.h"
#include "core/plant/timeline/growth_timeline.h"
#include "core/scene/plant_spec.h"

namespace sward {

/// How far a plant ever extends from its trunk, by height. Lengths are in metres, before the plant's own scale.
class PlantSpread {
public:
    PlantSpread() = default;
    /// Grows the plant. Throws `Error`.
    PlantSpread(const PlantSpec& spec, const GrowthOptions& options, const std::stop_token& stop);

    double radiusBelow(double height) const;

private:
    void add(const Skeleton& skeleton, float metres);

    std::vector<glm::vec2> outline_; ///< Heights and radii, both ascending.
};

/// Returns the bites that grazing tramplers take as they pass the plant.
std::vector<GrazeEvent> findGrazeEvents(const Plant& plant, const PlantSpread& spread,
                                        std::span<const Trampler> tramplers);

} // namespace sward
