#include "core/edit/masks.h"
#include "core/io/export/exporter.h"
#include "render/grass/plant_lists.h"
#include "tests/render/studio.h"
#include "tests/support/meadow.h"
#include "tests/support/suite.h"

#include <glm/gtc/packing.hpp>

#include <QFile>

namespace sward::test {
namespace {

GrassLayer wideLayer(Technique technique, double side) {
    return {.technique = technique,
            .density = technique == Technique::Blades ? 250.0 : 25.0,
            .areas = {{AreaKind::Rect, {-side / 2, -side / 2, side, side}}}};
}

/// x, y, z and height.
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

void compareWithExport(Studio& studio, std::size_t moreThan = 300) {
    studio.quality.grassSpacing = 0;
    studio.shoot();
    std::map<std::pair<float, float>, DrawnGrass> drawn;
    for (const DrawnGrass& plant : studio.renderer->readGrass(0))
        drawn.emplace(std::pair(plant.root.x, plant.root.z), plant);
    const std::vector<glm::vec4> roots = exportedRoots(studio.project);
    QVERIFY(roots.size() > moreThan);
    QCOMPARE(drawn.size(), roots.size());
    for (const glm::vec4 root : roots) {
        QVERIFY(drawn.contains({root.x, root.z}));
        SWARD_NEAR(drawn.at({root.x, root.z}).root.y, root.y, 1e-4F);
        SWARD_NEAR(drawn.at({root.x, root.z}).height, root.w, 1e-3F);
    }
}

glm::vec2 meanTiltNear(const Studio& studio, glm::vec2 point) {
    glm::vec3 sum(0);
    for (const DrawnGrass& plant : studio.renderer->readGrass(0))
        if (glm::distance(onGround(plant.root), point) < 0.15F)
            sum += glm::vec3(glm::unpackHalf2x16(plant.tilt), 1);
    return glm::vec2(sum) / sum.z;
}

} // namespace

class FieldTest : public QObject {
    Q_OBJECT

    static void techniques() {
        QTest::addColumn<int>("technique");
        QTest::newRow("billboards") << static_cast<int>(Technique::Billboards);
        QTest::newRow("crossed") << static_cast<int>(Technique::Crossed);
        QTest::newRow("blades") << static_cast<int>(Technique::Blades);
    }

private Q_SLOTS:
    void theGpuFindsTheExportersRoots() {
        Studio studio;
        Project& project = studio.project;
        project.terrain.hills = 2;
        project.grass = {{.technique = Technique::Blades,
                          .density = 60,
                          .seed = 77,
                          .slope = {0, 25},
                          .areas = {{AreaKind::Circle, {-3, 1, 2.5}},
                                    {AreaKind::Polygon, {1, -4, 5, -4, 4, 0}},
                                    {AreaKind::Rect, {1, 2, 3, 2}, 0.5}}}};
        project.paths = {{.width = 0.4, .points = {{-5, -1}, {0, 1}, {5, -3}}}};
        studio.view = {{.eye = {0, 18, 0.1}, .target = {0, 0, 0}}, {400, 400}};
        // Each is drawn after an edit, so that what the renderer keeps from frame to frame is tried too.
        for (const Brush& each : {Brush(),
                                  {.mode = BrushMode::Erase, .strength = 0.5},
                                  {BrushKind::Height},
                                  {.kind = BrushKind::Sculpt, .radius = 2}}) {
            brush(project, each, {{-4, -3}, {2, 3}});
            compareWithExport(studio);
        }
        project.paths[0].points[1].y = 3;
        compareWithExport(studio);
    }

    void onALevelToo() {
        const QTemporaryDir folder;
        Studio studio;
        studio.project = yardProject(folder);
        studio.view = {{.eye = {1010, 45, 510}, .target = {1010, 0, 510}}, {400, 400}};
        compareWithExport(studio);
        const Image picture = studio.shoot();
        QVERIFY(isGreen(studio.colourAt(picture, {1003, 0.3, 510})) &&
                !isGreen(studio.colourAt(picture, {1010, 9, 510})));
        studio.project.grass[0].roots = Rooting::Vertices;
        compareWithExport(studio, 7);
    }

