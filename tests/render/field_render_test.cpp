#include "core/edit/layer_masks.h"
#include "core/export/exporter.h"
#include "render/grass/grass_draw_lists.h"
#include "tests/render/render_fixture.h"
#include "tests/support/grass_fixtures.h"
#include "tests/support/suite.h"

#include <glm/gtc/packing.hpp>

#include <QFile>

namespace sward::test {
namespace {

GrassLayer squareLayer(GrassTechnique technique, double side) {
    return {.technique = technique,
            .density = technique == GrassTechnique::Blades ? 250.0 : 25.0,
            .areas = {{AreaKind::Rect, {-side / 2, -side / 2, side, side}}}};
}

/// The colour that the pixels merge into from a distance, in sRGB.
glm::vec3 meanLight(const Image& image, glm::ivec2 begin, glm::ivec2 end) {
    glm::vec4 sum(0);
    for (int y = begin.y; y < end.y; ++y)
        for (int x = begin.x; x < end.x; ++x)
            sum += glm::vec4(linearOf(image.at(x, y)), 1);
    return glm::pow(glm::vec3(sum) / sum.w, glm::vec3(1 / 2.2F));
}

/// Each tile spans several of the patches in which taller grass shades its neighbours.
float maxTileError(const Image& image, const Image& reference) {
    constexpr int side = 64;
    float worst = 0;
    for (int y = 0; y < image.height; y += side) {
        for (int x = 0; x < image.width; x += side) {
            const glm::vec3 wanted = meanLight(reference, {x, y}, {x + side, y + side});
            worst = std::max(worst, glm::distance(meanLight(image, {x, y}, {x + side, y + side}), wanted) /
                                        glm::length(wanted));
        }
    }
    return worst;
}

/// Returns (x, y, z, height) per root.
std::vector<glm::vec4> exportedRoots(const Project& project) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("roots.csv"));
    orThrow(exportProject(project, file.fileName().toStdString(), {{.format = ExportFormat::Roots}}));
    file.open(QFile::ReadOnly);
    file.readLine();
    std::vector<glm::vec4> roots;
    while (!file.atEnd()) {
        const QByteArrayList cells = file.readLine().trimmed().split(',');
        roots.emplace_back(cells[1].toFloat(), cells[2].toFloat(), cells[3].toFloat(), cells[4].toFloat());
    }
    return roots;
}

void compareWithExport(RenderFixture& fixture, std::size_t moreThan = 300) {
    fixture.quality.grassSpacing = 0;
    fixture.render();
    std::map<std::pair<float, float>, GpuGrassInstance> drawn;
    for (const GpuGrassInstance& plant : fixture.renderer->readGrass(0))
        drawn.emplace(std::pair(plant.root.x, plant.root.z), plant);
    const std::vector<glm::vec4> roots = exportedRoots(fixture.project);
    QVERIFY(roots.size() > moreThan);
    QCOMPARE(drawn.size(), roots.size());
    for (const glm::vec4 root : roots) {
        QVERIFY(drawn.contains({root.x, root.z}));
        SWARD_NEAR(drawn.at({root.x, root.z}).root.y, root.y, 1e-4F);
        SWARD_NEAR(drawn.at({root.x, root.z}).height, root.w, 1e-3F);
    }
}

glm::vec2 meanTiltNear(const RenderFixture& fixture, glm::vec2 point) {
    glm::vec3 sum(0);
    for (const GpuGrassInstance& plant : fixture.renderer->readGrass(0))
        if (glm::distance(xz(plant.root), point) < 0.15F)
            sum += glm::vec3(glm::unpackHalf2x16(plant.tilt), 1);
    return glm::vec2(sum) / sum.z;
}

} // namespace

class FieldRenderTest : public QObject {
    Q_OBJECT

