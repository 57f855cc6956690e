#include "core/lsystem/expander.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace sward::lsys {
namespace {

/// The level at which the rules ask to stop, if they do.
std::optional<std::size_t> lastLevel(const Pass& pass) {
    return pass.rules.phase() == Phase::Decompose ? pass.environment.decomposeDepth : pass.environment.interpretDepth;
}

void enforceDepth(std::size_t depth, const Rule& rule, const Environment& environment) {
    const bool decomposes = rule.phase == Phase::Decompose;
    const std::size_t limit = decomposes || environment.interpretDepth ? maxDecomposeDepth : maxNesting;
    if (depth > limit)
        throw environment.program->faultAt(
            rule.range, fmt::format("at step {0}, this '{1}' rule goes deeper than the limit of {2}; give it a "
                                    "condition that ends it, or set '{1} depth:'",
                                    environment.generation, decomposes ? "decompose" : "interpret", withCommas(limit)));
}

/// Finishes each module before the next, so that the time follows the output and not the depth times the word.
class DepthFirstExpander {
public:
    explicit DepthFirstExpander(const Pass& pass)
        : pass_(pass), program_(*pass.environment.program),
          chooser_(pass.environment, pass.rules, nullptr, pass.budget.stop) {}

    Word run(const Word& word, Lineage* lineage) {
        keyed_ = !word.keys.empty();
        result_.symbols.reserve(word.size());
        result_.values.reserve(word.values.size());
        if (lineage)
            *lineage = {FlatArray<std::uint32_t>(word.size() + 1, 0)};
        const double* values = word.values.data();
        for (std::size_t module = 0; module < word.size(); values += program_.arities[word.symbols[module++]]) {
            if (!pass_.positions.empty())
                chooser_.machine().standAt(pass_.positions[module], pass_.shade);
            visit({word.symbols[module], values, word.keyAt(module)},
                  chronicle_ ? chronicle_->writerOf(module) : noDeed);
            while (depth_ > 0)
                advance();
            if (lineage)
                lineage->first[module + 1] = static_cast<std::uint32_t>(result_.size());
        }
        pass_.enforceBudget(result_.size(), result_.values.size(), nullptr);
        if (chronicle_)
            chronicle_->writers = std::move(writers_);
        return std::move(result_);
    }

private:
    /// A successor that is being worked through. These stand in for the call stack, which deep rules would overflow.
    struct Frame {
        const Successor* successor = nullptr;
        std::uint64_t key = 0;
        std::size_t module = 0;
        std::size_t value = 0;
        std::uint32_t deed = noDeed;
        std::vector<double> values;
    };

    void visit(const Subject& subject, std::uint32_t writer) {
        const Rule* rule =
            pass_.rules.rulesFor(subject.symbol).empty() || depth_ == lastLevel_ ? nullptr : chooser_.choose(subject);
        if (rule)
            return descend(*rule, subject,
                           chronicle_ ? chronicle_->note(program_, *rule, writer, subject.values) : noDeed);
        if (chronicle_ && chronicle_->detailed)
            writers_.push_back(writer);
        result_.symbols.push_back(subject.symbol);
        for (std::size_t index = 0; index < program_.arities[subject.symbol]; ++index)
            result_.values.push_back(subject.values[index]);
        if (keyed_)
            result_.keys.push_back(subject.key);
    }

    void descend(const Rule& rule, const Subject& subject, std::uint32_t deed) {
        ++pass_.work;
        enforceDepth(depth_ + 1, rule, pass_.environment);
        pass_.enforceBudget(result_.size(), result_.values.size(), &rule, true);
        throwIfStopped(pass_.budget.stop);
        if (depth_ == frames_.size())
            frames_.emplace_back();
        Frame& frame = frames_[depth_++];
        frame = {&rule.successor, subject.key, 0, 0, deed, std::move(frame.values)};
        frame.values.resize(rule.successor.valueCount);
        chooser_.emit(rule, subject, frame.values.data());
    }

    void advance() {
        Frame& frame = frames_[depth_ - 1];
        if (frame.module == frame.successor->symbols.size()) {
            --depth_;
            return;
        }
        const Subject next{frame.successor->symbols[frame.module], frame.values.data() + frame.value,
                           combine64(frame.key, frame.successor->salts[frame.module])};
        ++frame.module;
        frame.value += program_.arities[next.symbol];
        visit(next, frame.deed);
    }

    const Pass& pass_;
    const Program& program_;
    Chronicle* chronicle_ = pass_.chronicle;
    FlatArray<std::uint32_t> writers_;
    RuleChooser chooser_;
    std::vector<Frame> frames_;
    std::size_t depth_ = 0;
    const std::optional<std::size_t> lastLevel_ = lastLevel(pass_);
    bool keyed_ = false;
    Word result_;
};

/// Contexts need their neighbours at the same depth, so these rules go over the whole word, a level at a time.
Word expandByLevels(const Word& word, const Pass& pass, Lineage* lineage) {
    Rewritten current = rewrite(word, pass, lineage);
    std::vector<glm::dvec3> positions(pass.positions.begin(), pass.positions.end());
    Lineage level = lineage ? *lineage : Lineage();
    for (std::size_t depth = 1; current.lastRule && depth != lastLevel(pass); ++depth) {
        enforceDepth(depth, *current.lastRule, pass.environment);
        std::vector<glm::dvec3> inherited;
        for (std::size_t module = 0; module < positions.size(); ++module)
            inherited.resize(level.first[module + 1], positions[module]);
        positions = std::move(inherited);
        current = rewrite(current.word,
                          {pass.environment, pass.rules, pass.budget, pass.work, positions, pass.chronicle, pass.shade},
                          lineage ? &level : nullptr);
        if (lineage)
            lineage->extend(level);
    }
    return std::move(current.word);
}

} // namespace

Word expand(const Word& word, const Pass& pass, Lineage* lineage) {
    if (!pass.rules.looksAround() || lastLevel(pass) == 0U)
        return DepthFirstExpander(pass).run(word, lineage);
    // Positions are handed down along the lineage.
    Lineage own;
    return expandByLevels(word, pass, lineage || pass.positions.empty() ? lineage : &own);
}

} // namespace sward::lsys
