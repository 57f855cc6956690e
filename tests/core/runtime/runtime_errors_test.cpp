#include "runtime/format/byte_stream.h"
#include "runtime/format/save_file.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/runtime_fixtures.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

SpeciesHandle limitedSpecies(const std::string& rules, SwardLimits limits = {}) {
    SpeciesHandle species = loadSpecies(plantFileOf({.species = {{.id = 1, .rules = rules}}}));
    check(sward_species_set_limits(species.get(), &limits));
    return species;
}

std::string frozenFile(const char* name) {
    QFile file(QString("tests/fixtures/formats/runtime-v1/") + name);
    file.open(QIODevice::ReadOnly);
    return file.readAll().toStdString();
}

/// The keys of the properties that have their default in all of `owners`.
template <class Owner>
std::string unusedKeys(const std::vector<Owner>& owners) {
    std::string keys;
    for (const Property<Owner>& row : Owner::properties())
        if (std::ranges::all_of(owners, [&](const Owner& owner) { return row.get(owner) == row.get(Owner()); }))
            keys += std::string(row.info.key) + ' ';
    return keys;
}

bool lastErrorHas(const char* text) {
    return QString(sward_last_error()).contains(text);
}

} // namespace

class RuntimeErrorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void versionOneFilesGrowTheSamePlant() {
        const SpeciesHandle species = loadSpecies(frozenFile("shrub.plant"));
        const PlantHandle plant = restorePlant(species, frozenFile("shrub.save"));
        QCOMPARE(listOf<char>(sward_plant_word, plant.get()).data() + std::string("\n"), frozenFile("shrub.word"));
        // Its leaf is an image, and its berry a mesh: neither may be the placeholder.
        const SwardImage atlas = listOf<SwardMaterial>(sward_species_materials, species.get()).at(0).colours;
        const std::span texels(reinterpret_cast<const glm::u8vec4*>(atlas.texels),
                               std::size_t{atlas.width} * atlas.height);
        QVERIFY(std::ranges::count(texels, glm::u8vec4(0, 200, 0, 255)) > 0);
        QCOMPARE(std::ranges::count(texels, glm::u8vec4(255, 0, 255, 255)), 0);
        QVERIFY(!organsOf(plant, "berry").empty());
    }

    void theFrozenFilesHaveEveryKeyAndLoseNone() {
        const runtime::PlantFile plant = runtime::decodePlantFile(frozenFile("every-key.plant"));
        QVERIFY(runtime::encodePlantFile(plant) == frozenFile("every-key.plant"));
        const HandEdits& edits = *plant.edits;
        QCOMPARE(unusedKeys(plant.species.at(0).stages.nodes) + unusedKeys(edits.bends) + unusedKeys(edits.forces) +
                     unusedKeys(std::vector{edits.crown.value()}) + unusedKeys(edits.strokes) +
                     unusedKeys(edits.limbs) + unusedKeys(std::vector{edits.limbs.at(0).host.value()}),
                 "");

        const runtime::PlantFile pruned = runtime::decodePlantFile(frozenFile("seed-and-cuts.plant"));
        QVERIFY(runtime::encodePlantFile(pruned) == frozenFile("seed-and-cuts.plant"));
        QVERIFY(pruned.seed == 8U && pruned.cuts.at(0).key == 0x1f2e3d);
        // Only projects hold the cuts of a kept run.
        QCOMPARE(unusedKeys(pruned.cuts), "played ");

        const runtime::SaveFile save = runtime::decodeSaveFile(frozenFile("every-key.save"));
        QVERIFY(runtime::encodeSaveFile(save) == frozenFile("every-key.save"));
        QCOMPARE(unusedKeys(save.events.cuts) + unusedKeys(save.events.timed), "played ");
        for (int kind = 0; kind <= PlantEvent::End; ++kind)
            QCOMPARE(save.events.timed.at(static_cast<std::size_t>(kind)).kind, kind);
    }

    void everyTruncationAndFlippedBitIsRefused() {
        const SpeciesHandle species = loadSpecies(frozenFile("shrub.plant"));
        for (const bool isSave : {false, true}) {
            const std::string whole = frozenFile(isSave ? "shrub.save" : "shrub.plant");
            const auto opens = [&](const std::string& bytes) {
                return catchErrors([&] { isSave ? void(restorePlant(species, bytes)) : void(loadSpecies(bytes)); });
            };
            for (std::size_t at = 0; at < whole.size(); ++at) {
                std::string flipped = whole;
                flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
                QVERIFY(!opens(flipped) && !opens(whole.substr(0, at)));
                // With a right checksum the reader's own checks are reached. It may then be a valid file.
                const Result<> resealed = opens(runtime::withChecksum(flipped.substr(0, whole.size() - 8)));
                QVERIFY(resealed || !resealed.error().message.empty());
                QVERIFY(at + 8 >= whole.size() || !opens(runtime::withChecksum(whole.substr(0, at))));
            }
            std::string newer = whole.substr(0, whole.size() - 8);
            newer[8] = 2;
            QVERIFY(opens(runtime::withChecksum(newer)).error().message.ends_with("update the runtime"));
        }
    }

    void aSaveSuitsOtherNumbersButNotOtherRules() {
        const std::string save = saveOf(createPlant(limitedSpecies("axiom: A\nA -> F(1)A"), 1, 3));
        QCOMPARE(segmentsOf(restorePlant(limitedSpecies("axiom: A\nA -> F(2)A"), save)).end()[-3], 4);
        QVERIFY(!catchErrors([&] { restorePlant(limitedSpecies("axiom: A\nA -> F(1)+A"), save); }));
        QVERIFY(lastErrorHas("another species"));
    }

    void rulesThatExplodeFailAndLeaveThePlant_data() {
        QTest::addColumn<QString>("rules");
        QTest::addColumn<QString>("cause");
        QTest::newRow("modules") << "steps: 99\naxiom: F\nF -> FFFF"
                                 << "line 3 of the rules: step 10 needs";
        QTest::newRow("time") << "steps: 99\nlet slow(n) = n < 1 ? 1 : slow(n - 1) + slow(n - 1)\naxiom: F(1)\n"
                                 "F(x) -> F(generation > 4 ? slow(21) : 1)F(1)"
                              << "time limit";
        QTest::newRow("division") << "axiom: A\nA -> F(1/(3 - generation))A"
                                  << "at step 4";
    }

    void rulesThatExplodeFailAndLeaveThePlant() {
        QFETCH(QString, rules);
        QFETCH(QString, cause);
        const PlantHandle plant = createPlant(limitedSpecies(rules.toStdString(), {.seconds = 2}), 1, 2.5);
        const std::string before = saveOf(plant);
        const std::vector<float> segments = segmentsOf(plant);
        QVERIFY(sward_plant_advance(plant.get(), 100) != 0);
        QVERIFY2(lastErrorHas(qPrintable(cause)), sward_last_error());
        QCOMPARE(saveOf(plant), before);
        QCOMPARE(segmentsOf(plant), segments);
        check(sward_plant_advance(plant.get(), 0.25));
    }

    void aSchedulersFailureReachesAdvance() {
        const auto scheduler = owned(sward_scheduler_create(0), sward_scheduler_free);
        const PlantHandle plant = createPlant(limitedSpecies("steps: 99\naxiom: F\nF -> F+F", {.megabytes = 1}), 1);
        check(sward_plant_set_scheduler(plant.get(), scheduler.get()));
        while (sward_plant_time(plant.get()) < 50 && sward_plant_advance(plant.get(), 0.5) == 0)
            sward_scheduler_run(scheduler.get(), 10);
        QVERIFY2(lastErrorHas("limit is"), sward_last_error());
        SwardFrame frame{};
        check(sward_plant_frame(plant.get(), &frame));
        QVERIFY(frame.revision > 3 && frame.is_current == 0);
    }

    void badArgumentsAreNamedAndChangeNothing() {
        const SpeciesHandle species = loadSpecies(plantFileOf(inputProject("chilli", 1)));
        const PlantHandle handle = createPlant(species, 1, 12);
        SwardPlant* plant = handle.get();
        const std::string before = saveOf(handle);
        const SwardVolume flat{SWARD_BOX, {0, 0, 0}, {1, 0, 1}, 0, 0};
        const auto fails = [](int status, const char* cause) { return status != 0 && lastErrorHas(cause); };
        QVERIFY(fails(sward_plant_advance(plant, -1), "-1 seconds"));
        QVERIFY(fails(sward_plant_advance(plant, std::nan("")), "seconds"));
        QVERIFY(fails(sward_plant_advance(nullptr, 1), "NULL"));
        QVERIFY(fails(sward_plant_set(plant, "water", 1.5), "from 0 to 1"));
        QVERIFY(fails(sward_plant_set(plant, "steps", 1), "not water, light or a param"));
        QVERIFY(fails(sward_plant_set(plant, nullptr, 1), "NULL"));
        QVERIFY(fails(sward_plant_go(plant, "ripe"), "did you mean 'Ripe'"));
        QVERIFY(fails(sward_plant_harvest(plant, "leaf, pods"), "did you mean 'pod'"));
        QVERIFY(fails(sward_plant_cut(plant, 7, 2), "no such part"));
        QVERIFY(fails(sward_plant_cut_at(plant, std::nanf(""), 0, 0), "finite"));
        QVERIFY(fails(sward_plant_trim(plant, &flat, 0, 0), "size"));
        QVERIFY(fails(sward_plant_set_lod(plant, 3), "LOD"));
        QVERIFY(fails(sward_plant_cut_at(createPlant(species, 1).get(), 0, 0, 0), "no stem"));
        QVERIFY(!sward_species_load(nullptr, 0) && lastErrorHas("not a .plant file"));
        QCOMPARE(saveOf(handle), before);
        QCOMPARE(sward_last_error(), "");

        std::array<float, 7> small{};
        QVERIFY(sward_plant_segments(plant, small.data(), 1) > 1);
        QCOMPARE(std::ranges::count(small, 0), 7);
    }
};

SWARD_SUITE(RuntimeErrorsTest)

} // namespace sward::test

#include "runtime_errors_test.moc"
