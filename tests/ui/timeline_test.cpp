#include "tests/ui/user.h"
#include "ui/viewport/compare_view.h"

#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QStatusBar>

namespace sward::test {
namespace {

using Part = ui::StageItem::Part;

std::vector<int> activeIds(const User& user) {
    const StageGraph graph = user.workspace.stages();
    std::vector<int> ids;
    for (const Stage* stage : graph.activePath())
        ids.push_back(stage->id);
    return ids;
}

} // namespace

class TimelineTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNodeIsDraggedAsOneEdit() {
        User user;
        const QPoint start = user.placeOf(2, Part::Body);
        user.click(start);
        QVERIFY(!user.window.isWindowModified());

        user.drag(start, start + QPoint(60, 10));
        QVERIFY((user.placeOf(2, Part::Body) - start - QPoint(60, 10)).manhattanLength() <= 2);
        user.keys("Ctrl+Z");
        QCOMPARE(user.placeOf(2, Part::Body), start);
        QVERIFY(user.project().species[0].stages.empty());
    }

    void stagesAreAddedLinkedAndDeleted() {
        User user;
        QTest::mouseDClick(user.window.windowHandle(), Qt::LeftButton, {},
                           user.placeOf(2, Part::Outlet) + QPoint(50, 0));
        QCOMPARE(user.workspace.stages().nodes.size(), 3);
        QCOMPARE(activeIds(user), (std::vector{1, 2}));

        user.drag(user.placeOf(2, Part::Outlet), user.placeOf(3, Part::Inlet));
        QCOMPARE(activeIds(user), (std::vector{1, 2, 3}));
        QCOMPARE(user.workspace.playhead.duration(), 8);

        user.drag(user.placeOf(3, Part::Outlet), user.placeOf(2, Part::Body));
        QVERIFY(user.window.statusBar()->currentMessage().contains("circle"));
        QCOMPARE(activeIds(user), (std::vector{1, 2, 3}));

        user.click(user.placeOf(2, Part::Body));
        user.keys("Del");
        QCOMPARE(activeIds(user), (std::vector{1, 3}));
        user.click(user.placeOf(1, Part::Body));
        user.keys("Del");
        QVERIFY(user.window.statusBar()->currentMessage().contains("seed cannot be deleted"));

        user.click((user.placeOf(1, Part::Outlet) + user.placeOf(3, Part::Inlet)) / 2);
        user.keys("Del");
        QCOMPARE(activeIds(user), std::vector{1});
        user.keys("Ctrl+Z");
        user.drag(user.placeOf(3, Part::Inlet), user.placeOf(3, Part::Inlet) + QPoint(-15, 45));
        QCOMPARE(activeIds(user), std::vector{1});
    }

