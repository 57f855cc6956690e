#include "core/edit/project_edits.h"
#include "core/project_io/project_json.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

namespace sward::test {
namespace {

const std::string bushRules = "steps: 5\nparam bend = 30\naxiom: A\nA -> F(1)[+(bend)A][~leaf(0.3)]/(100)A";

bool containsSegment(const std::vector<StemSegment>& segments, const StemSegment& wanted) {
    return std::ranges::any_of(
        segments, [&](const StemSegment& each) { return each.from == wanted.from && each.to == wanted.to; });
}

/// A cut at the first stem of the first side branch.
Cut cutOfFirstBranch(PlantModel& model, int step) {
    const lsys::Word& word = model.builder().derivations().derivation(step)->word;
    const auto bracket =
        static_cast<std::size_t>(std::ranges::find(word.symbols, lsys::openBracket) - word.symbols.begin());
    return {.age = static_cast<double>(step), .time = step + 1.0, .key = word.keys[bracket + 2], .buds = 0};
}

std::string lastWordOf(PlantModel model) {
    return orThrow(wordAt(model.builder(), model.plannedSteps()));
}

} // namespace

class PlantEventsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void poorSitesSlowGrowthEvenIfRulesIgnoreThem() {
        const auto lengthIn = [](Site site) {
            PlantModel model = plantModelOf(bushRules, {}, {{site}});
            return lengthOf(segmentsAt(model, 99));
        };
        SWARD_NEAR(lengthIn({1, 1}), 31, 1e-3);
        QVERIFY(lengthIn({0.6, 1}) < 0.5 * lengthIn({1, 1}));
        QVERIFY(lengthIn({0.3, 1}) < 0.5 * lengthIn({0.6, 1}));
        QVERIFY(lengthIn({1, 0.4}) < 0.5 * lengthIn({1, 1}));
        QCOMPARE(lengthIn({0, 1}), 0);
    }

    void heightDoesNotScaleADryPlantBackUp() {
        PlantModel model = plantModelOf("height: 2\naxiom: A\nA -> FA", {}, {{{0.7, 1}}});
        SWARD_NEAR(boundsOf(orThrow(model.buildStaticMesh(model.timeline().end())).posedVertices(0)).max.y,
                   2 * (Site{0.7, 1}).vigour(), 0.01);
    }

    void aDroughtStopsGrowthAndWaterResumesIt() {
        PlantModel model = plantModelOf(bushRules, graphOf({{.steps = 2},
                                                            {.kind = StageKind::Water, .water = 0},
                                                            {.steps = 9},
                                                            {.kind = StageKind::Water},
                                                            {.steps = 2}}));
        for (const double time : {2, 3, 4, 5})
            SWARD_NEAR(lengthOf(segmentsAt(model, time)), 3, 1e-4);
        SWARD_NEAR(lengthOf(segmentsAt(model, 6)), 15, 1e-4);
    }

    void rulesReadTheSiteTimesTheStageAndItsParams() {
        const StageGraph stages = graphOf({{.water = 0.9, .values = {{"k", 5}}}, {.light = 0.5}});
        QCOMPARE(lastWordOf(plantModelOf("param k = 1\naxiom: A\nA -> B(water, light, k)A", stages, {{{1, 0.8}}})),
                 "B(0.9,0.8,5)B(1,0.4,5)A");
    }

    void wiltBendsStemsAndBrownsLeavesOneByOne() {
        PlantModel model = plantModelOf("width: 0.01\naxiom: A\nA -> F(0.05)[&(50)~leaf(0.1)]/(137)A",
                                        graphOf({{.steps = 20},
                                                 {.kind = StageKind::Water, .seconds = 3, .water = 0},
                                                 {.kind = StageKind::Water, .seconds = 2}}));
        struct Measurement {
            float top = 0;
            float length = 0;
            int brown = 0;
        };
        const auto measureAt = [&](double time) {
            const PlantMesh mesh =
                orThrow(model.builder().buildStaticMesh(model.instantAt(model.timeline().positionAt(time))));
            Measurement measured;
            for (std::size_t joint = 0; joint < mesh.jointCount; ++joint) {
                const JointPose pose = mesh.poses[joint].unpacked();
                measured.top = std::max(measured.top, pose.position.y);
                measured.length = std::max(measured.length, mesh.poses[joint].along);
                measured.brown += joint >= mesh.batches.back().firstJoint && pose.colour.r > pose.colour.g ? 1 : 0;
            }
            return measured;
        };
        QCOMPARE(measureAt(2).brown, 0);
        QVERIFY(measureAt(3.5).brown > 2);
        QVERIFY(measureAt(3.5).brown < measureAt(5).brown - 2);
        QVERIFY(measureAt(5).top < 0.92F * measureAt(2).top);
        SWARD_NEAR(measureAt(5).length, 1, 1e-3);
        QVERIFY(measureAt(7).brown == 0);
        QVERIFY(measureAt(7).top == measureAt(2).top);
    }