    static void techniques() {
        QTest::addColumn<int>("technique");
        QTest::newRow("billboards") << static_cast<int>(GrassTechnique::Billboards);
        QTest::newRow("crossed") << static_cast<int>(GrassTechnique::Crossed);
        QTest::newRow("blades") << static_cast<int>(GrassTechnique::Blades);
    }

private Q_SLOTS:
    void gpuRootsMatchExport() {
        RenderFixture fixture;
        Project& project = fixture.project;
        project.terrain.hills = 2;
        project.grass = {{.technique = GrassTechnique::Blades,
                          .density = 60,
                          .seed = 77,
                          .areas = {{AreaKind::Circle, {-3, 1, 2.5}},
                                    {AreaKind::Polygon, {1, -4, 5, -4, 4, 0}},
                                    {AreaKind::Rect, {1, 2, 3, 2}, 0.5}},
                          .filters = {{.kind = FilterKind::Slope, .range = {0, 25}},
                                      {.kind = FilterKind::Noise, .range = {0.3, 1}, .softness = 0.2, .size = 2}}}};
        project.paths = {{.width = 0.4, .points = {{-5, -1}, {0, 1}, {5, -3}}}};
        fixture.view = {{.eye = {0, 18, 0.1}, .target = {0, 0, 0}}, {400, 400}};
        // Render after each edit, to exercise the renderer's caches too.
        for (const Brush& each : {Brush(),
                                  {.mode = BrushMode::Erase, .strength = 0.5},
                                  {BrushKind::Height},
                                  {.kind = BrushKind::Sculpt, .radius = 2}}) {
            brush(project, each, {{-4, -3}, {2, 3}});
            compareWithExport(fixture);
        }
        project.paths[0].points[1].y = 3;
        compareWithExport(fixture);
    }

    void gpuRootsMatchExportOnLevel() {
        const QTemporaryDir folder;
        RenderFixture fixture;
        fixture.project = yardProject(folder);
        fixture.view = {{.eye = {1010, 45, 510}, .target = {1010, 0, 510}}, {400, 400}};
        compareWithExport(fixture);
        const Image image = fixture.render();
        QVERIFY(isGreen(fixture.colourAt(image, {1003, 0.3, 510})));
        QVERIFY(!isGreen(fixture.colourAt(image, {1010, 9, 510})));
        fixture.project.grass[0].roots = RootPlacement::Vertices;
        compareWithExport(fixture, 7);
    }

    void aStrokeUploadsOnlyItsOwnTiles() {
        RenderFixture fixture;
        Project& project = fixture.project;
        project = {.terrain = {.size = {1000, 1000}, .hills = 9, .hillSize = 40},
                   .grass = {squareLayer(GrassTechnique::Crossed, 1000)}};
        brush(project, {.kind = BrushKind::Height, .radius = 50}, {{0, -40}});
        brush(project, {.kind = BrushKind::Sculpt, .radius = 50}, {{0, -90}});
        fixture.view.camera = {.eye = {0, 12, 20}, .target = {0, 0, 0}};

        const std::size_t whole = fixture.bytesUploadedAt();
        const std::size_t atRest = fixture.bytesUploadedAt();
        brush(project, {BrushKind::Height, BrushMode::Erase}, {{4, 4}});
        brush(project, {BrushKind::Sculpt}, {{4, 4}});
        QVERIFY(whole > 5'000'000);
        const std::size_t more = fixture.bytesUploadedAt() - atRest;
        QVERIFY2(more < 4 * sizeof(PaintTile), qPrintable(QString::number(more)));
    }

    void farGrassKeepsItsColour_data() { techniques(); }

