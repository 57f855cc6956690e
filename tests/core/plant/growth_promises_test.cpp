#include "core/plant/life_story.h"
#include "core/plant/portrait.h"
#include "tests/support/growing.h"
#include "tests/support/odd_plants.h"
#include "tests/support/suite.h"
#include "tests/support/surface.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::test {
namespace {

constexpr int promisedSteps = 3;
constexpr float halfStemRadius = 0.01F;

void promise(bool kept, int step, std::string_view otherwise) {
    if (!kept)
        throw Fault(fmt::format("from step {}: {}", step, otherwise));
}

void promiseAlike(const Surface& first, const Surface& second, int step, std::string_view when) {
    const std::string difference = first.differenceFrom(second, halfStemRadius, 0.02);
    promise(difference.empty(), step, fmt::format("{}, {}", when, difference));
}

void checkEveryStep(void (*check)(Grower&, int)) {
    checkEveryPlant([check](Grower& grower) {
        for (int step = -1; step < promisedSteps; ++step)
            check(grower, step);
    });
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
            promiseAlike(Surface(morph, 1e-6F), Surface(orThrow(grower.still(step))), step, "at the start");
            promiseAlike(Surface(morph, 1 - 1e-6F), Surface(orThrow(grower.still(step + 1))), step, "at the end");
        });
    }

    void pipesDoNotPop() {
        const auto check = [](Grower& grower) {
            const PlantMesh morph = orThrow(grower.morph(1));
            promiseAlike(Surface(morph, 1e-6F), Surface(orThrow(grower.still(1))), 1, "at the start");
            promiseAlike(Surface(morph, 1 - 1e-6F), Surface(orThrow(grower.still(2))), 1, "at the end");
        };
        checkEveryPlant(check, "thickness: pipe\n");
    }

    void nothingPopsThroughCutsAndThirst() {
        const StageGraph stages = graphOf({{.steps = 2},
                                           {.kind = StageKind::Prune, .keep = 0.6},
                                           {.steps = 2, .water = 0.45},
                                           {.kind = StageKind::Graze, .reach = 9, .bite = 0.6},
                                           {.steps = 0}});
        checkEveryPlant([&](Grower& grower) {
            Life life = orThrow(Life::create({{grower.sharedProgram(), stages}}, {}, {}, {}, {}));
            for (int position = 1; position < life.course().end(); ++position) {
                const PlantMesh morph = orThrow(life.morph(position));
                // Wilted tubes curve, and each mesh may stray from a curve by a two-thousandth of the plant.
                const float tolerance = halfStemRadius + 0.001F * morph.reach.radius();
                for (const int end : {0, 1}) {
                    const std::string difference =
                        Surface(morph, std::abs(static_cast<float>(end) - 1e-6F))
                            .differenceFrom(Surface(orThrow(life.still(position + end))), tolerance, 0.03);
                    promise(difference.empty(), position + end, difference);
                }
            }
        });
    }

    void stemsThatAreMeshesDoNotPop() {
        for (const char* rule : {"F -> FF", "F -> F[+F]F", ";(m) -> ;(bare)", "A -> FA"}) {
            Grower grower = growerOf(
                std::string("material log = (mesh: \"log.obj\")\nmaterial bare = ()\nangle: 30\naxiom: ;(log)FA\n") +
                rule);
            const PlantMesh morph = orThrow(grower.morph(0));
            for (const int end : {0, 1}) {
                const Surface near(morph, std::abs(static_cast<float>(end) - 1e-6F));
                QCOMPARE(near.differenceFrom(Surface(orThrow(grower.still(end))), halfStemRadius, 0.02), "");
                // The same silhouette could be made of more pieces.
                const auto shown = std::count_if(morph.poses.data(), morph.poses.data() + morph.joints,
                                                 [](const PackedPose& pose) { return pose.size > 0; });
                QCOMPARE(shown, 1);
            }
        }
    }

    void growthKeepsItsPaceThroughWholeSteps() {
        Life life = lifeOf("axiom: A\nA -> FA", graphOf({{.steps = 3, .seconds = 3}, {.steps = 2, .seconds = 2}}));
        for (int tenth = 10; tenth <= 60; ++tenth) {
            const std::vector<Segment> stems = orThrow(life.segments(life.course().positionAt(tenth / 10.0)));
            SWARD_NEAR(stems.empty() ? 0 : stems.back().to.y, tenth / 10.0 - 1, 1e-5);
        }
    }

    void noSpeciesOfTheLibraryPops() {
        for (const std::string& name : librarySpecies()) {
            Grower grower = growerOf(libraryRules(name));
            const int step = grower.lastStep() * 2 / 3;
            const PlantMesh before = orThrow(grower.morph(step - 1));
            const PlantMesh after = orThrow(grower.morph(step));
            const Sitter arriving(before, before.keyAt(1));
            const Rectangle window = arriving.extentIn(glm::mat3(1));
            const Image last = lit(arriving.portray(glm::mat3(1), window, {128, 128}));
            const Image first = lit(Sitter(after, 0).portray(glm::mat3(1), window, {128, 128}));
            int differing = 0;
            for (std::size_t index = 0; index < last.values.size(); ++index)
                differing += glm::distance(glm::vec4(last.values[index]), glm::vec4(first.values[index])) > 90 ? 1 : 0;
            QVERIFY2(differing < 128 * 128 / 200, fmt::format("{}: {}", name, differing).c_str());
        }
    }

    void nothingJumpsAsATransitionStartsOrEnds() {
        checkEveryStep([](Grower& grower, int step) {
            const Transition path = orThrow(grower.passage(step)).untouched();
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
            const Transition path = orThrow(grower.passage(step)).untouched();
            const std::vector<Part>& limbs = path.kinship().limbs;
            const Spans spans = path.at(0.4F);
            for (std::size_t limb = 1; limb < limbs.size(); ++limb) {
                const bool mayJump = limbs[limb].kind == PieceKind::Corner ||
                                     (limbs[limb].kind == PieceKind::Move && spans[limb].length() == 0);
                promise(mayJump ||
                            glm::distance(spans[limb].base.position, spans[limbs[limb].parent].tip.position) < 1e-4F,
                        step, "a limb is away from its parent's tip");
            }
        });
    }

    void newAndLostPiecesHaveNoSize() {
        checkEveryStep([](Grower& grower, int step) {
            const Transition path = orThrow(grower.passage(step)).untouched();
            for (const float end : {0.0F, 1.0F}) {
                const std::vector<Share>& shares = end == 0 ? path.kinship().before : path.kinship().after;
                const Spans spans = path.at(end);
                for (std::size_t limb = 0; limb < spans.size(); ++limb) {
                    const bool isStem = path.kinship().limbs[limb].kind == PieceKind::Stem;
                    promise(shares[limb].whole() || (isStem ? spans[limb].length() : spans[limb].tip.size) == 0, step,
                            "an absent piece shows");
                }
            }
        });
    }

    void theLifeStoryShowsEveryAge() {
        checkEveryPlant([](Grower& grower) {
            std::vector<Passage> paths;
            for (int step = -1; step < promisedSteps; ++step)
                paths.push_back(orThrow(grower.passage(step, CornerLoss::Replace)));
            std::vector<Beat> moments{{0, {0, 0}}};
            for (int step = 0; step <= promisedSteps; ++step)
                moments.insert(moments.end(), {{step, {0.5, 0.5}}, {step, {1, 1}}});
            const LifeStory story = tellLifeStory(paths, moments);
            promise(story.parts.size() == countLifeParts(paths), 0, "the parts are miscounted");
            const PlantMesh life = orThrow(grower.mesh(story.parts, story.keys));
            for (std::size_t key = 0; key < moments.size(); ++key) {
                const Age age(static_cast<double>(key) / 2 - 1);
                const auto halfway = [&](const Transition& path) {
                    const std::array keys{path.at(0), path.at(0.5F), path.at(1)};
                    return Surface(orThrow(grower.mesh(path.kinship().limbs, keys)), 0.5F);
                };
                promiseAlike(Surface(life, static_cast<float>(key) / life.keyAt(1)),
                             age.whole() ? Surface(orThrow(grower.still(age.step)))
                                         : halfway(paths[key / 2].untouched()),
                             age.step, age.whole() ? "at the start" : "halfway");
            }
        });
    }
};

SWARD_SUITE(GrowthPromisesTest)

} // namespace sward::test

#include "growth_promises_test.moc"
