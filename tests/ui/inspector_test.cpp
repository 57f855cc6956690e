#include "core/edit/project_edits.h"
#include "tests/support/suite.h"
#include "tests/ui/ui_driver.h"
#include "ui/panes/inspector/word_view.h"

#include <QLabel>
#include <QMenu>
#include <QScrollBar>
#include <QTreeWidget>

namespace sward::test {
namespace {

constexpr glm::vec3 onTrunk{0, 0.5, 0};
constexpr glm::vec3 onBranch{-0.75, 1, 0};

/// A grey trunk with one branch to the left.
void growTrunkWithBranch(UiDriver& driver) {
    driver.replaceRules(
        "material m = (color: \"#777\")\nsteps: 3\nwidth: 0.3\naxiom: A(2)\nA(x) -> F(1)[+B(x/2)]\nB(y) "
        "-> G(y)\nG(l) -> G(l*1.5)");
    driver.viewport().setCamera({.eye = {0, 1, 5}, .target = {0, 1, 0}});
}

QColor colourAt(const UiDriver& driver, glm::vec3 point) {
    const glm::ivec2 pixel = driver.viewport().view().pixelOf(point);
    return driver.viewport().grabFramebuffer().pixelColor(pixel.x, pixel.y);
}

bool isHighlighted(const UiDriver& driver, glm::vec3 point) {
    return colourAt(driver, point).saturation() > 120 && colourAt(driver, point).red() > 180;
}

} // namespace

class InspectorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pickingABranchSelectsItsRule() {
        UiDriver driver;
        growTrunkWithBranch(driver);
        driver.press(driver.posOf(onBranch), Qt::LeftButton, Qt::ControlModifier);
        driver.release();
        QTRY_COMPARE(driver.editor().selectedText(), "B(y) -> G(y)");
        QTRY_VERIFY(isHighlighted(driver, onBranch));
        QVERIFY(!isHighlighted(driver, onTrunk));
        QVERIFY(driver.project().grass[0] == makeDefaultProject().grass[0]);

        const auto& ancestors = driver.find<QTreeWidget>("ancestors");
        QStringList rows;
        for (int row = 0; row < ancestors.topLevelItemCount(); ++row)
            rows << ancestors.topLevelItem(row)->text(0) + " " + ancestors.topLevelItem(row)->text(1);
        QCOMPARE(rows, QStringList({"3 G(l = 1)", "2 B(y = 1)", "1 A(x = 2)", "0 "}));
        driver.click(
            ancestors.viewport()->mapTo(&driver.window, ancestors.visualItemRect(ancestors.topLevelItem(2)).center()));
        QCOMPARE(driver.editor().selectedText(), "A(x) -> F(1)[+B(x/2)]");
    }

    void aPlainClickOnlySelects() {
        UiDriver driver;
        growTrunkWithBranch(driver);
        driver.trigger("layout-shape");
        driver.trigger("move");
        driver.workspace.document.select({ui::Selection::Wind});
        driver.centreOf(driver.viewport());
        driver.click(driver.posOf(onBranch));
        QCOMPARE(driver.workspace.document.selectedPlants(), std::vector<std::size_t>{0});
        QTest::qWait(300);
        QVERIFY(!driver.workspace.inspector.ancestry());
        QVERIFY(!driver.window.findChild<QWidget*>("ruleEditor")->isVisible());
        driver.press(driver.posOf(onBranch), Qt::LeftButton, Qt::ControlModifier);
        driver.release();
        QTRY_VERIFY(driver.window.findChild<QWidget*>("ruleEditor")->isVisible());
    }

    void restingOnAControlHighlightsWhatItAffects() {
        UiDriver driver;
        driver.replaceRules("material m = (color: \"#777\")\nparam reach = 1.5 [1 .. 2]\nsteps: 1\nwidth: 0.3\naxiom: "
                            "F(1)[+B]\nB -> F(reach)");
        driver.viewport().setCamera({.eye = {0, 1, 5}, .target = {0, 1, 0}});
        driver.moveTo(driver.centreOf(driver.find("reachSlider")));
        QTRY_VERIFY(isHighlighted(driver, onBranch));
        QVERIFY(!isHighlighted(driver, onTrunk));
        driver.moveTo(driver.centreOf(driver.viewport()));
        QTRY_VERIFY(!isHighlighted(driver, onBranch));

        // As when a new layout moves the control past the pointer.
        QEnterEvent enter({}, {}, {});
        QCoreApplication::sendEvent(&driver.find("reachSlider"), &enter);
        QVERIFY(!QTest::qWaitFor([&] { return isHighlighted(driver, onBranch); }, 1500));
    }

