#include "tests/render/render_fixture.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

/// The largest difference of a channel, in levels, between the means of tiles.
float worstTileDifference(const Image& a, const Image& b, int side) {
    float worst = 0;
    for (glm::ivec2 at(0); at.y + side <= a.height; at.y += side) {
        for (at.x = 0; at.x + side <= a.width; at.x += side) {
            const glm::vec3 difference = glm::abs(meanColour(a, at, at + side) - meanColour(b, at, at + side));
            worst = std::max({worst, difference.r, difference.g, difference.b});
        }
    }
    return worst;
}

/// It leaves the fixture deferred.
float differenceFromForward(RenderFixture& fixture) {
    fixture.quality.deferred = false;
    const Image forward = fixture.render(100);
    fixture.quality.deferred = true;
    return worstTileDifference(forward, fixture.render(100), 16);
}

Project makeGlade() {
    Project project{.terrain = {.size = {200, 200}, .hills = 1}};
    project.species = {{.id = 1, .rules = libraryRules("game-birch")},
                       {.id = 2, .rules = "material lamp = (color: \"#ff8020\", glow: 2)\naxiom: ;(lamp) F @O(0.6)"}};
    project.plants = {{.species = 2, .position = {2, 2}}};
    for (int index = 0; index < 10; ++index)
        project.plants.push_back({.species = 1, .id = index + 1, .position = {index % 2 * 7 - 4, -6 * index}});
    project.grass = {
        {.technique = GrassTechnique::Blades, .density = 150, .areas = {{AreaKind::Rect, {-30, -30, 30, 40}}}},
        {.name = "Tufts",
         .technique = GrassTechnique::Crossed,
         .density = 20,
         .areas = {{AreaKind::Rect, {1, -30, 30, 40}}}}};
    project.water = {{.kind = WaterKind::River, .width = 2, .points = {{-100, -2}, {100, -2}}}};
    return project;
}

} // namespace

class DeferredTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void looksAsForwardShadingDoes() {
        RenderFixture fixture;
        fixture.project = makeGlade();
        fixture.view.camera = {.eye = {0, 3, 9}, .target = {0, 2.5, 0}};
        fixture.quality.deferred = false;
        const Image forward = fixture.render(100);
        fixture.quality.deferred = true;
        const Image deferred = fixture.render(100);
        QVERIFY(countDifferingPixels(forward, deferred) > 0);
        // One is lit at a sample and the other at the pixel's centre, so the edges of shadows differ from pixel to
        // pixel.
        SWARD_NEAR(worstTileDifference(forward, deferred, 16), 0, 4);
        SWARD_NEAR(worstTileDifference(forward, deferred, 80), 0, 1);

        fixture.project.grass[1].edges = AlphaMode::Blend;
        const Image blended = fixture.render(100);
        fixture.quality.deferred = false;
        QCOMPARE(countDifferingPixels(fixture.render(100), blended), 0);
    }

    void mixesWithForwardShadingAndItsShadows() {
        RenderFixture fixture;
        fixture.project = makeGlade();
        fixture.project.water.clear();
        fixture.project.grass[1].builder = GrassPipeline::Geometry;
        fixture.project.obstacles = {{.position = {-1, 1}}};
        fixture.display.scaleFigure = glm::vec3(0.5, 0, 4);
        fixture.view.camera = {.eye = {0, 3, 9}, .target = {0, 1, 0}};
        fixture.quality.samples = 2;
        SWARD_NEAR(differenceFromForward(fixture), 0, 4);
    }

    void drawsTrianglesThatCrossTheNearPlane() {
        RenderFixture fixture;
        fixture.project.terrain = {.size = {2000, 2000}};
        fixture.project.species = {
            {.id = 1, .rules = "material red = (color: \"#c02010\")\naxiom: ;(red) f(1) &(90) f(-20) !(0.6) F(40)"}};
        fixture.project.plants = {{.species = 1}};
        fixture.view.camera = {.eye = {0.6, 1.2, 0}, .target = {0, 1, -3}};
        SWARD_NEAR(differenceFromForward(fixture), 0, 2);
        QVERIFY(RedPixels(fixture.render(100)).count > 5000);
    }

    void theTerrainHasNoPinholes() {
        RenderFixture fixture;
        fixture.project.terrain = {.size = {300, 300}, .hills = 6, .colour = {0, 0, 0}};
        fixture.project.sky.haze = 0;
        fixture.view.camera = {.eye = {3, 25, 5}, .target = {0, 0, -8}};
        fixture.quality.deferred = true;
        // One sample of the sky would lift a pixel far above this.
        for (const glm::u8vec4 pixel : fixture.render().values)
            QVERIFY(pixel.b < 30);
    }

    void aFrameDoesNotDependOnWhatThePoolsHeldBefore() {
        const auto makeFixture = [] {
            auto fixture = std::make_unique<RenderFixture>();
            fixture->project = makeGlade();
            fixture->project.water.clear();
            fixture->view = {{.eye = {0, 3, 9}, .target = {0, 2.5, 0}}, {160, 120}};
            fixture->quality.deferred = true;
            fixture->quality.shadowMapSize = 256;
            return fixture;
        };
        const auto used = makeFixture();
        for (const double time : {3.5, 9.5, 100.0})
            used->render(time);
        QCOMPARE(countDifferingPixels(used->render(11.5), makeFixture()->render(11.5)), 0);
        QVERIFY(used->bytesUploadedAt(11.6) < 100'000);
    }
};

SWARD_SUITE(DeferredTest)

} // namespace sward::test

#include "deferred_test.moc"
