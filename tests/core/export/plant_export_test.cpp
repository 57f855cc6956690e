#include "core/export/common/plant_instances.h"
#include "core/scene/scene.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace sward::test {
namespace {

/// The plant nodes that the glTF and OBJ exporters receive.
ExportScene exportPlants(const Project& project, const ExportOptions& options = {}) {
    FileSet files({}, FileSet::DryRun);
    ExportJob job(project, "plants.glb", options, files);
    PlantExporter exporter(job);
    exporter.fitToBudget(job.meshBudget());
    return std::move(exporter).build().buildScene();
}

std::map<std::string, std::string> meshNamesByNode(const Project& project) {
    std::map<std::string, std::string> names;
    for (const ExportNode& node : exportPlants(project))
        names[node.name] = node.mesh->name;
    return names;
}

/// The height above the ground of the highest vertex in the trunk's base ring.
float gapUnderTrunk(const Project& project) {
    const ExportNode node = exportPlants(project).at(0);
    const GroundPointer ground = Ground::create(project);
    const ExportPrimitive& bark = node.mesh->primitives.at(0);
    // Bark UVs start at the root, so the base has the largest v.
    const float base = std::ranges::max(bark.vertices, {}, [](const ExportVertex& vertex) { return vertex.uv.y; }).uv.y;
    float gap = -1e9F;
    for (const ExportVertex& vertex : bark.vertices)
        if (const glm::vec3 point = node.transform.position + node.transform.basis() * vertex.position;
            vertex.uv.y == base)
            gap = std::max(gap, point.y - ground->heightAt(xz(point)));
    return gap;
}

} // namespace

class PlantExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theDefaultBudgetLeavesAStuntedOakStunted() {
        const Project project = inputProject("budget-dry-oak", 1);
        const ExportScene scene = exportPlants(project);
        QVERIFY(countTriangles(scene) <= 2'000'000);
        SWARD_NEAR(scene.at(16).mesh->bounds().max.y, 3.4, 0.05);
    }

    void plantSizeIsIndependentOfTheBudget_data() {
        QTest::addColumn<double>("budget");
        QTest::newRow("coarser meshes") << 100'000.0;
        QTest::newRow("some cards") << 6000.0;
        QTest::newRow("all cards") << 400.0;
    }

    void plantSizeIsIndependentOfTheBudget() {
        QFETCH(double, budget);
        Project project{.species = {{.id = 1, .rules = libraryRules("game-birch")}}};
        for (int id = 1; id <= 24; ++id)
            project.plants.push_back(
                {.species = 1, .id = id, .position = {id, 0}, .seed = id % 3, .maturity = 0.2 + id / 30.0});
        const ExportScene full = exportPlants(project, {{.budget = 0}});
        const ExportScene fitted = exportPlants(project, {{.budget = budget}});
        QCOMPARE(fitted.size(), full.size());
        QVERIFY(static_cast<double>(countTriangles(full)) > budget);
        QVERIFY(static_cast<double>(countTriangles(fitted)) <= budget);
        for (std::size_t index = 0; index < full.size(); ++index) {
            QCOMPARE(fitted[index].mesh->name, full[index].mesh->name);
            SWARD_NEAR(fitted[index].mesh->bounds().max.y / full[index].mesh->bounds().max.y, 1, 0.05);
        }
    }

    void deletingOrReorderingPlantsRenamesNoOther() {
        Project project = inputProject("crowd-ivy");
        project.plants.resize(4);
        project.plants[1].maturity = 0.5;
        project.plants[2].seed = 3;
        std::swap(project.plants[0], project.plants[3]);
        const std::map<std::string, std::string> before = meshNamesByNode(project);
        QCOMPARE(before.size(), 4U);
        for (; !project.plants.empty(); project.plants.erase(project.plants.begin()))
            for (const auto& [node, mesh] : meshNamesByNode(project))
                QCOMPARE(mesh, before.at(node));
    }

    void plantsThatDifferHaveMeshesWithDifferentNames() {
        Project project = inputProject("crowd-water");
        project.plants.resize(2);
        project.plants.push_back({.species = 1, .id = 3, .position = {-5, -5}, .seed = 1});
        project.plants.push_back({.species = 1, .id = 4, .position = {-6, -5}, .seed = 1, .maturity = 0.9999});
        std::set<std::string> names;
        for (const auto& [node, mesh] : meshNamesByNode(project))
            names.insert(mesh);
        QCOMPARE(names.size(), 4U);
    }

    void tooManyVariantsAreRefusedByName() {
        Project project{.species = {{.id = 1, .name = "Oak", .rules = libraryRules("oak")}}};
        for (int id = 1; id <= 20'000; ++id)
            project.plants.push_back({.species = 1, .id = id, .seed = id});
        const Result<ExportScene> scene = catchErrors([&] { return exportPlants(project); });
        QVERIFY(!scene);
        QVERIFY2(scene.error().message.starts_with("the 20,000 variants of 'Oak'"), scene.error().message.c_str());
    }

    void aTrunkMeetsASlopeAllRoundHoweverItLeans() {
        Project project = inputProject("trunk-on-slope");
        for (const int lean : {0, 15, 30}) {
            project.species[0].rules = fmt::format("steps: 0\nwidth: 0.6\naxiom: +({}) F(3)", lean);
            for (const double rotation : {0, 90, 180, 270}) {
                project.plants[0].rotation = rotation;
                QVERIFY2(gapUnderTrunk(project) <= 0, qPrintable(QString("%1 at %2").arg(lean).arg(rotation)));
            }
        }
    }

    void onFlatGroundOnlyALeaningTrunkIsExtended() {
        Project project{.species = {{.id = 1, .rules = "width: 0.6\naxiom: F(3)"}},
                        .plants = {{.species = 1, .id = 1}}};
        QCOMPARE(exportPlants(project).at(0).mesh->bounds().min.y, 0.0F);
        project.species[0].rules = "width: 0.6\naxiom: +(40) F(3)";
        SWARD_NEAR(gapUnderTrunk(project), -0.01, 0.011);
    }
};

SWARD_SUITE(PlantExportTest)

} // namespace sward::test

#include "plant_export_test.moc"
