#include "core/export/exporter.h"
#include "core/files/files.h"
#include "tests/support/runtime_fixtures.h"
#include "tests/support/shaping_fixtures.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QTemporaryDir>

namespace sward::test::shaping {
namespace {

/// A tree with its own seed, a drawn limb, and its top cut off.
Project shapedProject() {
    Project project = projectWith(
        "steps: 6\naxiom: A\nA -> F(0.5) F(0.5) /(random(90, 180)) [&(50) F(0.6) ~leaf(2)] A\n",
        {.limbs = {{.points = {{0, 1.25, 0}, {5, 2, 0}}, .shoots = 0}}}, graphOf({{.steps = 6, .seconds = 6}}));
    project.plants[0].seed = 8;
    PlantModel model = createPlantModelOrThrow({project.plants[0], project}, {.forceKeys = true});
    const PlantStructure adult(model.builder(), 6);
    const DerivationCache::Pointer word = model.builder().derivations().derivation(6);
    const PruneTarget target{model.builder().program(), word->word, adult.skeleton()};
    project.plants[0].cuts = {{.age = 6, .time = 7, .key = target.keyOf(target.partToCut(stemAt(adult, {0, 4.5, 0})))}};
    return project;
}

/// The content of every file that an export of the first plant writes, by name.
std::map<QString, std::string> exportOf(const Project& project, ExportFormat format) {
    const QTemporaryDir folder;
    const ExportPreset preset{.format = format, .subject = ExportSubject::Plant, .ground = false};
    const std::string path = folder.filePath("out").toStdString() + std::string(preset.formatInfo().extension);
    orThrow(exportProject(isolatePlant(project, project.plants[0]), path, {preset}));
    std::map<QString, std::string> files;
    for (QDirIterator file(folder.path(), QDir::Files, QDirIterator::Subdirectories); file.hasNext();) {
        const QString name = file.next();
        files[name.mid(folder.path().size())] = orThrow(readFile(name.toStdString(), 1U << 28U, "256 MB"));
    }
    return files;
}

Bounds exportedBoundsOf(const Project& project) {
    Bounds bounds;
    const std::string obj = exportOf(project, ExportFormat::Obj).at("/out.obj");
    for (const QString& line : QString::fromStdString(obj).split('\n'))
        if (const QStringList words = line.split(' '); words[0] == "v")
            bounds.add({words[1].toFloat(), words[2].toFloat(), words[3].toFloat()});
    return bounds;
}

} // namespace

class SinglePlantExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFormatHasTheSeedEditsAndCuts_data() {
        QTest::addColumn<int>("index");
        for (const ExportFormatInfo& info : exportFormats())
            if (const ExportPreset preset{.format = info.format}; !preset.isGrassOnly() && !preset.isTimelapse())
                QTest::newRow(std::string(info.key).c_str()) << static_cast<int>(info.format);
    }

    void everyFormatHasTheSeedEditsAndCuts() {
        QFETCH(int, index);
        const auto format = static_cast<ExportFormat>(index);
        const Project project = shapedProject();
        const auto files = exportOf(project, format);
        const auto dependsOn = [&](void (*change)(Plant&)) {
            Project other = project;
            change(other.plants[0]);
            return exportOf(other, format) != files;
        };
        QVERIFY(!dependsOn([](Plant& plant) { plant.position.x = 3; }));
        QVERIFY(dependsOn([](Plant& plant) { plant.seed = 3; }));
        QVERIFY(dependsOn([](Plant& plant) { plant.edits = {}; }));
        QVERIFY(dependsOn([](Plant& plant) { plant.cuts.clear(); }));
        // These two hold every stage, for a game to place and water.
        const bool isOnePlant = format != ExportFormat::Crop && format != ExportFormat::Runtime;
        QCOMPARE(dependsOn([](Plant& plant) { plant.scale = 2; }), isOnePlant);
        QCOMPARE(dependsOn([](Plant& plant) { plant.maturity = 0.5; }), isOnePlant);
        Project dry = project;
        dry.terrain.moisture = 0.3;
        QCOMPARE(exportOf(dry, format) != files, isOnePlant);
    }

