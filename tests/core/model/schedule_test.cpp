#include "core/model/schedule.h"
#include "tests/support/suite.h"

namespace sward::test {

class ScheduleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void withoutAGraphAStepTakesASecond() {
        for (const auto& [time, age] : {std::pair{-5.0, -1.0}, {0, -1}, {1, 0}, {3.5, 2.5}, {99, 4}})
            QCOMPARE(Schedule({}, 4).ageAt(time), age);
    }

    void stagesSetThePaceAndTheTable() {
        StageGraph graph = StageGraph::standard(2);
        graph.find(graph.append())->steps = 0;
        Stage& bloom = *graph.find(graph.append());
        bloom.steps = 3;
        bloom.seconds = 6;
        bloom.table = "bloom";
        const Schedule schedule(graph);
        for (const auto& [time, age] : {std::pair{3.5, 2.0}, {5, 2.5}, {10, 5}})
            QCOMPARE(schedule.ageAt(time), age);
        QCOMPARE(schedule.tableAt(1), "");
        QCOMPARE(schedule.tableAt(2), "bloom");
        bloom.seconds = 1;
        QVERIFY(schedule.derivesLike(Schedule(graph)));
        bloom.steps = 4;
        QVERIFY(!schedule.derivesLike(Schedule(graph)));
    }

    void linksFormNoCircleAndRemovingClosesTheGap() {
        StageGraph graph = StageGraph::standard(2);
        const int last = graph.append();
        QVERIFY(!graph.link(last, 2) && !graph.link(last, last) && !graph.link(last, 1) && !graph.remove(1));
        QVERIFY(graph.remove(2));
        QCOMPARE(graph.activePath().back()->id, last);
        const int other = graph.add({0, 0});
        QVERIFY(graph.link(1, other));
        QCOMPARE(graph.activePath().back()->id, other);
    }
};

SWARD_SUITE(ScheduleTest)

} // namespace sward::test

#include "schedule_test.moc"
