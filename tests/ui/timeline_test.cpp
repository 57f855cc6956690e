#include "tests/ui/user.h"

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
        user.drag(user.placeOf(3, Part::Inlet), user.placeOf(3, Part::Inlet) + QPoint(-40, 35));
        QCOMPARE(activeIds(user), std::vector{1});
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
};

SWARD_SUITE(TimelineTest)

} // namespace sward::test

#include "timeline_test.moc"
