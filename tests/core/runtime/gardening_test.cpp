#include "core/project_io/project_file.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/runtime_fixtures.h"
#include "tests/support/suite.h"

#include <glm/gtc/type_ptr.hpp>

#include <thread>

namespace sward::test {
namespace {

SpeciesHandle speciesWithRules(const std::string& rules) {
    return loadSpecies(plantFileOf({.species = {{.id = 1, .rules = rules}}}));
}

std::string pollStages(const PlantHandle& plant) {
    std::string events;
    int ended = 0;
    while (const char* stage = sward_plant_poll_stage(plant.get(), &ended))
        events += ended != 0 ? std::string(stage) + ") " : std::string("(");
    return events;
}

std::size_t countRipePods(const PlantHandle& plant) {
    return static_cast<std::size_t>(
        std::ranges::count_if(organsOf(plant, "pod"), [](const SwardPart& pod) { return pod.values[0] == 4; }));
}

float topOf(const PlantHandle& plant) {
    float top = 0;
    for (const std::vector<float> values = segmentsOf(plant); const float& value : values)
        top = (&value - values.data()) % 7 == 4 ? std::max(top, value) : top;
    return top;
}

} // namespace

class GardeningTest : public QObject {
    Q_OBJECT

    SpeciesHandle chilli_;

private Q_SLOTS:
    void initTestCase() {
        chilli_ = loadSpecies(plantFileOf(loadProject("runtime/examples/chilli.sward.json").value.value()));
    }

    void waterDrainsInSmallChanges() {
        const PlantHandle plant = createPlant(chilli_, 1, 5);
        double water = 1;
        for (int frame = 0; frame < 600; ++frame) {
            check(sward_plant_advance(plant.get(), 1.0 / 60));
            check(sward_plant_set(plant.get(), "water", water - 0.0005));
            check(sward_plant_get(plant.get(), "water", &water));
        }
        SWARD_NEAR(water, 0.7, 1e-6);
        QVERIFY(saveOf(plant).size() < 500);
        check(sward_plant_get(restorePlant(chilli_, saveOf(plant)).get(), "water setting", &water));
        SWARD_NEAR(water, 0.71, 0.011);
    }

