#include "core/plant/heirs.h"

namespace sward {
namespace {

/// Keeps the search linear when a module that draws thousands of pieces changes beyond recognition.
constexpr std::uint32_t farthestHeir = 256;

/// Marks the pieces from `tip` down to the start of the family, and counts them.
std::size_t markAxis(const Skeleton& skeleton, std::uint32_t tip, IndexRange family, std::vector<bool>& axis,
                     bool mark) {
    std::size_t count = 0;
    for (; tip >= family.begin; tip = skeleton.pieces[tip].parent, ++count)
        axis[tip] = mark;
    return count;
}

std::uint32_t anchorBelow(const Piece& piece, IndexRange family, const std::vector<std::uint32_t>& anchors) {
    return piece.parent >= family.begin ? anchors[piece.parent] : noPiece;
}

} // namespace

Heirs::Heirs(const Generation& before, const Generation& after, const lsys::Program& program,
             std::vector<bool> heirless)
    : oldWord_(before.word), newWord_(after.word), old_(before.figure.skeleton), new_(after.figure.skeleton),
      program_(program), sources_(new_.pieces.size(), {noPiece}), oldAxis_(old_.pieces.size()),
      newAxis_(new_.pieces.size()), oldAnchors_(old_.pieces.size(), noPiece), newAnchors_(new_.pieces.size(), noPiece),
      polygonHeirs_(old_.polygons, noPiece), polygonTaken_(new_.polygons), heirless_(std::move(heirless)) {}

void Heirs::settle(const Family& family) {
    const std::uint32_t oldTip = old_.standing[family.oldModules.end];
    const std::size_t oldAxisPieces = markAxis(old_, oldTip, family.oldPieces, oldAxis_, true);
    const std::size_t newAxisPieces =
        markAxis(new_, new_.standing[family.newModules.end], family.newPieces, newAxis_, true);
    if (family.oldPieces.empty() || family.newPieces.empty())
        return;

    const std::uint32_t first = firstCandidate(family);
    if (const auto among = oldAxisPieces == 1 ? sharers(family, oldTip) : std::vector<std::uint32_t>();
        !among.empty()) {
        align(family, {family.oldPieces.begin, oldTip}, {first, among.front()});
        divide(oldTip, among);
        align(family, {oldTip + 1, family.oldPieces.end}, {among.back() + 1, family.newPieces.end});
        return;
    }
    // Nothing stands on the last module of a branch, so its pieces are free to move into a side branch.
    const bool endsBranch =
        family.oldModules.end == oldWord_.size() || oldWord_.symbols[family.oldModules.end] == lsys::closeBracket;
    if (endsBranch && newAxisPieces == 0)
        markAxis(old_, oldTip, family.oldPieces, oldAxis_, false);
    align(family, family.oldPieces, {first, family.newPieces.end});
}

bool Heirs::isNamesake(const Family& family, std::uint32_t newModule) const {
    return program_.symbols[newWord_.symbols[newModule]].nameKey ==
           program_.symbols[oldWord_.symbols[family.oldModules.begin]].nameKey;
}

// In `Apex -> [Leaf] Apex`, the old apex's pieces go to the new apex, even if the leaf draws the same kinds.
std::uint32_t Heirs::firstCandidate(const Family& family) const {
    std::uint32_t first = family.newPieces.begin;
    if (family.oldModules.end - family.oldModules.begin > 1)
        return first;
    int shallowest = std::numeric_limits<int>::max();
    int depth = 0;
    for (std::uint32_t module = family.newModules.begin; module < family.newModules.end; ++module) {
        const lsys::SymbolId symbol = newWord_.symbols[module];
        depth += static_cast<int>(symbol == lsys::openBracket) - static_cast<int>(symbol == lsys::closeBracket);
        if (depth < shallowest && isNamesake(family, module) && new_.firstPiece[module] < new_.firstPiece[module + 1]) {
            shallowest = depth;
            first = new_.firstPiece[module];
        }
    }
    return first;
}

// A plain segment is shared by all that replace it on the axis. One that a named module draws stays with that name.
std::vector<std::uint32_t> Heirs::sharers(const Family& family, std::uint32_t oldPiece) const {
    const bool plain = program_.symbols[oldWord_.symbols[family.oldModules.begin]].command != nullptr;
    std::vector<std::uint32_t> all;
    std::vector<std::uint32_t> namesakes;
    for (std::uint32_t module = family.newModules.begin; module < family.newModules.end; ++module) {
        for (std::uint32_t piece = new_.firstPiece[module]; piece < new_.firstPiece[module + 1]; ++piece) {
            if (!newAxis_[piece] || new_.pieces[piece].kind != old_.pieces[oldPiece].kind ||
                !meshOf(new_.pieces[piece]).empty() || !meshOf(old_.pieces[oldPiece]).empty())
                continue;
            all.push_back(piece);
            if (!plain && isNamesake(family, module))
                namesakes.push_back(piece);
        }
    }
    return namesakes.empty() ? all : namesakes;
}

void Heirs::divide(std::uint32_t oldPiece, const std::vector<std::uint32_t>& among) {
    const auto weight = [&](std::uint32_t piece) { return static_cast<double>(new_.pieces[piece].length) + 1e-20; };
    double total = 0;
    for (const std::uint32_t piece : among)
        total += weight(piece);
    double covered = 0;
    for (const std::uint32_t piece : among) {
        const auto from = static_cast<float>(covered / total);
        covered += weight(piece);
        sources_[piece] = {oldPiece, from, static_cast<float>(covered / total)};
        newAnchors_[piece] = piece;
    }
    oldAnchors_[oldPiece] = among.back();
}

// Pairs pieces in order. A pair must stand on the same lasting piece, or one of the two would come loose on the way.
void Heirs::align(const Family& family, IndexRange oldPieces, IndexRange newPieces) {
    for (std::uint32_t oldPiece = oldPieces.begin; oldPiece < oldPieces.end; ++oldPiece) {
        oldAnchors_[oldPiece] = anchorBelow(old_.pieces[oldPiece], family.oldPieces, oldAnchors_);
        const std::uint32_t end = std::min(newPieces.end, newPieces.begin + farthestHeir);
        for (std::uint32_t newPiece = newPieces.begin; newPiece < end; ++newPiece) {
            newAnchors_[newPiece] = anchorBelow(new_.pieces[newPiece], family.newPieces, newAnchors_);
            if (newAnchors_[newPiece] == oldAnchors_[oldPiece] && alike(oldPiece, newPiece)) {
                bequeath(oldPiece, newPiece);
                newPieces.begin = newPiece + 1;
                break;
            }
        }
    }
}

std::string_view Heirs::meshOf(const Piece& piece) const {
    return piece.kind == PieceKind::Stem ? program_.palette[piece.material].mesh : std::string_view();
}

bool Heirs::alike(std::uint32_t oldPiece, std::uint32_t newPiece) const {
    const Piece& was = old_.pieces[oldPiece];
    const Piece& is = new_.pieces[newPiece];
    if (was.kind != is.kind || meshOf(was) != meshOf(is) || oldAxis_[oldPiece] != newAxis_[newPiece])
        return false;
    if (was.kind == PieceKind::Corner)
        return polygonHeirs_[was.shape] == is.shape ||
               (polygonHeirs_[was.shape] == noPiece && !polygonTaken_[is.shape] && !heirless_[was.shape]);
    return was.shape == is.shape;
}

void Heirs::bequeath(std::uint32_t oldPiece, std::uint32_t newPiece) {
    sources_[newPiece] = {oldPiece};
    oldAnchors_[oldPiece] = newAnchors_[newPiece] = newPiece;
    if (new_.pieces[newPiece].kind == PieceKind::Corner) {
        polygonHeirs_[old_.pieces[oldPiece].shape] = new_.pieces[newPiece].shape;
        polygonTaken_[new_.pieces[newPiece].shape] = true;
    }
}

} // namespace sward