    void farGrassKeepsItsColour() {
        QFETCH(int, technique);
        RenderFixture fixture;
        fixture.project = {.terrain = {.size = {56, 56}},
                           .grass = {squareLayer(static_cast<GrassTechnique>(technique), 56)}};
        fixture.project.sky.backdrop = Backdrop::None;
        fixture.view.size = {192, 128};
        for (const glm::dvec3 eye : {glm::dvec3(0, 1.7, 27), {0, 9, 27}, {0, 30, 3}, {24, 4, -14}, {-20, 15, 5}}) {
            fixture.view.camera = {.eye = eye, .target = {0, 0, 0}};
            fixture.quality = {.grassSpacing = 0, .isRepeatable = false};
            const Image whole = fixture.render();
            const std::size_t all = fixture.renderer->readGrass(0).size();
            for (const bool deferred : {false, true}) {
                fixture.quality = {.deferred = deferred};
                const Image thinned = fixture.render();
                QVERIFY(fixture.renderer->readGrass(0).size() < all / 4);
                const float worst = maxTileError(thinned, whole);
                QVERIFY2(
                    worst < 0.05F,
                    qPrintable(QString("%1 from a height of %2; deferred: %3").arg(worst).arg(eye.y).arg(deferred)));
            }
        }
    }

    void thinningKeepsCoverageWithNoRingOrPop() {
        RenderFixture fixture;
        fixture.project = {.terrain = {.size = {100, 100}}, .grass = {squareLayer(GrassTechnique::Blades, 100)}};
        const auto widthsFrom = [&](double z) {
            fixture.view.camera = {.eye = {0, 1.7, z}, .target = {0, 0, z - 10}};
            fixture.render();
            std::map<std::uint32_t, GpuGrassInstance> widths;
            for (const GpuGrassInstance& plant : fixture.renderer->readGrass(0))
                if (std::abs(plant.root.x) < 1.5F && plant.root.z < -5 && plant.root.z >= -29)
                    widths.emplace(plant.key, plant);
            return widths;
        };
        const auto before = widthsFrom(0);
        std::array<double, 6> bands{};
        for (const auto& [key, plant] : before)
            bands[static_cast<std::size_t>((plant.root.z + 29) / 4)] += plant.width;
        for (const double width : bands)
            SWARD_NEAR(width / (250 * 0.012 * 12), 1, 0.05);

        // A 2 cm camera move changes no blade's width by 0.2 pixels, including blades that appear or vanish.
        const auto after = widthsFrom(-0.02);
        for (const auto& [a, b] : {std::pair(&before, &after), std::pair(&after, &before)})
            for (const auto& [key, plant] : *a)
                SWARD_NEAR((plant.width - (b->contains(key) ? b->at(key).width : 0)) * fixture.view.focalLength() /
                               -plant.root.z,
                           0, 0.2);
    }

    void bothPipelinesDrawTheSame() {
        for (const GrassTechnique technique : {GrassTechnique::Blades, GrassTechnique::Crossed}) {
            RenderFixture fixture;
            fixture.project.grass = {squareLayer(technique, 4)};
            fixture.project.tramplers = {{.path = {{0, 0}}}};
            fixture.view.camera = {.eye = {0, 1.5, 4}, .target = {0, 0, 0}};
            // Multisampled edges and the grass's own shadows differ a little between the two. The geometry shader is
            // always shaded forward, and deferred_test.cpp compares that with deferred shading.
            const auto renderBoth = [&] {
                fixture.quality = {.grassSpacing = 0};
                fixture.quality.deferred = false;
                const Image full = fixture.render(1);
                fixture.quality = {.samples = 1, .grassSpacing = 0, .grassShadows = false};
                fixture.quality.deferred = false;
                return std::pair(fixture.render(1), full);
            };
            const auto [computed, computedFull] = renderBoth();
            fixture.project.grass[0].builder = GrassPipeline::Geometry;
            QVERIFY(isGreen(fixture.colourAt(computed, {1, 0, 0})));
            // The shading agrees to a few levels. Depth ties at the odd pixel depend on the draw order, which differs.
            // On NVIDIA, isolated edge samples also differ between the two.
            const auto [built, builtFull] = renderBoth();
            SWARD_NEAR(countDifferingPixels(built, computed, 8), 0, fixture.renderer->isSoftware() ? 50 : 768);
            SWARD_NEAR(countDifferingPixels(builtFull, computedFull, obviousLevels), 0, 200);
        }
    }

