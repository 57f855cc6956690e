#include "core/project_io/project_json.h"
#include "tests/ui/ui_driver.h"

#include <QDir>
#include <QInputDialog>
#include <QMenu>

namespace sward::test {
namespace {

struct LandscapeDriver : UiDriver {
    LandscapeDriver() {
        replaceRules("steps: 0\naxiom: !(0.4) F(1.5)");
        waitForGrowth();
        viewport().setCamera({.eye = {0, 16, 12}, .target = {0, 0, 0}});
        viewport().setFocus();
    }

    QPoint posOfGround(glm::vec2 point) const { return posOf(workspace.live.scene().ground->pointAt(point)); }

    void choose(const char* menu, const QString& text) const {
        auto* found = window.findChild<QMenu*>(menu);
        Q_EMIT found->aboutToShow();
        const QList<QAction*> actions = found->actions();
        actions.at(std::ranges::find(actions, text, &QAction::text) - actions.begin())->trigger();
    }

    void clickPoints(const char* tool, std::initializer_list<glm::vec2> points) {
        click(posOfButton(tool));
        std::vector<QPoint> positions;
        for (const glm::vec2 point : points)
            positions.push_back(posOfGround(point));
        for (const QPoint position : positions)
            click(position);
        pressKeys("Return");
    }

    std::vector<glm::vec3> scatteredRoots() {
        if (!QTest::qWaitFor([this] { return !workspace.live.isGrowing(); }, 120'000))
            throw Error("the scattered plants do not grow");
        waitForGrowth();
        std::vector<glm::vec3> roots;
        for (const Scatter::Layer& layer : workspace.live.scene().scatterLayers())
            for (const auto& [index, tile] : layer.plants->tiles())
                for (const GridPlant& plant : tile->plants())
                    if (!plant.isPromoted)
                        roots.push_back(plant.position);
        return roots;
    }
};

} // namespace

class LandscapeWindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void plantsArePaintedErasedAndPromoted() {
        LandscapeDriver driver;
        driver.pressKeys("N");
        driver.drag(driver.posOfGround({-6, 4}), driver.posOfGround({6, 4}));
        driver.fillField("spacing", "0.8\n");
        const std::vector<glm::vec3> painted = driver.scatteredRoots();
        QVERIFY(painted.size() > 6 && driver.project().plants.size() == 1);
        for (const glm::vec3 root : painted)
            QVERIFY(std::abs(root.z - 4) < 1.1);
        driver.drag(driver.posOfGround({-6, 4}), driver.posOfGround({0, 4}), Qt::LeftButton, Qt::ShiftModifier);
        QVERIFY(driver.scatteredRoots().size() < painted.size() * 4 / 5);
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.scatteredRoots(), painted);

        driver.click(driver.posOfButton("promote"));
        driver.click(driver.posOf(painted[0] + 0.8F * axisY));
        QCOMPARE(driver.workspace.document.selectedPlants(), std::vector<std::size_t>{1});
        QCOMPARE(driver.scatteredRoots().size(), painted.size() - 1);
    }

    void aPolygonIsFilledAndANewSpeciesIsIsolatedFromIt() {
        LandscapeDriver driver;
        driver.clickPoints("grove", {{1, -5}, {7, -5}, {1, 3}});
        QVERIFY(driver.scatteredRoots().size() > 10);
        for (const glm::vec3 root : driver.scatteredRoots())
            QVERIFY(root.x > 0.9 && root.z > -5.1 && 4 * root.x + 3 * root.z < 13.5);

        driver.expectChoice("Fern");
        driver.trigger("new-species");
        QVERIFY(driver.action("isolate").isChecked() && driver.workspace.live.scene().scatterLayers().empty());
        driver.trigger("undo");
        QVERIFY(!driver.action("isolate").isChecked() && !driver.scatteredRoots().empty());
    }

    void aRiversideIsMadeAndUndone() {
        LandscapeDriver driver;
        const Project before = driver.project();
        driver.clickPoints("river", {{-4, -7}, {-3, 0}, {-4, 5}});
        driver.fillField("width", "3\n");
        QVERIFY(driver.workspace.live.scene().ground->waterDepthAt({-3, 0}) > 0.5F);
        driver.clickPoints("path", {{4, -7}, {4, 5}});
        QCOMPARE(driver.project().paths.at(0).material, "Dirt track");
        driver.choose("biomes", "Riverside");
        driver.trigger("season-autumn");
        QVERIFY(driver.scatteredRoots().size() > 30 && driver.project().grass.size() == 2);
        QVERIFY(projectFromJson(projectToJson(driver.project())).value == driver.project());
        for (int edit = 0; edit < 5; ++edit)
            driver.trigger("undo");
        QVERIFY(driver.project() == before);
    }