    void aWoodenStakeDoesNotWilt() {
        PlantModel model = plantModelOf("material stalk = (color: \"#55aa33\")\nmaterial cane = (bark: ringed)\n"
                                        "axiom: [@M(0.1, 0, 0) ;(cane) F(1)] ;(stalk) F(1)",
                                        graphOf({{.steps = 1}, {.kind = StageKind::Water, .seconds = 3, .water = 0}}));
        const Interval dry = model.instantAt(model.timeline().end());
        const Keyframe poses = model.builder().poses().buildTransition(0).interpolatorFor(dry.wilt.x).at(1);
        QVERIFY(poses.back().tip.position.y < 0.95F);
        SWARD_NEAR(glm::distance(poses.end()[-2].tip.position, {0.1F, 1, 0}), 0, 1e-5);
    }

    void coincidentStemsWiltTogether() {
        PlantModel model = plantModelOf("width: 0.01\naxiom: F(0.2)+(30)[F(0.2)F(0.2)]F(0.2)F(0.2)-(40)F(0.2)F(0.2)",
                                        graphOf({{.steps = 1}, {.kind = StageKind::Water, .water = 0}}));
        const Interval dry = model.instantAt(model.timeline().end());
        const Keyframe poses = model.builder().poses().buildTransition(0).interpolatorFor(dry.wilt.x).at(1);
        QVERIFY(poses.back().tip.position.y < 0.9F);
        SWARD_NEAR(glm::distance(poses[3].tip.position, poses[5].tip.position), 0, 1e-5);
    }

    void aCutRemovesJustThatSubtree() {
        PlantModel whole = plantModelOf(bushRules);
        PlantModel pruned = plantModelOf(bushRules, {}, {.cuts = {cutOfFirstBranch(whole, 3)}});
        QCOMPARE(segmentsAt(pruned, 3).size(), 3U);
        // The first branch contains half of the stems above the first one.
        for (const auto& [time, left] : {std::pair{4, 4U}, {5, 8}, {6, 16}}) {
            const std::vector<StemSegment> all = segmentsAt(whole, time);
            const std::vector<StemSegment> kept = segmentsAt(pruned, time);
            QCOMPARE(kept.size(), left);
            for (std::size_t index = 0; index < all.size(); ++index)
                QCOMPARE(containsSegment(kept, all[index]), index == 0 || index >= left);
        }
    }

    void aPickedPodLeavesNoShoot() {
        Project project = inputProject("chilli-picked", 1);
        PlantModel picked = plantModelIn(project, 0);
        project.plants[0].cuts.clear();
        PlantModel whole = plantModelIn(project, 0);
        for (const double time : {16.0, 99.0}) {
            const std::vector<StemSegment> all = segmentsAt(whole, time);
            const std::vector<StemSegment> left = segmentsAt(picked, time);
            QCOMPARE(left.size() + 1, all.size());
            QVERIFY(std::ranges::all_of(left, [&](const StemSegment& stem) { return containsSegment(all, stem); }));
        }
    }

    void onlyACutShootWakesBuds_data() {
        QTest::addColumn<QString>("branch");
        QTest::addColumn<QString>("rules");
        QTest::addColumn<bool>("wakes");
        QTest::newRow("a fruit that draws its stalk") << "B(0)"
                                                      << "B(a) -> B(a + 1)\ninterpret B(a) -> F(0.1) ~fruit" << false;
        QTest::newRow("a compound leaf") << "B"
                                         << "interpret B -> F [+~leaf] F [-~leaf] F ~leaf" << false;
        QTest::newRow("a flower on a stalk") << "F F [&~petal] [^~petal]"
                                             << "" << false;
        QTest::newRow("a stalk that divides") << "F ~leaf"
                                              << "F -> FF" << false;
        QTest::newRow("a polygon on a stalk") << "F {.f.+f.}"
                                              << "" << false;
        QTest::newRow("a flower that fruits again")
            << "F B"
            << "B -> C\nC -> B\ninterpret B -> ~petal\ninterpret C -> ~fruit" << false;
        QTest::newRow("a leafy twig") << "F [+~leaf] F ~leaf"
                                      << "" << true;
        QTest::newRow("a forked twig") << "F [+F] F ~leaf"
                                       << "" << true;
        QTest::newRow("a bare stem") << "F"
                                     << "" << true;
        QTest::newRow("an apex that shows a leaf")
            << "B"
            << "B -> C\nC -> ~leaf B\ninterpret B -> F ~leaf\ninterpret C -> F ~leaf" << true;
    }

    void onlyACutShootWakesBuds() {
        QFETCH(QString, branch);
        QFETCH(QString, rules);
        QFETCH(bool, wakes);
        const std::string text = QString("steps: 3\naxiom: A\nA -> f [+ %1] A\n%2").arg(branch, rules).toStdString();
        PlantModel whole = plantModelOf(text);
        Cut cut = cutOfFirstBranch(whole, 1);
        cut.buds = 2;
        const QString word = QString::fromStdString(lastWordOf(plantModelOf(text, {}, {.cuts = {cut}})));
        QCOMPARE(word.count('A'), wakes ? 3 : 1);
        QCOMPARE(word.startsWith("f[+]"), !wakes);
    }

