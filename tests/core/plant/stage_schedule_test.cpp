#include "core/edit/stage_graph_edits.h"
#include "core/plant/timeline/stage_schedule.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

namespace sward::test {

namespace {

/// Without the seed.
std::string namesAlong(const StageSchedule& schedule) {
    std::string names;
    for (const StageSchedule::Entry& entry : std::span(schedule.entries()).subspan(1))
        names += entry.stage.name;
    return names;
}

} // namespace

class StageScheduleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void withoutAGraphAStepTakesASecond() {
        for (const auto& [time, age] : {std::pair{-5.0, -1.0}, {0, -1}, {1, 0}, {3.5, 2.5}, {99, 4}})
            QCOMPARE(GrowthTimeline(StageSchedule({}, 4), {}).ageAt(time), age);
    }

    void stagesSetTheRateAndTheTable() {
        StageGraph graph = StageGraph::standard(2);
        graph.find(graph.append())->steps = 0;
        Stage& bloom = *graph.find(graph.append());
        bloom.steps = 3;
        bloom.seconds = 6;
        bloom.table = "bloom";
        const GrowthTimeline timeline{StageSchedule(graph), {}};
        for (const auto& [time, age] : {std::pair{3.5, 2.0}, {5, 2.5}, {10, 5}})
            QCOMPARE(timeline.ageAt(time), age);
        QCOMPARE(timeline.plans()[0].inputsAt(1).table, "");
        QCOMPARE(timeline.plans()[0].inputsAt(2).table, "bloom");
        bloom.seconds = 1;
        QVERIFY(timeline.plans() == GrowthTimeline(StageSchedule(graph), {}).plans());
        bloom.steps = 4;
        QVERIFY(timeline.plans() != GrowthTimeline(StageSchedule(graph), {}).plans());
    }

    void easingKeepsTheEndsAndShiftsTheMiddle() {
        for (const auto& [easing, middle] : {std::pair{Easing::In, 1.0}, {Easing::Out, 3}, {Easing::InOut, 2}}) {
            const GrowthTimeline timeline(StageSchedule(graphOf({{.steps = 4, .seconds = 2, .easing = easing}})), {});
            QCOMPARE((std::array{timeline.ageAt(1), timeline.ageAt(2), timeline.ageAt(3)}),
                     (std::array{0.0, middle, 4.0}));
            for (const double time : {1.3, 2.0, 2.9})
                SWARD_NEAR(timeline.timeAtPosition(timeline.positionAt(time)), time, 1e-6);
        }
    }

    void anyPathCanBeActivated() {
        StageGraph graph = graphOf({{}, {}});
        const int other = graph.add({0, 0});
        QVERIFY(!graph.activate(other));
        QVERIFY(graph.link(2, other));
        QCOMPARE(graph.paths(9), (std::vector<std::vector<int>>{{1, 2, other}, {1, 2, 3}}));
        QVERIFY(graph.activate(3));
        QCOMPARE(graph.paths(1)[0], (std::vector{1, 2, 3}));
    }

    void pasteKeepsLinksAndLayoutSeparatesNodes() {
        StageGraph graph = graphOf({{.steps = 2}, {.steps = 3}, {.steps = 4}});
        const std::vector<int> pasted = pasteStages(graph, copyStages(graph, std::array{1, 2, 3}));
        QCOMPARE(pasted.size(), 2U);
        QCOMPARE(graph.find(pasted[0])->next, std::vector{pasted[1]});
        QVERIFY(graph.find(pasted[1])->next.empty());
        QVERIFY(graph.find(pasted[1])->steps == 3);

        QVERIFY(graph.link(2, pasted[0]));
        QVERIFY(graph.link(pasted[1], 4));
        autoLayout(graph);
        for (const Stage& node : graph.nodes) {
            QCOMPARE(std::ranges::count(graph.nodes, node.position, &Stage::position), 1);
            for (const int next : node.next)
                QVERIFY(graph.find(next)->position.x > node.position.x);
        }
    }

