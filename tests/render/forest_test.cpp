#include "core/edit/project_edits.h"
#include "tests/render/render_fixture.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

/// The largest distance between the mean colours of two 8x8 blocks.
float worstBlockError(const Image& a, const Image& b) {
    float worst = 0;
    for (glm::ivec2 corner(0); corner.y < a.height; corner.y += 8)
        for (corner.x = 0; corner.x < a.width; corner.x += 8)
            worst =
                std::max(worst, glm::distance(meanColour(a, corner, corner + 8), meanColour(b, corner, corner + 8)));
    return worst;
}

constexpr float onlyMeshes = 100;
constexpr float onlyImpostors = 0.01F;

/// A plant that looks different from every side, with a white ball centred 4 m up. Only a species with eight plants
/// gets impostors, so seven more stand out of view.
void setUpLopsidedPlant(RenderFixture& fixture) {
    fixture.project.wind.speed = 0;
    fixture.project.terrain.size = {400, 400};
    fixture.project.species = {{.id = 1,
                                .rules = "steps: 0\nwidth: 0.3\nmaterial white = (color: \"#c0c0c0\")\n"
                                         "material red = (color: \"#ff0000\")\nmaterial green = (color: \"#00c000\")\n"
                                         "axiom: ;(white) F(1) [&(90) F(1.6) ;(red) @O(1.4)] F(1) "
                                         "[/(90) &(90) F(1.6) ;(green) @O(1)] F(2) @O(2)"}};
    fixture.project.plants.assign(8, {.species = 1, .position = {-190, 190}});
    fixture.project.plants[0].position = {0, 0};
}

} // namespace

class ForestTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void impostorsLookLikeTheirTrees_data() {
        QTest::addColumn<QString>("species");
        for (const char* name : {"game-birch", "game-oak", "game-spruce"})
            QTest::newRow(name) << name;
    }

    void impostorsLookLikeTheirTrees() {
        QFETCH(QString, species);
        RenderFixture fixture;
        fixture.project.wind.speed = 0;
        fixture.project.terrain.size = {400, 400};
        fixture.project.sky.clouds = 0;
        fixture.view = {{.eye = {0, 1, 150}, .target = {0, 1, 0}, .fov = 13}, {960, 200}};
        fixture.display.collectStats = fixture.display.transparent = true;
        RenderFixture bare;
        bare.display = fixture.display;
        bare.project = fixture.project;
        bare.view = fixture.view;
        fixture.project.species = {{.id = 1, .rules = libraryRules(species.toStdString())}};
        for (int index = 0; index < 8; ++index)
            fixture.project.plants.push_back(
                {.species = 1, .position = {20 * index - 70, 0}, .rotation = 47.0 * index});

        for (const double heading : {-60, 0, 100}) {
            fixture.project.sky.heading = bare.project.sky.heading = heading;
            // The mean colour above the horizon, and the number of pixels that are covered there.
            const auto foliageAt = [&](float detail) {
                fixture.quality.plantDetail = detail;
                const Image image = fixture.render(99);
                glm::dvec4 sum(0);
                for (const glm::u8vec4 pixel : std::span(image.values).first(image.index(0, 98)))
                    sum += glm::dvec4(glm::dvec3(pixel), 1) * (pixel.a / 255.0);
                return glm::dvec4(glm::dvec3(sum) / sum.a, sum.a);
            };
            const glm::dvec4 meshes = foliageAt(onlyMeshes);
            const glm::dvec4 impostors = foliageAt(onlyImpostors);
            bare.render();
            // Trees that share an impostor are drawn as one bundle of quads.
            const std::uint64_t triangles = fixture.renderer->stats().triangles - bare.renderer->stats().triangles;
            QVERIFY2(triangles <= 2 * fixture.project.plants.size() * impostorsPerBundle,
                     qPrintable(QString::number(triangles)));
            SWARD_NEAR(impostors.a / meshes.a, 1, 0.1);
            SWARD_NEAR(impostors.g / meshes.g, 1, 0.15);
        }
    }

    void overdrawCountsHiddenLayers() {
        const auto greenOf = [](int layers) {
            RenderFixture fixture;
            fixture.display.style = RenderStyle::Overdraw;
            fixture.view = {{.eye = {0, 1, 6}, .target = {0, 1, 0}}, {32, 32}};
            fixture.project.species = {{.id = 1, .rules = "axiom: !(1) F(3)"}};
            for (int layer = 0; layer < layers; ++layer)
                fixture.project.plants.push_back({.species = 1, .id = layer + 1, .position = {0, -2 * layer}});
            const Image image = fixture.render(99);
            return std::pair(linearOf(image.at(16, 16)).g, image.at(1, 1).g);
        };
        SWARD_NEAR(greenOf(3).first / greenOf(1).first, 3, 0.2);
        QVERIFY(greenOf(3).second <= 1);
    }

    void anImpostorMatchesItsMeshFromEachBakedView() {
        RenderFixture fixture;
        setUpLopsidedPlant(fixture);
        fixture.display = {.collectStats = true, .ground = false};
        for (const double elevation : {0, 40, 80}) {
            const glm::dvec3 centre(0, 2.5, 0);
            const glm::dvec3 toCamera(0, std::sin(glm::radians(elevation)), std::cos(glm::radians(elevation)));
            fixture.view = {{.eye = centre + 60.0 * toCamera, .target = centre, .fov = 6}, {96, 96}};
            for (const double rotation : {0, 90, 180, 270}) {
                fixture.project.plants[0].rotation = rotation;
                fixture.quality.plantDetail = onlyMeshes;
                const Image mesh = fixture.render(99);
                fixture.quality.plantDetail = onlyImpostors;
                const Image impostor = fixture.render(99);
                // Forward shading draws a whole bundle of quads, and the sky's triangle.
                QCOMPARE(fixture.renderer->stats().triangles,
                         fixture.renderer->isSoftware() ? 2 * impostorsPerBundle + 1 : 2);
                // It is baked from a coarser LOD, whose outline costs up to 56. A wrong view or normal costs over 100.
                SWARD_NEAR(worstBlockError(impostor, mesh), 0, 65);
            }
        }
    }

    void anImpostorStandsOnItsRootBetweenTheBakedViews() {
        RenderFixture fixture;
        setUpLopsidedPlant(fixture);
        // The crown is wide, but too high to hide the foot of the trunk.
        fixture.project.species[0].rules = "steps: 0\nwidth: 0.3\naxiom: F(6) [+(90) F(3)] [-(90) F(3)]";
        fixture.display = {.ground = false, .transparent = true};
        const auto lowestRow = [&](float detail) {
            fixture.quality.plantDetail = detail;
            const Image image = fixture.render(99);
            const auto lowest = std::ranges::find_if(image.values.rbegin(), image.values.rend(),
                                                     [](glm::u8vec4 pixel) { return pixel.a > 127; });
            return static_cast<int>(image.values.rend() - lowest) / image.width;
        };
        for (const double elevation : {-5, 18, 22, 58}) {
            const glm::dvec3 centre(0, 3, 0);
            const glm::dvec3 toCamera(0, std::sin(glm::radians(elevation)), std::cos(glm::radians(elevation)));
            fixture.view = {{.eye = centre + 15.0 * toCamera, .target = centre, .fov = 40}, {128, 128}};
            SWARD_NEAR(lowestRow(onlyImpostors), lowestRow(onlyMeshes), 2);
        }
    }

    void anImpostorCastsAnAlphaTestedShadow() {
        RenderFixture fixture;
        setUpLopsidedPlant(fixture);
        fixture.quality.plantDetail = onlyImpostors;
        fixture.view.camera = {.eye = {3, 14, 0}, .target = {3, 0, -1}};
        const Image image = fixture.render(99);
        const glm::vec3 underBall(4.62, 0, -2.32);
        const float open = fixture.colourAt(image, {4, 0, 3}).r;
        QVERIFY(fixture.colourAt(image, underBall).r < 0.75 * open);
        // Beside the ball, but within the quad.
        QVERIFY(fixture.colourAt(image, underBall + glm::vec3(0.75, 0, 1.5), 1).r > 0.9 * open);
    }

    void eachInstanceHasItsOwnAge() {
        RenderFixture fixture;
        fixture.project.wind.speed = 0;
        fixture.project.species = {
            {.id = 1, .rules = "steps: 1\nwidth: 0.4\nmaterial red = (color: \"#ff0000\")\naxiom: F(1)\nF(l) -> F(5)"}};
        for (int index = 0; index < 9; ++index)
            fixture.project.plants.push_back(
                {.species = 1, .position = {index - 4, 0}, .maturity = 0.55 + 0.05 * index});
        fixture.view.camera = {.eye = {0, 2, 11}, .target = {0, 2, 0}};
        for (const float detail : {onlyMeshes, 3.0F, onlyImpostors}) {
            fixture.quality.plantDetail = detail;
            const Image image = fixture.render(99);
            for (const Plant& plant : fixture.project.plants) {
                const glm::vec3 top(plant.position.x, 1 + 4 * (2 * plant.maturity - 1), 0);
                QVERIFY(isRed(fixture.colourAt(image, top - 0.2F * axisY, 0)));
                QVERIFY(!isRed(fixture.colourAt(image, top + 0.2F * axisY, 0)));
            }
        }
    }

    void scatterLayerIsVisibleNearAndFar() {
        RenderFixture fixture;
        fixture.project.terrain.size = {200, 200};
        const int id = addSpecies(fixture.project, {}, "Poppy",
                                  "steps: 0\nwidth: 0.01\nmaterial red = (color: \"#ff0000\")\n"
                                  "organ cap = fruit(length: 0.04, width: 0.4)\naxiom: F(0.5) ;(red) ~cap");
        fixture.project.plants.clear();
        addSpeciesAsGrass(fixture.project, *fixture.project.findSpecies(id), 0.7);
        fixture.project.grass[0].areas = {{AreaKind::Rect, {-100, -100, 100, 200}}};
        for (const double height : {2.5, 25.0}) {
            fixture.view.camera = {.eye = {0, height, 0.01}, .target = {0, 0, 0}};
            const RedPixels flowers(fixture.render());
            QVERIFY2(flowers.count > 320 * 240 / 2 / 12, qPrintable(QString::number(flowers.count)));
            QVERIFY(flowers.box.max.x < 160 + 130 / height);
        }
    }
};

SWARD_SUITE(ForestTest)

} // namespace sward::test

#include "forest_test.moc"