    void aCutSurvivesSavingAndAChangedParam() {
        PlantModel whole = plantModelOf(bushRules);
        Project project{.species = {{.id = 1, .rules = bushRules}},
                        .plants = {{.species = 1, .cuts = {cutOfFirstBranch(whole, 3)}}}};
        const std::string word = lastWordOf(plantModelIn(project, 0));
        project = projectFromJson(projectToJson(project)).value.value();
        QCOMPARE(lastWordOf(plantModelIn(project, 0)), word);

        std::string& rules = project.species[0].rules;
        rules.replace(rules.find("30"), 2, "45");
        QCOMPARE(QString::fromStdString(lastWordOf(plantModelIn(project, 0))),
                 QString::fromStdString(word).replace("+(30)", "+(45)"));
        QVERIFY(word.starts_with("F(1)[+(30)][~leaf"));
    }

    void budsWakeBehindACutOrTheRulesSeeIt() {
        const StageGraph stages =
            graphOf({{.steps = 4}, {.kind = StageKind::Prune, .shape = PruneShape::Top, .keep = 0.5, .buds = 2}, {}});
        const QString woken =
            QString::fromStdString(lastWordOf(plantModelOf("axiom: A(0)\nA(n) -> F A(n + 1)", stages)));
        QVERIFY2(QRegularExpression(R"(^FF(\[/\(\d+\)&\(\d+\)FA\(3\)\]){2}$)").match(woken).hasMatch(),
                 qPrintable(woken));
        QCOMPARE(lastWordOf(plantModelOf("axiom: A\nA -> F B A\nB > @X -> [+G]", stages)), "FBF[+G]@X");
    }

    void aPrunedTrunkKeepsItsWidth() {
        PlantModel model =
            plantModelOf("thickness: pipe\n" + bushRules,
                         graphOf({{.steps = 5}, {.kind = StageKind::Prune, .keep = 0.3, .buds = 0}, {}}));
        SWARD_NEAR(orThrow(model.buildStaticMesh(model.timeline().end())).poses[0].size /
                       orThrow(model.buildStaticMesh(5)).poses[0].size,
                   1, 0.01);
    }

    void pruningCutsToItsShape() {
        for (const PruneShape shape : {PruneShape::Top, PruneShape::Dome, PruneShape::Box, PruneShape::Cone}) {
            PlantModel model = plantModelOf(
                bushRules, graphOf({{.steps = 9}, {.kind = StageKind::Prune, .shape = shape, .keep = 0.6}}));
            const std::vector<StemSegment> left = segmentsAt(model, 3);
            QVERIFY(left.size() > 15);
            QVERIFY(left.size() < segmentsAt(model, 2).size() / 2);
            for (const StemSegment& stem : left)
                QVERIFY(stem.from.y + stem.to.y <= 2 * 0.6F * 9);
        }
    }

    void aBranchInTheDarkIsShed() {
        const std::string rules =
            "steps: 1\naxiom: !(0.01) F(0.8) [+(90) F(0.1) ~leaf(0.05)] F(0.2) Roof(0) F(0.3) [-(90) F(0.2) "
            "~leaf(0.05)]\n"
            "interpret Roof(i) : i < 200 -> /(137.5) [&(90) f(sqrt(i)/20) ~leaf(0.2)] Roof(i + 1)\n";
        QVERIFY(lastWordOf(plantModelOf(rules)).find("[+(90)") != std::string::npos);
        const std::string word = lastWordOf(plantModelOf(rules + "shed: 0.5"));
        QVERIFY2(word.find("[+(90)") == std::string::npos, word.c_str());
        QVERIFY2(word.find("[-(90)") != std::string::npos, word.c_str());
    }

    void aMorphStageChangesSpeciesAndGrowthContinues() {
        Project project{.species = {{.id = 1, .name = "Post", .rules = "axiom: F"},
                                    {.id = 2, .name = "Rail", .rules = "axiom: -A\nA -> FA"}},
                        .plants = {{.species = 1}}};
        project.species[0].stages = graphOf({{.kind = StageKind::Morph, .species = 2, .age = 2}, {.steps = 1}});
        project = projectFromJson(projectToJson(project)).value.value();
        PlantModel model = plantModelIn(project, 0);
        QCOMPARE(segmentsAt(model, 1).back().to.y, 1.0F);
        QCOMPARE(segmentsAt(model, 2).back().to.x, 2.0F);
        QCOMPARE(segmentsAt(model, 3).back().to.x, 3.0F);

        removeSpecies(project, 2);
        model = plantModelIn(project, 0);
        QCOMPARE(segmentsAt(model, 3).back().to.y, 1.0F);
    }

    void aStageThatSetsNoParamIsReported() {
        const Checked<PlantModel> model =
            createPlantModel({{.rules = bushRules, .stages = graphOf({{.values = {{"bent", 1}}}})}, {}}, {});
        QCOMPARE(model.diagnostics.at(0).message,
                 "a stage sets 'bent', which is not a param of the rules; did you mean 'bend'?");
    }
};
SWARD_SUITE(PlantEventsTest)

} // namespace sward::test

#include "plant_events_test.moc"
