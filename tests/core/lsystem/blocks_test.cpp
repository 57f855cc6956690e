#include "core/lsystem/controls/lexed_rules.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace sward::test {

class BlocksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void derives_data() {
        QTest::addColumn<QString>("rules");
        QTest::addColumn<QString>("word");
        const auto row = [](const char* name, const char* rules, const char* word) {
            QTest::newRow(name) << rules << word;
        };
        row("a local", "steps: 1\naxiom: A(2)\nA(x) : { y = x*2; x = 1 } -> B(x, y)", "B(1,4)");
        row("a prelude feeds the condition", "steps: 1\naxiom: A(1)A(3)\nA(x) : { y = x*x } y > 4 -> B(y)", "A(1)B(9)");
        row("a prelude runs for each try, an action once chosen",
            "var tried\nvar won\nsteps: 1\naxiom: A(0)A(1)A(0)R\n"
            "A(x) : { tried = tried + 1 } x > 0 { won = won + 1 } -> *\nR -> R(tried, won)",
            "A(0)A(0)R(3,1)");
        row("word order", "var n = 5\nsteps: 2\naxiom: AA\nA : { n = n + 1 } -> B(n)A", "B(6)B(8)AB(7)B(9)A");
        row("choices",
            "steps: 1\naxiom: A(1)A(2)A(3)\n"
            "A(x) : { if (x == 1) { y = 10 } else if (x == 2) { y = 20 } else { y = 30 } } -> B(y)",
            "B(10)B(20)B(30)");
        row("loops",
            "steps: 1\naxiom: A(4)\nA(x) : {\n    p = 1;\n    while (x > 1) { p = p*x; x = x - 1 }\n"
            "    do { x = x + 1 } while (0)\n} -> B(p, x)",
            "B(24,2)");
        row("arrays",
            "var a[2][3] = 1, 2, 3, 4\nat start: { a[1][2] = 9 }\naxiom: A(a[0][1], a[1][0], a[1][1], a[1][2])",
            "A(2,4,0,9)");
        row("the blocks of a step",
            "var n\nvar m\nat start: { n = 1 }\nbefore step: { n = n*2 }\nafter step: { m = m + n }\n"
            "steps: 3\naxiom: A(n)\nA(x) -> B(n, m)A(x)",
            "B(2,0)B(4,2)B(8,6)A(1)");
        row("double precision", "steps: 1\naxiom: A(16777217)\nA(x) -> B(x - 16777216)", "B(1)");
        row("single precision", "precision: single\nsteps: 1\naxiom: A(16777217)\nA(x) -> B(x - 16777216)", "B(0)");
        row("queries before", "queries: before\nsteps: 2\naxiom: A?P(9,9)\nA -> FA", "FFA?P(0,1)");
        row("a depth", "decompose depth: 2\nsteps: 0\naxiom: A\ndecompose A -> FA", "FFA");
        row("the exact end", "steps: 1\naxiom: A[B]A[BC]\nA > [B@] -> X", "X[B]A[BC]");
        row("a ring", "contexts: ring\nsteps: 1\naxiom: ABC\nC < A -> X\nC > A -> Y", "XBY");
        row("entering", "contexts: enter\nsteps: 1\naxiom: A[B]C\nA > C -> Y\nA > B -> X", "X[B]C");
        row("leaving", "contexts: leave\nsteps: 1\naxiom: [A]B\nA > B -> X", "[X]B");
        row("what is cut", "contexts: uncut\nsteps: 1\naxiom: [A%B]\nA > %B -> X", "[X]");
        row("polygons are no blocks", "steps: 1\naxiom: A\nA : 1 -> {F\n  F}", "{FF}");
        row("the new words stay free as names",
            "param while = 2\nsteps: 1\naxiom: draw var\ndraw -> F(while)\nvar -> G", "F(2)G");
    }

    void derives() {
        QFETCH(QString, rules);
        QFETCH(QString, word);
        QCOMPARE(QString::fromStdString(wordOf(rules.toStdString())), word);
    }

    void reportsError_data() {
        QTest::addColumn<QString>("rules");
        QTest::addColumn<int>("line");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* rules, int line, const char* cause) {
            QTest::newRow(cause) << rules << line << cause;
        };
        row("param p = 1\naxiom: A\nA : { p = 2 } -> A", 3, "cannot be assigned");
        row("axiom: A\nA : { n = n + 1 } -> A", 2, "'var'");
        row("axiom: A\nA : { a[0] = 1 } -> A", 2, "is not an array");
        row("var a[2]\naxiom: A(a)", 2, "1 subscript");
        row("var a[2]\naxiom: A\nA -> B(a[2])", 3, "is outside");
        row("var a[2] = 1, 2, 3\naxiom: A", 1, "has room for 2");
        row("var a[100000][100000]\naxiom: A", 1, "1,000,000");
        row("axiom: A\nA : { while (1) { } } -> A", 2, "100,000");
        row("axiom: A\nA : { x = 1 -> A", 2, "never closed");
        row("axiom: A\nA : { x = 1 y = 2 } -> A", 2, "';'");
        row("var n\nsteps: n\naxiom: A", 2, "has no value yet");
        row("precision: half\naxiom: A", 1, "'single' or 'double'");
        row("axiom: A\ndraw B < A -> F", 2, "no context");
        row("axiom: A\nA@] < B -> F", 2, "right context");
    }

    void reportsError() {
        QFETCH(QString, rules);
        QFETCH(int, line);
        QFETCH(QString, cause);
        const Result<> grown = catchErrors([&] { builderOf(rules.toStdString()).derivations().derivation(1); });
        QVERIFY(!grown);
        QVERIFY2(grown.error().message.find(cause.toStdString()) != std::string::npos, grown.error().message.c_str());
        QCOMPARE(grown.error().location.line, line);
    }

    void variablesAreAssignedInWordOrder() {
        const std::string rules = "var n\nsteps: 18\naxiom: A\nA : generation < 17 -> AA\nA : { n = n + 1 } -> B(n)";
        PlantBuilder builder = builderOf(rules);
        const auto& values = builder.derivations().derivation(18)->word.values;
        QCOMPARE(values.size(), 1U << 17U);
        for (std::size_t index = 0; index < values.size(); ++index)
            QCOMPARE(values[index], static_cast<double>(index + 1));
    }

    void onlyAssignmentsForceSequentialRewriting() {
        const auto ordered = [](const char* rules) { return builderOf(rules).program().rules[0].assignsVariables; };
        QVERIFY(!ordered("var n = 1\naxiom: A\nA : { x = n } -> B(x)"));
        QVERIFY(ordered("var n = 1\naxiom: A\nA : { n = 2 } -> B(n)"));
    }

    void anEarlierStepHasItsOwnVariables() {
        PlantBuilder builder = builderOf("var n\nsteps: 9\naxiom: A(0)\nA(x) : { n = n + 2 } -> A(n)");
        for (const int step : {9, 3, 7, 3})
            QCOMPARE(orThrow(wordAt(builder, step)), fmt::format("A({})", 2 * step));
    }

    void bracketsSaveWhatDrawRulesAssign() {
        PlantBuilder builder = builderOf("var reach = 1\nsteps: 0\naxiom: F[LF]F LLF\n"
                                         "draw L : { reach = reach*2 } -> *\ndraw F -> F(reach)");
        for (int again = 0; again < 2; ++again)
            SWARD_NEAR(lengthOf(builder.poses().segments(0)), 1.0 + 2 + 1 + 4, 1e-6);
    }

    void tropismCommandBendsTowardGravity() {
        const StemSegment bent = builderOf("steps: 0\naxiom: -(90) @T(0.5) F").poses().segments(0)[0];
        SWARD_NEAR(bent.to.y, -std::sin(0.5F), 1e-6F);
    }

    void blocksAreHighlighted() {
        using lsys::TokenRole;
        const lsys::LexedRules lexed("var n\nvar x\nA(x) : { if (n) { y = x } } -> A");
        const lsys::Statement& rule = lexed.statements().back();
        std::map<std::string_view, TokenRole> roles;
        for (const lsys::Token& token : rule.tokens)
            roles[token.text] = lexed.roleOf(token, rule, lsys::LexedRules::localsOf(rule));
        QCOMPARE(roles["if"], TokenRole::Keyword);
        QCOMPARE(roles["n"], TokenRole::Variable);
        QVERIFY(roles["x"] == TokenRole::Parameter);
        QVERIFY(roles["y"] == TokenRole::Parameter);
    }
};

SWARD_SUITE(BlocksTest)

} // namespace sward::test

#include "blocks_test.moc"
