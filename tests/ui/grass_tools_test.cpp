#include "core/grass/wind_field.h"
#include "core/project_io/project_json.h"
#include "tests/support/grass_fixtures.h"
#include "tests/support/suite.h"
#include "tests/ui/ui_driver.h"
#include "ui/panes/viewport/overlays.h"

#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QLabel>
#include <QListWidget>
#include <QMenu>
#include <QStatusBar>
#include <QTabletEvent>

namespace sward::test {
namespace {

using ui::Selection;

/// Removes the plant, which would intercept clicks.
void setUpEmptyScene(UiDriver& driver) {
    driver.workspace.document.edit("Clear", [](Project& project) {
        project.plants.clear();
        project.grass[0].density = 40;
    });
    driver.viewport().setCamera({.eye = {0, 14, 8}, .target = {0, 0, 0}});
    driver.viewport().setFocus();
}

GrassAmount grassUnder(const UiDriver& driver, glm::vec2 point) {
    return grassAt(buildGrassFields(driver.project(), Ground::create(driver.project())), point);
}

} // namespace

class GrassToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyBrushPaintsAndIsUndone() {
        UiDriver driver;
        setUpEmptyScene(driver);
        driver.click(driver.posOfButton("fill"));
        QTRY_COMPARE(driver.find<QLabel>("grassCount").text(), "Meadow: 40,960 blades on 1,024 m²  ·  40 per m²");
        const Project filled = driver.project();
        for (const auto& [tool, channel] :
             {std::pair("taller", Taller), {"tint", TintAmount}, {"comb", LeanX}, {"sculpt", ChannelCount}}) {
            driver.click(driver.posOfButton(tool));
            driver.drag(driver.posOf({-2, 0, 0}), driver.posOf({2, 0, 0}));
            QVERIFY2(channel == ChannelCount ? Ground::create(driver.project())->heightAt({0, 0}) > 0.2F
                                             : !driver.project().grass[0].paint[channel].empty(),
                     tool);
            driver.pressKeys("Ctrl+Z");
            QVERIFY(driver.project() == filled);
        }
    }

    void brushRingFollowsTerrain() {
        UiDriver driver;
        driver.workspace.document.edit("Hills",
                                       [](Project& project) { project.terrain = {.hills = 6, .hillSize = 8}; });
        driver.workspace.toolbox.setBrush({.radius = 3});
        const Ground& ground = *driver.workspace.live.scene().ground;
        const std::vector<OverlayLine> rings =
            ui::buildOverlays(driver.workspace, driver.viewport().view(), ground.pointAt({0, 0}), false, 0);
        Bounds bounds;
        for (const glm::vec3 point : rings.at(0).points) {
            SWARD_NEAR(glm::length(xz(point)), 3, 0.01);
            QCOMPARE(point.y, ground.heightAt(xz(point)));
            bounds.add(point);
        }
        QVERIFY(bounds.max.x - bounds.min.x > 5.9F);
        QVERIFY(bounds.max.z - bounds.min.z > 5.9F);
        QVERIFY(bounds.max.y - bounds.min.y > 0.5F);
    }

    void savedProjectIsIndependentOfCamera() {
        UiDriver driver;
        setUpEmptyScene(driver);
        driver.drag(driver.posOf({-2, 0, 0}), driver.posOf({2, 0, 0}));
        const std::string saved = projectToJson(driver.project());
        driver.viewport().setCamera({.eye = {900, 5, 900}, .target = {990, 0, 990}});
        driver.viewport().grabFramebuffer();
        QCOMPARE(projectToJson(driver.project()), saved);
    }

    void penPressureScalesDensity() {
        UiDriver driver;
        setUpEmptyScene(driver);
        const QPointingDevice pen("pen", 1, QInputDevice::DeviceType::Stylus, QPointingDevice::PointerType::Pen,
                                  QInputDevice::Capability::Pressure, 1, 3);
        const QPointF pos = driver.viewport().mapFrom(&driver.window, driver.posOf({0, 0, 0}));
        for (const auto type : {QEvent::TabletPress, QEvent::TabletRelease}) {
            QTabletEvent touch(type, &pen, pos, pos, 0.25, 0, 0, 0, 0, 0, {}, Qt::LeftButton, {});
            touch.ignore();
            QApplication::sendEvent(&driver.viewport(), &touch);
            QVERIFY(touch.isAccepted());
        }
        SWARD_NEAR(grassUnder(driver, {0, 0}).density, 10, 0.2);
    }

