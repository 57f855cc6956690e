#pragma once

#include "core/base/portable_math.h"
#include "core/base/shadow_grid.h"
#include "core/lsystem/syntax/program.h"
#include "core/lsystem/turtle/skeleton.h"
#include "core/lsystem/turtle/surroundings.h"

#include <span>

namespace sward::lsys {

/// Returns one caster per node. Stems count too, so a leafless plant still casts a shadow.
std::vector<ShadowCaster> computeShadowCasters(const Skeleton& skeleton, const Program& program);

/// The light in and around one plant, in turtle space.
class LightGrid {
public:
    struct Options {
        bool selfShadowing = true; ///< Otherwise only the neighbours block light.
        bool hasDirections = false;
    };

    LightGrid(std::span<const ShadowCaster> own, std::span<const ShadowCaster> neighbours, Options options);

    /// The visible fraction of the sky.
    float lightAt(glm::vec3 point) const { return grid_.visibilityAt(point); }
    /// Needs `hasDirections`.
    glm::vec3 lightDirectionAt(glm::vec3 point) const { return normalisedOr(grid_.skyAt(point), axisY); }
    /// From 0 in the open toward 1 in dense foliage.
    float crowdingAt(glm::vec3 point) const { return 1 - portable::exp(-0.15F * size_ * grid_.densityAt(point)); }

private:
    float size_;
    ShadowGrid grid_;
};

} // namespace sward::lsys
