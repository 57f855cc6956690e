#include "tests/support/runtime_fixtures.h"
#include "tests/support/shaping_fixtures.h"
#include "tests/support/suite.h"

#include <glm/gtc/type_ptr.hpp>

namespace sward::test::shaping {
namespace {

/// Six steps, an animal that takes 0.5 m from each tip below `reach`, and then more steps.
StageGraph grazedStages(double reach, int stepsAfter = 0) {
    std::vector<Stage> stages{{.steps = 6}, {.kind = StageKind::Graze, .reach = reach, .bite = 0.5, .buds = 0}};
    if (stepsAfter > 0)
        stages.push_back({.steps = stepsAfter});
    return graphOf(stages);
}

float finalLengthOf(PlantModel model) {
    return static_cast<float>(lengthOf(orThrow(model.segments(model.timeline().end()))));
}

} // namespace

/// Cutting, trimming and grazing a plant that has hand edits.
class ShapedPruningTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDrawnLimbFallsWithItsHost_data() {
        QTest::addColumn<int>("age");
        QTest::addRow("young") << 4;
        QTest::addRow("full-grown") << 6;
    }

    void aDrawnLimbFallsWithItsHost() {
        QFETCH(int, age);
        const Limb limb = limbAt(adultOf(tree), {0, 1.5, 0}, {{4, 2, 0}});
        Project project = projectWith(tree, {.limbs = {limb}}, graphOf({{.steps = 6}}));
        PlantModel whole = plantModelIn(project, 0);
        project.plants[0].cuts = {{.age = static_cast<double>(age),
                                   .time = 1e3,
                                   .key = whole.builder().derivations().derivation(age)->word.keys[1],
                                   .buds = 0}};
        PlantModel cut = plantModelIn(project, 0);
        SWARD_NEAR(lengthOf(orThrow(cut.segments(3))), lengthOf(orThrow(whole.segments(3))), 1e-3);
        SWARD_NEAR(lengthOf(orThrow(cut.segments(cut.timeline().end()))), 0.5, 1e-5);
    }

    void aDrawnLimbIsPrunedWithoutItsHost() {
        const Limb limb = limbAt(adultOf(tree), {0, 1.5, 0}, {{8, 1.5, 0}});
        const PlantStructure adult = adultOf(tree, {.limbs = {limb}});
        const std::uint32_t node = stemAt(adult, {2, 1.5, 0});
        const std::vector<bool> falls = adult.markCut({&node, 1});
        QVERIFY(falls[stemAt(adult, {8, 1.5, 0})] && !falls[stemAt(adult, {1.1, 1.5, 0})] &&
                !falls[stemAt(adult, {0, 6, 0})]);
        for (const double age : {4, 6}) {
            Project project = projectWith(tree, {.limbs = {limb}}, graphOf({{.steps = 6}}));
            project.plants[0].cuts = {{.age = age, .time = 1e3, .key = adult.skeleton().keyOfAdded(node)}};
            PlantModel cut = plantModelIn(project, 0);
            const Bounds left = boundsOfStems(orThrow(cut.segments(cut.timeline().end())));
            QVERIFY(left.max.x < 2.1F && left.max.y > 5.9F);
        }
    }

    void aGameCutsAndPicksADrawnLimb() {
        const Project project = projectWith(tree, {.limbs = {limbAt(adultOf(tree), {0, 1.5, 0}, {{8, 1.5, 0}})}});
        const SpeciesHandle species = loadSpecies(plantFileOf(project));
        const auto farthest = [](const PlantHandle& plant) {
            return std::ranges::max(organsOf(plant, "leaf"), {},
                                    [](const SwardPart& part) { return part.position[0]; });
        };
        const auto topOf = [](const PlantHandle& plant) {
            const std::vector<float> values = segmentsOf(plant);
            float top = 0;
            for (std::size_t index = 4; index < values.size(); index += 7)
                top = std::max(top, values[index]);
            return top;
        };
        const PlantHandle plant = createPlant(species, -1, 100);
        const std::size_t leaves = organsOf(plant, "leaf").size();
        const float top = topOf(plant);
        check(sward_plant_pick(plant.get(), farthest(plant).id));
        check(sward_plant_advance(plant.get(), 5));
        QCOMPARE(organsOf(plant, "leaf").size(), leaves - 1);

        const std::uint64_t outer = farthest(plant).id;
        check(sward_plant_cut_at(plant.get(), 2.1F, 1.5F, 0));
        check(sward_plant_advance(plant.get(), 5));
        QVERIFY(farthest(plant).position[0] < 4 && topOf(plant) == top);
        QVERIFY(sward_plant_pick(plant.get(), outer) != 0);
        QCOMPARE(segmentsOf(restorePlant(species, saveOf(plant))), segmentsOf(plant));
        check(sward_plant_harvest(plant.get(), "leaf"));
        check(sward_plant_advance(plant.get(), 5));
        QVERIFY(organsOf(plant, "leaf").empty());

        const PlantHandle young = createPlant(species, -1);
        while (sward_plant_age(young.get()) < 3.5)
            check(sward_plant_advance(young.get(), 0.1));
        check(sward_plant_cut_at(young.get(), 0, 0.8F, 0));
        check(sward_plant_advance(young.get(), 100));
        QVERIFY(organsOf(young, "leaf").empty() || farthest(young).position[0] < 4);
    }

