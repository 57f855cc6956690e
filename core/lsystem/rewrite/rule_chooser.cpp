#include "core/lsystem/rewrite/rule_chooser.h"

#include <fmt/format.h>

#include <cassert>

namespace sward::lsys {

namespace {

std::vector<double> computeCumulativeWeights(std::span<const Rule* const> rules, const Program& program) {
    std::vector<double> cumulative;
    for (double sum = 0; const Rule* rule : rules) {
        if (!rule->weight || rule->condition || rule->isContextSensitive() || rule->hasBlocks())
            return {};
        const Instruction* code = &program.code[*rule->weight];
        if (code[0].op != Opcode::Constant || code[1].op != Opcode::Return || code[0].constant <= 0)
            return {};
        cumulative.push_back(sum += code[0].constant);
    }
    return cumulative;
}

/// Of the `here` values that the code at `entries` may read, the last in the order of `HereQuery`.
std::optional<HereQuery> findLastQuery(std::vector<std::optional<CodeOffset>> entries, const Program& program) {
    std::optional<HereQuery> last;
    std::vector<bool> isVisited(program.code.size());
    while (!entries.empty()) {
        std::optional<CodeOffset> at = entries.back();
        entries.pop_back();
        for (; at && !isVisited[*at]; ++*at) {
            isVisited[*at] = true;
            const Instruction& instruction = program.code[*at];
            if (instruction.op == Opcode::Return || instruction.op == Opcode::End)
                break;
            if (instruction.op == Opcode::Here)
                last = std::max(last, std::optional(HereQuery{instruction.operand}));
            else if (instruction.op == Opcode::CallFunction)
                entries.emplace_back(program.functions[instruction.operand].body);
            else if (instruction.op == Opcode::LoadGlobal)
                entries.push_back(program.globals[instruction.operand].value);
            else if (instruction.op == Opcode::Jump || instruction.op == Opcode::JumpIfFalse)
                entries.emplace_back(instruction.operand);
        }
    }
    return last;
}

} // namespace

RuleSet::RuleSet(const Environment& environment, Phase phase)
    : phase_(phase), bySymbol_(environment.program->symbols.size()) {
    std::vector<std::optional<CodeOffset>> code;
    const auto addTable = [&](std::size_t table) {
        for (const Rule& rule : environment.program->rules) {
            if (rule.phase != phase || rule.table != table)
                continue;
            bySymbol_[rule.predecessor[0]].push_back(&rule);
            empty_ = false;
            isContextSensitive_ = isContextSensitive_ || rule.isContextSensitive();
            hasMultiModuleRules_ = hasMultiModuleRules_ || rule.predecessor.size() > 1;
            assignsVariables_ = assignsVariables_ || rule.assignsVariables;
            if (environment.program->readsPosition)
                code.insert(code.end(), {rule.condition, rule.weight, rule.prelude, rule.action, rule.successor.code});
        }
    };
    if (environment.table != 0)
        addTable(environment.table);
    addTable(0);
    if (!code.empty())
        lastQuery_ = findLastQuery(std::move(code), *environment.program);
    for (const std::vector<const Rule*>& rules : bySymbol_)
        cumulativeWeights_.push_back(computeCumulativeWeights(rules, *environment.program));
}

bool RuleChooser::matches(const Rule& rule, const ModuleView& module) {
    assert(contexts_ || !rule.isContextSensitive());
    if (rule.isContextSensitive() && !contexts_->match(rule, module.index, locals_))
        return false;
    if (rule.hasBlocks()) {
        if (!rule.isContextSensitive())
            locals_.assign(module.values, module.values + rule.parameters.size());
        locals_.resize(rule.localCount);
        if (rule.prelude)
            vm_.execute(*rule.prelude, locals_.data());
    }
    return !rule.condition || vm_.evaluate(*rule.condition, localsOf(rule, module)) != 0;
}

const Rule* RuleChooser::choose(const ModuleView& module) {
    if (const Rule* rule = rules_.sampleByConstantWeights(module.symbol, module.key, vm_))
        return rule;
    const std::span<const Rule* const> candidates = rules_.rulesFor(module.symbol);
    for (std::size_t index = 0; index < candidates.size(); ++index)
        if (matches(*candidates[index], module))
            return candidates[index]->weight ? sampleByWeight(candidates.subspan(index), module) : candidates[index];
    return nullptr;
}

const Rule* RuleChooser::sampleByWeight(std::span<const Rule* const> candidates, const ModuleView& module) {
    weightedRules_.clear();
    double total = 0;
    for (const Rule* rule : candidates) {
        // The first is known to match, and evaluating a random condition again could change the result.
        if (!rule->weight || (rule != candidates.front() && !matches(*rule, module)))
            continue;
        const double weight = vm_.evaluate(*rule->weight, localsOf(*rule, module));
        if (weight < 0)
            throw vm_.errorAt(rule->range, fmt::format("its weight is {}; a weight cannot be negative", weight));
        if (weight > 0)
            weightedRules_.push_back({rule, total += weight, rule->hasBlocks() ? locals_ : std::vector<double>()});
    }
    const double sampled = vm_.sample() * total;
    for (WeightedRule& weighted : weightedRules_) {
        if (sampled >= weighted.cumulativeWeight && weighted.cumulativeWeight != total)
            continue;
        if (weighted.rule->hasBlocks())
            locals_ = std::move(weighted.locals);
        return weighted.rule;
    }
    for (const Rule* rule : candidates)
        if (!rule->weight && matches(*rule, module))
            return rule;
    return nullptr;
}

void RuleChooser::emitParameters(const Rule& rule, const ModuleView& module, double* values) {
    if (rule.isContextSensitive() && !rule.hasBlocks())
        contexts_->match(rule, module.index, locals_);
    vm_.beginModule(module.key, RngStream::Parameters);
    if (rule.action)
        vm_.execute(*rule.action, locals_.data());
    vm_.emitParameters(rule.successor.code, localsOf(rule, module), values);
}

} // namespace sward::lsys
