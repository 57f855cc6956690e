#include "core/lsystem/environment.h"

#include "core/base/text.h"
#include "core/lsystem/limits.h"
#include "core/lsystem/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sward::lsys {
namespace {

void bindGlobals(Environment& environment, const Conditions& conditions) {
    const std::vector<Global>& globals = environment.program->globals;
    environment.globals.clear();
    for (const Global& global : globals) {
        const auto given = global.settable ? conditions.values.find(global.name) : conditions.values.end();
        environment.globals.push_back(given != conditions.values.end() ? given->second
                                      : global.value                   ? unboundGlobal
                                                                       : 1);
    }
    environment.globals[generationGlobal] = environment.generation;
    environment.globals[waterGlobal] *= conditions.water;
    environment.globals[lightGlobal] *= conditions.light;
    environment.light = environment.program->declares("light") ? conditions.light : environment.globals[lightGlobal];
    Machine machine(environment);
    for (std::size_t index = 0; index < globals.size(); ++index)
        environment.globals[index] = machine.global(index);
}

double settingValue(const Environment& environment, const Setting& setting) {
    Machine machine(environment);
    machine.begin(setting.value, Purpose::Constant);
    return machine.evaluate(setting.value, nullptr);
}

double wholeSetting(const Environment& environment, const Setting& setting, std::string_view name,
                    std::uint64_t limit) {
    const double value = settingValue(environment, setting);
    if (value < 0 || value > static_cast<double>(limit) || value != std::floor(value))
        throw environment.program->faultAt(
            setting.range,
            fmt::format("{} must be a whole number from 0 to the limit of {}, not {}", name, withCommas(limit), value));
    return value;
}

void bindSettings(Environment& environment) {
    const Program& program = *environment.program;
    const auto valueOr = [&](const std::optional<Setting>& setting, double fallback) {
        return setting ? settingValue(environment, *setting) : fallback;
    };
    TurtleSettings& turtle = environment.turtle;
    turtle.angle = valueOr(program.angle, turtle.angle);
    turtle.step = valueOr(program.step, turtle.step);
    turtle.width = valueOr(program.width, turtle.width);
    turtle.cling = valueOr(program.cling, 0);
    environment.shed = valueOr(program.shed, 0);
    if (!program.tropism.empty()) {
        const auto part = [&](std::size_t index) { return settingValue(environment, program.tropism[index]); };
        const glm::dvec3 direction{part(0), part(1), part(2)};
        turtle.tropism = glm::length(direction) > 0 ? glm::normalize(direction) : glm::dvec3(0);
        turtle.tropismStrength = part(3);
    }
    if (program.pipe) {
        const auto number = [&](std::size_t index) {
            const double value = index < program.pipe->size() ? settingValue(environment, (*program.pipe)[index]) : 1;
            if (value <= 0 || value > 100)
                throw program.faultAt((*program.pipe)[index].range, "this must be above 0 and at most 100");
            return value;
        };
        environment.pipe = {number(0), number(1)};
    }
    if (program.steps)
        environment.steps = static_cast<int>(wholeSetting(environment, *program.steps, "steps", maxSteps));
    for (const auto& [setting, depth] : {std::pair(&program.decomposeDepth, &environment.decomposeDepth),
                                         std::pair(&program.interpretDepth, &environment.interpretDepth)})
        if (*setting)
            *depth = static_cast<std::size_t>(wholeSetting(environment, **setting, "the depth", maxDecomposeDepth));
    if (program.height) {
        environment.height = settingValue(environment, *program.height);
        if (*environment.height <= 0 || *environment.height > 1e6)
            throw program.faultAt(program.height->range, "the height must be above 0 and at most 1,000,000 metres");
    }
}

Memory firstMemory(const Environment& environment) {
    const Program& program = *environment.program;
    Memory memory;
    for (const Variable& variable : program.variables) {
        Memory::Cell& cell = memory.cells.emplace_back(Memory::Cell{memory.numbers.size()});
        std::size_t count = 1;
        for (const Entry size : variable.sizes) {
            cell.sizes.push_back(static_cast<std::size_t>(
                wholeSetting(environment, {size, variable.range}, "a size", maxVariableNumbers)));
            count = std::min(count * cell.sizes.back(), maxVariableNumbers + 1);
        }
        if (cell.first + count > maxVariableNumbers)
            throw program.faultAt(variable.range, fmt::format("the variables hold more numbers than the limit of {}",
                                                              withCommas(maxVariableNumbers)));
        if (variable.firstValues.size() > count)
            throw program.faultAt(variable.range, fmt::format("'{}' has room for {}, but is given {}", variable.name,
                                                              counted(count, "number"), variable.firstValues.size()));
        for (const Entry value : variable.firstValues)
            memory.numbers.push_back(settingValue(environment, {value}));
        memory.numbers.resize(cell.first + count);
    }
    return memory;
}

std::size_t tableNamed(const Program& program, const std::string& name) {
    const auto found = std::ranges::find(program.tables, name);
    if (found == program.tables.end())
        throw Fault(fmt::format("a stage uses the table '{}', which the rules do not have{}", name,
                                suggestion(name, program.tables)));
    return static_cast<std::size_t>(found - program.tables.begin());
}

} // namespace

Result<Environment> bind(const Program& program, const Conditions& conditions, int generation, const Memory* memory) {
    return attempt([&] {
        Environment environment{&program, generation, conditions.seed.value_or(1),
                                tableNamed(program, conditions.table), conditions.scale};
        static const auto alone = std::make_shared<const Habitat>();
        environment.habitat = conditions.habitat ? conditions.habitat : alone;
        bindGlobals(environment, conditions);
        if (program.seed && !conditions.seed) {
            // The seed may be a param, and constants may be random, so they are bound on both sides of it.
            environment.seed = static_cast<std::uint64_t>(
                wholeSetting(environment, *program.seed, "the seed", std::uint64_t{1} << 53U));
            bindGlobals(environment, conditions);
        }
        bindSettings(environment);
        if (!program.variables.empty())
            environment.memory = std::make_shared<Memory>(memory ? *memory : firstMemory(environment));
        return environment;
    });
}

} // namespace sward::lsys
