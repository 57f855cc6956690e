#include "core/lsystem/machine.h"

#include "core/base/text.h"
#include "core/lsystem/limits.h"
#include "core/lsystem/shade.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sward::lsys {
namespace {

std::uint64_t keyOfStep(const Environment& environment, Phase phase) {
    // Drawing leaves the step out, or a leaf that is turned at random would spin from each step to the next.
    const int step = phase >= Phase::Interpret ? 0 : environment.generation;
    return combine64(combine64(environment.seed, static_cast<std::uint64_t>(step)), static_cast<std::uint64_t>(phase));
}

double truth(bool value) {
    return value ? 1 : 0;
}

} // namespace

Machine::Machine(const Environment& environment, Phase phase, std::stop_token stop)
    : environment_(environment), program_(*environment.program), phase_(phase), stop_(std::move(stop)),
      stepKey_(keyOfStep(environment, phase)), dice_{.seed = environment.seed},
      stack_(program_.stackHeight * (maxNesting + 2)) {}

Fault Machine::fault(TextRange range, std::string_view message) const {
    const int step = environment_.generation + (phase_ == Phase::Grow ? 1 : 0);
    const Rule* rule = program_.ruleAt(range.begin);
    if (!rule)
        return program_.faultAt(range, environment_.generation > 0 ? fmt::format("at step {}: {}", step, message)
                                                                   : std::string(message));
    return program_.faultAt(range, fmt::format("at step {}, in the rule for {}: {}", step,
                                               program_.symbols[rule->predecessor[0]].name, message));
}

TextRange Machine::rangeOf(const Instruction* instruction) const {
    return program_.codeRanges[static_cast<std::size_t>(instruction - program_.code.data())];
}

void Machine::throwNotFinite(const Instruction* instruction) const {
    const bool divides = instruction->op == Op::Divide || instruction->op == Op::Remainder;
    throw fault(rangeOf(instruction), divides
                                          ? "this division has no finite result; make sure that the divisor is not 0"
                                          : "this has no finite result; keep its values in range");
}

double Machine::here(Here asked) const {
    const glm::dvec3 drawn = here_ / environment_.scale;
    const auto axis = [asked](Here first) { return static_cast<int>(asked) - static_cast<int>(first); };
    switch (asked) {
    case Here::X:
    case Here::Y:
    case Here::Z: return here_[axis(Here::X)];
    case Here::Height: return here_.y + (environment_.habitat->heightOf(drawn) - drawn.y) * environment_.scale;
    case Here::Light: return environment_.light * (shade_ ? shade_->lightAt(drawn) : 1);
    case Here::Crowding: return shade_ ? shade_->crowdingAt(drawn) : 0;
    default: return (shade_ ? shade_->towardLightAt(drawn) : axisY)[axis(Here::LightX)];
    }
}

double& Machine::variable(const Instruction* instruction, const double* indices) const {
    const std::string& name = program_.variables[instruction->operand].name;
    if (!environment_.memory)
        throw program_.faultAt(
            rangeOf(instruction),
            fmt::format("the variable '{}' has no value yet for settings and declarations; use a 'param' or a 'let'",
                        name));
    const Memory::Cell& cell = environment_.memory->cells[instruction->operand];
    std::size_t offset = 0;
    for (const std::size_t size : cell.sizes) {
        const double index = *indices++;
        if (!(index >= 0 && index < static_cast<double>(size)))
            throw fault(
                rangeOf(instruction),
                fmt::format("the index {} lies outside '{}'; keep it at least 0 and below {}", index, name, size));
        offset = offset * size + static_cast<std::size_t>(index);
    }
    return environment_.memory->numbers[cell.first + offset];
}

void Machine::countTurn(const Instruction* instruction) {
    throwIfStopped(stop_);
    if (++turns_ > maxLoopTurns)
        throw fault(
            rangeOf(instruction),
            fmt::format(
                "the loops of this block make more turns than the limit of {}; give them a condition that ends them",
                withCommas(maxLoopTurns)));
}

double Machine::global(std::size_t index, double* stack, std::size_t depth) {
    const Global& global = program_.globals[index];
    if (!std::isnan(environment_.globals[index]) || !global.value) [[likely]]
        return environment_.globals[index];
    if (depth > maxNesting || ++calls_ > maxCallsPerModule)
        throw program_.faultAt(global.range,
                               fmt::format("'{}' is defined by itself, or through more names than the limit of {}",
                                           global.name, maxNesting));
    const Dice outer = dice_;
    dice_ = {combine64(dice_.seed, hashName(global.name)), dice_.seed};
    const double value = run(*global.value, nullptr, stack, nullptr, depth + 1);
    dice_ = outer;
    return value;
}