    void loopsRunTheirCountAndEndlessOnesTwice() {
        StageGraph graph = graphOf({{.name = "A"}, {.name = "B"}, {.name = "C"}});
        QVERIFY(graph.link(3, 2));
        QCOMPARE(namesAlong(StageSchedule(graph)), "ABABC");
        QCOMPARE(namesAlong(StageSchedule(graph, 0, {}, 6.5)), "ABABABC");
        graph.find(3)->repeats = 3;
        QVERIFY(graph.link(4, 2));
        QCOMPARE(namesAlong(StageSchedule(graph)), "ABABABCABABABC");
        QCOMPARE(namesAlong(StageSchedule(graph.unrolled())), "ABABABCABABABC");
        QVERIFY(graph.unrolled().loopLinks().empty());
        QCOMPARE(graph.activePath().size(), 4U);
        QCOMPARE(graph.paths(9).size(), 1U);
        // A node that is added at the end joins the loop.
        graph.find(3)->repeats = 1;
        graph.append({.name = "D"});
        QCOMPARE(namesAlong(StageSchedule(graph)), "ABCDABCD");
    }

    void eventsEndWaitsAndChooseBranches() {
        StageGraph graph = graphOf({{.kind = StageKind::Wait, .name = "W", .seconds = 2}, {.name = "A"}});
        const int other = graph.addBranch(2, {.name = "B"});
        const int last = graph.addBranch(other, {.name = "C"});
        QCOMPARE(StageSchedule(graph).duration(), 4);
        QCOMPARE(StageSchedule(graph, 0, {}, 30).entryAt(29).stage.name, "W");
        const auto scheduleWith = [&](const std::vector<PlantEvent>& events) {
            return StageSchedule(graph, 0, events);
        };
        QCOMPARE(scheduleWith({{7, PlantEvent::Resume}}).duration(), 8);
        // A run stays in a wait that it did not end, even one that it had yet to reach.
        QCOMPARE(scheduleWith({{7, PlantEvent::End}}).duration(), 7);
        QCOMPARE(namesAlong(scheduleWith({{0.5, PlantEvent::End}})), "W");
        QCOMPARE(namesAlong(scheduleWith({{.time = 1.5, .kind = PlantEvent::Go, .stage = last}})), "WBC");
        // No link leads back, so the plant rests and then jumps.
        const StageSchedule again =
            scheduleWith({{2, PlantEvent::Resume}, {.time = 9, .kind = PlantEvent::Go, .stage = 3}});
        QCOMPARE(again.entryAt(5).stage.id, StageSchedule::Entry::restId);
        QCOMPARE(again.entries().back().start, 9);
    }

    void loopsPastTheLimitAreRefused() {
        StageGraph graph = graphOf({{.steps = 0}, {.steps = 0}});
        graph.nodes[1].repeats = graph.nodes[2].repeats = 1000;
        QVERIFY(graph.link(2, 2) && graph.link(3, 2));
        const Result<> grown = catchErrors([&] { plantModelOf("axiom: F", graph); });
        QCOMPARE(grown ? "" : grown.error().message, "the loops pass through more stages than the limit of 100,000");
        QVERIFY(!catchErrors([&] { graph.unrolled(); }));
    }

    void nothingLinksToTheSeedAndRemovalRelinks() {
        StageGraph graph = StageGraph::standard(2);
        const int last = graph.append();
        QVERIFY(!graph.link(last, 1));
        QVERIFY(!graph.remove(1));
        QVERIFY(graph.remove(2));
        QCOMPARE(graph.activePath().back()->id, last);
        const int other = graph.add({0, 0});
        QVERIFY(graph.link(1, other));
        QCOMPARE(graph.activePath().back()->id, other);
    }
};

SWARD_SUITE(StageScheduleTest)

} // namespace sward::test

#include "stage_schedule_test.moc"
