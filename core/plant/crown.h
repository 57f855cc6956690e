#pragma once

#include "core/base/geometry.h"

#include <vector>

namespace sward {

/// How much sky the leaves of a plant leave to each place in it, on a coarse grid.
class Crown {
public:
    explicit Crown(const Bounds& bounds);

    void addFoliage(glm::vec3 position, float area);
    /// After the last foliage.
    void castShade();

    /// The mean direction of the sky that shows, shorter where it shows all around; and how open the place is.
    glm::vec4 skyAt(glm::vec3 position) const;

private:
    glm::vec3 origin_;
    glm::vec3 cellsPerMetre_;
    std::vector<float> foliage_;
    std::vector<glm::vec4> sky_;
};

} // namespace sward
