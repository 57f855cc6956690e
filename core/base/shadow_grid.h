#pragma once

#include "core/base/geometry.h"

#include <vector>

namespace sward {

/// A voxel grid of leaf area density, and the sky visibility (ambient occlusion) that results from it.
class ShadowGrid {
public:
    /// `resolution` is in cells per axis. `horizonWeight` weights light from the horizon relative to light from above.
    ShadowGrid(const Bounds& bounds, int resolution, float horizonWeight);

    void addFoliage(glm::vec3 position, float area);
    /// Call after the last `addFoliage`. Bent normals take several times as long.
    void propagateLight(bool withBentNormals);

    bool empty() const { return density_.empty(); }

    /// The visible fraction of the sky.
    float visibilityAt(glm::vec3 position) const;
    /// xyz is the bent normal (mean unoccluded direction, shorter in the open), and w the visibility. Needs bent
    /// normals.
    glm::vec4 skyAt(glm::vec3 position) const;
    /// Leaf area per unit volume.
    float densityAt(glm::vec3 position) const;

private:
    std::size_t indexOf(glm::ivec3 coord) const;
    /// Per cell: the fraction of light that passes half of `cellLength`.
    std::vector<float> computeHalfTransmittances(float cellLength) const;
    /// Writes the light that reaches each cell's centre from the neighbour at `step`.
    void sweep(glm::ivec3 step, const std::vector<float>& halves, std::vector<float>& transmitted,
               std::vector<float>& lights) const;
    template <class Value>
    Value sample(const std::vector<Value>& values, glm::vec3 position) const;

    int resolution_;
    float horizonWeight_;
    glm::vec3 origin_;
    glm::vec3 cellsPerMetre_;
    std::vector<float> density_;
    std::vector<float> visibility_;
    std::vector<glm::vec4> sky_; ///< Empty without bent normals.
};

} // namespace sward