    void aPlantAtTheLimitOfItsLifeIsRestored() {
        const StageGraph stages = graphOf({{.kind = StageKind::Wait,
                                            .steps = 100,
                                            .seconds = 1,
                                            .until = WaitEnd::AtLeast,
                                            .quantity = "age",
                                            .threshold = 1e6}});
        const SpeciesHandle species =
            loadSpecies(plantFileOf({.species = {{.id = 1, .rules = "axiom: F", .stages = stages}}}));
        const PlantHandle plant = createPlant(species, 1);
        while (sward_plant_advance(plant.get(), 7) == 0) {
        }
        QVERIFY2(QString(sward_last_error()).endsWith("limit of 100,000"), sward_last_error());
        QVERIFY(sward_plant_age(plant.get()) > 85'000);
        QCOMPARE(sward_plant_age(restorePlant(species, saveOf(plant)).get()), sward_plant_age(plant.get()));
    }

    void aPlantLeftAloneForAYearIsDormantUntilItIsTended() {
        const PlantHandle plant = createPlant(chilli_, 1, 365 * 86'400);
        const double age = sward_plant_age(plant.get());
        QVERIFY2(age > 300 && age < 330, qPrintable(QString::number(age)));
        const std::size_t pods = countRipePods(plant);
        check(sward_plant_pick(plant.get(), organsOf(plant, "pod").at(0).id));
        QCOMPARE(countRipePods(plant), pods - 1);
        check(sward_plant_advance(plant.get(), 86'400));
        SWARD_NEAR(sward_plant_age(plant.get()), age + 300, 1e-3);
        QCOMPARE(countRipePods(plant), pods);
        QCOMPARE(segmentsOf(restorePlant(chilli_, saveOf(plant))), segmentsOf(plant));
    }

    void aChilliWithoutALoopFruitsAgainEachTimeItIsSentBackToItsHarvest() {
        const SpeciesHandle species =
            loadSpecies(plantFileOf(loadProject("tests/fixtures/inputs/chilli.sward.json").value.value()));
        const PlantHandle plant = createPlant(species, 1, 40);
        const std::size_t pods = countRipePods(plant);
        QVERIFY(pods > 0);
        for (int round = 0; round < 3; ++round) {
            check(sward_plant_go(plant.get(), "Harvest"));
            check(sward_plant_advance(plant.get(), 1));
            QCOMPARE(countRipePods(plant), 0);
            check(sward_plant_advance(plant.get(), 20));
            QCOMPARE(countRipePods(plant), pods);
        }
    }

    void aFruitAtTheEndOfAShootRegrowsWithoutANewShoot() {
        const SpeciesHandle species = speciesWithRules(R"(steps: 30
organ pod = fruit(length: 0.1)
axiom: Shoot(0)
Shoot(n) : n < 3 -> F Shoot(n + 1)
Shoot(n) -> Pod(0)
Pod(a) : a < 4 -> Pod(a + 1)
interpret Pod(a) -> ~pod(1 + a))");
        const PlantHandle plant = createPlant(species, 1, 10);
        check(sward_plant_pick(plant.get(), organsOf(plant, "pod").at(0).id));
        check(sward_plant_advance(plant.get(), 2));
        QCOMPARE(countRipePods(plant), 0);
        check(sward_plant_advance(plant.get(), 10));
        QCOMPARE(countRipePods(plant), 1);
        SWARD_NEAR(topOf(plant), 3, 1e-5);
    }

    void aLibraryCropBearsTheSameAfterEachHarvest_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("organ");
        for (const auto& [name, organ] : {std::pair{"chilli", "berry"},
                                          {"strawberry", "berry"},
                                          {"tomato", "tomato"},
                                          {"pumpkin", "gourd"},
                                          {"maize", "cob"},
                                          {"wheat", "grain"},
                                          {"vine", "berry"},
                                          {"sunflower", "cushion"}})
            QTest::newRow(name) << name << organ;
    }
    void aLibraryCropBearsTheSameAfterEachHarvest() {
        QFETCH(const QString, name);
        QFETCH(const QString, organ);
        const StageGraph stages = graphOf({{.steps = 22}, {.kind = StageKind::Wait, .signal = "never"}});
        const SpeciesHandle species = loadSpecies(
            plantFileOf({.species = {{.id = 1, .rules = libraryRules(qPrintable(name)), .stages = stages}}}));
        const PlantHandle tended = createPlant(species, 1, 4);
        const PlantHandle untended = createPlant(species, 1, 4);
        const auto fruitOf = [&](const PlantHandle& plant) { return organsOf(plant, qPrintable(organ)).size(); };
        for (int harvest = 0; harvest < 2; ++harvest) {
            QVERIFY(fruitOf(tended) > 0);
            check(sward_plant_harvest(tended.get(), qPrintable(organ)));
            QCOMPARE(fruitOf(tended), 0);
            check(sward_plant_advance(tended.get(), 20));
            check(sward_plant_advance(untended.get(), 20));
            QCOMPARE(fruitOf(tended), fruitOf(untended));
            SWARD_NEAR(topOf(tended), topOf(untended), 1e-5);
        }
    }

    void aPodKeepsItsIdFromFlowerToFruitAndAfterARestore() {
        const PlantHandle plant = createPlant(chilli_, 3, 9.5);
        const SwardPart petal = organsOf(plant, "petal").at(0);
        check(sward_plant_advance(plant.get(), 10));
        const PlantHandle restored = restorePlant(chilli_, saveOf(plant));
        const std::vector<SwardPart> pods = organsOf(restored, "pod");
        const auto pod = std::ranges::find(pods, petal.id, &SwardPart::id);
        QVERIFY(pod != pods.end());
        QCOMPARE(pod->module, "Pod");
        QVERIFY(pod->colour[0] > 5 * pod->colour[1]);
        SWARD_NEAR(pod->size, 0.08, 1e-4);
    }

    void aRayFindsThePodAndOnlyThatIsPicked() {
        const PlantHandle plant = createPlant(chilli_, 1, 20.25);
        const std::vector<SwardPart> pods = organsOf(plant, "pod");
        const std::size_t leaves = organsOf(plant, "leaf").size();
        const glm::vec3 origin = glm::make_vec3(pods.at(0).position) + 0.015F * axisX;
        SwardPart hit{};
        QCOMPARE(sward_plant_raycast(plant.get(), &origin.x, std::array{-2.0F, 0.0F, 0.0F}.data(), 0, &hit), 1);
        QCOMPARE(hit.organ, "pod");
        QCOMPARE(hit.id, pods[0].id);
        QCOMPARE(sward_plant_raycast(plant.get(), std::array{0.0F, 9.0F, 0.0F}.data(), &axisY.x, 0, &hit), 0);

        check(sward_plant_pick(plant.get(), hit.id));
        QCOMPARE(organsOf(plant, "pod").size(), pods.size() - 1);
        QCOMPARE(organsOf(plant, "leaf").size(), leaves);
        QVERIFY(sward_plant_pick(plant.get(), hit.id) != 0);
        check(sward_plant_advance(plant.get(), 12));
        QCOMPARE(organsOf(plant, "pod").size(), pods.size());
    }

    void aStemIsCutAndNotPickedAndRegrows() {
        const PlantHandle plant = createPlant(chilli_, 1, 20);
        const float top = topOf(plant);
        SwardPart hit{};
        // Beside the stem, by less than the margin.
        const glm::vec3 origin(0.007F, 0.015F, -1);
        QCOMPARE(sward_plant_raycast(plant.get(), &origin.x, &axisZ.x, 0, &hit), 0);
        QCOMPARE(sward_plant_raycast(plant.get(), &origin.x, &axisZ.x, 0.007F, &hit), 1);
        QCOMPARE(hit.organ, "stem");
        QVERIFY(sward_plant_pick(plant.get(), hit.id) != 0);
        check(sward_plant_cut_at(plant.get(), 0, 0.19F, 0));
        QVERIFY(topOf(plant) < 0.2F && organsOf(plant, "pod").empty());
        check(sward_plant_advance(plant.get(), 20));
        QVERIFY(topOf(plant) > 0.8F * top && countRipePods(plant) > 5);
    }

    void itFruitsAgainAfterEachHarvestAndItsSaveStaysSmall() {
        const PlantHandle plant = createPlant(chilli_, 2, 25);
        QCOMPARE(pollStages(plant), "(Seed) (Growing) (");
        const std::size_t crop = countRipePods(plant);
        const std::size_t word = sward_plant_word(plant.get(), nullptr, 0);
        QVERIFY(crop >= 8);
        for (int season = 0; season < 30; ++season) {
            QCOMPARE(sward_plant_awaited_signal(plant.get()), "harvest");
            check(sward_plant_signal(plant.get(), "harvest"));
            check(sward_plant_advance(plant.get(), 0.5));
            QVERIFY(organsOf(plant, "pod").empty());
            QVERIFY(sward_plant_signal(plant.get(), "harvest") != 0);
            check(sward_plant_advance(plant.get(), 12.1));
            QCOMPARE(pollStages(plant), "Fruiting) (Harvest) (Growing) (");
            QCOMPARE(countRipePods(plant), crop);
        }
        QCOMPARE(sward_plant_word(plant.get(), nullptr, 0), word);
        QVERIFY(saveOf(plant).size() < 1000);
        QCOMPARE(pollStages(restorePlant(chilli_, saveOf(plant))), "");
    }

    void aGraphWithoutLoopsCanGoBackToAStage() {
        const PlantHandle plant = createPlant(loadSpecies(plantFileOf(inputProject("chilli", 1))), 1, 60);
        const std::size_t crop = countRipePods(plant);
        pollStages(plant);
        check(sward_plant_go(plant.get(), "Harvest"));
        check(sward_plant_advance(plant.get(), 1));
        QVERIFY(organsOf(plant, "pod").empty());
        check(sward_plant_advance(plant.get(), 60));
        QCOMPARE(pollStages(plant), "(Harvest) (Again) ");
        QCOMPARE(countRipePods(plant), crop);
    }

    void droughtStopsGrowthUntilItIsWatered() {
        const PlantHandle plant = createPlant(chilli_, 1, 5.5);
        check(sward_plant_set(plant.get(), "water", 0));
        const float green = organsOf(plant, "leaf").at(0).colour[0];
        check(sward_plant_advance(plant.get(), 100));
        SWARD_NEAR(sward_plant_age(plant.get()), 4.5, 1e-9);
        QVERIFY(organsOf(plant, "leaf").at(0).colour[0] > 1.5F * green);
        check(sward_plant_set(plant.get(), "water", 1));
        check(sward_plant_advance(plant.get(), 2));
        SWARD_NEAR(sward_plant_age(plant.get()), 6.5, 1e-9);

        const std::size_t before = saveOf(plant).size();
        for (int frame = 0; frame < 1000; ++frame)
            check(sward_plant_set(plant.get(), "water", 1 - frame * 2e-4) | sward_plant_advance(plant.get(), 0.01));
        QVERIFY(saveOf(plant).size() < before + 300);
    }

    void volumesTrimBlockAndShade() {
        const SpeciesHandle pole = speciesWithRules("steps: 10\navoid: ground\naxiom: +(5)A\nA -> F(0.2*here.light)A");
        const auto topWith = [&](std::optional<SwardVolume> volume) {
            const PlantHandle plant = createPlant(pole, 1);
            check(sward_plant_set_surroundings(plant.get(), volume ? &*volume : nullptr, volume ? 1 : 0));
            check(sward_plant_advance(plant.get(), 20));
            return topOf(plant);
        };
        QVERIFY(topWith({}) > 1.7F);
        SWARD_NEAR(topWith(SwardVolume{SWARD_BOX, {0, 2, 0}, {9, 2, 9}, 45, 0}), 0.95, 0.1);
        QVERIFY(topWith(SwardVolume{SWARD_SPHERE, {0, 1.5, 0}, {2, 3, 2}, 0, 60}) < 0.8F * topWith({}));

        const PlantHandle plant = createPlant(chilli_, 1, 20);
        SwardVolume crown{};
        check(sward_plant_crown(plant.get(), &crown));
        QVERIFY(crown.leaf_area > 0.05F && crown.leaf_area < 0.5F && crown.size[1] > 0.3F);
        const SwardVolume box{SWARD_BOX, {0, 0, 0}, {9, 0.6F, 9}, 0, 0};
        check(sward_plant_trim(plant.get(), &box, 1, 0));
        SWARD_NEAR(topOf(plant), 0.3, 0.04);
    }

    void capsulesFollowTheThickStems() {
        const PlantHandle tree =
            createPlant(speciesWithRules("steps: 0\nheight: 4\naxiom: !(0.2)FF[+(90)!(0.1)F][!(0.01)FF]"), 1, 9);
        const std::vector<SwardCapsule> capsules = listOf<SwardCapsule>(sward_plant_colliders, tree.get());
        QCOMPARE(capsules.size(), 2U);
        SWARD_NEAR(capsules[0].to[1], 2, 0.02);
        SWARD_NEAR(capsules[0].radius, 0.1, 0.01);
        SWARD_NEAR(std::abs(capsules[1].to[0]), 1, 0.02);
    }

    void offspringDifferGrowAndCanBeSaved() {
        const auto mutant = [&] { return owned(sward_species_mutate(chilli_.get(), 0.6, 5), sward_species_free); };
        const SpeciesHandle child = mutant();
        const SpeciesHandle cross = owned(sward_species_cross(chilli_.get(), child.get(), 1), sward_species_free);
        const auto shapeOf = [](const SpeciesHandle& species) { return segmentsOf(createPlant(species, 1, 15)); };
        QVERIFY(shapeOf(child) == shapeOf(mutant()) && shapeOf(child) != shapeOf(chilli_));
        QVERIFY(shapeOf(cross) != shapeOf(child) && shapeOf(cross) != shapeOf(chilli_));
        const std::vector<char> file = listOf<char>(sward_species_save, cross.get());
        QCOMPARE(shapeOf(loadSpecies({file.data(), file.size()})), shapeOf(cross));
    }

    void withinAStepOnlyTheKeyframeChanges() {
        const auto scheduler = owned(sward_scheduler_create(0), sward_scheduler_free);
        const PlantHandle plant = createPlant(chilli_, 1, 4);
        check(sward_plant_set_scheduler(plant.get(), scheduler.get()));
        SwardFrame frame{};
        check(sward_plant_frame(plant.get(), &frame));
        QCOMPARE(frame.revision, 0U);
        std::set<std::uint32_t> revisions;
        for (int tick = 0; tick < 127; ++tick) {
            const SwardFrame before = frame;
            sward_scheduler_run(scheduler.get(), 1);
            // Enough water not to wilt, so only the rate changes.
            check(sward_plant_set(plant.get(), "water", tick == 40 ? 0.9 : 1));
            check(sward_plant_advance(plant.get(), 1.0 / 32));
            check(sward_plant_frame(plant.get(), &frame));
            QVERIFY(frame.is_current == 1 && (frame.revision != before.revision || frame.keyframe > before.keyframe));
            revisions.insert(frame.revision);
        }
        QCOMPARE(revisions.size(), 4U);
    }

    void eachLodIsCoarserAndKeepsTheOrgans() {
        const PlantHandle plant = createPlant(speciesWithRules(libraryRules("game-birch")), 1, 14.5);
        const std::size_t organs = organsOf(plant, nullptr).size();
        std::size_t before = std::numeric_limits<std::size_t>::max();
        for (int lod = 0; lod < SWARD_LOD_COUNT; ++lod) {
            check(sward_plant_set_lod(plant.get(), lod));
            QCOMPARE(organsOf(plant, nullptr).size(), organs);
            UploadedMesh mesh;
            mesh.read(plant.get());
            QVERIFY(mesh.indices.size() < std::exchange(before, mesh.indices.size()));
            QCOMPARE(sward_plant_surfaces(plant.get(), nullptr, 0), 2U);
        }
    }

    void plantsOnDifferentThreadsShareASpeciesAndAScheduler() {
        const SpeciesHandle species = loadSpecies(plantFileOf(inputProject("chilli", 1)));
        const auto scheduler = owned(sward_scheduler_create(2), sward_scheduler_free);
        const auto live = [&](SwardScheduler* used) {
            const PlantHandle plant = createPlant(species, 4);
            check(sward_plant_set_scheduler(plant.get(), used));
            for (int tick = 1; tick <= 200; ++tick) {
                check(sward_plant_advance(plant.get(), 0.125));
                UploadedMesh().read(plant.get());
                if (tick % 40 == 0)
                    check(sward_plant_cut(plant.get(), organsOf(plant, "leaf").back().id, 2));
            }
            return segmentsOf(plant);
        };
        std::array<std::vector<float>, 3> results;
        {
            std::vector<std::jthread> threads;
            threads.reserve(results.size());
            for (std::vector<float>& result : results)
                threads.emplace_back([&] { result = live(scheduler.get()); });
        }
        QCOMPARE(std::ranges::count(results, live(nullptr)), 3);
    }
};

SWARD_SUITE(GardeningTest)

} // namespace sward::test

#include "gardening_test.moc"