    void aLongModuleLeavesRoomForItsRule() {
        UiDriver driver;
        driver.replaceRules(
            "steps: 1\nwidth: 0.2\naxiom: A(1/3, 1/3, 1/3, 1/3)\nA(first, second, third, fourth) -> F(1)");
        driver.waitForGrowth();
        QTRY_VERIFY(driver.workspace.inspector.query().has_value());
        driver.workspace.inspector.traceModule(1, 0);
        QTRY_VERIFY(driver.workspace.inspector.ancestry().has_value());
        const auto& ancestors = driver.find<QTreeWidget>("ancestors");
        QTRY_VERIFY(ancestors.columnViewportPosition(3) < 0.7 * ancestors.viewport()->width());
        QVERIFY(ancestors.columnViewportPosition(3) + ancestors.columnWidth(3) <= ancestors.viewport()->width());
    }

    void pickingAGrowingBranchSelectsItsRule() {
        UiDriver driver;
        growTrunkWithBranch(driver);
        driver.workspace.playhead.seek(2.9);
        driver.waitForGrowth();
        driver.viewport().setFocus();
        driver.pressKeys("V");
        driver.press(driver.posOf({-0.4, 1, 0}), Qt::LeftButton, Qt::ControlModifier);
        driver.release();
        QTRY_COMPARE(driver.editor().selectedText(), "B(y) -> G(y)");
    }

    void ruleAtCursorHighlightsItsGeometry() {
        UiDriver driver;
        growTrunkWithBranch(driver);
        QVERIFY(!isHighlighted(driver, onTrunk));
        QVERIFY(!isHighlighted(driver, onBranch));
        driver.click(driver.posOfText("F(1)"));
        QTRY_VERIFY(isHighlighted(driver, onTrunk) && !isHighlighted(driver, onBranch));
        driver.pressKeys("Down");
        QTRY_VERIFY(!isHighlighted(driver, onTrunk) && isHighlighted(driver, onBranch));
        driver.pressKeys("End");
        driver.type(" ");
        driver.waitForGrowth();
        QVERIFY(!isHighlighted(driver, onBranch));
    }

    void theWordIsShownAtAnyStep() {
        UiDriver driver;
        driver.replaceRules("axiom: FA\nA -> AB\nB -> A\nsteps: 3");
        driver.raisePane("Word");
        auto& view = driver.find<ui::WordView>("word");
        QTRY_COMPARE(view.wordLayout() ? view.wordLayout()->text() : "", "FABAAB");
        driver.click(
            view.viewport()->mapTo(&driver.window, view.cellRect(view.wordLayout()->line(0)[3], 0).center().toPoint()));
        QTRY_COMPARE(driver.editor().selectedText(), "B -> A");

        driver.raisePane("Word");
        driver.fillField("wordStep", "29\n");
        QTRY_COMPARE_WITH_TIMEOUT(driver.find<QLabel>("wordStatus").text(), "1,346,270 modules", 60'000);
        QCOMPARE(view.wordLayout()->line(view.wordLayout()->lineCount() - 1).back().module, 1'346'269U);
        QVERIFY(view.verticalScrollBar()->maximum() > 10'000);
        driver.fillField("wordStep", "30\n");
        QTRY_VERIFY(driver.find<QLabel>("wordStatus").text().startsWith("Step 30 needs 2,178,310 modules"));
    }

    void theGalleryAddsAPlant() {
        UiDriver driver;
        const QList<QAction*> plants = driver.window.findChild<QMenu*>("gallery")->actions();
        QCOMPARE(plants.size(), QDir("samples/gallery").entryList(QDir::Files).size());
        plants.at(0)->trigger();
        driver.waitForGrowth();
        QCOMPARE(driver.workspace.document.activeSpecies()->name, "Bamboo");
        QCOMPARE(driver.workspace.live.scene().plants.size(), 2U);
    }
};

SWARD_SUITE(InspectorTest)

} // namespace sward::test

#include "inspector_test.moc"