    void layersAreAddedDuplicatedHiddenAndLocked() {
        UiDriver driver;
        setUpEmptyScene(driver);
        driver.window.findChild<QMenu*>("presets")->actions().at(2)->trigger();
        driver.trigger("duplicate");
        QCOMPARE(driver.project().grass.at(2).name, "Wheat 2");
        driver.trigger("duplicate");
        QCOMPARE(driver.project().grass.at(3).name, "Wheat 3");
        driver.pressKeys("Ctrl+Z");
        for (const int fromRight : {13, 39}) {
            const QWidget& tree = driver.find("outline");
            const QPoint toggle(tree.mapTo(&driver.window, tree.rect().topRight()).x() - fromRight,
                                driver.posOfRow("Wheat 2").y());
            driver.click(toggle);
            QTRY_VERIFY(fromRight == 13 ? driver.project().grass[2].locked : driver.project().grass[2].hidden);
            driver.click(driver.posOf({0, 0, 0}));
            QVERIFY(driver.project().grass[2].paint[Painted].empty());
            driver.pressKeys("Ctrl+Z");
        }
        driver.click(driver.posOf({0, 0, 0}));
        QVERIFY(!driver.project().grass[2].paint[Painted].empty());
    }

    void areasAndPathsAreDrawnAndReshaped() {
        UiDriver driver;
        setUpEmptyScene(driver);
        driver.click(driver.posOfButton("rect"));
        driver.drag(driver.posOf({-3, 0, -3}), driver.posOf({1, 0, 1}));
        QVERIFY(grassUnder(driver, {0, 0}).density > 0);
        QVERIFY(grassUnder(driver, {2, 2}).density == 0);
        driver.drag(driver.posOf({1, 0, 1}), driver.posOf({3, 0, 3}));
        QCOMPARE(grassUnder(driver, {2, 2}).density, 40);

        driver.click(driver.posOfButton("path"));
        for (const float x : {-4.0F, 0.0F, 4.0F}) {
            driver.moveTo(driver.posOf({x, 0, 0}));
            driver.click(driver.posOf({x, 0, 0}));
        }
        driver.pressKeys("Return");
        QCOMPARE(driver.project().paths.at(0).points.size(), 3U);
        QCOMPARE(grassUnder(driver, {0, 0}).density, 0);
        driver.drag(driver.posOf({0, 0, 0}), driver.posOf({0, 0, 4}));
        QVERIFY(grassUnder(driver, {0, 0}).density > 0);
        driver.press(driver.posOf({0, 0, 4}), Qt::LeftButton, Qt::ShiftModifier);
        driver.release();
        QCOMPARE(driver.project().paths.at(0).points.size(), 2U);

        driver.click(driver.posOf({1.5, 0, -3}));
        QCOMPARE(driver.workspace.document.selection().kind, Selection::Area);
        driver.pressKeys("Del");
        QVERIFY(driver.project().grass[0].areas.empty());
    }

    void circlesAndPolygonsAreDrawn() {
        UiDriver driver;
        setUpEmptyScene(driver);
        driver.click(driver.posOfButton("circle"));
        driver.drag(driver.posOf({-3, 0, 0}), driver.posOf({-2, 0, 0}));
        QVERIFY(grassUnder(driver, {-3.8, 0}).density == 40);
        QVERIFY(grassUnder(driver, {-3.8, 0.8}).density == 0);

        driver.click(driver.posOfButton("polygon"));
        for (const glm::vec3 corner : {glm::vec3(0, 0, -2), {4, 0, -2}, {0, 0, 2}}) {
            driver.moveTo(driver.posOf(corner));
            driver.click(driver.posOf(corner));
        }
        driver.pressKeys("Return");
        QVERIFY(grassUnder(driver, {1, -1}).density == 40);
        QVERIFY(grassUnder(driver, {3, 1}).density == 0);
    }

    void tuftsAndRoomsAcceptCustomImages() {
        UiDriver driver;
        driver.trigger("new-room");
        QImage strip(96, 32, QImage::Format_ARGB32);
        strip.fill(Qt::red);
        strip.save(driver.folder.filePath("strip.png"));
        for (const char* command : {"choose-image", "room-picture"}) {
            driver.expectFileDialog(driver.folder.filePath("strip.png"));
            driver.trigger(command);
        }
        QVERIFY(driver.project().grass[0].loadedImage);
        QVERIFY(driver.project().grass[0].frames == 3);
        QVERIFY(driver.project().room->loadedImage);
        QVERIFY(driver.project().room->size == glm::dvec2(6, 2));
        driver.trigger("bake-image");
        QVERIFY(!driver.project().grass[0].loadedImage);
        QVERIFY(driver.project().grass[0].image.empty());
    }

    void windGizmoSetsDirection() {
        UiDriver driver;
        setUpEmptyScene(driver);
        driver.click(driver.posOfRow("Wind"));
        const auto tip = [&] {
            return ui::makeSelectionHandles(driver.workspace, driver.viewport().view()).at(0).position;
        };
        const glm::dvec2 wanted = tip() + glm::dvec2(-3, 0);
        driver.drag(driver.posOf({tip().x, 0, tip().y}), driver.posOf({wanted.x, 0, wanted.y}));
        QVERIFY(WindField(driver.project().wind).mean().x < 0);
        QVERIFY(glm::distance(tip(), wanted) < 0.1);
    }

