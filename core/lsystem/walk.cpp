#include "core/lsystem/walk.h"

#include "core/lsystem/commands.h"

namespace sward::lsys {

Walk::Walk(const Word& word, const Pass& interpretation, Turtle& turtle)
    : word_(word), pass_(interpretation), program_(*pass_.environment.program), turtle_(turtle),
      rules_(pass_.environment, Phase::Draw), chooser_(pass_.environment, rules_, nullptr, pass_.budget.stop),
      cut_(findCommand("%")), values_(word.values.data()) {
    Memory* const memory = pass_.environment.memory.get();
    for (std::size_t index = 0; index < program_.variables.size(); ++index)
        if (program_.variables[index].belongsToTurtle)
            turtleVariables_.push_back(&memory->numbers[memory->cells[index].first]);
}

void Walk::advanceTo(std::size_t end) {
    for (; next_ < end; ++next_) {
        const SymbolId id = word_.symbols[next_];
        if (rules_.empty() || cutDepth_ > 0 || !drawByRule({id, values_, word_.keyAt(next_)}))
            obey(id, values_);
        values_ += program_.arities[id];
    }
}

bool Walk::drawByRule(const Subject& subject) {
    if (rules_.rulesFor(subject.symbol).empty())
        return false;
    chooser_.machine().standAt(turtle_.state().position * pass_.environment.scale, pass_.shade);
    const Rule* rule = chooser_.choose(subject);
    if (!rule)
        return false;
    if (pass_.chronicle)
        pass_.chronicle->count(program_, *rule);
    pass_.enforceBudget(added_ += rule->successor.symbols.size(), 0, rule, true);
    written_.resize(rule->successor.valueCount);
    chooser_.emit(*rule, subject, written_.data());
    const double* values = written_.data();
    for (const SymbolId id : rule->successor.symbols) {
        obey(id, values);
        values += program_.arities[id];
    }
    return true;
}

void Walk::obey(SymbolId id, const double* values) {
    if (cutDepth_ > 0) {
        cutDepth_ += static_cast<int>(id == openBracket) - static_cast<int>(id == closeBracket);
        if (cutDepth_ > 0)
            return;
    }
    if (id <= closeBracket && !turtleVariables_.empty())
        keepVariables(id);
    const Symbol& symbol = program_.symbols[id];
    const std::span parameters(values, program_.arities[id]);
    if (symbol.command == cut_)
        cutDepth_ = 1;
    else if (symbol.command)
        symbol.command->obey(turtle_, parameters);
    else if (symbol.organ)
        turtle_.drawOrgan(*symbol.organ, parameters.empty() ? 1 : parameters[0]);
}

void Walk::keepVariables(SymbolId bracket) {
    if (bracket == openBracket) {
        for (const double* variable : turtleVariables_)
            saved_.push_back(*variable);
        return;
    }
    for (std::size_t index = turtleVariables_.size(); index-- > 0; saved_.pop_back())
        *turtleVariables_[index] = saved_.back();
}

} // namespace sward::lsys
