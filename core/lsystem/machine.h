#pragma once

#include "core/base/flat_array.h"
#include "core/lsystem/builtins.h"
#include "core/lsystem/environment.h"

#include <cmath>
#include <limits>
#include <stop_token>

namespace sward::lsys {

class Shade;

inline constexpr auto givenNames = std::to_array<Help>({
    {"generation", "The number of steps already done"},
    {"water", "The water that the plant gets, from 0 to 1"},
    {"light", "The light that the plant gets, from 0 to 1"},
});

/// By `Here`.
inline constexpr auto hereNames = std::to_array<Help>({
    {"here.x", "Where the module stands in the old word's drawing, along X"},
    {"here.y", "Where the module stands in the old word's drawing, along Y"},
    {"here.z", "Where the module stands in the old word's drawing, along Z"},
    {"here.height", "How high the module stands over the ground"},
    {"here.light", "The light that the shade of this plant and its neighbours leaves to the module"},
    {"here.crowding", "How full the space around the module is, from 0 to 1"},
    {"here.lightX", "The direction from the module toward the most light, along X"},
    {"here.lightY", "The direction from the module toward the most light, along Y"},
    {"here.lightZ", "The direction from the module toward the most light, along Z"},
});

/// The value of a global that has not been worked out yet.
inline constexpr double unboundGlobal = std::numeric_limits<double>::quiet_NaN();

/// What random numbers are drawn for. Each purpose has its own, and the values are part of the file format.
enum class Purpose : std::uint64_t { Constant = 0, Choice = 1, Parameters = 2 };

/// Evaluates expressions, on one thread. A result that is not finite is thrown as a `Fault`.
class Machine {
public:
    explicit Machine(const Environment& environment, Phase phase = Phase::Grow, std::stop_token stop = {});

    /// Turns to another module: its key decides what is drawn at random.
    void begin(std::uint64_t key, Purpose purpose) {
        calls_ = 0;
        if (program_.drawsRandomNumbers)
            dice_ = {
                combine64(purpose == Purpose::Constant ? dice_.seed : stepKey_ + static_cast<std::uint64_t>(purpose),
                          key),
                dice_.seed};
    }

    void standAt(glm::dvec3 position, const Shade* shade) {
        here_ = position;
        shade_ = shade;
    }
    double roll() { return dice_.roll(); }

    void execute(Entry block, double* locals) {
        assignable_ = locals;
        turns_ = 0;
        run(block, locals, stack_.data(), nullptr, 0);
    }
    double evaluate(Entry entry, const double* locals) { return run(entry, locals, stack_.data(), nullptr, 0); }
    void emit(Entry entry, const double* locals, double* values) { run(entry, locals, stack_.data(), values, 0); }
    double global(std::size_t index) { return global(index, stack_.data(), 0); }

    /// A fault that names the step.
    Fault fault(TextRange range, std::string_view message) const;

private:
    double run(Entry entry, const double* locals, double* stack, double* values, std::size_t depth);
    double global(std::size_t index, double* stack, std::size_t depth);
    double call(const Instruction* instruction, double* arguments, std::size_t depth);
    double here(Here asked) const;
    double& variable(const Instruction* instruction, const double* indices) const;
    void countTurn(const Instruction* instruction);
    double finite(double value, const Instruction* instruction) const {
        if (!std::isfinite(value)) [[unlikely]]
            throwNotFinite(instruction);
        return value;
    }
    [[noreturn]] void throwNotFinite(const Instruction* instruction) const;
    TextRange rangeOf(const Instruction* instruction) const;

    const Environment& environment_;
    const Program& program_;
    Phase phase_;
    std::stop_token stop_; ///< Heeded at each call and turn, since one module may make millions.
    std::uint64_t stepKey_;
    Dice dice_;
    glm::dvec3 here_{0};
    const Shade* shade_ = nullptr;
    std::size_t calls_ = 0;
    std::size_t turns_ = 0;
    double* assignable_ = nullptr; ///< The locals of the running block.
    FlatArray<double> stack_;
};

} // namespace sward::lsys