    void aTramplerIsDraggedWalkedAndRecorded() {
        UiDriver driver;
        setUpEmptyScene(driver);
        driver.click(driver.posOfButton("trampler"));
        driver.click(driver.posOf({0, 0, 0}));
        driver.pressKeys("Return");
        const Project standing = driver.project();
        const auto position = [&] { return driver.workspace.live.scene().trails.at(0).position(); };
        driver.drag(driver.posOf({0, 1, 0}), driver.posOf({2, 1, 0}));
        QVERIFY(position().x > 1.5F);
        QVERIFY(driver.project() == standing);
        driver.pressKeys("Esc");
        QVERIFY(position().x < 0.1F);

        driver.pressKeys("W");
        QTest::keyPress(driver.window.windowHandle(), Qt::Key_A);
        QTRY_VERIFY(position().x < -0.5F);
        QTest::keyRelease(driver.window.windowHandle(), Qt::Key_A);
        QVERIFY(driver.project() == standing);
        QVERIFY(driver.viewport().view().camera.eye.x < -0.4);
        driver.pressKeys("Ctrl+R");
        const Trampler& recorded = driver.project().tramplers.at(0);
        QVERIFY(recorded.path.back().x < -0.5);
        QVERIFY(recorded.times.size() == recorded.path.size());

        const float onBareGround = driver.workspace.walk({1, 0}, 1, {}).x;
        driver.trigger("fill");
        QVERIFY(driver.workspace.walk({1, 0}, 1, {}).x < 0.9F * onBareGround);
    }

    void levelIsImportedAssignedRolesAndReloaded() {
        UiDriver driver;
        setUpEmptyScene(driver);
        driver.expectFileDialog(writeIn(driver.folder, "yard.obj", yardAsObj()).c_str());
        driver.expectDialog([](QWidget& dialog) {
            auto* grounds = dialog.findChild<QListWidget*>("grounds");
            grounds->selectAll();
            grounds->item(2)->setCheckState(Qt::Checked);
            dynamic_cast<QDialog&>(dialog).accept();
        });
        driver.trigger("import-level");
        driver.click(driver.posOf({1003, 0.3, 510}));
        QCOMPARE(grassUnder(driver, {1003, 510}).density, 40);

        driver.trigger("fill");
        driver.workspace.document.select({Selection::LevelObject, 0});
        QCoreApplication::processEvents();
        QTest::keyClick(&driver.find<QComboBox>("role"), Qt::Key_Down);
        QCOMPARE(grassUnder(driver, {1010, 510}).density, 0);
        writeIn(driver.folder, "yard.obj", yardAsObj(7.25));
        QTRY_VERIFY(driver.workspace.live.scene().ground->heightAt({1017, 510}) > 7);
        QCOMPARE(grassUnder(driver, {1010, 510}).density, 0);

        driver.trigger("undo");
        QVERIFY(grassUnder(driver, {1010, 510}).density > 0);
        QVERIFY(driver.workspace.live.scene().ground->heightAt({1017, 510}) > 7);

        const Project before = driver.project();
        writeIn(driver.folder, "yard.obj", "half written");
        QTRY_VERIFY(driver.window.statusBar()->currentMessage().contains("yard.obj was not reloaded"));
        QVERIFY(driver.project() == before);
    }

    void levelImportGuessesBlockersAndMovesSinglePlant() {
        UiDriver driver;
        driver.expectFileDialog(writeIn(driver.folder, "yard.obj", yardAsObj()).c_str());
        driver.expectDialog([](QWidget& dialog) { dynamic_cast<QDialog&>(dialog).accept(); });
        driver.trigger("import-level");
        QCOMPARE(driver.project().plants[0].position, glm::dvec2(1010, 510));
        QCOMPARE(driver.project().terrain.objectNamed("Yard").role, ObjectRole::Ground);
        QCOMPARE(driver.project().terrain.objectNamed("Hut").role, ObjectRole::Blocker);

        writeIn(driver.folder, "yard.obj", yardAsObj(7));
        QTRY_VERIFY(driver.window.statusBar()->currentMessage().contains("Blockers cover 1 plant"));
        driver.trigger("select-blocked");
        QCOMPARE(driver.workspace.document.selectedPlants(), std::vector<std::size_t>{0});
    }