    void aGameTrimsWhereTheEditsHavePutThePlant() {
        for (const HandEdits& edits :
             {HandEdits{.limbs = {limbAt(adultOf(tree), {0, 1.5, 0}, {{12, 1.5, 0}})}},
              HandEdits{.crown =
                            Crown{.shape = Crown::Box, .centre = {7, 6, 0}, .size = {12, 4, 4}, .clipped = true}}}) {
            const Project project = projectWith(tree, edits);
            const SpeciesHandle species = loadSpecies(plantFileOf(project));
            const PlantHandle plant = createPlant(species, -1, 100);
            const auto leavesBetween = [&](float from, float to) {
                return std::ranges::count_if(organsOf(plant, "leaf"), [&](const SwardPart& leaf) {
                    return leaf.position[0] > from && leaf.position[0] < to;
                });
            };
            const std::ptrdiff_t kept = leavesBetween(-20, 5);
            QVERIFY(kept > 0 && leavesBetween(9, 20) > 0);
            const SwardVolume shears{SWARD_BOX, {18, 5, 0}, {20, 40, 40}};
            check(sward_plant_trim(plant.get(), &shears, 0, 0));
            const std::string save = saveOf(plant);
            check(sward_plant_trim(plant.get(), &shears, 0, 0));
            QCOMPARE(saveOf(plant).size(), save.size());
            QCOMPARE(leavesBetween(9, 20), 0);
            QCOMPARE(leavesBetween(-20, 5), kept);
            QCOMPARE(segmentsOf(restorePlant(species, save)), segmentsOf(plant));
        }
    }

    void aDrawnLimbIsGrazedAndGrowsBack() {
        const HandEdits edits{.limbs = {limbAt(adultOf(tree), {0, 0.5, 0}, {{8, 0.5, 0}})}};
        const auto reachOf = [&](double animalReach, int stepsAfter) {
            PlantModel model = modelWith(tree, edits, grazedStages(animalReach, stepsAfter));
            return boundsOfStems(orThrow(model.segments(model.timeline().end()))).max.x;
        };
        const float whole = reachOf(0.1, 0);
        QVERIFY(whole >= 7.99F);
        QVERIFY(reachOf(1, 0) < whole - 0.2F && reachOf(1, 0) > whole - 0.9F);
        QVERIFY(reachOf(1, 1) < reachOf(0.1, 1) - 0.1F);
        QCOMPARE(reachOf(1, 4), reachOf(0.1, 4));
        PlantModel model = modelWith(tree, edits, grazedStages(1, 4));
        QCOMPARE(findPop(model), "");
    }

    void grazingTakesWhatABendBringsInReachAndSparesWhatItLifts() {
        // The lowest side branch starts at 1 m, and its tips are from 1.3 to 2.5 m high.
        const PlantStructure plain = adultOf(tree);
        const auto lostBy = [&](const HandEdits& edits, double reach) {
            return finalLengthOf(modelWith(tree, edits, grazedStages(0.01))) -
                   finalLengthOf(modelWith(tree, edits, grazedStages(reach)));
        };
        Bend trunk = bendAt(plain, stemAt(plain, {0, 0.5, 0}));
        trunk.length = 8;
        QVERIFY(lostBy({}, 2.6) > 0.3F);
        SWARD_NEAR(lostBy({.bends = {trunk}}, 2.6), 0, 1e-4);
        trunk.length = 0.25;
        SWARD_NEAR(lostBy({}, 1.1), 0, 1e-4);
        QVERIFY(lostBy({.bends = {trunk}}, 1.1) > 0.1F);
    }

    void anEditIsGrazedAlikeWhenWordsAreReusedAndInAGame() {
        const PlantStructure plain = adultOf(tree);
        Bend trunk = bendAt(plain, stemAt(plain, {0, 0.5, 0}));
        trunk.length = 8;
        const StageGraph stages = grazedStages(2.6, 1);
        PlantModel before = modelWith(tree, {}, stages);
        orThrow(before.segments(before.timeline().end()));
        PlantModel reused = modelWith(tree, {.bends = {trunk}}, stages);
        reused.reuseFrom(before);
        const float fresh = finalLengthOf(modelWith(tree, {.bends = {trunk}}, stages));
        QCOMPARE(finalLengthOf(std::move(reused)), fresh);

        const Project project = projectWith(tree, {.bends = {trunk}}, stages);
        const SpeciesHandle species = loadSpecies(plantFileOf(project));
        const std::vector<float> values = segmentsOf(createPlant(species, -1, 100));
        float length = 0;
        for (std::size_t first = 0; first < values.size(); first += 7)
            length += glm::distance(glm::make_vec3(&values[first]), glm::make_vec3(&values[first + 3]));
        SWARD_NEAR(length, fresh, 1e-3);
    }
};

SWARD_SUITE(ShapedPruningTest)

} // namespace sward::test::shaping

#include "shaped_pruning_test.moc"
