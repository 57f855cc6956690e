#pragma once

#include "core/base/geometry.h"
#include "core/model/project.h"

namespace sward {

/// A point of a shape that can be taken hold of. Its edits start from the project that it was made for.
struct Handle {
    enum Kind { Point, Insertion, Whole };

    Kind kind;
    glm::dvec2 place;
    std::function<void(Project&, glm::dvec2)> moveTo;
    std::function<void(Project&)> remove; ///< Null if the shape cannot spare it.
    const char* label = "Move handle";    ///< For the history.
};

std::vector<Handle> handlesOfArea(const Project& project, std::size_t layer, std::size_t area);
std::vector<Handle> handlesOfPath(const Project& project, std::size_t path);
std::vector<Handle> handlesOfTrampler(const Project& project, std::size_t trampler);

/// Closed: the last point is the first.
std::vector<glm::vec2> outlineOf(const Area& area);

} // namespace sward
