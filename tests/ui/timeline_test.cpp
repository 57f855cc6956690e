#include "tests/ui/ui_driver.h"
#include "ui/panes/viewport/compare_view.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QStatusBar>

namespace sward::test {
namespace {

using NodeInfo = ui::StageItem::Part;

std::vector<int> activeIds(const UiDriver& driver) {
    const StageGraph graph = driver.workspace.stages();
    std::vector<int> ids;
    for (const Stage* stage : graph.activePath())
        ids.push_back(stage->id);
    return ids;
}

bool propertiesSay(UiDriver& driver, const QString& text) {
    return std::ranges::any_of(driver.find("properties").findChildren<QLabel*>(),
                               [&](const QLabel* label) { return label->isVisible() && label->text().contains(text); });
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNodeIsDraggedAsOneEdit() {
        UiDriver driver;
        const QPoint start = driver.posOf(2, NodeInfo::Body);
        driver.click(start);
        QVERIFY(!driver.window.isWindowModified());

        driver.drag(start, start + QPoint(60, 10));
        QVERIFY((driver.posOf(2, NodeInfo::Body) - start - QPoint(60, 10)).manhattanLength() <= 2);
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.posOf(2, NodeInfo::Body), start);
        QVERIFY(driver.project().species[0].stages.empty());
    }

    void aBranchIsAddedAndItsTableChosenFromAList() {
        UiDriver driver;
        driver.replaceRules("axiom: A\nA -> FA\ntable bloom:\nA -> ~leaf");
        driver.workspace.document.select({ui::Selection::Stage, 1});
        driver.trigger("add-branch");
        QCOMPARE(driver.workspace.stages().find(1)->next, (std::vector{2, 3}));
        driver.raisePane("Properties");
        auto& tables = driver.find<QComboBox>("table");
        QCOMPARE(tables.count(), 2);
        QTest::keyClick(&tables, Qt::Key_Down);
        QCOMPARE(driver.workspace.stages().find(3)->table, "bloom");
        driver.replaceRules("axiom: A\nA -> FA");
        driver.workspace.document.select({ui::Selection::Stage, 3});
        QTRY_COMPARE(driver.find<QComboBox>("table").currentText(), "bloom (missing)");
    }

    void stagesAreAddedLinkedAndDeleted() {
        UiDriver driver;
        QTest::mouseDClick(driver.window.windowHandle(), Qt::LeftButton, {},
                           driver.posOf(2, NodeInfo::OutputPort) + QPoint(50, 0));
        QCOMPARE(driver.workspace.stages().nodes.size(), 3);
        QCOMPARE(activeIds(driver), (std::vector{1, 2}));

        driver.drag(driver.posOf(2, NodeInfo::OutputPort), driver.posOf(3, NodeInfo::InputPort));
        QCOMPARE(activeIds(driver), (std::vector{1, 2, 3}));
        QCOMPARE(driver.workspace.playhead.duration(), 8);

        driver.drag(driver.posOf(3, NodeInfo::OutputPort), driver.posOf(2, NodeInfo::Body));
        QCOMPARE(activeIds(driver), (std::vector{1, 2, 3}));
        QCOMPARE(driver.workspace.playhead.duration(), 15);
        driver.click(driver.posOf(3, NodeInfo::Body));
        driver.fillField("repeats", "3");
        driver.pressKeys("Return");
        QCOMPARE(driver.workspace.playhead.duration(), 22);
        driver.trigger("tidy");
        for (int edit = 0; edit < 3; ++edit)
            driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.workspace.playhead.duration(), 8);

        driver.click(driver.posOf(2, NodeInfo::Body));
        driver.pressKeys("Del");
        QCOMPARE(activeIds(driver), (std::vector{1, 3}));
        driver.click(driver.posOf(1, NodeInfo::Body));
        driver.pressKeys("Del");
        QVERIFY(driver.window.statusBar()->currentMessage().contains("seed cannot be deleted"));

