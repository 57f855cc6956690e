#include "core/study/handiwork.h"

#include <algorithm>

namespace sward::study {
namespace {

enum class Mark : std::uint8_t { None, Descendant, Own };

using Marks = std::vector<Mark>;

class Marker {
public:
    Marker(const lsys::Program& program, const lsys::Rule* rule) : program_(program), rule_(rule) {}

    /// The marks of the new modules or pieces. Old module i became those from `first[i]` on. Pieces have no `symbols`.
    Marks handDown(const Marks& old, std::span<const std::uint32_t> first, const lsys::Chronicle& chronicle,
                   std::span<const lsys::SymbolId> symbols) const {
        Marks marks(first.back(), Mark::None);
        std::vector<std::optional<Mark>> ofSubjects(chronicle.deeds.size());
        std::vector<std::uint32_t> chain;
        for (std::size_t module = 0; module < old.size(); ++module) {
            for (std::uint32_t heir = first[module]; heir < first[module + 1]; ++heir) {
                const std::uint32_t writer = chronicle.writerOf(heir);
                for (std::uint32_t deed = writer; deed != lsys::noDeed && !ofSubjects[deed];
                     deed = chronicle.deeds[deed].cause)
                    chain.push_back(deed);
                const auto written = [&](std::uint32_t deed, lsys::SymbolId symbol) {
                    return deed == lsys::noDeed ? old[module]
                                                : passOn(chronicle.deeds[deed], *ofSubjects[deed], symbol);
                };
                for (; !chain.empty(); chain.pop_back())
                    ofSubjects[chain.back()] =
                        written(chronicle.deeds[chain.back()].cause, chronicle.deeds[chain.back()].symbol);
                marks[heir] = written(writer, symbols.empty() ? lsys::openBracket : symbols[heir]);
            }
        }
        return marks;
    }

private:
    Mark passOn(const lsys::Deed& deed, Mark subject, lsys::SymbolId written) const {
        if (deed.rule == rule_)
            return Mark::Own;
        const bool livesOn = deed.rule->phase != lsys::Phase::Grow ||
                             program_.symbols[written].nameKey == program_.symbols[deed.symbol].nameKey;
        return livesOn ? subject : std::min(subject, Mark::Descendant);
    }

    const lsys::Program& program_;
    const lsys::Rule* rule_;
};

} // namespace

std::vector<bool> handiworkOf(Grower& grower, const lsys::Rule* rule, int step) {
    const Marker marker(grower.program(), rule);
    Marks marks{rule ? Mark::None : Mark::Own};
    for (int each = 0; each <= step; ++each) {
        lsys::Lineage lineage;
        lsys::Chronicle chronicle;
        const auto derived = orThrow(grower.retrace(each, &lineage, &chronicle));
        marks = marker.handDown(marks, lineage.first, chronicle, derived->word.symbols);
    }
    lsys::Chronicle chronicle;
    const Skeleton skeleton = orThrow(grower.drawing(step, &chronicle));
    marks = marker.handDown(marks, skeleton.firstPiece, chronicle, {});

    Mark strongest = Mark::Descendant;
    for (std::size_t piece = 0; piece < marks.size(); ++piece)
        if (skeleton.pieces[piece].kind != PieceKind::Move)
            strongest = std::max(strongest, marks[piece]);
    std::vector<bool> made;
    for (const Mark mark : marks)
        made.push_back(mark == strongest);
    return made;
}

} // namespace sward::study
