#include "core/lsystem/syntax/compiler.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

/// The values of the modules after one step, in which each `B` writes its vigour.
std::vector<double> vigoursOf(const std::string& rules) {
    PlantBuilder builder = builderOf("steps: 1\nB -> V(here.vigour)\n" + rules);
    const DerivationCache::Pointer derivation = builder.derivations().derivation(1);
    return {derivation->word.values.begin(), derivation->word.values.end()};
}

/// Where the tip of a level limb ends up.
glm::vec3 tipOfLimb(double sag, double scale = 1) {
    PlantBuilder builder = builderOf("param s = 0\nparam k = 1\nsag: s\nstep: k\naxiom: FFFF[-FFFF]",
                                     {.values = {{"s", sag}, {"k", scale}}});
    return builder.derivations().buildSkeleton(0).nodes.back().tip;
}

} // namespace

class SelfOrganisingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // All buds are at one point, so they have the same light.
    void apicalControlBiasesEachFork() {
        for (const double vigour : vigoursOf("axiom: F[B][[B]B]B"))
            SWARD_NEAR(vigour, 0.25, 1e-9);
        const std::vector<double> biased = vigoursOf("apical control: 0.75\naxiom: F[B][B]B");
        const double first = 0.25 / (0.25 + 0.75 * 2);
        SWARD_NEAR(biased.at(0), first, 1e-9);
        SWARD_NEAR(biased.at(1), (1 - first) * 0.25, 1e-9);
        SWARD_NEAR(biased.at(2), (1 - first) * 0.75, 1e-9);
    }

    void aShadedBudGetsLess() {
        const std::vector<double> vigours =
            vigoursOf("axiom: [-ffffB+ffRoof][+ffffB]\ninterpret Roof -> Roof(200)\n"
                      "interpret Roof(n) : n > 0 -> [/(137.5*n)&f(sqrt(n)/8)~leaf]Roof(n - 1)");
        QVERIFY(vigours.at(0) < 0.8 * vigours.at(1));
        SWARD_NEAR(vigours[0] + vigours[1], 1, 1e-9);
    }

    // A skeleton that is already known makes shedding and growth run a turtle each.
    void sheddingAndGrowthAgreeOnASharedTurtleRun() {
        for (const char* sag : {"", "sag: 0.4\n"}) {
            const std::string rules = std::string(sag) +
                                      "steps: 9\nshed: 0.45\naxiom: FB\ninterpret B -> ~leaf(9)\n"
                                      "B : here.light > 0.5 -> /(137)[&(40 + 20*here.lightX + here.y)F(0.3)B]F(0.3)B";
            PlantBuilder shared = builderOf(rules);
            PlantBuilder apart = builderOf(rules);
            apart.derivations().keepSkeletons();
            for (int step = 0; step < 9; ++step)
                apart.derivations().buildSkeleton(step);
            QCOMPARE(orThrow(wordAt(shared, 9)), orThrow(wordAt(apart, 9)));
            QVERIFY(orThrow(wordAt(shared, 9)) != wordOf(std::string(rules).replace(rules.find("0.45"), 4, "0")));
        }
    }

    void onlyGrowthRulesReadVigour() {
        QVERIFY(lsys::compile("axiom: A\ninterpret A -> F(here.vigour)")
                    .diagnostics.at(0)
                    .message.starts_with("only a growth rule"));
        QVERIFY(!tryBuilder("apical control: 1\naxiom: F"));
    }

    void aLimbSagsMoreWithTheSettingAndKeepsItsLength() {
        QVERIFY(glm::distance(tipOfLimb(0), glm::vec3(4, 4, 0)) < 1e-5F);
        QVERIFY(tipOfLimb(0.5).y < 3.8F && tipOfLimb(2).y < tipOfLimb(0.5).y);
        QVERIFY(glm::distance(tipOfLimb(1, 10), 10.0F * tipOfLimb(1)) < 1e-3F);
        PlantBuilder heavy = builderOf("sag: 100\naxiom: FFFF[-FFFF]");
        SWARD_NEAR(lengthOf(heavy.poses().segments(0.0)), 8, 1e-4);
    }

    void queriesSeeTheSaggedPlant() {
        PlantBuilder builder = builderOf("sag: 1\nsteps: 1\naxiom: FFFF[-FFFFA]\nA -> Y(here.y)");
        SWARD_NEAR(builder.derivations().derivation(1)->word.values.at(0), tipOfLimb(1).y, 1e-5);
    }
};

SWARD_SUITE(SelfOrganisingTest)

} // namespace sward::test

#include "self_organising_test.moc"
