#include "core/scene/scatter_cache.h"
#include "tests/render/render_fixture.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

struct LandscapeFixture : RenderFixture {
    LandscapeFixture() {
        project.wind.speed = 0;
        project.sky.clouds = 0;
        project.terrain.colour = {128, 128, 128};
        view.camera = {.eye = {0, 14, 0.1}, .target = {0, 0, 0}};
    }
};

double contrastAround(const Image& image, glm::ivec2 centre, glm::ivec2 step) {
    double sum = 0;
    for (int y = centre.y - 20; y < centre.y + 20; ++y)
        for (int x = centre.x - 20; x < centre.x + 20; ++x)
            sum += std::abs(image.at(x, y).g - image.at(x + step.x, y + step.y).g);
    return sum / 1600;
}

} // namespace

class LandscapeRenderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMaterialCoversItsMaskAndTheMaskCanBeShown() {
        for (const Quality& quality : {Quality(), Quality::interactive()}) {
            LandscapeFixture fixture;
            fixture.quality = quality;
            fixture.project.materials = {
                {.colour = {200, 30, 30}, .areas = {{AreaKind::Rect, {-6, -6, 6, 12}}}},
                {.name = "Moss", .colour = {30, 200, 30}, .areas = {{AreaKind::Circle, {-3, 3, 1.5}}}}};
            const Image image = fixture.render();
            QVERIFY(isRed(fixture.colourAt(image, {-3, 0, -2})) && isGreen(fixture.colourAt(image, {-3, 0, 3})));
            QVERIFY(!isRed(fixture.colourAt(image, {3, 0, 0})));
            fixture.display.mask = LayerRef{LayerKind::Ground, 1};
            const Image masked = fixture.render();
            QVERIFY(fixture.colourAt(masked, {-3, 0, 3}).r > fixture.colourAt(masked, {-3, 0, 3}).g + 60);
            QVERIFY(!isRed(fixture.colourAt(masked, {-3, 0, -2})));
        }
    }

    void aMaterialNeitherRepeatsNorStretchesOnACliff() {
        LandscapeFixture fixture;
        fixture.project.sky.overcast = 1;
        fixture.project.materials = {{.pattern = GroundPattern::Gravel,
                                      .colour = {128, 128, 128},
                                      .tile = 4,
                                      .areas = {{AreaKind::Rect, {-16, -16, 32, 32}}}}};
        const Image flat = fixture.render();
        const int tile = static_cast<int>(std::lround(4 * fixture.view.focalLength() / 14));
        QVERIFY(contrastAround(flat, {100, 120}, {tile, 0}) > 0.6 * contrastAround(flat, {100, 120}, {tile / 2, 0}));

        Grid<std::uint16_t> cliff(2, 33, 0);
        std::fill_n(cliff.values.begin(), 2 * 16, 65'535);
        fixture.project.terrain.height = 12;
        fixture.project.terrain.samples = std::make_shared<const Grid<std::uint16_t>>(cliff);
        fixture.view.camera = {.eye = {0, 6, 6}, .target = {0, 6, 0}};
        const Image face = fixture.render();
        QVERIFY(contrastAround(face, {160, 120}, {0, 2}) > 0.6 * contrastAround(face, {160, 120}, {2, 0}));
    }

    void aRiverGoesOnIntoTheBackdrop() {
        LandscapeFixture fixture;
        fixture.project.water = {
            {.kind = WaterKind::River, .width = 6, .depth = 2, .colour = {200, 0, 0}, .points = {{-20, 0}, {20, 0}}}};
        fixture.view.camera = {.eye = {16, 30, 0.1}, .target = {16, 0, 0}};
        const Image image = fixture.render();
        QVERIFY(isRed(fixture.colourAt(image, {13, 0, 0})) && isRed(fixture.colourAt(image, {22, 0, 0})));
        QVERIFY(!isRed(fixture.colourAt(image, {22, 0, 8})));
    }

    void snowDoesNotShowThroughARiverInTheBackdrop() {
        LandscapeFixture fixture;
        fixture.project.season.time = 0.75;
        fixture.project.water = {
            {.kind = WaterKind::River, .width = 6, .depth = 1, .clarity = 10, .points = {{-20, 0}, {20, 0}}}};
        fixture.view.camera = {.eye = {16, 30, 0.1}, .target = {16, 0, 0}};
        const Image image = fixture.render();
        QCOMPARE_LT(fixture.colourAt(image, {20, 0, 0}).g, 0.6 * fixture.colourAt(image, {20, 0, 8}).g);
    }

    void waterShowsItsBedWhenShallowAndReflectsItsBank() {
        for (const Quality& quality : {Quality(), Quality::interactive()}) {
            LandscapeFixture fixture;
            fixture.quality = quality;
            fixture.project.water = {{.kind = WaterKind::River,
                                      .width = 12,
                                      .depth = 2,
                                      .flow = 0,
                                      .colour = {10, 90, 10},
                                      .clarity = 0.6,
                                      .points = {{-16, 0}, {16, 0}}}};
            QVERIFY(isGreen(fixture.colourAt(fixture.render(), {0, -0.3, 0})));
            fixture.project.water[0].clarity = 100;
            QVERIFY(!isGreen(fixture.colourAt(fixture.render(), {0, -0.3, 0})));

            fixture.project.water[0] = {.kind = WaterKind::River,
                                        .width = 12,
                                        .flow = 0,
                                        .colour = {0, 0, 0},
                                        .clarity = 0.05,
                                        .points = {{-16, 0}, {16, 0}}};
            fixture.project.obstacles = {{.position = {0, -8}, .size = {3, 5, 1}, .colour = {255, 0, 0}}};
            fixture.view.camera = {.eye = {0, 1, 8}, .target = {0, 1, 0}};
            const Image image = fixture.render();
            QVERIFY(isRed(fixture.colourAt(image, {0, -2.5, -7.5})) &&
                    !isRed(fixture.colourAt(image, {5, -2.5, -7.5})));
        }
    }

    void snowLiesOnWhatFacesUp() {
        LandscapeFixture fixture;
        fixture.project.terrain.colour = {200, 30, 30};
        fixture.project.species = {
            {.id = 1, .rules = "steps: 0\nmaterial red = (color: \"#c81e1e\")\naxiom: ;(red) f(1) @O(2)"}};
        fixture.project.plants = {{.species = 1, .id = 1}};
        fixture.view.camera = {.eye = {0, 4, 7}, .target = {0, 1, 0}};
        const auto redAt = [&](double season) {
            fixture.project.season.time = season;
            const Image image = fixture.render(9);
            return std::array{isRed(fixture.colourAt(image, {3, 0, 0})), isRed(fixture.colourAt(image, {0, 1.95, 0.3})),
                              isRed(fixture.colourAt(image, {0, 1, 1}))};
        };
        QCOMPARE(redAt(0.5), (std::array{true, true, true}));
        QCOMPARE(redAt(0.75), (std::array{false, false, true}));
    }

    void scatteredPlantsLookAsPlacedOnesDo() {
        LandscapeFixture fixture;
        fixture.project.terrain.hills = 2;
        fixture.project.species = {{.id = 1, .rules = "steps: 0\naxiom: !(0.3) F(3) [&(70) F(2)]"}};
        fixture.project.scatter = {
            {.density = 5, .sink = 0.1, .species = {{1}}, .areas = {{AreaKind::Circle, {0, 0, 12}}}}};
        fixture.view.camera = {.eye = {0, 8, 18}, .target = {0, 0, 0}};
        const Image scattered = fixture.render(99);
        placeScatteredPlants(fixture.project, buildMaskInputs(fixture.project).scatter());
        fixture.project.scatter.clear();
        QVERIFY(countDifferingPixels(fixture.render(99), scattered, obviousLevels) < 200);
        fixture.project.plants.clear();
        QVERIFY(countDifferingPixels(fixture.render(99), scattered, obviousLevels) > 2000);
    }

    void theWindDoesNotMoveARigidSpecies() {
        LandscapeFixture fixture;
        fixture.project.wind.speed = 20;
        fixture.project.species = {{.id = 1, .rules = "steps: 0\naxiom: !(0.2) F(4)"}};
        fixture.project.plants = {{.species = 1, .id = 1}};
        fixture.view.camera = {.eye = {0, 2, 7}, .target = {0, 2, 0}};
        QVERIFY(countDifferingPixels(fixture.render(20), fixture.render(21), obviousLevels) > 100);
        fixture.project.species[0].rigid = true;
        QCOMPARE(countDifferingPixels(fixture.render(20), fixture.render(21), obviousLevels), 0);
    }
};

SWARD_SUITE(LandscapeRenderTest)

} // namespace sward::test

#include "landscape_render_test.moc"
