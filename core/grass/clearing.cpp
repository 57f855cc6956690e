#include "core/grass/clearing.h"

#include <algorithm>

namespace sward {

Rectangle boundsOf(const Path& path) {
    Rectangle box;
    for (const glm::vec2 point : path.centreLine())
        box = box.joined(Rectangle{point, point}.grown(static_cast<float>(path.width / 2 + path.softness) + 0.01F));
    return box;
}

Clearing::Clearing(std::span<const Path> paths) {
    for (const Path& path : paths) {
        const std::vector<glm::vec2> line = path.centreLine();
        const auto bare = static_cast<float>(path.width / 2);
        for (std::size_t index = 0; index < std::max<std::size_t>(line.size() - 1, 1); ++index)
            pieces_.push_back({line[index], line[std::min(index + 1, line.size() - 1)], bare,
                               bare + std::max(static_cast<float>(path.softness), 1e-3F)});
    }
}

Clearing Clearing::within(const Rectangle& region) const {
    Clearing near;
    std::ranges::copy_if(pieces_, std::back_inserter(near.pieces_), [&](const Piece& piece) {
        return Rectangle::around(piece.from, piece.to).grown(piece.reach).overlaps(region);
    });
    return near;
}

float Clearing::at(glm::vec2 point) const {
    float cleared = 0;
    for (const Piece& piece : pieces_)
        cleared = std::max(cleared,
                           1 - glm::smoothstep(piece.bare, piece.reach, distanceToLine(point, piece.from, piece.to)));
    return cleared;
}

} // namespace sward
