#include "core/export/common/scene_parts.h"
#include "core/export/exporter.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

/// Ten plants of one seed, on a lawn of 10 x 10 m.
Project gardenProject(double density) {
    Project project{
        .terrain = {.size = {10, 10}},
        .grass = {{.name = "Lawn", .density = density, .areas = {{AreaKind::Rect, {-5, -5, 10, 10}}}}},
        .species = {
            {.id = 1, .name = "Bush", .rules = "steps: 8\naxiom: A\nA -> F(0.2) /(80) [+(30) A] [-(30) A] ~leaf"}}};
    project.grass[0].technique = GrassTechnique::Blades;
    for (int id = 1; id <= 10; ++id)
        project.plants.push_back({.species = 1, .id = id, .position = {0.4 * id, 0}});
    return project;
}

struct Fitted {
    double plantTriangles = 0;
    double grassTriangles = 0;
    GrassLayer layer;
    std::vector<std::string> warnings;
};

Fitted fit(const Project& project, double budget) {
    FileSet files({}, FileSet::DryRun);
    const ExportOptions options{{.ground = false, .budget = budget}};
    ExportJob job(project, "garden.glb", options, files);
    const SceneParts parts(job, GrassMode::Instanced, 1);
    return {static_cast<double>(countTriangles(parts.plants.buildScene())),
            static_cast<double>(countTriangles(buildGrassChunks(parts.grassLayers.at(0), GrassMode::Instanced))),
            parts.grassLayers[0].layer, job.summary.warnings};
}

} // namespace

class BudgetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatOnePartLeavesOfItsShareGoesToAnother() {
        // The first costs 60 or 10, and the second anything up to 200.
        std::vector<ExportBudget> costs{{60, 0}, {200, 0}};
        shareBudget({100, 1}, costs, [&](std::size_t part, const ExportBudget& share) {
            return costs[part] = {part == 1 ? share.triangles : share.triangles >= 60 ? 60.0 : 10.0, 0};
        });
        QCOMPARE(std::pair(costs[0].triangles, costs[1].triangles), std::pair(10.0, 90.0));
    }

    void aSceneThatFitsIsNotSimplified() {
        for (const double density : {5.0, 3000.0}) {
            const Project project = gardenProject(density);
            const Fitted full = fit(project, 0);
            const double total = full.plantTriangles + full.grassTriangles;
            QVERIFY(std::max(full.plantTriangles, full.grassTriangles) > 0.7 * total);
            const Fitted fitted = fit(project, 1.05 * total);
            QVERIFY(fitted.warnings.empty());
            QCOMPARE(fitted.plantTriangles + fitted.grassTriangles, total);
        }
    }

    void bladesThatNearlyFitStayBladesAndCoverAsMuch() {
        const Project project = gardenProject(1000);
        const Fitted fitted = fit(project, 400'000);
        QCOMPARE(fitted.layer.technique, GrassTechnique::Blades);
        SWARD_NEAR(fitted.layer.density * fitted.layer.bladeWidth, 1000 * project.grass[0].bladeWidth, 1e-6);
        const double total = fitted.plantTriangles + fitted.grassTriangles;
        QVERIFY(total > 320'000 && total <= 400'000);
    }

    void growingPlantsKeepToTheBudgetToo() {
        // Each step replaces all the leaves, so a growing mesh has more of them than a static one.
        Project project = gardenProject(100);
        project.species[0].rules = "steps: 3\naxiom: A\nA -> F(0.2) /(80) [+(30) A] [-(30) A]\ninterpret A -> ~leaf";
        const auto trianglesAt = [&](double budget) {
            return static_cast<double>(
                orThrow(
                    estimateExport(
                        project, {{.pose = ExportPose::Growing, .ground = false, .budget = budget, .instanced = true}}))
                    .triangles);
        };
        const double budget = 0.98 * trianglesAt(0);
        QVERIFY(trianglesAt(budget) <= budget);
    }

    void plantsGetWhatTuftsLeave() {
        const Project project = gardenProject(3000);
        const double plants = fit(project, 0).plantTriangles;
        const Fitted fitted = fit(project, plants + 20'000);
        QCOMPARE(fitted.layer.technique, GrassTechnique::Crossed);
        QCOMPARE(fitted.plantTriangles, plants);
    }
};

SWARD_SUITE(BudgetTest)

} // namespace sward::test

#include "budget_test.moc"
