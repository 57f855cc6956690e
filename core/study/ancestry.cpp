#include "core/study/ancestry.h"

#include "core/base/text.h"
#include "core/lsystem/commands.h"

#include <algorithm>

namespace sward::study {
namespace {

using namespace lsys;

class Tracer {
public:
    explicit Tracer(Grower& grower) : grower_(grower), program_(grower.program()) {}

    /// Returns the module that drew it.
    std::uint32_t tracePiece(int step, std::uint32_t piece) {
        Chronicle chronicle;
        const Skeleton skeleton = orThrow(grower_.drawing(step, &chronicle));
        if (piece == 0 || piece >= skeleton.pieces.size())
            throw Fault("the plant has no such piece");
        climb(chronicle, piece, step);
        return skeleton.moduleOf(piece);
    }

    Ancestry traceModule(int step, std::uint32_t module) && {
        nameSubject(orThrow(grower_.derivation(step))->word, module);
        for (; step >= 0 && !full(); --step) {
            Lineage lineage;
            Chronicle chronicle;
            orThrow(grower_.retrace(step, &lineage, &chronicle));
            climb(chronicle, module, step);
            module = lineage.originOf(module);
        }
        if (!full())
            found_.ancestors.push_back({.rule = program_.axiomRange});
        return std::move(found_);
    }

private:
    bool full() const { return found_.ancestors.size() == Ancestry::mostAncestors; }

    void nameSubject(const Word& word, std::uint32_t module) {
        if (module >= word.size())
            throw Fault("the word has no such module");
        const double* values = word.values.data();
        for (std::uint32_t before = 0; before < module; ++before)
            values += program_.arities[word.symbols[before]];
        WordPrinter(word, program_).append(found_.module, module, values);
        child_ = word.symbols[module];
    }

    void climb(const Chronicle& chronicle, std::uint32_t written, int step) {
        for (std::uint32_t index = chronicle.writerOf(written); index != noDeed && !full();
             index = chronicle.deeds[index].cause) {
            const Deed& deed = chronicle.deeds[index];
            found_.ancestors.push_back({step, deed.rule->range, spell(deed, chronicle), renews(*deed.rule), index});
            child_ = deed.symbol;
        }
    }

    std::string spell(const Deed& deed, const Chronicle& chronicle) const {
        std::string text = program_.symbols[deed.symbol].name;
        for (std::size_t index = 0; index < program_.arities[deed.symbol]; ++index) {
            text += (index == 0 ? "(" : ", ") + deed.rule->parameters[index] + " = ";
            appendNumber(text, chronicle.values[deed.firstValue + index]);
        }
        return program_.arities[deed.symbol] > 0 ? text + ")" : text;
    }

    bool renews(const Rule& rule) const {
        const std::uint64_t name = program_.symbols[rule.predecessor[0]].nameKey;
        const bool interprets = rule.phase == Phase::Interpret;
        const auto counts = [&](SymbolId id) {
            const Symbol& symbol = program_.symbols[id];
            return interprets ? !symbol.command || symbol.command->draws : symbol.nameKey == name;
        };
        return (interprets || program_.symbols[child_].nameKey == name) &&
               std::ranges::count_if(rule.successor.symbols, counts) == 1;
    }

    Grower& grower_;
    const Program& program_;
    Ancestry found_;
    SymbolId child_ = openBracket; ///< What the next deed wrote.
};

} // namespace

const Ancestor& Ancestry::maker() const {
    const auto found = std::ranges::find(ancestors, false, &Ancestor::renews);
    return found == ancestors.end() ? ancestors.front() : *found;
}

Ancestry ancestryOfModule(Grower& grower, int step, std::uint32_t module) {
    return Tracer(grower).traceModule(step, module);
}

Ancestry ancestryOfPiece(Grower& grower, int step, std::uint32_t piece) {
    Tracer tracer(grower);
    const std::uint32_t module = tracer.tracePiece(step, piece);
    return std::move(tracer).traceModule(step, module);
}

} // namespace sward::study
