#include "render/gl/objects.h"
#include "tests/render/studio.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

void plant(Studio& studio, const std::string& rules) {
    studio.project.species = {
        {.id = 1,
         .rules = "material grey = (color: \"#808080\")\nmaterial red = (color: \"#ff0000\")\nwidth: 0.2\n" + rules}};
    studio.project.plants = {{.species = 1}};
    studio.view.camera = {.eye = {0, 2, 8}, .target = {0, 2, 0}};
}

} // namespace

class PlantDrawingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStemIsALitTube() {
        Studio studio;
        plant(studio, "steps: 0\naxiom: ;(red) !(1) F(3)");
        const Image picture = studio.shoot(1);
        const glm::vec3 sunny = studio.colourAt(picture, {-0.3, 2, 0.35}, 1);
        const glm::vec3 shaded = studio.colourAt(picture, {0.38, 2, 0.2}, 1);
        QVERIFY(isRed(sunny) && isRed(shaded));
        QVERIFY(sunny.r > shaded.r + 40);
        QVERIFY(!isRed(studio.colourAt(picture, {0.7, 2, 0}, 1)));
    }

    void theGpuMovesAStemBetweenSteps() {
        Studio studio;
        plant(studio, "steps: 1\naxiom: ;(red) F(1)\nF(l) -> F(3)");
        for (const auto& [time, height] : {std::pair{0.5, 0.5}, {1, 1}, {1.25, 1.5}, {1.5, 2}, {2, 3}})
            SWARD_NEAR(RedPixels(studio.shoot(time)).box.min.y, studio.view.pixelOf({0, height, 0}).y, 3);
        QCOMPARE(RedPixels(studio.shoot(0)).count, 0);
    }

    void aLeafRidesUpAndKeepsItsSize() {
        Studio studio;
        plant(studio, "steps: 1\naxiom: F(1) ;(red) {.+(90)f(0.6).-(90)f(0.6).-(90)f(0.6).}\nF(l) -> F(3)");
        const RedPixels before(studio.shoot(1));
        const RedPixels halfway(studio.shoot(1.5));
        QVERIFY(before.count > 300);
        SWARD_NEAR(halfway.count, before.count, before.count / 10);
        SWARD_NEAR(halfway.box.max.y, studio.view.pixelOf({0, 2, 0}).y, 2);
    }

    void nothingPopsAtAWholeAge() {
        Studio studio;
        plant(studio, "steps: 3\nangle: 30\naxiom: ;(red) A\nA -> F(0.9)[+A~leaf(0.4)]/(90)[-A]A");
        const Image whole = studio.shoot(3);
        QVERIFY(differingPixels(studio.shoot(2.999), whole) < 12);
        QVERIFY(differingPixels(studio.shoot(3.001), whole) < 12);
        QVERIFY(differingPixels(studio.shoot(3.5), whole) > 300);
    }

    void scrubbingUploadsNothingAndRepeatsItself() {
        Studio studio;
        plant(studio, "steps: 3\nangle: 30\naxiom: ;(red) A\nA -> F[+A][-A]");
        const Image early = studio.shoot(2.2);
        const std::size_t atRest = studio.bytesToShoot(2.2);
        QCOMPARE(studio.bytesToShoot(2.9), atRest);
        QCOMPARE(studio.bytesToShoot(2.2), atRest);
        QVERIFY(RedPixels(studio.shoot(2.9)).count > RedPixels(early).count);
        QVERIFY(studio.bytesToShoot(3.5) > atRest);
        QCOMPARE(studio.shoot(2.2), early);
    }

    void aPlantCastsAShadow() {
        Studio studio;
        plant(studio, "steps: 0\naxiom: F(2) @O(2)");
        studio.view.camera = {.eye = {0, 12, 3}, .target = {0, 0, 0}};
        const Image picture = studio.shoot(1);
        QVERIFY(studio.colourAt(picture, {2.1, 0, -1.2}).r < 0.75 * studio.colourAt(picture, {-2.1, 0, 1.2}).r);
    }

    void anErrorOfTheDriverFailsTheFrame() {
        Studio studio;
        QVERIFY(attempt([&] { studio.shoot(); }));
        glEnable(GL_TRIANGLES);
        QVERIFY(!attempt([&] { studio.shoot(); }));
    }
};

SWARD_SUITE(PlantDrawingTest)

} // namespace sward::test

#include "plant_test.moc"