        driver.click((driver.posOf(1, NodeInfo::OutputPort) + driver.posOf(3, NodeInfo::InputPort)) / 2);
        driver.pressKeys("Del");
        QCOMPARE(activeIds(driver), std::vector{1});
        driver.pressKeys("Ctrl+Z");
        driver.drag(driver.posOf(3, NodeInfo::InputPort), driver.posOf(3, NodeInfo::InputPort) + QPoint(-15, 45));
        QCOMPARE(activeIds(driver), std::vector{1});
    }

    void aBranchingGraphIsBuiltWithTheMouseAndCompared() {
        UiDriver driver;
        driver.drag(driver.posOf(2, NodeInfo::OutputPort), driver.posOf(2, NodeInfo::OutputPort) + QPoint(40, 0));
        driver.moveTo(driver.posOf(2, NodeInfo::Body) + QPoint(0, 48));
        driver.pressKeys("Shift+A");
        QTest::keyClicks(QApplication::activePopupWidget()->focusWidget(), "drou");
        QTest::keyClick(QApplication::activePopupWidget()->focusWidget(), Qt::Key_Return);
        QTRY_COMPARE(driver.workspace.stages().nodes.size(), 4U);
        QCOMPARE(driver.workspace.stages().find(4)->water, 0);
        driver.click(driver.posOfButton("tidy"));
        driver.click(driver.posOf(2, NodeInfo::Body));
        driver.pressKeys("Home");

        driver.drag(driver.posOf(2, NodeInfo::OutputPort), driver.posOf(4, NodeInfo::InputPort));
        QCOMPARE(driver.workspace.stages().paths(9), (std::vector<std::vector<int>>{{1, 2, 4}, {1, 2, 3}}));
        QTest::mouseDClick(driver.window.windowHandle(), Qt::LeftButton, {}, driver.posOf(3, NodeInfo::Body));
        QCOMPARE(activeIds(driver), (std::vector{1, 2, 3}));
        QTRY_VERIFY_WITH_TIMEOUT(!driver.graph().findItem(4)->thumbnail().isNull(), 60'000);

        driver.click(driver.posOfButton("compare"));
        const auto& comparison = dynamic_cast<ui::CompareView&>(driver.find("comparison"));
        QTRY_COMPARE_WITH_TIMEOUT(comparison.scene().plants.size(), 2U, 60'000);
        QCOMPARE(driver.workspace.playhead.duration(), 10);
        QVERIFY(comparison.scene().plants[0].adultBounds.max.y > comparison.scene().plants[1].adultBounds.max.y);
        driver.click(driver.centreOf(driver.find("way2")));
        QCOMPARE(activeIds(driver), (std::vector{1, 2, 4}));
        driver.click(driver.posOfButton("compare"));
        QVERIFY(driver.viewport().isVisible());
        driver.waitUntilIdle();
        QVERIFY(comparison.scene().plants.empty() && !comparison.renderer());

        // Another project's stages have the same ids.
        Project other = driver.project();
        other.species[0].rules = "axiom: F(";
        driver.workspace.document.open(other, "", "Other");
        QVERIFY(driver.graph().findItem(4)->thumbnail().isNull());
    }

    void unlinkedNodeDroppedOnALinkIsInserted() {
        UiDriver driver;
        QTest::mouseDClick(driver.window.windowHandle(), Qt::LeftButton, {},
                           driver.posOf(2, NodeInfo::OutputPort) + QPoint(30, 0));
        driver.drag(driver.posOf(3, NodeInfo::Body),
                    (driver.posOf(1, NodeInfo::OutputPort) + driver.posOf(2, NodeInfo::InputPort)) / 2);
        QCOMPARE(activeIds(driver), (std::vector{1, 3, 2}));
        QVERIFY(driver.posOf(2, NodeInfo::InputPort).x() > driver.posOf(3, NodeInfo::OutputPort).x());
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(activeIds(driver), (std::vector{1, 2}));
    }

    void theRulesPaneSaysWhenStagesOverrideSteps() {
        UiDriver driver;
        driver.replaceRules("steps: 3\naxiom: A\nA -> F A");
        const QLabel& summary = driver.find<QLabel>("rulesSummary");
        QTRY_VERIFY(summary.text().startsWith("Step 3  "));
        driver.trigger("add-drought");
        driver.replaceRules("steps: 7\naxiom: A\nA -> F A");
        QTRY_VERIFY(summary.text().startsWith("Step 3 (set by the stages)"));
    }

    void aHarvestOfAnUnknownOrganIsPointedOut() {
        UiDriver driver;
        driver.trigger("add-harvest");
        QVERIFY(!propertiesSay(driver, "no organ “corn”"));
        driver.fillField("organs", "corn\n");
        QTRY_VERIFY(propertiesSay(driver, "no organ “corn”"));
        driver.waitForGrowth();
        driver.fillField("organs", "fruit\n");
        QTRY_VERIFY(propertiesSay(driver, "no “fruit” to harvest"));
    }

    void aNewWaitShowsItsSettingsInFrontOfTheParameters() {
        UiDriver driver;
        driver.pressKeys("Ctrl+2");
        QTRY_VERIFY(driver.find("properties").visibleRegion().isEmpty());
        driver.trigger("add-wait");
        QTRY_VERIFY(!driver.find("properties").visibleRegion().isEmpty());
    }

    void aNewHarvestTakesAFruitThatThePlantBears() {
        UiDriver driver;
        driver.workspace.setRules("Edit", "organ pod = fruit()\norgan nut = fruit()\naxiom: F ~leaf ~pod");
        driver.waitForGrowth();
        driver.trigger("add-harvest");
        QCOMPARE(driver.workspace.stages().find(3)->organs, "pod");
        driver.trigger("add-harvest");
        QCOMPARE(driver.workspace.stages().find(4)->name, "Harvest 2");
    }

    void aNodeIsAddedAfterTheSelectedOne() {
        UiDriver driver;
        driver.trigger("add-drought");
        driver.trigger("add-stage");
        QCOMPARE(driver.workspace.stages().find(4)->name, "Stage 2");
        QTRY_VERIFY(propertiesSay(driver, "earlier drought"));
        driver.waitForGrowth();
        const double inDrought = StageSchedule(driver.workspace.stages()).entries()[2].start + 1;
        QTest::mouseDClick(driver.window.windowHandle(), Qt::LeftButton, {},
                           driver.posOfTime(inDrought) + QPoint(0, 24));
        QCOMPARE(driver.workspace.document.selectedStages(), std::vector{3});
        driver.trigger("add-water");
        const StageGraph graph = driver.workspace.stages();
        QCOMPARE(activeIds(driver), (std::vector{1, 2, 3, 5, 4}));
        QCOMPARE(graph.find(4)->position.x - graph.find(5)->position.x, StageGraph::spacing.x);
        QVERIFY(!graph.isStoppedByDrought(4));
    }

    void aBoxSelectsStagesToMoveCopyAndDelete() {
        UiDriver driver;
        driver.click(driver.posOfButton("add-stage"));
        driver.drag(driver.posOf(2, NodeInfo::Body) + QPoint(0, 50), driver.posOf(3, NodeInfo::Body));
        QCOMPARE(driver.workspace.document.selectedStages().size(), 2U);
        const QPoint last = driver.posOf(3, NodeInfo::Body);
        driver.drag(driver.posOf(2, NodeInfo::Body), driver.posOf(2, NodeInfo::Body) + QPoint(0, 20));
        QVERIFY((driver.posOf(3, NodeInfo::Body) - last - QPoint(0, 20)).manhattanLength() <= 2);

        driver.pressKeys("Ctrl+C");
        driver.pressKeys("Ctrl+V");
        QCOMPARE(driver.workspace.stages().find(4)->next, std::vector{5});
        driver.pressKeys("Del");
        QCOMPARE(driver.workspace.stages().nodes.size(), 3U);
    }

    void theEndOfABarIsDraggedOnTheRuler() {
        UiDriver driver;
        const QPoint bars(0, 28);
        driver.drag(driver.posOfTime(1) + bars, driver.posOfTime(2.5) + bars);
        SWARD_NEAR(driver.workspace.playhead.duration(), 8.5, 0.06);
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.workspace.playhead.duration(), 7);
        driver.pressKeys(".");
        QCOMPARE(driver.find<QComboBox>("speed").currentText(), "2×");
        driver.pressKeys(",");
        QCOMPARE(driver.workspace.playhead.speed(), 1);
    }

    void aKeyframeIsSelectedByAClickAndThePlayheadIsDraggedOffIt() {
        UiDriver driver;
        driver.workspace.document.edit("Key", [](Project& project) { project.shot.keys = {{.time = 2}}; });
        const QPoint toDiamond(0, 12);
        driver.press(driver.posOfTime(2) + toDiamond);
        driver.moveTo(driver.posOfTime(2) + toDiamond + QPoint(2, 0));
        QCOMPARE(driver.workspace.document.selection().kind, ui::Selection::ShotKeyframe);
        QCOMPARE(driver.workspace.playhead.time(), 2);
        driver.moveTo(driver.posOfTime(4) + toDiamond);
        driver.release();
        SWARD_NEAR(driver.workspace.playhead.time(), 4, 0.05);
    }

    void aStageOverridesAParam() {
        UiDriver driver;
        driver.replaceRules("steps: 1\nparam k = 1 [1 .. 9]\naxiom: A\nA -> F(k)");
        driver.click(driver.posOf(2, NodeInfo::Body));
        driver.find<QDoubleSpinBox>("param-k").setValue(4);
        driver.waitForGrowth();
        SWARD_NEAR(boundsOf(driver.workspace.live.activeMeshes()->adult().posedVertices(0)).max.y, 4, 1e-3);
        driver.find<QDoubleSpinBox>("param-k").setValue(1);
        QVERIFY(driver.workspace.stages().find(2)->values.empty());
    }

    void repeatedDeleteDoesNotDeleteTheSpecies() {
        UiDriver driver;
        driver.click(driver.posOf(2, NodeInfo::Body));
        driver.pressKeys("Del");
        driver.pressKeys("Del");
        QCOMPARE(driver.project().species.size(), 1);
    }

    void stepsAndSecondsAreSetOnTheNodeOrInTheProperties() {
        UiDriver driver;
        driver.click(driver.posOf(2, NodeInfo::FewerSteps));
        driver.click(driver.posOf(2, NodeInfo::Longer));
        QCOMPARE(driver.project().species[0].stages.find(2)->steps, 5);
        QCOMPARE(driver.workspace.playhead.duration(), 7.5);
        driver.fillField("steps", "2\n");
        driver.fillField("seconds", "0,5\n");
        QTRY_COMPARE(driver.workspace.live.growth().findMeshes(1)->lastStep, 2);
        QCOMPARE(driver.workspace.playhead.duration(), 1.5);
    }

    void spacePlaysAndArrowsStep() {
        UiDriver driver;
        const ui::Playhead& playhead = driver.workspace.playhead;
        driver.click(driver.posOfTime(2.5));
        driver.pressKeys("Left");
        QCOMPARE(playhead.time(), 2);
        driver.pressKeys("Right");
        driver.pressKeys("Right");
        QCOMPARE(playhead.time(), 4);

        driver.click(driver.posOfTime(6.6));
        driver.pressKeys("Space");
        QVERIFY(playhead.time() > 6.5);
        QTRY_VERIFY(playhead.atEnd());
        QVERIFY(!playhead.isPlaying());
        driver.pressKeys("Space");
        QVERIFY(playhead.isPlaying());
        QVERIFY(playhead.time() < 6);
        driver.pressKeys("Space");
        QVERIFY(!playhead.isPlaying());
    }

    void newProjectCancelsRulerDrag() {
        UiDriver driver;
        driver.press(driver.posOfTime(1) + QPoint(0, 28));
        QVERIFY(driver.workspace.document.inTransaction());
        driver.expectChoice("Example rules");
        driver.pressKeys("Ctrl+N");
        driver.release();
        QVERIFY(!driver.workspace.document.history().undoLabel());
    }

    void zeroStepsRemovesSelectedStageSafely() {
        UiDriver driver;
        driver.click(driver.posOf(2, NodeInfo::Body));
        driver.replaceRules("steps: 0\naxiom: F");
        driver.trigger("clear-values");
        QVERIFY(driver.project().species[0].stages.empty());
    }
};

SWARD_SUITE(TimelineTest)

} // namespace sward::test

#include "timeline_test.moc"
