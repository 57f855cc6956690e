#include "core/grass/clearing.h"

#include <algorithm>

namespace sward {

namespace {

constexpr std::size_t piecesInARun = 64;

} // namespace

void Clearing::add(const Piece& piece) {
    runs_.resize(pieces_.size() / piecesInARun + 1);
    runs_.back() = runs_.back().joined(piece.bounds());
    pieces_.push_back(piece);
}

Clearing::Clearing(std::span<const Path> paths) {
    for (const Path& path : paths) {
        const std::vector<glm::vec2> line = path.centreLine();
        const auto bare = static_cast<float>(path.width / 2);
        for (std::size_t index = 0; index < std::max<std::size_t>(line.size() - 1, 1); ++index)
            add({line[index], line[std::min(index + 1, line.size() - 1)], bare,
                 bare + std::max(static_cast<float>(path.softness), 1e-3F)});
    }
}

Clearing Clearing::ofGrassIn(const Project& project) {
    Clearing all(project.paths);
    for (const Plant& plant : project.plants) {
        const auto reach =
            static_cast<float>(project.findSpecies(plant.species)->clearing * plant.scale * plant.maturity);
        if (reach > 0 && !project.room)
            all.add({plant.position, plant.position, -0.25F * reach, reach});
    }
    return all;
}

// An edit mostly adds, moves or removes one run of pieces.
std::vector<Rectangle> Clearing::changesSince(const Clearing& earlier) const {
    std::span<const Piece> own = pieces_;
    std::span<const Piece> other = earlier.pieces_;
    while (!own.empty() && !other.empty() && own.back() == other.back()) {
        own = own.first(own.size() - 1);
        other = other.first(other.size() - 1);
    }
    std::vector<Rectangle> changes;
    for (const auto& [these, those] : {std::pair(own, other), std::pair(other, own)})
        for (std::size_t index = 0; index < these.size(); ++index)
            if (index >= those.size() || these[index] != those[index])
                changes.push_back(these[index].bounds());
    return changes;
}

Clearing Clearing::within(const Rectangle& region) const {
    Clearing near;
    for (std::size_t run = 0; run < runs_.size(); ++run) {
        const std::size_t end = runs_[run].overlaps(region) ? std::min((run + 1) * piecesInARun, pieces_.size()) : 0;
        for (std::size_t index = run * piecesInARun; index < end; ++index)
            if (pieces_[index].bounds().overlaps(region))
                near.add(pieces_[index]);
    }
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
