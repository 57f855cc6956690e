#pragma once

#include "core/base/geometry.h"

#include <vector>

namespace sward {

/// How much sky some foliage leaves to each place in and under it.
class ShadowGrid {
public:
    /// Of `side` cells each way. Light from the horizon counts `lowSky` times as much as that from above.
    ShadowGrid(const Bounds& bounds, int side, float lowSky);

    void addFoliage(glm::vec3 position, float area);
    /// After the last foliage.
    void castShade();

    bool empty() const { return foliage_.empty(); }

    /// The mean direction of the sky that shows, shorter where it shows all around; and the share of it that does.
    glm::vec4 skyAt(glm::vec3 position) const;
    /// Area of foliage to a unit of volume.
    float densityAt(glm::vec3 position) const;

private:
    std::size_t indexOf(glm::ivec3 cell) const;
    template <class Value>
    Value sample(const std::vector<Value>& values, glm::vec3 position) const;

    int side_;
    float lowSky_;
    glm::vec3 origin_;
    glm::vec3 cellsPerMetre_;
    std::vector<float> foliage_;
    std::vector<glm::vec4> sky_;
};

} // namespace sward