    void aStrokeUploadsOnlyItsOwnTiles() {
        Studio studio;
        Project& project = studio.project;
        project = {.terrain = {.size = {1000, 1000}, .hills = 9, .hillSize = 40},
                   .grass = {wideLayer(Technique::Crossed, 1000)}};
        brush(project, {.kind = BrushKind::Height, .radius = 50}, {{0, -40}});
        brush(project, {.kind = BrushKind::Sculpt, .radius = 50}, {{0, -90}});
        studio.view.camera = {.eye = {0, 12, 20}, .target = {0, 0, 0}};

        const std::size_t whole = studio.bytesToShoot();
        const std::size_t atRest = studio.bytesToShoot();
        brush(project, {BrushKind::Height, BrushMode::Erase}, {{4, 4}});
        brush(project, {BrushKind::Sculpt}, {{4, 4}});
        QVERIFY(whole > 5'000'000);
        const std::size_t more = studio.bytesToShoot() - atRest;
        QVERIFY2(more < 4 * sizeof(PaintTile), qPrintable(QString::number(more)));
    }

    void farGrassKeepsItsColour_data() { techniques(); }

    void farGrassKeepsItsColour() {
        QFETCH(int, technique);
        Studio studio;
        studio.project = {.terrain = {.size = {56, 56}}, .grass = {wideLayer(static_cast<Technique>(technique), 56)}};
        studio.view.size = {192, 128};
        for (const glm::dvec3 eye : {glm::dvec3(0, 1.7, 27), {0, 9, 27}, {0, 30, 3}, {24, 4, -14}, {-20, 15, 5}}) {
            studio.view.camera = {.eye = eye, .target = {0, 0, 0}};
            studio.quality = {.grassSpacing = 0, .ordered = false};
            const Image whole = studio.shoot();
            const std::size_t all = studio.renderer->readGrass(0).size();
            studio.quality = {};
            const Image thinned = studio.shoot();
            QVERIFY(studio.renderer->readGrass(0).size() < all / 4);
            float worst = 0;
            for (int tile = 0; tile < 24; ++tile) {
                const glm::ivec2 corner = glm::ivec2(tile % 6, tile / 6) * 32;
                const glm::vec3 wanted = meanOf(whole, corner, corner + 32);
                worst =
                    std::max(worst, glm::distance(meanOf(thinned, corner, corner + 32), wanted) / glm::length(wanted));
            }
            QVERIFY2(worst < 0.05F, qPrintable(QString("%1 from a height of %2").arg(worst).arg(eye.y)));
        }
    }

