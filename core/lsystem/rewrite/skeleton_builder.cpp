#include "core/lsystem/rewrite/skeleton_builder.h"

#include "core/base/parallel.h"
#include "core/lsystem/rewrite/light_grid.h"
#include "core/lsystem/rewrite/turtle_run.h"
#include "core/lsystem/turtle/sag.h"

namespace sward::lsys {
namespace {

/// With `onlyPositions`, the skeleton may lack what does not move the turtle from one module to the next.
Skeleton runTurtle(const Word& word, Environment environment, const Budget& budget, const TurtleQueries& queries,
                   DerivationTrace* trace, bool onlyPositions, const ModuleVisitor& visit) {
    // Assignments made during interpretation must not affect the derivation.
    if (environment.variables)
        environment.variables = std::make_shared<VariableStore>(*environment.variables);
    const RuleSet rules(environment, Phase::Interpret);
    const RuleSet drawRules(environment, Phase::Draw);
    std::uint64_t work = 0;
    const RewritePass pass{.environment = environment,
                           .rules = rules,
                           .budget = budget,
                           .work = work,
                           .positions = queries.positions,
                           .trace = trace,
                           .lightGrid = queries.lightGrid.get(),
                           .dropsKeys = drawRules.empty(),
                           .dropsBranches = onlyPositions && environment.sag <= 0 && !rules.assignsVariables() &&
                                            drawRules.empty() && !environment.program->findBareSymbol("{")};
    ModuleMap moduleMap;
    const Word expanded = rules.empty() ? Word() : expand(word, pass, &moduleMap);
    Skeleton skeleton =
        drawWord(word, rules.empty() ? word : expanded, rules.empty() ? nullptr : &moduleMap, pass, drawRules, visit);
    if (environment.sag > 0)
        applySag(skeleton, environment.sag);
    return skeleton;
}

/// A quarter turn must give 0 and not 6e-17, because conditions may compare with 0.
glm::dvec3 withoutRoundingNoise(glm::dvec3 vector) {
    return glm::round(vector * 1e9) / 1e9;
}

/// The tables of a `Skeleton`, filled in as the turtle goes.
struct ModuleTables {
    explicit ModuleTables(std::size_t size) : firstNode(size), turtleNode(size) {}

    void record(std::size_t module, Turtle& turtle) {
        firstNode[module] = turtle.nextNode();
        turtleNode[module] = turtle.state().node;
    }
    Skeleton addTo(Skeleton skeleton) && {
        skeleton.firstNode = std::move(firstNode);
        skeleton.turtleNode = std::move(turtleNode);
        return skeleton;
    }

    std::vector<std::uint32_t> firstNode;
    std::vector<std::uint32_t> turtleNode;
};

bool readsLightDirection(const Program& program) {
    return std::ranges::any_of(program.code, [](const Instruction& instruction) {
        const HereQuery query{instruction.operand};
        return instruction.op == Opcode::Here && query >= HereQuery::LightX && query <= HereQuery::LightZ;
    });
}

TurtleQueries runQueries(const Word& word, const Environment& environment, const Budget& budget, bool withLight,
                         bool withSkeleton) {
    const Program& program = *environment.program;
    const bool sags = environment.sag > 0;
    const bool hasHeadings = std::ranges::count(program.symbols, "?H", &Symbol::name) > 0;
    TurtleQueries queries{FlatArray<glm::dvec3>(word.size()), FlatArray<glm::dvec3>(hasHeadings ? word.size() : 0)};
    ModuleTables tables(sags || withSkeleton ? word.size() + 1 : 0);
    Skeleton skeleton =
        runTurtle(word, environment, budget, {}, nullptr, !withLight, [&](std::size_t module, Turtle& turtle) {
            if (sags || withSkeleton)
                tables.record(module, turtle);
            if (!sags && module < word.size())
                queries.positions[module] = withoutRoundingNoise(turtle.state().position * environment.scale);
            if (hasHeadings && module < word.size())
                queries.headings[module] = withoutRoundingNoise(turtle.heading());
        });
    const auto readSaggedPosition = [&](std::size_t module) {
        queries.positions[module] =
            withoutRoundingNoise(glm::dvec3(skeleton.nodes[tables.turtleNode[module]].tip) * environment.scale);
    };
    parallelEach(sags ? word.size() : 0, readSaggedPosition);
    if (withLight)
        queries.lightGrid = std::make_shared<const LightGrid>(
            computeShadowCasters(skeleton, program), environment.surroundings->neighbourCasters(),
            LightGrid::Options{.hasDirections = readsLightDirection(program)});
    if (withSkeleton)
        queries.skeleton = std::move(tables).addTo(std::move(skeleton));
    return queries;
}

/// Whether drawing the word takes a run of the turtle beforehand; and with light.
std::pair<bool, bool> needsOfInterpretation(const Environment& environment) {
    // `draw` rules get their position from the turtle, but need a prior pass for light.
    const RuleSet rules(environment, Phase::Interpret);
    const bool needsLight = rules.readsLight() || RuleSet(environment, Phase::Draw).readsLight();
    return {rules.readsPosition() || needsLight, needsLight};
}

} // namespace

TurtleQueries queryTurtle(const Word& word, const Environment& environment, const Budget& budget, bool withLight) {
    return runQueries(word, environment, budget, withLight, false);
}

std::optional<TurtleQueries> queryTurtleWithSkeleton(const Word& word, const Environment& environment,
                                                     const Budget& budget) {
    if (!RuleSet(environment, Phase::Grow).readsLight() || needsOfInterpretation(environment).first)
        return std::nullopt;
    return runQueries(word, environment, budget, true, true);
}

Result<Skeleton> buildSkeleton(const Word& word, const Environment& environment, const Budget& budget,
                               bool withModuleTables, DerivationTrace* trace) {
    return catchErrors([&] {
        const auto [needsQueries, needsLight] = needsOfInterpretation(environment);
        const TurtleQueries queries =
            needsQueries ? queryTurtle(word, environment, budget, needsLight) : TurtleQueries();
        ModuleTables tables(withModuleTables ? word.size() + 1 : 0);
        const auto record = [&](std::size_t module, Turtle& turtle) { tables.record(module, turtle); };
        Skeleton skeleton =
            runTurtle(word, environment, budget, queries, trace, false, withModuleTables ? record : ModuleVisitor());
        return std::move(tables).addTo(std::move(skeleton));
    });
}

} // namespace sward::lsys
