#pragma once

#include "core/base/geometry.h"
#include "core/model/routes.h"

#include <span>

namespace sward {

/// Holds all that the path clears.
Rectangle boundsOf(const Path& path);

/// What some paths keep clear.
class Clearing {
public:
    Clearing() = default;
    explicit Clearing(std::span<const Path> paths);

    bool empty() const { return pieces_.empty(); }
    /// The same within `region`, and quicker to ask.
    Clearing within(const Rectangle& region) const;
    /// 1 on a path, and 0 beyond its soft edge.
    float at(glm::vec2 point) const;
    /// Whether a plant there has to give way.
    bool clears(glm::vec2 point) const { return at(point) > 0.5F; }

private:
    struct Piece {
        glm::vec2 from;
        glm::vec2 to;
        float bare;
        float reach;
    };

    std::vector<Piece> pieces_;
};

} // namespace sward