    void aLakeIsPlacedByItsShore() {
        LandscapeDriver driver;
        driver.click(driver.posOfButton("lake"));
        driver.click(driver.posOfGround({3, 3}));
        QVERIFY(driver.project().water.empty());
        driver.pressKeys("R");
        driver.drag(driver.posOfGround({3, 3}), driver.posOfGround({5, 3}), Qt::LeftButton, Qt::ShiftModifier);
        driver.click(driver.posOfButton("lake"));
        driver.click(driver.posOfGround({4, 2.4}));
        const Ground& ground = *driver.workspace.live.scene().ground;
        QVERIFY(ground.waterDepthAt({4, 3}) > 0.05F && ground.waterDepthAt({0, 0}) < 0);
    }

    void aMaterialIsPaintedFilteredAndTextured() {
        LandscapeDriver driver;
        driver.choose("materials", "Sand");
        driver.pressKeys("B");
        driver.drag(driver.posOfGround({-4, 3}), driver.posOfGround({4, 3}));
        QVERIFY(paintAt(driver.project().materials.at(0).paint[Painted], {0, 3}) == 255 &&
                driver.project().grass[0].paint[Painted].empty());
        driver.pressKeys("Shift+M");
        QVERIFY(driver.viewport()
                    .grabFramebuffer()
                    .pixelColor(driver.viewport().mapFrom(&driver.window, driver.posOfGround({0, 3})))
                    .green() < 130);

        driver.expectFileDialog(QDir("tests/fixtures/formats/v1/assets").absoluteFilePath("tuft.png"));
        driver.trigger("ground-colours");
        QVERIFY(driver.project().materials[0].images.colours);
        driver.choose("filters", "Noise");
        driver.fillField("size", "3.5\n");
        QCOMPARE(driver.project().materials[0].filters.at(0).size, 3.5);
        driver.trigger("delete");
        QVERIFY(driver.project().materials.at(0).filters.empty());
    }

    void aDistanceFilterKeepsPlantsAwayAndErasingAddsNoLayer() {
        LandscapeDriver driver;
        driver.pressKeys("N");
        driver.drag(driver.posOfGround({-4, 3}), driver.posOfGround({4, 3}), Qt::LeftButton, Qt::ShiftModifier);
        QVERIFY(driver.project().scatter.empty());
        driver.trigger("add-scatter");
        driver.trigger("fill");
        const std::size_t all = driver.scatteredRoots().size();
        driver.choose("filters", "Distance to a path");
        QVERIFY(all > 0);
        QCOMPARE(driver.scatteredRoots().size(), all);
    }

    void aMeshIsScatteredAndSavedAsABiome() {
        LandscapeDriver driver;
        driver.expectFileDialog(QDir("tests/fixtures/formats/v1/assets").absoluteFilePath("stone.obj"));
        driver.trigger("scatter-mesh");
        driver.trigger("fill");
        const std::size_t stones = driver.scatteredRoots().size();
        QVERIFY(stones > 3 && driver.project().species.at(1).rigid);

        driver.expectDialog([](QWidget& dialog) {
            dynamic_cast<QInputDialog&>(dialog).setTextValue("Stony field");
            dynamic_cast<QInputDialog&>(dialog).accept();
        });
        driver.choose("biomes", "&Save Layers as Biome…");
        driver.workspace.document.open({}, {}, "Untitled");
        driver.choose("biomes", "Stony field");
        QCOMPARE(driver.scatteredRoots().size(), stones);
    }

    void aYearIsFilmedInOneStep() {
        LandscapeDriver driver;
        driver.trigger("film-year");
        driver.workspace.playhead.seek(driver.project().shot.from + 10);
        SWARD_NEAR(driver.workspace.live.scene().project->season.time, 0.75, 0.01);
        QCOMPARE(driver.project().season.time, 0.25);
    }
};

SWARD_SUITE(LandscapeWindowTest)

} // namespace sward::test

#include "landscape_window_test.moc"
