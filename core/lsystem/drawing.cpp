#include "core/lsystem/drawing.h"

#include "core/lsystem/expander.h"
#include "core/lsystem/shade.h"
#include "core/lsystem/walk.h"

namespace sward::lsys {
namespace {

/// What a drawing assigns is forgotten after it.
Environment withOwnMemory(Environment environment) {
    if (environment.memory)
        environment.memory = std::make_shared<Memory>(*environment.memory);
    return environment;
}

/// Draws `word`, and calls `arrive` before each of its modules and at its end.
template <class Arrive>
void walk(const Word& word, const Pass& interpretation, Skeleton& skeleton, Arrive arrive) {
    const bool interpreted = !interpretation.rules.empty();
    Lineage lineage;
    const Word expanded = interpreted ? expand(word, interpretation, &lineage) : Word();
    Turtle turtle(interpretation.environment, skeleton);
    Walk path(interpreted ? expanded : word, interpretation, turtle);
    Chronicle* const chronicle = interpreted && interpretation.chronicle && interpretation.chronicle->detailed
                                     ? interpretation.chronicle
                                     : nullptr;
    FlatArray<std::uint32_t> writersOfPieces{noDeed};
    for (std::size_t module = 0; module <= word.size(); ++module) {
        if (module % 65'536 == 0)
            throwIfStopped(interpretation.budget.stop);
        const std::size_t end = interpreted ? lineage.first[module] : module;
        for (std::size_t next = path.next(); chronicle && next < end; ++next) {
            path.advanceTo(next + 1);
            writersOfPieces.resize(skeleton.pieces.size(), chronicle->writerOf(next));
        }
        path.advanceTo(end);
        arrive(turtle);
    }
    if (chronicle)
        chronicle->writers = std::move(writersOfPieces);
}

/// So that a quarter turn leaves 0 and not 6e-17, which a condition would tell apart.
glm::dvec3 withoutRoundingNoise(glm::dvec3 vector) {
    return glm::round(vector * 1e9) / 1e9;
}

} // namespace

Result<Survey> survey(const Word& word, const Environment& environment, const Budget& budget) {
    return attempt([&] {
        const RuleSet rules(environment, Phase::Interpret);
        std::uint64_t work = 0;
        Skeleton skeleton;
        Survey found;
        walk(word, {withOwnMemory(environment), rules, budget, work}, skeleton, [&](Turtle& turtle) {
            found.positions.push_back(withoutRoundingNoise(turtle.state().position * environment.scale));
            found.headings.push_back(withoutRoundingNoise(turtle.heading()));
        });
        found.positions.pop_back();
        found.headings.pop_back();
        if (environment.program->asksForLight)
            found.shade = std::make_shared<const Shade>(foliageOf(skeleton, *environment.program),
                                                        environment.habitat->neighbours());
        return found;
    });
}

Result<Skeleton> draw(const Word& word, const Environment& environment, const Budget& budget, bool byModule,
                      Chronicle* chronicle) {
    return attempt([&] {
        const RuleSet rules(environment, Phase::Interpret);
        // A `draw` rule knows where it is, but not what shades it.
        const bool asks = (environment.program->asksWhereItIs && !rules.empty()) ||
                          (environment.program->asksForLight && !RuleSet(environment, Phase::Draw).empty());
        const Survey places = asks ? orThrow(survey(word, environment, budget)) : Survey();
        std::uint64_t work = 0;
        Skeleton skeleton;
        skeleton.pieces.reserve(word.size() / 2);
        walk(word, {withOwnMemory(environment), rules, budget, work, places.positions, chronicle, places.shade.get()},
             skeleton, [&](Turtle& turtle) {
                 if (byModule) {
                     skeleton.firstPiece.push_back(static_cast<std::uint32_t>(skeleton.pieces.size()));
                     skeleton.standing.push_back(turtle.state().piece);
                 }
             });
        return skeleton;
    });
}

} // namespace sward::lsys
