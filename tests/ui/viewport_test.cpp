#include "tests/ui/ui_driver.h"
#include "ui/panes/viewport/tools.h"

#include <QAction>
#include <QApplication>
#include <QLabel>
#include <QStatusBar>
#include <algorithm>

namespace sward::test {
namespace {

const Camera overheadCamera{.eye = {0, 5, 9}, .target = {0, 1, 0}};

double orbitDistance(const Camera& camera) {
    return glm::distance(camera.eye, camera.target);
}

} // namespace

class ViewportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void frameEverythingShowsTheWholeTerrain() {
        UiDriver driver;
        driver.viewport().setFocus();
        driver.pressKeys("Home");
        const View view = driver.viewport().view();
        QVERIFY(glm::normalize(view.camera.eye - view.camera.target).y >= 0.5);
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 point = driver.workspace.live.scene().ground->bounds().corner(corner);
            QVERIFY(view.isInFrustum({point, point}));
        }
    }

    void theOnlyPlantIsReframedWhenItsSizeDoubles() {
        UiDriver driver;
        const auto targetHeightFor = [&](const char* rules) {
            driver.replaceRules(rules);
            driver.waitForGrowth();
            return driver.viewport().camera().target.y;
        };
        targetHeightFor("height: 2\naxiom: F");
        driver.pressKeys("F");
        const double framed = driver.viewport().camera().target.y;
        QCOMPARE(targetHeightFor("height: 2.4\naxiom: F"), framed);
        SWARD_NEAR(targetHeightFor("height: 5\naxiom: F"), 2.5, 0.2);

        targetHeightFor("axiom: [+(60) F(2)] [-(60) F(2)] F(2)");
        driver.pressKeys("F");
        SWARD_NEAR(targetHeightFor("axiom: F(4.4)"), 2.2, 0.2);
    }

    void orbitsAndPansWithMiddleOrAltDrag() {
        UiDriver driver;
        const QPoint from = driver.centreOf(driver.viewport());
        const auto dragged = [&](Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
            driver.viewport().setCamera(overheadCamera);
            driver.drag(from, from + QPoint(80, 0), button, modifiers);
            return driver.viewport().view().camera;
        };
        const Camera orbited = dragged(Qt::MiddleButton, {});
        QVERIFY(orbited.target == overheadCamera.target);
        QVERIFY(orbited.eye.x < -1);
        SWARD_NEAR(orbitDistance(orbited), orbitDistance(overheadCamera), 1e-9);
        QVERIFY(dragged(Qt::LeftButton, Qt::AltModifier) == orbited);

        const Camera panned = dragged(Qt::MiddleButton, Qt::ShiftModifier);
        SWARD_NEAR(driver.posOf(overheadCamera.target).x(), from.x() + 80, 2);
        QVERIFY(dragged(Qt::MiddleButton, Qt::AltModifier) == panned);
        QVERIFY(orbitDistance(dragged(Qt::RightButton, Qt::AltModifier)) < orbitDistance(overheadCamera) - 1);
        QVERIFY(!driver.window.isWindowModified());
    }

    void theWheelZoomsTowardTheCursor() {
        UiDriver driver;
        driver.viewport().setCamera(overheadCamera);
        const QPoint pos = driver.posOf({2, 0, 2});
        QWheelEvent wheel(driver.viewport().mapFrom(&driver.window, pos), {}, {}, {0, 360}, {}, {}, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&driver.viewport(), &wheel);
        QVERIFY(orbitDistance(driver.viewport().view().camera) < 0.7 * orbitDistance(overheadCamera));
        QVERIFY((driver.posOf({2, 0, 2}) - pos).manhattanLength() <= 2);
    }

    void fliesWhileTheRightButtonIsHeld_data() {
        QTest::addColumn<QString>("tool");
        QTest::newRow("painting") << "paint";
        QTest::newRow("walking, which has the same keys") << "walk";
    }

    void fliesWhileTheRightButtonIsHeld() {
        QFETCH(QString, tool);
        UiDriver driver;
        driver.trigger(tool);
        driver.viewport().setCamera(overheadCamera);
        driver.press(driver.centreOf(driver.viewport()), Qt::RightButton);
        QTest::keyPress(driver.window.windowHandle(), Qt::Key_E);
        QTRY_VERIFY(driver.viewport().view().camera.eye.y > overheadCamera.eye.y + 0.2);
        QTest::keyRelease(driver.window.windowHandle(), Qt::Key_E);
        driver.release();
        QCOMPARE(driver.workspace.toolbox.toolId(), tool);
    }

    void everyToolHasAButtonAShortcutAndAHint() {
        UiDriver driver;
        for (const ui::Tool& tool : ui::tools()) {
            const QString& id = tool.command.id;
            driver.click(driver.posOfButton(qPrintable(id)));
            QCOMPARE(driver.workspace.toolbox.toolId(), id);
            QVERIFY2(driver.action(id).isChecked(), qPrintable(id));
            QCOMPARE(driver.action(id).shortcut(), QKeySequence(tool.command.shortcuts));
            QVERIFY2(driver.window.statusBar()->findChild<QLabel*>()->text().startsWith(tool.hint), qPrintable(id));
        }
    }

    void aToolThatDoesNotApplyIsDisabledAndSaysWhy() {
        UiDriver driver;
        driver.trigger("sculpt");
        driver.trigger("new-room");
        QVERIFY(!driver.action("sculpt").isEnabled());
        QVERIFY(!driver.action("plant-brush").isEnabled());
        driver.click(driver.centreOf(driver.viewport()));
        QVERIFY(driver.window.statusBar()->currentMessage().contains("Only a terrain"));
        QVERIFY(!driver.window.isWindowModified());
    }

    void shiftErasesAndEscapeCancels() {
        UiDriver driver;
        driver.viewport().setCamera(overheadCamera);
        driver.drag(driver.posOf({-3, 0, 2}), driver.posOf({3, 0, 2}));
        const Project painted = driver.project();

        driver.press(driver.posOf({2, 0, 3}), Qt::LeftButton, Qt::ShiftModifier);
        driver.moveTo(driver.posOf({2, 0, 1}));
        QVERIFY(!driver.showsGrassAt({2, 0, 2}));
        driver.pressKeys("Ctrl+Z");
        driver.pressKeys("Esc");
        driver.release();
        QVERIFY(driver.project() == painted);
        QVERIFY(driver.showsGrassAt({2, 0, 2}));

        driver.pressKeys("E");
        driver.drag(driver.posOf({2, 0, 3}), driver.posOf({2, 0, 1}));
        QVERIFY(!driver.showsGrassAt({2, 0, 2}));
        QVERIFY(driver.showsGrassAt({-2, 0, 2}));
    }

    void bracketKeysResizeTheBrush() {
        UiDriver driver;
        driver.viewport().setCamera(overheadCamera);
        driver.moveTo(driver.posOf({0, 0, 2}));
        const auto ringAt = [&](float radius) {
            const glm::ivec2 pixel = driver.viewport().view().pixelOf({radius, 0, 2});
            const QImage image = driver.viewport().grabFramebuffer();
            return std::ranges::any_of(std::array{-1, 0, 1},
                                       [&](int x) { return qBlue(image.pixel(pixel.x + x, pixel.y)) > 200; });
        };
        QVERIFY(ringAt(1));
        QVERIFY(!ringAt(1.25F));
        driver.pressKeys("]");
        QVERIFY(ringAt(1.25F));
        QVERIFY(!ringAt(1));
        driver.pressKeys("[");
        QCOMPARE(driver.workspace.toolbox.brush().radius, 1);
    }

    void aPlantIsPickedAndMoved() {
        UiDriver driver;
        driver.replaceRules("steps: 0\naxiom: F(2)");
        driver.viewport().setCamera(overheadCamera);
        driver.click(driver.posOfButton("move"));
        driver.drag(driver.posOf({1, 1, 0}), driver.posOf({2, 1, 0}));
        QCOMPARE(driver.project().plants[0].position.x, 0);

        const QPoint stem = driver.posOf({0, 1.5, 0});
        driver.drag(stem, stem + driver.posOf({2, 0, 1}) - driver.posOf({0, 0, 0}));
        QCOMPARE(driver.workspace.document.selection().kind, ui::Selection::Plant);
        QVERIFY(glm::distance(driver.project().plants[0].position, {2, 1}) < 0.1);
        driver.pressKeys("F");
        SWARD_NEAR(driver.viewport().view().camera.target.x, 2, 0.1);
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.project().plants[0].position.x, 0);
    }
};

SWARD_SUITE(ViewportTest)

} // namespace sward::test

#include "viewport_test.moc"