    void alphaModeAndWindAnimationCanBeChosen() {
        RenderFixture fixture;
        fixture.project.grass = {squareLayer(GrassTechnique::Crossed, 6)};
        fixture.view.camera = {.eye = {0, 1.5, 4}, .target = {0, 0, 0}};
        const Image usual = fixture.render(1);
        for (const auto& [edges, waving] : {std::pair(AlphaMode::Test, WavingMode::Object),
                                            {AlphaMode::Coverage, WavingMode::Vertex},
                                            {AlphaMode::Coverage, WavingMode::Cluster},
                                            {AlphaMode::Blend, WavingMode::Object}}) {
            fixture.project.grass[0].edges = edges;
            fixture.project.grass[0].waving = waving;
            const Image other = fixture.render(1);
            QVERIFY(other != usual);
            const float gap =
                glm::distance(meanColour(other, {0, 120}, {320, 240}), meanColour(usual, {0, 120}, {320, 240}));
            QVERIFY2(gap < (edges == AlphaMode::Test ? 6 : 12),
                     qPrintable(QString("%1 with edges %2").arg(gap).arg(static_cast<int>(edges))));
        }
        const std::vector<GpuGrassInstance> order = fixture.renderer->readGrass(0);
        QVERIFY(order.size() > 300);
        for (std::size_t index = 1; index < order.size(); ++index)
            QVERIFY(glm::distance(order[index].root, {0, 1.5, 4}) <=
                    glm::distance(order[index - 1].root, {0, 1.5, 4}) + 1e-5F);
    }

    void aLayerShowsItsOwnImage() {
        RenderFixture fixture;
        fixture.project.grass = {squareLayer(GrassTechnique::Billboards, 6)};
        fixture.project.grass[0].loadedImage = std::make_shared<const Image>(7, 5, glm::u8vec4(255, 0, 0, 255));
        QVERIFY(isRed(fixture.colourAt(fixture.render(), {0, 0.2, 0})));
    }

    void windAndTrailEditsShowWhilePaused() {
        RenderFixture fixture;
        fixture.project = {.grass = {squareLayer(GrassTechnique::Blades, 4)},
                           .tramplers = {{.path = {{-1, 0}, {1, 0}}}}};
        fixture.view.camera = {.eye = {0, 2, 2}, .target = {0, 0, 0}};
        const Image before = fixture.render(1);
        fixture.project.wind.direction += 120;
        fixture.project.tramplers[0].radius *= 2;

        RenderFixture fresh;
        fresh.project = fixture.project;
        fresh.view = fixture.view;
        const Image after = fixture.render(1);
        QVERIFY(countDifferingPixels(before, after, obviousLevels) > 500);
        QVERIFY(after == fresh.render(1));
    }

    void aTramplerPushesAsideAndAlongAndTheGrassRecovers_data() { techniques(); }

    void aTramplerPushesAsideAndAlongAndTheGrassRecovers() {
        QFETCH(int, technique);
        RenderFixture fixture;
        fixture.project = {.wind = {.speed = 0},
                           .grass = {squareLayer(static_cast<GrassTechnique>(technique), 8)},
                           .tramplers = {{.speed = 1, .recovery = 4, .path = {{-3, 0}, {3, 0}}}}};
        fixture.project.grass[0].density = 150;
        fixture.project.grass[0].curl = 0;
        fixture.view.camera = {.eye = {0, 3, 3}, .target = {0, 0, 0}};
        fixture.quality.grassSpacing = 0;
        const auto tiltAt = [&](double time) {
            fixture.render(time);
            return meanTiltNear(fixture, {0, 0.3});
        };
        QVERIFY(glm::length(tiltAt(1)) < 0.01F);
        const glm::vec2 pressed = tiltAt(3.3);
        QVERIFY(pressed.x > 0.3F);
        QVERIFY(pressed.y > 0.6F);
        QVERIFY(meanTiltNear(fixture, {0, -0.3}).y < -0.6F);
        SWARD_NEAR(glm::length(tiltAt(5)) / glm::length(pressed), 0.5, 0.15);
        QVERIFY(glm::length(tiltAt(8)) < 0.01F);
    }

