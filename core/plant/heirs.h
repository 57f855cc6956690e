#pragma once

#include "core/plant/kinship.h"

#include <limits>

namespace sward {

struct IndexRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    bool empty() const { return begin >= end; }
};

/// The modules that one rule replaced, with their successors, and the pieces that both draw.
struct Family {
    IndexRange oldModules;
    IndexRange newModules;
    IndexRange oldPieces;
    IndexRange newPieces;
};

/// Decides, a family at a time, which new pieces carry on which old ones.
class Heirs {
public:
    /// `heirless` marks the old polygons that are to be lost as a whole.
    Heirs(const Generation& before, const Generation& after, const lsys::Program& program, std::vector<bool> heirless);

    void settle(const Family& family);

    /// Null for a piece that is new.
    const Share* sourceOf(std::uint32_t newPiece) const {
        return sources_[newPiece].piece == noPiece ? nullptr : &sources_[newPiece];
    }

    /// Whether later families stand on the piece.
    bool onOldAxis(std::uint32_t piece) const { return oldAxis_[piece]; }
    bool onNewAxis(std::uint32_t piece) const { return newAxis_[piece]; }

    /// `noPiece` for a polygon that is lost.
    std::uint32_t heirOfPolygon(std::uint32_t oldPolygon) const { return polygonHeirs_[oldPolygon]; }

private:
    bool isNamesake(const Family& family, std::uint32_t newModule) const;
    std::uint32_t firstCandidate(const Family& family) const;
    std::vector<std::uint32_t> sharers(const Family& family, std::uint32_t oldPiece) const;
    void divide(std::uint32_t oldPiece, const std::vector<std::uint32_t>& among);
    void align(const Family& family, IndexRange oldPieces, IndexRange newPieces);
    /// The file that a stem is drawn with. Unlike a tube, it cannot be divided or become another unseen.
    std::string_view meshOf(const Piece& piece) const;
    bool alike(std::uint32_t oldPiece, std::uint32_t newPiece) const;
    void bequeath(std::uint32_t oldPiece, std::uint32_t newPiece);

    const lsys::Word& oldWord_;
    const lsys::Word& newWord_;
    const Skeleton& old_;
    const Skeleton& new_;
    const lsys::Program& program_;
    std::vector<Share> sources_;
    std::vector<bool> oldAxis_;
    std::vector<bool> newAxis_;
    /// The nearest piece of the family, at or below each one, that lasts: as its index in the new skeleton.
    std::vector<std::uint32_t> oldAnchors_;
    std::vector<std::uint32_t> newAnchors_;
    std::vector<std::uint32_t> polygonHeirs_;
    std::vector<bool> polygonTaken_;
    std::vector<bool> heirless_;
};

} // namespace sward
