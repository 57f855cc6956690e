#include "core/edit/paint_strokes.h"
#include "core/export/exporter.h"
#include "core/project_io/project_file.h"
#include "core/project_io/project_json.h"
#include "core/scene/growth_cache.h"
#include "core/scene/path_comparison.h"
#include "core/scene/scene.h"
#include "core/scene/variant_table.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

Project worldOf(const std::string& rules, const std::vector<glm::dvec2>& places) {
    Project project{.terrain = {.size = {80, 80}}, .species = {{.id = 1, .rules = rules}}};
    for (const glm::dvec2 place : places)
        project.plants.push_back({.species = 1,
                                  .id = static_cast<int>(project.plants.size()) + 1,
                                  .position = place,
                                  .seed = std::ssize(project.plants) + 1});
    return project;
}

/// World-space sample points along the stems of an adult plant.
std::vector<glm::vec3> stemPointsOf(const Project& project, std::size_t plant) {
    PlantModel model = plantModelIn(project, plant);
    const glm::mat4 transform = plantTransform(project.plants[plant], *Ground::create(project));
    const auto metres = static_cast<float>(model.builder().heightFactor());
    std::vector<glm::vec3> points;
    for (const StemSegment& stem : segmentsAt(model, 1e9))
        for (const float along : {0.25F, 0.5F, 0.75F, 1.0F})
            points.emplace_back(transform * glm::vec4(glm::mix(stem.from, stem.to, along) * metres, 1));
    return points;
}

void paintDry(Project& project, glm::vec2 point, double level) {
    SiteStroke stroke(project.site.dry, Ground::create(project)->extent(),
                      {.kind = BrushKind::Moisture, .radius = 2, .level = level});
    stroke.moveTo(point);
    project.site.dry = stroke.result();
}

} // namespace

class WorldTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoCloseTreesHaveLessCrownBetweenThemThanOutside_data() {
        QTest::addColumn<QString>("file");
        QTest::addColumn<double>("gap");
        QTest::newRow("rules that read the light") << "samples/garden/lime.lsys" << 2.5;
        QTest::newRow("rules that do not") << "samples/species/birch.lsys" << 2.5;
    }

    void twoCloseTreesHaveLessCrownBetweenThemThanOutside() {
        QFETCH(QString, file);
        QFETCH(double, gap);
        Project project = worldOf(orThrow(readRuleFile(file.toStdString())), {{-gap / 2, 0}, {gap / 2, 0}});
        const auto inwardRatio = [&] {
            glm::dvec2 counts(0);
            for (const std::size_t plant : {0U, 1U})
                for (const glm::vec3 point : stemPointsOf(project, plant))
                    counts[(point.x - project.plants[plant].position.x) * project.plants[plant].position.x > 0] += 1;
            return counts[0] / counts[1];
        };
        const double apart = inwardRatio();
        project.plants[0].individual = project.plants[1].individual = true;
        const double competing = inwardRatio();
        QVERIFY2(competing < 0.8, qPrintable(QString("%1 against %2").arg(competing).arg(apart)));
        QVERIFY2(competing < 0.8 * apart, qPrintable(QString("%1 against %2").arg(competing).arg(apart)));
    }

    void competitionIsIndependentOfBuildOrder() {
        Project project =
            worldOf("steps: 7\n" +
                        std::string("axiom: A\nA : here.light > 0.5 -> @L(0.3) F(here.light) [&(50) ~leaf A] /(137) A"),
                    {{0, 0}, {1, 0}, {0, 1}});
        for (Plant& plant : project.plants)
            plant.individual = true;
        project.plants[1].start = 1.5;
        GrowthCache together;
        together.update(project, {99});
        for (std::size_t plant = 0; plant < 3; ++plant)
            QCOMPARE(
                together.snapshot().meshes.at(PlantSpecBuilder().build(project).variantOf(plant)).adult().bounds.max,
                orThrow(plantModelIn(project, plant).buildStaticMesh(7)).bounds.max);
    }

    void stemsTurnAwayFromANeighboursShade() {
        Project project = worldOf("steps: 8\naxiom: A\nA -> @L(0.5) F(0.2) A", {{0, 0}});
        project.species.push_back(
            {.id = 2,
             .name = "Screen",
             .rules = "axiom: W(0)\ninterpret W(i) : i < 60 -> f(0.07) /(137) [&(90) ~leaf(0.7)] W(i + 1)"});
        project.plants.push_back({.species = 2, .id = 1, .position = {-0.8, 0}});
        SWARD_NEAR(stemPointsOf(project, 0).back().x, 0, 0.05);
        project.plants[0].individual = project.plants[1].individual = true;
        const float lean = stemPointsOf(project, 0).back().x;
        QVERIFY2(lean > 0.1, qPrintable(QString::number(lean)));
    }

    void aWillowOnASlopeHasNoStemUnderTheGround() {
        Project project = worldOf(libraryRules("willow"), {{0, 0}});
        project.plants[0].rotation = 40;
        project.plants[0].scale = 1.2;
        Grid<std::uint16_t> ramp(2, 2);
        ramp.at(1, 0) = ramp.at(1, 1) = 65'535;
        project.terrain.samples = std::make_shared<const Grid<std::uint16_t>>(ramp);
        project.terrain.height = 50;
        const auto buried = [&, ground = Ground::create(project)] {
            return std::ranges::count_if(stemPointsOf(project, 0),
                                         [&](glm::vec3 point) { return point.y < ground->heightAt(xz(point)); });
        };
        QCOMPARE(buried(), 0);
        std::string& rules = project.species[0].rules;
        rules.erase(rules.find("avoid: ground"), 13);
        QVERIFY(buried() > 500);
    }

    void stemsKeepOutOfEveryKindOfObstacle() {
        Project project = worldOf(
            "height: 4\nsteps: 7\navoid: ground\nwidth: 0.02\naxiom: A\nA -> F[+(25)A]/(100)[-(20)A]", {{0, 0}});
        const Obstacle box{.position = {0.2, 0.1}, .lift = 1.5, .size = {1.6, 1.6, 1.6}};
        Obstacle sphere = box;
        sphere.shape = ObstacleShape::Sphere;
        Obstacle mesh{.shape = ObstacleShape::Mesh,
                      .mesh = "crate.obj",
                      .meshAsset = std::make_shared<const MeshAsset>(
                          MeshAsset{{buildObstacleMesh(box, *Ground::create(project))}})};
        for (const Obstacle& obstacle : {box, sphere, mesh}) {
            const auto inside = [&] {
                return std::ranges::count_if(stemPointsOf(project, 0), [&](glm::vec3 point) {
                    const glm::vec3 gap = glm::abs(point - glm::vec3(0.2, 2.3, 0.1));
                    return (obstacle.shape == ObstacleShape::Sphere ? glm::length(gap)
                                                                    : std::max({gap.x, gap.y, gap.z})) < 0.79F;
                });
            };
            project.obstacles.clear();
            QVERIFY(inside() > 20);
            project.obstacles = {obstacle};
            QCOMPARE(inside(), 0);
        }
    }

    void aClingingStemFollowsTheWall() {
        Project project = worldOf("steps: 30\nwidth: 0.01\navoid: ground\naxiom: ^(15) A\nA -> F(0.1) A", {{0, 0.3}});
        project.obstacles = {{.position = {0, -0.5}, .size = {4, 5, 1}}};
        QVERIFY(stemPointsOf(project, 0).back().z > 1);
        project.species[0].rules += "\ncling: 0.5";
        const glm::vec3 tip = stemPointsOf(project, 0).back();
        QVERIFY2(tip.z > 0, qPrintable(QString("%1 %2").arg(tip.y).arg(tip.z)));
        QVERIFY2(tip.z < 0.03, qPrintable(QString("%1 %2").arg(tip.y).arg(tip.z)));
        QVERIFY2(tip.y > 2.5, qPrintable(QString("%1 %2").arg(tip.y).arg(tip.z)));
    }

    void aTransplantedPlantGrowsInItsNewSite() {
        Project project = worldOf("axiom: A\nA -> FA", {{0, 0}});
        paintDry(project, {0, 0}, 0);
        project.species[0].stages =
            graphOf({{.steps = 3}, {.kind = StageKind::Transplant, .offset = {6, 1}}, {.steps = 2}});
        PlantModel model = plantModelIn(project, 0);
        QCOMPARE((std::array{lengthOf(segmentsAt(model, 3)), lengthOf(segmentsAt(model, 4))}), (std::array{0.0, 2.0}));

        GrowthCache cache;
        cache.update(project, {4});
        const Scene scene =
            composeScene(std::make_shared<const Project>(project), Ground::create(project), cache.snapshot(), {4});
        QCOMPARE(scene.plants.at(0).transform[3], glm::vec4(6, 0, 1, 1));
    }

    void passingAnimalGrazesShootsInRange() {
        Project project =
            worldOf("steps: 0\naxiom: F(0.5) [+(90) F(0.6) F(0.2)] [-(90) F(0.6) F(0.2)] F(2) [+(90) F(0.6) F(0.2)]",
                    {{0, 0}, {9, 9}});
        project.tramplers = {{.speed = 1, .grazes = true, .path = {{0.9, -4}, {0.9, 4}}}};
        for (const auto& [rotation, eatenTip] : {std::pair{0, 1.0F}, {180, -1}}) {
            project.plants[0].rotation = rotation;
            PlantModel model = plantModelIn(project, 0);
            QCOMPARE(segmentsAt(model, 3.5).size(), 8U);
            const std::vector<StemSegment> left = segmentsAt(model, 4);
            QCOMPARE(left.size(), 7U);
            QVERIFY(std::ranges::none_of(left, [tip = eatenTip](const StemSegment& stem) {
                        return stem.to.x * tip > 0.7F;
                    }) == (rotation == 0));
            QVERIFY(std::ranges::none_of(
                left, [tip = eatenTip](const StemSegment& stem) { return stem.to.x * tip > 0.7F && stem.to.y < 1; }));
        }
        QVERIFY(!PlantSpecBuilder().build(project).variantOf(1).plantId);
    }

    void aWidePlantIsGrazedFarFromItsTrunkAsTheAnimalGetsThere() {
        // A low branch along +x, with a shoot at 3, 6 and 9 m.
        Project project =
            worldOf("steps: 0\naxiom: F(0.5) -(90) F(3) [^(90) F(0.2)] F(3) [^(90) F(0.2)] F(3) [^(90) F(0.2)] F(1)",
                    {{0, 0}, {0, 30}});
        const auto stemsAt = [&](double time) {
            PlantModel model = plantModelIn(project, 0);
            return orThrow(model.segments(model.timeline().positionAt(time))).size();
        };
        project.tramplers = {{.speed = 1, .grazes = true, .path = {{6, -4}, {6, 4}}}};
        QCOMPARE(stemsAt(2), 8U);
        QCOMPARE(stemsAt(30), 7U);
        QVERIFY(!PlantSpecBuilder().build(project).variantOf(1).plantId);

        project.tramplers[0].path = {{13, 0}, {1, 0}};
        QCOMPARE(stemsAt(2), 8U);
        QCOMPARE(stemsAt(5.7), 7U);
        QCOMPARE(stemsAt(8.7), 6U);
        QCOMPARE(stemsAt(30), 5U);

        // Nothing is in reach out there, so the plant goes on sharing its meshes.
        project.tramplers = {{.grazes = true, .reach = 0.3, .path = {{6, -4}, {6, 4}}}};
        QVERIFY(!PlantSpecBuilder().build(project).variantOf(0).plantId);
    }

    void aLowBranchIsGrazedBeforeItIsShed() {
        // The branch has a shoot at 6 m, and falls in the eighth step.
        Project project = worldOf("steps: 9\naxiom: F(0.5) [B(0) -(90) F(6) [^(90) F(0.2)] F(3)] F(3)\n"
                                  "B(t) : t < 7 -> B(t + 1)\nB(t) : t >= 7 -> %",
                                  {{0, 0}});
        const auto stemsAt = [&](double time) {
            PlantModel model = plantModelIn(project, 0);
            return orThrow(model.segments(model.timeline().positionAt(time))).size();
        };
        QCOMPARE(stemsAt(6), 5U);
        QCOMPARE(stemsAt(30), 2U);
        project.tramplers = {{.speed = 1, .grazes = true, .path = {{6, -2}, {6, 2}}}};
        QCOMPARE(stemsAt(6), 4U);
    }

    void aScatteredForestInPaintedSitesStillSharesItsMeshes() {
        Project project = worldOf("axiom: F", {});
        for (int index = 0; index < 400; ++index)
            project.plants.push_back({.species = 1,
                                      .id = index + 1,
                                      .position = {index / 100.0 - 2, 0},
                                      .seed = index % 4,
                                      .scattered = true});
        paintDry(project, {0, 0}, 0);
        const VariantTable variants = PlantSpecBuilder().build(project);
        QVERIFY(variants.specs().size() > 4);
        QVERIFY(variants.specs().size() <= 4 * std::size_t{9});
        for (std::size_t index = 0; index < project.plants.size(); ++index) {
            const std::vector<Site>& sites = variants.variantOf(index).sites;
            SWARD_NEAR(sites.empty() ? 1 : sites[0].water, project.site.at(project.plants[index].position).water,
                       1.0 / 16);
        }
    }

    void sitesEventsAndStagesRoundTripThroughJson() {
        Project project = worldOf("axiom: F", {{1, 2}});
        paintDry(project, {3, 3}, 0.25);
        project.site.shade = project.site.dry;
        project.obstacles = {{.shape = ObstacleShape::Sphere, .lift = 2}};
        project.tramplers = {{.grazes = true, .reach = 2, .path = {{0, 0}}}};
        project.grass = {{.start = 1, .seconds = 4, .stagger = 0.25}};
        project.plants[0].individual = true;
        project.plants[0].cuts = {{1.0 / 3, 2, 0xFEDC'BA98'7654'3211U, 3}};
        for (StageGraph& stages = project.species[0].stages =
                 graphOf({{.easing = Easing::Out, .morphing = Morphing::Nearest, .light = 0.5, .values = {{"k", -2}}}});
             const StagePreset& preset : stagePresets())
            stages.find(stages.append(preset.stage))->species = preset.stage.kind == StageKind::Morph ? 1 : 0;
        const Checked<Project> read = projectFromJson(projectToJson(project));
        QVERIFY(read.diagnostics.empty());
        QVERIFY(read.value == project);
        SWARD_NEAR(read.value->site.at({3, 3}).water, 0.25, 0.01);
    }

    void badCutsAndStagesReportTheirJsonPath() {
        const Checked<Project> read = projectFromJson(R"({"format": "sward", "version": 1,
            "species": [{"name": "Oak", "rules": "axiom: F", "stages": [{"kind": "seed", "values": {"k": "x"}, "species": "Oka"}]}],
            "plants": [{"species": "Oak", "cuts": [{"key": 7}, {"age": 1}]}], "obstacles": [{"size": [1, 0, 1]}], "site": {"dry": [3]}})");
        QStringList places;
        for (const Diagnostic& diagnostic : read.diagnostics)
            places << QString::fromStdString(diagnostic.location.jsonPath);
        QCOMPARE(places.join(' '), "site.dry[0] species[0].stages[0].values.k species[0].stages[0].species "
                                   "plants[0].cuts[0].key plants[0].cuts[1] obstacles[0].size[1]");
    }

    void infiniteSegmentOverHillsIsAnError() {
        Project project = worldOf("steps: 0\navoid: ground\naxiom: \"(1e200) F(1e200)", {{0, 0}});
        project.terrain.hills = 1;
        QVERIFY(!catchErrors([&] { return stemPointsOf(project, 0); }));
    }

    void speciesChangeTargetIsIncluded() {
        Project project = worldOf("axiom: F", {{0, 0}});
        project.terrain.hills = 1;
        project.species.push_back({.id = 2, .name = "Vine", .rules = "avoid: ground\naxiom: F"});
        project.species.push_back({.id = 3, .name = "Stranger"});
        QVERIFY(!PlantSpecBuilder().build(project).variantOf(0).plantId);
        // A file can name a species on any stage, but only a morph uses it.
        project.species[0].stages = graphOf({{.species = 2}});
        QVERIFY(!PlantSpecBuilder().build(project).variantOf(0).plantId);
        QVERIFY(!PathComparison(project, project.plants[0], 1).project.findSpecies(2));
        project.species[0].stages = graphOf({{.kind = StageKind::Morph, .species = 2}});
        QVERIFY(PathComparison(project, project.plants[0], 1).project.findSpecies(2));
        QVERIFY(PlantSpecBuilder().build(project).variantOf(0).plantId);
        project.grass = {{.species = 1}};
        QCOMPARE(isolateGrass(project).species.size(), 2U);
    }
};
SWARD_SUITE(WorldTest)

} // namespace sward::test

#include "world_test.moc"
