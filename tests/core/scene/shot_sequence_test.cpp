#include "core/project_io/project_file.h"
#include "core/scene/shot_sequence.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace sward::test {

class ShotSequenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anAutomaticCameraStaysAboveASlope() {
        const Project project = inputProject("trunk-on-slope");
        const glm::vec3 eye = ShotSequence(project, {}).stillFrame({}).view.camera.eye;
        QVERIFY(eye.y > Ground::create(project)->heightAt(xz(eye)) + 1);
    }

    void aSinglePlantIsFramedAsItWasBeforeItsCuts() {
        Project project{.species = {{.id = 1, .rules = "steps: 1\naxiom: F(1) A\nA -> F(9)"}},
                        .plants = {{.species = 1}}};
        const std::uint64_t top =
            plantModelOf(project.species[0].rules).builder().derivations().derivation(1)->word.keys[1];
        project.plants[0].cuts = {{.age = 0.95, .time = 1.95, .key = top}};
        ShotSequence sequence(project, {.isSinglePlant = true});
        QVERIFY(boundsOf(sequence.stillFrame(6).scene.plants[0].posed.vertices()).max.y < 2);
        QVERIFY(sequence.stillFrame(1.6).view.camera.target.y > 2.5);
    }

    void theGroundIsHiddenUnderACurveButNotUnderAShapedPlant() {
        Project project{.species = {{.id = 1, .rules = "axiom: F +(180) F(2)"}}, .plants = {{.species = 1}}};
        QVERIFY(!ShotSequence(project, {.isSinglePlant = true}).stillFrame({}).scene.showsGround);
        project.plants[0].edits.edit().bends = {Bend()};
        QVERIFY(ShotSequence(project, {.isSinglePlant = true}).stillFrame({}).scene.showsGround);
    }

    void keyframesOrbitTheTarget() {
        const Shot shot{.keys = {{.time = 6, .eye = {4, 0, 0}, .target = {0, 0, 0}, .fov = 60, .hour = 16, .wind = 3},
                                 {.time = 2, .eye = {0, 0, 4}, .target = {0, 0, 0}, .fov = 20, .hour = 8, .wind = 1}}};
        QCOMPARE(shot.evaluate(0, 9, {}).hour, 8);
        QCOMPARE(shot.evaluate(9, 9, {}).hour, 16);
        const ShotKeyframe middle = shot.evaluate(4, 9, {});
        SWARD_NEAR(glm::distance(middle.eye, glm::dvec3(1, 0, 1) * std::sqrt(8.0)), 0, 1e-9);
        QCOMPARE(glm::dvec3(middle.fov, middle.hour, middle.wind), glm::dvec3(40, 12, 2));
        QVERIFY(shot.evaluate(2.4, 9, {}).hour < 8.4);
    }

    void aTurntableEndsAFrameBeforeItsStart() {
        ShotSequence sequence({.shot = {.fps = 1, .to = 4, .turns = 1}},
                              {.camera = Camera{.eye = {0, 1, 5}, .target = {0, 0, 0}}});
        QCOMPARE(sequence.frameCount(), 4);
        SWARD_NEAR(glm::distance(sequence.frame(3).view.camera.eye, {-5, 1, 0}), 0, 1e-9);
    }

    void retimingKeepsWindSpeed() {
        ShotSequence sequence({.species = {{.id = 1, .name = "Pole", .rules = "steps: 7\naxiom: F\nF -> FF"}},
                               .plants = {{.species = 1}},
                               .shot = {.fps = 10, .length = 2}},
                              {});
        QCOMPARE(sequence.frameCount(), 20);
        const Scene scene = sequence.frame(15).scene;
        QCOMPARE(scene.time, 6);
        QCOMPARE(scene.time + scene.windTimeOffset, 1.5);
    }

    void framingIncludesPoseBeforeWilting() {
        Project project{.species = {{.id = 1, .rules = "axiom: A\nA -> F(0.05)A"}}, .plants = {{.species = 1}}};
        project.species[0].stages = graphOf({{.steps = 20}, {.kind = StageKind::Water, .water = 0}});
        for (const bool isSinglePlant : {false, true}) {
            ShotSequence sequence(project, {.isSinglePlant = isSinglePlant});
            QVERIFY(sequence.stillFrame(std::nullopt).view.pixelOf({0, 1, 0}).y > 0);
        }
    }

    void theShotAndThePresetsAreSaved() {
        const QTemporaryDir folder;
        const std::filesystem::path root = folder.path().toStdString();
        const Project project{
            .species = {{.id = 1, .name = "Pole", .rules = "axiom: F"}},
            .shot = {.size = {501, 300}, .length = 4, .keys = {{.time = 1, .easing = Easing::In, .hour = 7}}},
            .exports = {{.name = "Crop", .format = ExportFormat::Crop, .species = 1, .keys = 4, .path = "out/crop"}},
            .folder = root / "before"};
        orThrow(saveProject(project, root / "a.sward.json"));
        const Project loaded = loadProject(root / "a.sward.json").value.value_or(Project());
        QVERIFY(loaded.shot == project.shot);
        QVERIFY(loaded.exports == (std::vector<ExportPreset>{{.name = "Crop",
                                                              .format = ExportFormat::Crop,
                                                              .species = loaded.species.at(0).id,
                                                              .keys = 4,
                                                              .path = "before/out/crop"}}));
    }
};

SWARD_SUITE(ShotSequenceTest)

} // namespace sward::test

#include "shot_sequence_test.moc"