    void aBranchingGraphIsBuiltWithTheMouseAndCompared() {
        User user;
        user.drag(user.placeOf(2, Part::Outlet), user.placeOf(2, Part::Outlet) + QPoint(40, 0));
        user.moveTo(user.placeOf(2, Part::Body) + QPoint(0, 48));
        user.keys("Shift+A");
        QTest::keyClicks(QApplication::activePopupWidget()->focusWidget(), "drou");
        QTest::keyClick(QApplication::activePopupWidget()->focusWidget(), Qt::Key_Return);
        QTRY_COMPARE(user.workspace.stages().nodes.size(), 4U);
        QCOMPARE(user.workspace.stages().find(4)->water, 0);
        user.click(user.buttonOf("tidy"));
        user.click(user.placeOf(2, Part::Body));
        user.keys("Home");

        user.drag(user.placeOf(2, Part::Outlet), user.placeOf(4, Part::Inlet));
        QCOMPARE(user.workspace.stages().paths(9), (std::vector<std::vector<int>>{{1, 2, 4}, {1, 2, 3}}));
        QTest::mouseDClick(user.window.windowHandle(), Qt::LeftButton, {}, user.placeOf(3, Part::Body));
        QCOMPARE(activeIds(user), (std::vector{1, 2, 3}));
        QTRY_VERIFY_WITH_TIMEOUT(!user.graph().itemOf(4)->portrait().isNull(), 60'000);

        user.click(user.buttonOf("compare"));
        const auto& comparison = dynamic_cast<ui::CompareView&>(user.find("comparison"));
        QTRY_COMPARE_WITH_TIMEOUT(comparison.scene().plants.size(), 2U, 60'000);
        QCOMPARE(user.workspace.playhead.duration(), 10);
        QVERIFY(comparison.scene().plants[0].adult.max.y > comparison.scene().plants[1].adult.max.y);
        user.click(user.centreOf(user.find("way2")));
        QCOMPARE(activeIds(user), (std::vector{1, 2, 4}));
        user.click(user.buttonOf("compare"));
        QVERIFY(user.viewport().isVisible());
    }

    void aLooseNodeDroppedOnALinkIsInserted() {
        User user;
        QTest::mouseDClick(user.window.windowHandle(), Qt::LeftButton, {},
                           user.placeOf(2, Part::Outlet) + QPoint(30, 0));
        user.drag(user.placeOf(3, Part::Body), (user.placeOf(1, Part::Outlet) + user.placeOf(2, Part::Inlet)) / 2);
        QCOMPARE(activeIds(user), (std::vector{1, 3, 2}));
        QVERIFY(user.placeOf(2, Part::Inlet).x() > user.placeOf(3, Part::Outlet).x());
        user.keys("Ctrl+Z");
        QCOMPARE(activeIds(user), (std::vector{1, 2}));
    }

    void aNodeIsAddedAfterTheSelectedOne() {
        User user;
        const auto add = [&](const char* id) { user.window.findChild<QAction*>(id)->trigger(); };
        add("add-drought");
        add("add-stage");
        QCOMPARE(user.workspace.stages().find(4)->name, "Stage 2");
        QVERIFY(user.window.statusBar()->currentMessage().contains("The drought goes on"));
        user.settle();
        const double inDrought = Schedule(user.workspace.stages()).legs()[2].start + 1;
        QTest::mouseDClick(user.window.windowHandle(), Qt::LeftButton, {}, user.placeOfTime(inDrought) + QPoint(0, 24));
        QCOMPARE(user.workspace.document.selectedStages(), std::vector{3});
        add("add-water");
        const StageGraph graph = user.workspace.stages();
        QCOMPARE(activeIds(user), (std::vector{1, 2, 3, 5, 4}));
        QCOMPARE(graph.find(4)->position.x - graph.find(5)->position.x, StageGraph::spacing.x);
        QVERIFY(!graph.isParched(4));
    }

    void aBoxSelectsStagesToMoveCopyAndDelete() {
        User user;
        user.click(user.buttonOf("add-stage"));
        user.drag(user.placeOf(2, Part::Body) + QPoint(0, 50), user.placeOf(3, Part::Body));
        QCOMPARE(user.workspace.document.selectedStages().size(), 2U);
        const QPoint last = user.placeOf(3, Part::Body);
        user.drag(user.placeOf(2, Part::Body), user.placeOf(2, Part::Body) + QPoint(0, 20));
        QVERIFY((user.placeOf(3, Part::Body) - last - QPoint(0, 20)).manhattanLength() <= 2);

        user.keys("Ctrl+C");
        user.keys("Ctrl+V");
        QCOMPARE(user.workspace.stages().find(4)->next, std::vector{5});
        user.keys("Del");
        QCOMPARE(user.workspace.stages().nodes.size(), 3U);
    }

    void theEndOfABarIsDraggedOnTheRuler() {
        User user;
        const QPoint bars(0, 28);
        user.drag(user.placeOfTime(1) + bars, user.placeOfTime(2.5) + bars);
        SWARD_NEAR(user.workspace.playhead.duration(), 8.5, 0.06);
        user.keys("Ctrl+Z");
        QCOMPARE(user.workspace.playhead.duration(), 7);
        user.keys(".");
        QCOMPARE(user.find<QComboBox>("speed").currentText(), "2×");
    }

    void aStageOverridesAParam() {
        User user;
        user.replaceRules("steps: 1\nparam k = 1 [1 .. 9]\naxiom: A\nA -> F(k)");
        user.click(user.placeOf(2, Part::Body));
        user.find<QDoubleSpinBox>("param-k").setValue(4);
        user.settle();
        SWARD_NEAR(boundsOf(user.workspace.live.activeGrowth()->adult().posed(0)).max.y, 4, 1e-3);
        user.find<QDoubleSpinBox>("param-k").setValue(1);
        QVERIFY(user.workspace.stages().find(2)->values.empty());
    }

    void holdingDeleteStopsAtTheStages() {
        User user;
        user.click(user.placeOf(2, Part::Body));
        user.keys("Del");
        user.keys("Del");
        QCOMPARE(user.project().species.size(), 1);
    }

    void stepsAndSecondsAreSetOnTheNodeOrInTheProperties() {
        User user;
        user.click(user.placeOf(2, Part::FewerSteps));
        user.click(user.placeOf(2, Part::Longer));
        QCOMPARE(user.project().species[0].stages.find(2)->steps, 5);
        QCOMPARE(user.workspace.playhead.duration(), 7.5);
        user.fill("steps", "2\n");
        user.fill("seconds", "0,5\n");
        QTRY_COMPARE(user.workspace.live.garden().growthOf(1)->lastStep, 2);
        QCOMPARE(user.workspace.playhead.duration(), 1.5);
    }

    void spacePlaysAndArrowsStep() {
        User user;
        const ui::Playhead& playhead = user.workspace.playhead;
        user.click(user.placeOfTime(2.5));
        user.keys("Left");
        QCOMPARE(playhead.time(), 2);
        user.keys("Right");
        user.keys("Right");
        QCOMPARE(playhead.time(), 4);

        user.click(user.placeOfTime(6.6));
        user.keys("Space");
        QVERIFY(playhead.time() > 6.5);
        QTRY_VERIFY(playhead.atEnd());
        QVERIFY(!playhead.playing());
        user.keys("Space");
        QVERIFY(playhead.playing() && playhead.time() < 6);
        user.keys("Space");
        QVERIFY(!playhead.playing());
    }

    void aDragOnTheRulerEndsWithItsProject() {
        User user;
        user.press(user.placeOfTime(1) + QPoint(0, 28));
        QVERIFY(user.workspace.document.drafting());
        user.keys("Ctrl+N");
        user.release();
        QVERIFY(!user.workspace.document.history().undoLabel());
    }

    void aSelectedStageMayGoWithTheSteps() {
        User user;
        user.click(user.placeOf(2, Part::Body));
        user.replaceRules("steps: 0\naxiom: F");
        user.window.findChild<QAction*>("clear-values")->trigger();
        QVERIFY(user.project().species[0].stages.empty());
    }
};

SWARD_SUITE(TimelineTest)

} // namespace sward::test

#include "timeline_test.moc"
