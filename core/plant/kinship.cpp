#include "core/plant/kinship.h"

#include "core/plant/heirs.h"

#include <algorithm>
#include <utility>

namespace sward {
namespace {

Share collapsedAt(const Share& share) {
    return {share.piece, share.to, share.to, Presence::Point};
}

/// Weaves two skeletons into one tree, in the order of the old word. A limb hangs from whichever comes later, its old
/// parent or its new one: the other lies below that, with only collapsed limbs between.
class Weaver {
public:
    Weaver(const Generation& before, const Generation& after, const lsys::Program& program,
           const std::vector<bool>& heirless)
        : old_(before.figure.skeleton), new_(after.figure.skeleton),
          heirs_(before, after, program, heirless), kinship_{{Part()},
                                                             {Share()},
                                                             {Share()},
                                                             std::vector<std::uint32_t>(old_.pieces.size()),
                                                             std::vector<std::uint32_t>(new_.pieces.size()),
                                                             new_.polygons},
          carriesHeir_(old_.pieces.size()) {
        kinship_.limbs.reserve(new_.pieces.size());
        kinship_.before.reserve(new_.pieces.size());
        kinship_.after.reserve(new_.pieces.size());
    }

    void weave(IndexRange oldModules, IndexRange newModules) {
        family_ = {oldModules,
                   newModules,
                   {old_.firstPiece[oldModules.begin], old_.firstPiece[oldModules.end]},
                   {new_.firstPiece[newModules.begin], new_.firstPiece[newModules.end]}};
        if (family_.oldPieces.empty() && family_.newPieces.empty())
            return;
        heirs_.settle(family_);
        base_ = axisTip_ = std::max(kinship_.limbOfOld[old_.standing[oldModules.begin]],
                                    kinship_.limbOfNew[new_.standing[newModules.begin]]);
        nextOld_ = family_.oldPieces.begin;
        for (std::uint32_t piece = family_.newPieces.begin; piece < family_.newPieces.end; ++piece)
            addNew(piece);
        addLost(family_.oldPieces.end, 0);
    }

    Kinship finish() && {
        for (std::size_t limb = 0; limb < kinship_.limbs.size(); ++limb) {
            Part& part = kinship_.limbs[limb];
            if (part.kind == PieceKind::Corner && !kinship_.after[limb].whole()) {
                const std::uint32_t heir = heirs_.heirOfPolygon(part.shape);
                part.shape = heir == noPiece ? new_.polygons + part.shape : heir;
            }
        }
        return std::move(kinship_);
    }

private:
    std::uint32_t oldParentOf(std::uint32_t piece) const {
        const std::uint32_t parent = old_.pieces[piece].parent;
        return parent < family_.oldPieces.begin ? base_ : kinship_.limbOfOld[parent];
    }

    std::uint32_t add(const Piece& piece, std::uint32_t parent, bool onAxis, const Share* before, const Share* after) {
        const auto limb = static_cast<std::uint32_t>(kinship_.limbs.size());
        if (onAxis)
            parent = std::max(parent, std::exchange(axisTip_, limb));
        kinship_.limbs.emplace_back(Part::of(piece)).parent = parent;
        if (before)
            kinship_.limbs.back().earlierMaterial = old_.pieces[before->piece].material;
        kinship_.before.push_back(before ? *before : collapsedAt(kinship_.before[parent]));
        kinship_.after.push_back(after ? *after : collapsedAt(kinship_.after[parent]));
        return limb;
    }

    void addNew(std::uint32_t index) {
        const Piece& piece = new_.pieces[index];
        std::uint32_t parent = piece.parent < family_.newPieces.begin ? base_ : kinship_.limbOfNew[piece.parent];
        const Share* source = heirs_.sourceOf(index);
        if (source && source->piece >= nextOld_) {
            for (std::uint32_t below = old_.pieces[source->piece].parent; below >= nextOld_;
                 below = old_.pieces[below].parent)
                carriesHeir_[below] = true;
            addLost(source->piece, parent);
            parent = std::max(parent, oldParentOf(nextOld_++));
        }
        const Share self{index};
        kinship_.limbOfNew[index] = add(piece, parent, heirs_.onNewAxis(index), source, &self);
        if (source)
            kinship_.limbOfOld[source->piece] = kinship_.limbOfNew[index];
    }

    /// Lost pieces that an heir stands on must end up where its new parent does.
    void addLost(std::uint32_t end, std::uint32_t heirsParent) {
        for (; nextOld_ < end; ++nextOld_) {
            const bool onAxis = heirs_.onOldAxis(nextOld_);
            const std::uint32_t parent =
                std::max(oldParentOf(nextOld_), carriesHeir_[nextOld_] && !onAxis ? heirsParent : 0);
            const Share self{nextOld_};
            kinship_.limbOfOld[nextOld_] = add(old_.pieces[nextOld_], parent, onAxis, &self, nullptr);
        }
    }