double Machine::call(const Instruction* instruction, double* arguments, std::size_t depth) {
    if (instruction->op == Op::Builtin)
        return builtins()[instruction->operand].apply({arguments, instruction->arguments}, dice_);
    if (instruction->op == Op::Curve)
        return evaluateCurve(program_.curves[instruction->operand].points, arguments[0]);
    throwIfStopped(stop_);
    if (depth >= maxNesting)
        throw fault(
            rangeOf(instruction),
            fmt::format("function calls nest deeper than the limit of {}; give the function a case that ends it",
                        maxNesting));
    if (++calls_ > maxCallsPerModule)
        throw fault(rangeOf(instruction), fmt::format("one module needs more function calls than the limit of {}",
                                                      withCommas(maxCallsPerModule)));
    return run(program_.functions[instruction->operand].body, arguments, arguments + instruction->arguments, nullptr,
               depth + 1);
}

double Machine::run(Entry entry, const double* locals, double* stack, double* values, std::size_t depth) {
    const Instruction* const code = program_.code.data();
    double* top = stack; // One past the last value.
    const auto replaceTwo = [&top](double value) { *(--top - 1) = value; };
    for (const Instruction* next = code + entry;;) {
        const Instruction* const at = next++;
        switch (at->op) {
        case Op::Constant: *top++ = at->constant; break;
        case Op::Local: *top++ = locals[at->operand]; break;
        case Op::Global:
            *top = environment_.globals[at->operand];
            if (std::isnan(*top)) [[unlikely]]
                *top = global(at->operand, top, depth);
            ++top;
            break;
        case Op::Variable:
            top -= at->arguments;
            *top = variable(at, top);
            ++top;
            break;
        case Op::SetLocal: assignable_[at->operand] = finite(*--top, at); break;
        case Op::SetVariable:
            top -= at->arguments + 1;
            variable(at, top) = finite(top[at->arguments], at);
            break;
        case Op::Here: *top++ = here(static_cast<Here>(at->operand)); break;
        case Op::Negate: top[-1] = -top[-1]; break;
        case Op::Not: top[-1] = truth(top[-1] == 0); break;
        case Op::Truth: top[-1] = truth(top[-1] != 0); break;
        case Op::Add: replaceTwo(finite(top[-2] + top[-1], at)); break;
        case Op::Subtract: replaceTwo(finite(top[-2] - top[-1], at)); break;
        case Op::Multiply: replaceTwo(finite(top[-2] * top[-1], at)); break;
        case Op::Divide: replaceTwo(finite(top[-2] / top[-1], at)); break;
        case Op::Remainder: replaceTwo(finite(std::fmod(top[-2], top[-1]), at)); break;
        case Op::Power: replaceTwo(finite(std::pow(top[-2], top[-1]), at)); break;
        case Op::Less: replaceTwo(truth(top[-2] < top[-1])); break;
        case Op::LessOrEqual: replaceTwo(truth(top[-2] <= top[-1])); break;
        case Op::Greater: replaceTwo(truth(top[-2] > top[-1])); break;
        case Op::GreaterOrEqual: replaceTwo(truth(top[-2] >= top[-1])); break;
        case Op::Equal: replaceTwo(truth(top[-2] == top[-1])); break;
        case Op::Unequal: replaceTwo(truth(top[-2] != top[-1])); break;
        case Op::Jump: next = code + at->operand; break;
        case Op::JumpUnless: next = *--top == 0 ? code + at->operand : next; break;
        case Op::Repeat:
            countTurn(at);
            next = code + at->operand;
            break;
        case Op::Builtin:
        case Op::Function:
        case Op::Curve:
            top -= at->arguments;
            *top = finite(call(at, top, depth), at);
            ++top;
            break;
        case Op::Emit: *values++ = finite(*--top, at); break;
        case Op::EmitSingle: *values++ = finite(static_cast<float>(*--top), at); break;
        case Op::Return: return finite(top[-1], at);
        case Op::End: return 0;
        }
    }
}

} // namespace sward::lsys
