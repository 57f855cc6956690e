#include "core/base/hash.h"
#include "core/plant/life_story.h"
#include "tests/support/growing.h"
#include "tests/support/suite.h"
#include "tests/support/surface.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::test {
namespace {

constexpr int promisedSteps = 3;
constexpr float halfStemRadius = 0.01F;

constexpr auto namedPlants = std::to_array<std::string_view>({
    "axiom: F\nF -> F[+F]F[-F]F",
    "axiom: X\nX -> F[+X][-X]FX\nF -> FF",
    "axiom: F\nF -> F+F--F+F",
    "axiom: A\nA -> F[&~leaf(0.4)]/(137)!A",
    "axiom: F[+FA]FA\nA -> %",
    "axiom: FAF~leaf\nA -> B\nB -> *\ninterpret A -> F[+F]\ninterpret B -> f",
    "axiom: F+FF\n+F -> [-F]",
    "axiom: F(1)@O(0.3)\nF(l) -> F(l/2)[+F(l)]f(0.2)",
    "axiom: F{.+f+f+f}\nf -> ff",
    "axiom: F{.+g.+(60)gA+(60)g.}\nA -> g\ninterpret A -> .",
    "axiom: F[{+A.}{-A.}]\nA -> .G[+G.]A",
    "tropism: 0, -1, 0, 0.3\naxiom: +FA\nA -> [&F]/FA",
    "axiom: FA\nA -> @M(1,2,0)F@R(1,0,0)F(-0.5)",
    "axiom: FL(0)F\nL(t) : t < 2 -> L(t+1)\nL(t) -> *\ninterpret L(t) -> [+(40*t){.f+f++f}~leaf(0.3+t/3)]",
});

class RandomRules {
public:
    explicit RandomRules(std::uint64_t seed) : key_(seed) {}

    std::string text() {
        std::string rules = "axiom: F" + word(3, 1) + "A";
        for (const char* rule : {"A -> ", "B -> ", "F -> ", "f -> ", "+F -> ", "~leaf(s) -> "})
            if (rule[0] == 'A' || below(rule[0] == 'B' || rule[0] == 'F' ? 2 : 6) == 0)
                rules += fmt::format("\n{}{}", rule, word(below(5), 2));
        for (const char* name : {"A", "B"}) {
            if (below(3) != 0)
                continue;
            std::string drawn = word(1 + below(3), 1);
            std::erase_if(drawn, [](char c) { return c == 'A' || c == 'B'; });
            rules += fmt::format("\ninterpret {} -> {}", name, drawn);
        }
        return rules;
    }

private:
    std::uint64_t below(std::uint64_t count) { return (key_ = combine64(key_, 0)) % count; }

    std::string word(std::uint64_t length, int depth) {
        constexpr auto modules =
            std::to_array<const char*>({"F", "F", "F", "F", "A", "A", "B", "B", "f", "+", "-", "&", "/(100)", "!",
                                        "G(0.4)", "~leaf(0.5)", "@O(0.2)", "{.g+(90)g.+(90)g.}", "%"});
        std::string text;
        for (; length > 0; --length)
            text += depth > 0 && below(4) == 0 ? "[+" + word(1 + below(3), depth - 1) + "]"
                                               : modules[below(modules.size())];
        return text;
    }

    std::uint64_t key_;
};

void promise(bool kept, int step, std::string_view otherwise) {
    if (!kept)
        throw Fault(fmt::format("from step {}: {}", step, otherwise));
}

/// A stem that moves into a side branch gets a tube of fewer sides, which holds up to a third less.
double volumeTolerance(Grower& grower) {
    for (int step = 0; step < promisedSteps; ++step) {
        const Kinship arrived = orThrow(grower.transition(step - 1)).kinship();
        const Kinship leaving = orThrow(grower.transition(step)).kinship();
        for (std::size_t piece = 0; piece < leaving.limbOfOld.size(); ++piece) {
            const Part& was = arrived.limbs[arrived.limbOfNew[piece]];
            if (was.kind == PieceKind::Stem && was.order != leaving.limbs[leaving.limbOfOld[piece]].order)
                return 0.33;
        }
    }
    return 0.02;
}

void promiseAlike(Grower& grower, const Surface& first, const Surface& second, int step, std::string_view when) {
    const std::string difference = first.differenceFrom(second, halfStemRadius, volumeTolerance(grower));
    promise(difference.empty(), step, fmt::format("{}, {}", when, difference));
}

void checkEveryPlant(const std::function<void(Grower&)>& check) {
    std::vector<std::string> plants(namedPlants.begin(), namedPlants.end());
    for (std::uint64_t seed = 1; seed <= 400; ++seed)
        plants.push_back(RandomRules(seed).text());
    std::vector<std::string> broken;
    for (const std::string& rules : plants) {
        const Result<> kept = attempt([&] {
            Grower grower = growerOf("angle: 28\nwidth: 0.04\n" + rules);
            check(grower);
        });
        if (!kept)
            broken.push_back(rules + "\n  " + kept.error().message);
    }
    std::ranges::sort(broken, {}, &std::string::size);
    QVERIFY2(broken.empty(),
             fmt::format("{} plants, the simplest being\n{}", broken.size(),
                         fmt::join(std::span(broken).first(std::min<std::size_t>(broken.size(), 5)), "\n"))
                 .c_str());
}

void checkEveryStep(void (*check)(Grower&, int)) {
    checkEveryPlant([check](Grower& grower) {
        for (int step = -1; step < promisedSteps; ++step)
            check(grower, step);
    });
}

float lengthOf(const Span& span) {
    return glm::distance(span.base.position, span.tip.position);
}

} // namespace

class GrowthPromisesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void stemsArriveAtTheTurtlesDrawing() {
        checkEveryStep([](Grower& grower, int step) {
            std::vector<Segment> arriving = orThrow(grower.segments(step + 0.999999));
            for (const Segment& drawn : orThrow(grower.segments(step + 1))) {
                const auto found = std::ranges::find_if(arriving, [&](const Segment& segment) {
                    return glm::distance(segment.from, drawn.from) + glm::distance(segment.to, drawn.to) < 2e-3F &&
                           std::abs(segment.width - drawn.width) < 1e-5F;
                });
                promise(found != arriving.end(), step, "a stem does not reach its place");
                arriving.erase(found);
            }
            for (const Segment& lost : arriving)
                promise(glm::distance(lost.from, lost.to) < 1e-3F, step, "a lost stem is still there");
        });
    }

    void nothingPopsAtWholeAges() {
        checkEveryStep([](Grower& grower, int step) {
            const PlantMesh morph = orThrow(grower.morph(step));
            promiseAlike(grower, Surface(morph, 1e-6F), Surface(orThrow(grower.still(step))), step, "at the start");
            promiseAlike(grower, Surface(morph, 1 - 1e-6F), Surface(orThrow(grower.still(step + 1))), step,
                         "at the end");
        });
    }

    void nothingJumpsAsATransitionStartsOrEnds() {
        checkEveryStep([](Grower& grower, int step) {
            const Transition path = orThrow(grower.transition(step));
            for (const float end : {0.0F, 1.0F}) {
                const Spans exact = path.at(end);
                const Spans near = path.at(std::abs(end - 1e-6F));
                for (std::size_t limb = 0; limb < exact.size(); ++limb) {
                    const Pose& pose = exact[limb].tip;
                    const float turn = glm::distance(pose.rotation * axisX, near[limb].tip.rotation * axisX);
                    promise(glm::distance(pose.position, near[limb].tip.position) + turn * pose.size < 1e-3F, step,
                            "a limb jumps");
                }
            }
        });
    }

    void nothingComesLoose() {
        checkEveryStep([](Grower& grower, int step) {
            const Transition path = orThrow(grower.transition(step));
            const std::vector<Part>& limbs = path.kinship().limbs;
            const Spans spans = path.at(0.4F);
            for (std::size_t limb = 1; limb < limbs.size(); ++limb) {
                const bool mayJump = limbs[limb].kind == PieceKind::Corner ||
                                     (limbs[limb].kind == PieceKind::Move && lengthOf(spans[limb]) == 0);
                promise(mayJump ||
                            glm::distance(spans[limb].base.position, spans[limbs[limb].parent].tip.position) < 1e-4F,
                        step, "a limb is away from its parent's tip");
            }
        });
    }

    void newAndLostPiecesHaveNoSize() {
        checkEveryStep([](Grower& grower, int step) {
            const Transition path = orThrow(grower.transition(step));
            for (const float end : {0.0F, 1.0F}) {
                const std::vector<Share>& shares = end == 0 ? path.kinship().before : path.kinship().after;
                const Spans spans = path.at(end);
                for (std::size_t limb = 0; limb < spans.size(); ++limb) {
                    const bool isStem = path.kinship().limbs[limb].kind == PieceKind::Stem;
                    promise(shares[limb].whole() || (isStem ? lengthOf(spans[limb]) : spans[limb].tip.size) == 0, step,
                            "an absent piece shows");
                }
            }
        });
    }

    void theLifeStoryShowsEveryAge() {
        checkEveryPlant([](Grower& grower) {
            std::vector<Transition> paths;
            for (int step = -1; step < promisedSteps; ++step)
                paths.push_back(orThrow(grower.transition(step, CornerLoss::Replace)));
            const LifeStory story = tellLifeStory(paths, {-1, -0.5, 0, 0.5, 1, 1.5, 2, 2.5, 3});
            promise(story.parts.size() == countLifeParts(paths), 0, "the parts are miscounted");
            const PlantMesh life = orThrow(grower.mesh(story.parts, story.keys));
            for (std::size_t key = 0; key < story.ages.size(); ++key) {
                const Age age(story.ages[key]);
                const auto halfway = [&](const Transition& path) {
                    const std::array keys{path.at(0), path.at(0.5F), path.at(1)};
                    return Surface(orThrow(grower.mesh(path.kinship().limbs, keys)), 0.5F);
                };
                promiseAlike(grower, Surface(life, static_cast<float>(key) / life.keyAt(1)),
                             age.whole() ? Surface(orThrow(grower.still(age.step))) : halfway(paths[key / 2]), age.step,
                             age.whole() ? "at the start" : "halfway");
            }
        });
    }
};

SWARD_SUITE(GrowthPromisesTest)

} // namespace sward::test

#include "growth_promises_test.moc"