    void thinningKeepsCoverageWithNoRingOrPop() {
        Studio studio;
        studio.project = {.terrain = {.size = {100, 100}}, .grass = {wideLayer(Technique::Blades, 100)}};
        const auto widthsFrom = [&](double z) {
            studio.view.camera = {.eye = {0, 1.7, z}, .target = {0, 0, z - 10}};
            studio.shoot();
            std::map<std::uint32_t, DrawnGrass> widths;
            for (const DrawnGrass& plant : studio.renderer->readGrass(0))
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

        // A step of 2 cm changes no blade by a fifth of a pixel, and that holds for those that come and go.
        const auto after = widthsFrom(-0.02);
        for (const auto& [a, b] : {std::pair(&before, &after), std::pair(&after, &before)})
            for (const auto& [key, plant] : *a)
                SWARD_NEAR((plant.width - (b->contains(key) ? b->at(key).width : 0)) * studio.view.focalLength() /
                               -plant.root.z,
                           0, 0.2);
    }

    void bothBuildersDrawTheSame() {
        for (const Technique technique : {Technique::Blades, Technique::Crossed}) {
            Studio studio;
            studio.project.grass = {wideLayer(technique, 4)};
            studio.project.tramplers = {{.path = {{0, 0}}}};
            studio.quality.grassSpacing = 0;
            studio.view.camera = {.eye = {0, 1.5, 4}, .target = {0, 0, 0}};
            const Image computed = studio.shoot(1);
            studio.project.grass[0].builder = Builder::Geometry;
            QVERIFY(isGreen(studio.colourAt(computed, {1, 0, 0})));
            QVERIFY(differingPixels(studio.shoot(1), computed) < 200);
        }
    }

    void edgesAndWavingCanBeChosen() {
        Studio studio;
        studio.project.grass = {wideLayer(Technique::Crossed, 6)};
        studio.view.camera = {.eye = {0, 1.5, 4}, .target = {0, 0, 0}};
        const Image usual = studio.shoot(1);
        for (const auto& [edges, waving] : {std::pair(Edges::Test, Waving::Object),
                                            {Edges::Coverage, Waving::Vertex},
                                            {Edges::Coverage, Waving::Cluster},
                                            {Edges::Blend, Waving::Object}}) {
            studio.project.grass[0].edges = edges;
            studio.project.grass[0].waving = waving;
            const Image other = studio.shoot(1);
            QVERIFY(other != usual);
            const float gap = glm::distance(meanOf(other, {0, 120}, {320, 240}), meanOf(usual, {0, 120}, {320, 240}));
            QVERIFY2(gap < 12, qPrintable(QString("%1 with edges %2").arg(gap).arg(static_cast<int>(edges))));
        }
        const std::vector<DrawnGrass> order = studio.renderer->readGrass(0);
        QVERIFY(order.size() > 300);
        for (std::size_t index = 1; index < order.size(); ++index)
            QVERIFY(glm::distance(order[index].root, {0, 1.5, 4}) <=
                    glm::distance(order[index - 1].root, {0, 1.5, 4}) + 1e-5F);
    }

    void aLayerShowsItsOwnImage() {
        Studio studio;
        studio.project.grass = {wideLayer(Technique::Billboards, 6)};
        studio.project.grass[0].picture = std::make_shared<const Image>(7, 5, glm::u8vec4(255, 0, 0, 255));
        QVERIFY(isRed(studio.colourAt(studio.shoot(), {0, 0.2, 0})));
    }

    void anEditOfTheWindOrATrailShowsWhileTimeStandsStill() {
        Studio studio;
        studio.project = {.grass = {wideLayer(Technique::Blades, 4)}, .tramplers = {{.path = {{-1, 0}, {1, 0}}}}};
        studio.view.camera = {.eye = {0, 2, 2}, .target = {0, 0, 0}};
        const Image before = studio.shoot(1);
        studio.project.wind.direction += 120;
        studio.project.tramplers[0].radius *= 2;

        Studio fresh;
        fresh.project = studio.project;
        fresh.view = studio.view;
        const Image after = studio.shoot(1);
        QVERIFY(differingPixels(before, after) > 500);
        QVERIFY(after == fresh.shoot(1));
    }

    void aTramplerPushesAsideAndAlongAndTheGrassRecovers_data() { techniques(); }

    void aTramplerPushesAsideAndAlongAndTheGrassRecovers() {
        QFETCH(int, technique);
        Studio studio;
        studio.project = {.wind = {.speed = 0},
                          .grass = {wideLayer(static_cast<Technique>(technique), 8)},
                          .tramplers = {{.speed = 1, .recovery = 4, .path = {{-3, 0}, {3, 0}}}}};
        studio.project.grass[0].density = 150;
        studio.project.grass[0].curl = 0;
        studio.view.camera = {.eye = {0, 3, 3}, .target = {0, 0, 0}};
        studio.quality.grassSpacing = 0;
        const auto tiltAt = [&](double time) {
            studio.shoot(time);
            return meanTiltNear(studio, {0, 0.3});
        };
        QVERIFY(glm::length(tiltAt(1)) < 0.01F);
        const glm::vec2 pressed = tiltAt(3.3);
        QVERIFY(pressed.x > 0.3F && pressed.y > 0.6F && meanTiltNear(studio, {0, -0.3}).y < -0.6F);
        SWARD_NEAR(glm::length(tiltAt(5)) / glm::length(pressed), 0.5, 0.15);
        QVERIFY(glm::length(tiltAt(8)) < 0.01F);
    }

    void aPictureDependsOnItsTimeAlone() {
        Studio played;
        played.project = {.wind = {.loop = 4},
                          .grass = {wideLayer(Technique::Blades, 5)},
                          .tramplers = {{.recovery = 1, .path = {{-2, 0}, {1, 0}}}}};
        played.view.camera = {.eye = {0, 2, 4}, .target = {0, 0, 0}};
        Studio scrubbed;
        scrubbed.project = played.project;
        scrubbed.view = played.view;
        for (const double time : {0.0, 0.5, 1.0})
            played.shoot(time);
        scrubbed.shoot(9);
        QCOMPARE(scrubbed.shoot(1.5), played.shoot(1.5));

        // Once it stands still, only the wind is left, and that loops.
        QCOMPARE(played.shoot(5), played.shoot(4005));
        QVERIFY(played.shoot(5) != played.shoot(6));
        played.project.wind.speed = 0;
        QCOMPARE(played.shoot(5), played.shoot(5.37));
    }

    void aSixteenBitRampShowsNoTerraces() {
        Grid<std::uint16_t> ramp(512, 2);
        for (std::size_t index = 0; index < ramp.values.size(); ++index)
            ramp.values[index] = static_cast<std::uint16_t>(index % 512 * 3);
        const auto roughnessOf = [](const Grid<std::uint16_t>& heights) {
            Studio studio;
            studio.project.terrain = {.height = 600, .samples = std::make_shared<const Grid<std::uint16_t>>(heights)};
            studio.view.camera = {.eye = {0, 30, 0}, .target = {0, 7, 0}};
            const Image picture = studio.shoot();
            float roughest = 0;
            for (int x = 1; x < picture.width; ++x)
                roughest = std::max(roughest, glm::distance(meanOf(picture, {x, 0}, {x + 1, 240}),
                                                            meanOf(picture, {x - 1, 0}, {x, 240})));

            return roughest;
        };
        QVERIFY(roughnessOf(ramp) < 1.5);
        for (std::uint16_t& height : ramp.values)
            height &= 0xFF00U;
        QVERIFY(roughnessOf(ramp) > 4);
    }

    void aRoomIsTheGamesPicture() {
        Studio studio;
        Image floor(64, 48);
        for (std::size_t index = 0; index < floor.values.size(); ++index)
            floor.values[index] = {index % 251, index % 13, index % 7 * 30, 255};
        studio.project = {.room = Room{.size = {4, 3}, .picture = std::make_shared<const Image>(floor)},
                          .wind = {.speed = 0}};
        studio.view = {framingRoom(*studio.project.room, 64.0 / 48), {64, 48}};
        QCOMPARE(studio.shoot(), floor);

        // The figure's red coat is hidden by a hedge in front of it, and not by one behind.
        studio.project.tramplers = {{.radius = 0.01, .path = {{2, 2}}}};
        const auto coatWithHedgeAt = [&](double z) {
            studio.project.grass = {{.technique = Technique::Sprites,
                                     .density = 40,
                                     .areas = {{AreaKind::Rect, {0, z, 4, 0.2}}},
                                     .picture = std::make_shared<const Image>(16, 24, glm::u8vec4(0, 255, 0, 255))}};
            return studio.shoot().at(32, 22);
        };
        QVERIFY(coatWithHedgeAt(1.6) == glm::u8vec4(214, 62, 58, 255));
        QVERIFY(isGreen(coatWithHedgeAt(2.2)));

        // A game shows nothing beyond the room, where the tops of its first row would be.
        coatWithHedgeAt(0.1);
        studio.view.camera.eye.z -= 1;
        studio.view.camera.target.z -= 1;
        const Image shifted = studio.shoot();
        QVERIFY(isGreen(shifted.at(32, 16)) && !isGreen(shifted.at(32, 15)));
    }
};

SWARD_SUITE(FieldTest)

} // namespace sward::test

#include "field_test.moc"