    void frameDependsOnlyOnTime() {
        RenderFixture played;
        played.project = {.wind = {.loop = 4},
                          .grass = {squareLayer(GrassTechnique::Blades, 5)},
                          .tramplers = {{.recovery = 1, .path = {{-2, 0}, {1, 0}}}}};
        played.view.camera = {.eye = {0, 2, 4}, .target = {0, 0, 0}};
        RenderFixture scrubbed;
        scrubbed.project = played.project;
        scrubbed.view = played.view;
        for (const double time : {0.0, 0.5, 1.0})
            played.render(time);
        scrubbed.render(9);
        QCOMPARE(scrubbed.render(1.5), played.render(1.5));

        // Once the trampler has stopped, only the wind moves, and it loops.
        QCOMPARE(played.render(5), played.render(4005));
        QVERIFY(played.render(5) != played.render(6));
        played.project.wind.speed = 0;
        QCOMPARE(played.render(5), played.render(5.37));
    }

    void aSixteenBitRampShowsNoTerraces() {
        Grid<std::uint16_t> ramp(512, 2);
        for (std::size_t index = 0; index < ramp.values.size(); ++index)
            ramp.values[index] = static_cast<std::uint16_t>(index % 512 * 3);
        const auto roughnessOf = [](const Grid<std::uint16_t>& heights) {
            RenderFixture fixture;
            fixture.project.terrain = {.height = 600, .samples = std::make_shared<const Grid<std::uint16_t>>(heights)};
            fixture.view.camera = {.eye = {0, 30, 0}, .target = {0, 7, 0}};
            const Image image = fixture.render();
            float roughest = 0;
            for (int x = 1; x < image.width; ++x)
                roughest = std::max(roughest, glm::distance(meanColour(image, {x, 0}, {x + 1, 240}),
                                                            meanColour(image, {x - 1, 0}, {x, 240})));

            return roughest;
        };
        QVERIFY(roughnessOf(ramp) < 1.5);
        for (std::uint16_t& height : ramp.values)
            height &= 0xFF00U;
        QVERIFY(roughnessOf(ramp) > 4);
    }

    void roomRendersPixelExact() {
        RenderFixture fixture;
        Image floor(64, 48);
        for (std::size_t index = 0; index < floor.values.size(); ++index)
            floor.values[index] = {index % 251, index % 13, index % 7 * 30, 255};
        fixture.project = {.room = Room{.size = {4, 3}, .loadedImage = std::make_shared<const Image>(floor)},
                           .wind = {.speed = 0}};
        fixture.view = {frameRoom(*fixture.project.room, 64.0 / 48), {64, 48}};
        QCOMPARE(fixture.render(), floor);

        // The placeholder's red coat is hidden by a hedge in front of it, but not by one behind.
        fixture.project.tramplers = {{.radius = 0.01, .path = {{2, 2}}}};
        const auto coatWithHedgeAt = [&](double z) {
            fixture.project.grass = {
                {.technique = GrassTechnique::Sprites,
                 .density = 40,
                 .areas = {{AreaKind::Rect, {0, z, 4, 0.2}}},
                 .loadedImage = std::make_shared<const Image>(16, 24, glm::u8vec4(0, 255, 0, 255))}};
            return fixture.render().at(32, 22);
        };
        QVERIFY(coatWithHedgeAt(1.6) == glm::u8vec4(214, 62, 58, 255));
        QVERIFY(isGreen(coatWithHedgeAt(2.2)));

        // Sprites are clipped to the room, as in a game, so the tops of the first row are cut off.
        coatWithHedgeAt(0.1);
        fixture.view.camera.eye.z -= 1;
        fixture.view.camera.target.z -= 1;
        const Image shifted = fixture.render();
        QVERIFY(isGreen(shifted.at(32, 16)));
        QVERIFY(!isGreen(shifted.at(32, 15)));
    }
};

SWARD_SUITE(FieldRenderTest)

} // namespace sward::test

#include "field_render_test.moc"