    const Skeleton& old_;
    const Skeleton& new_;
    Heirs heirs_;
    Kinship kinship_;
    std::vector<bool> carriesHeir_;
    Family family_;
    std::uint32_t base_ = 0;
    std::uint32_t axisTip_ = 0;
    std::uint32_t nextOld_ = 0;
};

/// A stem that lengthens a tube has the tube's full width from the start, rather than swelling from a point.
void keepTubesWide(Kinship& kinship, const Spans& before, const Spans& after, const lsys::Program& program) {
    const auto isTube = [&](const Part& part) {
        return part.kind == PieceKind::Stem && !program.stemsAreMeshes(part.material);
    };
    for (std::size_t limb = 1; limb < kinship.limbs.size(); ++limb) {
        const std::uint32_t parent = kinship.limbs[limb].parent;
        const bool isNew = !kinship.before[limb].whole();
        std::vector<Share>& absent = isNew ? kinship.before : kinship.after;
        const std::vector<Share>& present = isNew ? kinship.after : kinship.before;
        const Spans& figure = isNew ? after : before;
        if (!absent[limb].whole() && isTube(kinship.limbs[limb]) && isTube(kinship.limbs[parent]) &&
            absent[parent].presence != Presence::Point &&
            present[limb].within(figure).base == present[parent].within(figure).tip)
            absent[limb].presence = Presence::Ring;
    }
}

Kinship weaveAll(Weaver weaver, const lsys::Lineage& lineage) {
    auto absorbed = lineage.absorbed.begin();
    for (std::uint32_t begin = 0, end = 1; end < lineage.first.size(); begin = end++) {
        for (; absorbed != lineage.absorbed.end() && *absorbed <= end; ++absorbed)
            end += *absorbed == end ? 1U : 0U;
        weaver.weave({begin, end}, {lineage.first[begin], lineage.first[end]});
    }
    return std::move(weaver).finish();
}

/// Marks the old polygons that last but lose a corner, and says whether there were any.
bool markPolygonsLosingCorners(const Kinship& kinship, const Skeleton& before, std::vector<bool>& marks) {
    bool found = false;
    for (std::size_t limb = 0; limb < kinship.limbs.size(); ++limb) {
        const Part& part = kinship.limbs[limb];
        if (part.kind == PieceKind::Corner && part.shape < kinship.lastingPolygons && !kinship.after[limb].whole()) {
            marks[before.pieces[kinship.before[limb].piece].shape] = true;
            found = true;
        }
    }
    return found;
}

bool liesBetween(glm::vec3 point, glm::vec3 from, glm::vec3 to) {
    return glm::distance(from, point) + glm::distance(point, to) <= glm::distance(from, to) * 1.000001F;
}

/// Puts the corners that a polygon lacks in `figure` on its outline there, so that they add nothing to it.
void tuckCorners(const std::vector<std::uint32_t>& corners, std::vector<Share>& shares, const Spans& figure) {
    std::vector<std::uint32_t> present;
    std::ranges::copy_if(corners, std::back_inserter(present),
                         [&](std::uint32_t corner) { return shares[corner].whole(); });
    if (present.empty() && !corners.empty())
        present.push_back(corners.front());
    const auto place = [&](std::uint32_t corner) { return shares[corner].within(figure).tip.position; };
    for (const std::uint32_t corner : corners) {
        const auto next = std::ranges::upper_bound(present, corner);
        const std::uint32_t previous = next == present.begin() ? present.back() : *(next - 1);
        if (!shares[corner].whole() &&
            !liesBetween(place(corner), place(previous), place(next == present.end() ? present.front() : *next)))
            shares[corner] = collapsedAt(shares[previous]);
    }
}

} // namespace

Span Share::within(std::span<const Span> figure) const {
    Span span{figure[piece].at(from), figure[piece].at(to)};
    if (presence == Presence::Point)
        span.base.size = span.tip.size = 0;
    return span;
}

Kinship relate(const Generation& before, const Generation& after, const lsys::Lineage& lineage,
               const lsys::Program& program, CornerLoss loss) {
    std::vector<bool> heirless(before.figure.skeleton.polygons);
    Kinship kinship = weaveAll({before, after, program, heirless}, lineage);
    while (loss == CornerLoss::Replace && markPolygonsLosingCorners(kinship, before.figure.skeleton, heirless))
        kinship = weaveAll({before, after, program, heirless}, lineage);
    keepTubesWide(kinship, before.figure.spans, after.figure.spans, program);
    for (const std::vector<std::uint32_t>& corners : cornersByPolygon(kinship.limbs)) {
        tuckCorners(corners, kinship.before, before.figure.spans);
        tuckCorners(corners, kinship.after, after.figure.spans);
    }
    return kinship;
}

} // namespace sward
