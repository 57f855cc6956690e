#pragma once

#include "core/base/shadow_grid.h"
#include "core/lsystem/habitat.h"
#include "core/lsystem/program.h"
#include "core/lsystem/skeleton.h"

#include <span>

namespace sward::lsys {

/// By piece: what it keeps of the light. Stems count too, so that a plant without leaves has a shade.
std::vector<Foliage> foliageOf(const Skeleton& skeleton, const Program& program);

/// The light in and around one plant, in the units of its drawing.
class Shade {
public:
    /// Without `ownCounts` it is the shade of the neighbours alone.
    Shade(std::span<const Foliage> own, std::span<const Foliage> neighbours, bool ownCounts = true);

    /// The share of the sky that shows.
    float lightAt(glm::vec3 point) const { return grid_.skyAt(point).w; }
    glm::vec3 towardLightAt(glm::vec3 point) const { return normalisedOr(grid_.skyAt(point), axisY); }
    /// From 0 in open air toward 1 in a thicket.
    float crowdingAt(glm::vec3 point) const { return 1 - std::exp(-0.15F * size_ * grid_.densityAt(point)); }

private:
    float size_;
    ShadowGrid grid_;
};

} // namespace sward::lsys