    void aMeshIsThePlantThatTheEditorShows() {
        const Project project = shapedProject();
        PlantModel model = plantModelIn(project, 0);
        const Bounds bounds = boundsOf(orThrow(model.buildStaticMesh(model.timeline().end())).posedVertices(0));
        QVERIFY(bounds.max.x > 4.9F && bounds.max.y < 5.5F);
        const Bounds exported = exportedBoundsOf(project);
        SWARD_NEAR(exported.max.x, bounds.max.x, 0.1);
        SWARD_NEAR(exported.max.y, bounds.max.y, 0.1);
    }

    void aMeshKeepsTheSizeAndTheShapeThatAnObstacleGaveIt() {
        const Project project{
            .species = {{.id = 1, .name = "Pole", .rules = "avoid: ground\naxiom: !(0.01) +(10) F(1)F(1)F(1)F(1)F(1)"}},
            .plants = {{.species = 1, .id = 1, .position = {7, 0}, .scale = 2}},
            .obstacles = {{.position = {7, 0}, .lift = 4, .size = {30, 4, 30}}}};
        const Bounds shown = grownBoundsOf(project, 0);
        QVERIFY(shown.max.y < 2.1F);
        const Bounds exported = exportedBoundsOf(project);
        QVERIFY(glm::distance(exported.max, 2.0F * shown.max) < 0.05F &&
                glm::distance(exported.min, 2.0F * shown.min) < 0.05F);
    }

    void aPresetThatNamesNoPlantHasTheSizeOfTheSpecies() {
        Project project = shapedProject();
        Plant& plant = project.plants[0];
        plant.id = 3;
        plant.scale = 2;
        QCOMPARE(isolatePlantOfPreset(project, {.species = plant.species, .plant = 3}).plants[0].scale, 2);
        const Project species = isolatePlantOfPreset(project, {.species = plant.species});
        QVERIFY(species.plants[0].scale == 1 && species.plants[0].seed == 8 && !species.surroundings);
    }

    void aGameGrowsThePlantThatTheEditorShows() {
        Project project = shapedProject();
        // The crown is fitted to what an early cut has left.
        project.plants[0].edits.edit().crown = Crown{.centre = {0, 4, 0}, .size = {3, 4, 3}};
        project.plants[0].cuts[0].age = 5;
        project.plants[0].cuts[0].time = 6;
        PlantModel model = plantModelIn(project, 0);
        const Stems stems = orThrow(model.segments(model.timeline().end()));
        const SpeciesHandle species = loadSpecies(exportOf(project, ExportFormat::Runtime).at("/out.plant"));
        const PlantHandle plant = createPlant(species, -1, 3);
        const PlantHandle restored = restorePlant(species, saveOf(plant));
        check(sward_plant_advance(restored.get(), 100));
        const std::vector<float> live = segmentsOf(restored);
        QCOMPARE(live.size(), 7 * stems.size());
        for (std::size_t stem = 0; stem < stems.size(); ++stem)
            SWARD_NEAR(live[7 * stem + 4], stems[stem].to.y, 1e-5);
    }

    void aKeptRunIsThePlantThatWasPlayed() {
        Project project = shapedProject();
        project.plants[0].edits.edit().crown = Crown{.centre = {0, 4, 0}, .size = {3, 4, 3}};
        const PlantHandle plant = createPlant(loadSpecies(plantFileOf(project)), -1, 4);
        check(sward_plant_set(plant.get(), "light", 0));
        check(sward_plant_advance(plant.get(), 100));
        project.plants[0].events = {{.time = 4, .kind = PlantEvent::Light, .value = 0}};
        PlantModel kept = plantModelIn(project, 0);
        const Stems stems = orThrow(kept.segments(kept.timeline().end()));
        const std::vector<float> live = segmentsOf(plant);
        QCOMPARE(live.size(), 7 * stems.size());
        SWARD_NEAR(live.end()[-3], stems.back().to.y, 1e-5);
    }

    void aKeptRunIsInAMeshButLeavesASpeciesFree() {
        const Project project = shapedProject();
        Project played = project;
        played.plants[0].events = {{.time = 2, .kind = PlantEvent::Water, .value = 0}};
        played.plants[0].cuts.push_back({.age = 1, .time = 2, .key = 1, .played = true});
        QVERIFY(exportOf(played, ExportFormat::Glb) != exportOf(project, ExportFormat::Glb));
        for (const ExportFormat format : {ExportFormat::Crop, ExportFormat::Runtime})
            QVERIFY(exportOf(played, format) == exportOf(project, format));
    }
};

SWARD_SUITE(SinglePlantExportTest)

} // namespace sward::test::shaping

#include "single_plant_test.moc"