    void roomSpritesKeepTheirPixelSize() {
        UiDriver driver;
        driver.trigger("new-room");
        QImage strip(48, 16, QImage::Format_ARGB32);
        strip.fill(Qt::green);
        strip.save(driver.folder.filePath("strip.png"));
        driver.expectFileDialog(driver.folder.filePath("strip.png"));
        driver.trigger("choose-image");
        const GrassLayer& layer = driver.project().grass[0];
        QCOMPARE(glm::dvec2(layer.width, layer.height) * Room::pixelsPerMetre, glm::dvec2(16, 16));
    }

    void maskRoundTripsAndBadImageIsRejected() {
        UiDriver driver;
        setUpEmptyScene(driver);
        driver.click(driver.posOf({3, 0, -2}));
        const Project painted = driver.project();
        driver.expectFileDialog(driver.folder.filePath("mask.png"));
        driver.trigger("export-mask");
        driver.trigger("clear");
        driver.expectFileDialog(driver.folder.filePath("mask.png"));
        driver.trigger("import-mask");
        QVERIFY(driver.project() == painted);

        driver.expectFileDialog(writeIn(driver.folder, "broken.png", "no picture").c_str());
        driver.expectMessageBox(QMessageBox::Ok);
        driver.trigger("import-mask");
        QVERIFY(driver.messageText.contains("broken.png"));
        QVERIFY(driver.project() == painted);
    }

    void maskImportIsIndependentOfPixelFormat() {
        UiDriver driver;
        setUpEmptyScene(driver);
        QImage slope(6, 6, QImage::Format_Grayscale8);
        for (int row = 0; row < 6; ++row)
            std::fill_n(slope.scanLine(row), 6, 51 * row);
        const auto paintedBy = [&](QImage::Format format) {
            const QString file = driver.folder.filePath(QString("Wiese 草 %1.PNG").arg(format));
            slope.convertToFormat(format).save(file);
            driver.trigger("clear");
            driver.expectFileDialog(file);
            driver.trigger("import-mask");
            return driver.project();
        };
        const Project plain = paintedBy(QImage::Format_Grayscale8);
        QVERIFY(!plain.grass[0].paint[Painted].empty());
        for (const QImage::Format format : {QImage::Format_Grayscale16, QImage::Format_Indexed8, QImage::Format_RGB32,
                                            QImage::Format_ARGB32, QImage::Format_RGBA64})
            QVERIFY(paintedBy(format) == plain);
    }

    void droppedFilesAreImported() {
        UiDriver driver;
        const auto takeFirstOf = [](int choices) {
            return [choices](QWidget& menu) {
                menu.close();
                QCOMPARE(menu.actions().size(), choices);
                menu.actions().front()->trigger();
            };
        };
        driver.expectDialog(takeFirstOf(3));
        QImage hill(4, 4, QImage::Format_Grayscale16);
        hill.fill(Qt::white);
        hill.save(driver.folder.filePath("Hill.PNG"), "png");
        driver.drop(driver.folder.filePath("Hill.PNG"), driver.centreOf(driver.viewport()));
        QTRY_VERIFY(driver.project().terrain.samples);

        driver.expectDialog(takeFirstOf(2));
        driver.expectDialog([](QWidget& dialog) { dynamic_cast<QDialog&>(dialog).accept(); });
        driver.drop(writeIn(driver.folder, "yard.obj", yardAsObj()).c_str(),
                    driver.viewport().mapTo(&driver.window, QPoint(10, 10)));
        QTRY_VERIFY(driver.project().terrain.meshAsset);
    }

    void roomUsesPixelUnitsAndTopDownCamera() {
        UiDriver driver;
        driver.trigger("new-room");
        driver.waitForGrowth();
        driver.fillField("height", "24\n");
        QCOMPARE(driver.project().grass.at(0).height, 1.5);
        const QPoint middle = driver.centreOf(driver.viewport());
        driver.drag(middle, middle + QPoint(40, 40), Qt::MiddleButton);
        const Camera camera = driver.viewport().view().camera;
        QVERIFY(camera.eye.x == camera.target.x);
        QVERIFY(camera.eye.z == camera.target.z);
        driver.click(driver.posOf({5, 0, 5}));
        QVERIFY(grassUnder(driver, {5, 5}).density > 0);
    }

    void roomHidesPlantPanes() {
        UiDriver driver;
        auto* rules = driver.window.findChild<QDockWidget*>("rules");
        auto* word = driver.window.findChild<QDockWidget*>("word");
        word->close();
        driver.trigger("new-room");
        QVERIFY(rules->isHidden());
        QVERIFY(driver.window.statusBar()->findChild<QLabel*>()->text().contains("Middle-drag pans"));
        driver.expectChoice("Example rules");
        driver.trigger("new");
        QVERIFY(!rules->isHidden());
        QVERIFY(word->isHidden());
    }
};

SWARD_SUITE(GrassToolsTest)

} // namespace sward::test

#include "grass_tools_test.moc"
