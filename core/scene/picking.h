#pragma once

#include "core/scene/scene.h"

namespace sward {

/// A piece of the drawing of one step.
struct PieceOfStep {
    int step;
    std::uint32_t piece;

    bool operator==(const PieceOfStep&) const = default;
};

struct Pick {
    std::size_t plant;                ///< Among the project's plants.
    std::optional<PieceOfStep> piece; ///< Nothing if it was picked by its foot, or has turned into another species.
};

/// The plant that `ray` points at. A ray that slips between twigs still finds the plant that it passes
/// nearest to, within `slack` radians.
std::optional<Pick> pickPlant(const Scene& scene, const Ray& ray, float slack);

/// The index of the nearest obstacle that `ray` meets.
std::optional<std::size_t> pickObstacle(const Scene& scene, const Ray& ray);

} // namespace sward
