#pragma once

#include "core/model/project.h"

namespace sward {

/// One plant for each way through a species' stages, in a row.
struct Comparison {
    static constexpr std::size_t mostPaths = 6;

    Project project;
    std::vector<std::vector<int>> paths; ///< By plant.
    std::vector<std::string> titles;     ///< By plant: the stages in which its way differs from the others.

    /// `plant` gives the seed and the timing; `width` is about that of a grown one.
    Comparison(const Project& source, const Plant& plant, double width);
    /// Looks straight at the row, once it is framed.
    static Camera camera() { return {.eye = {0, 1.2, 9}, .target = {0, 0, 0}, .fov = 24}; }
};

} // namespace sward
