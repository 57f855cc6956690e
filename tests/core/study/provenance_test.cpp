#include "core/study/ancestry.h"
#include "core/study/handiwork.h"
#include "core/study/word_sheet.h"
#include "tests/support/growing.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

/// A digit for each piece of the last drawing: 1 if the rule at `start` made it.
std::string madeBy(const std::string& rules, std::string_view start) {
    Grower grower = growerOf(rules);
    std::string digits;
    for (const bool made : study::handiworkOf(
             grower, grower.program().ruleAt(static_cast<std::uint32_t>(rules.find(start))), grower.lastStep()))
        digits += made ? '1' : '0';
    return digits.substr(1);
}

study::Ancestry ancestryIn(const std::string& rules, std::uint32_t piece) {
    Grower grower = growerOf(rules);
    return study::ancestryOfPiece(grower, grower.lastStep(), piece);
}

std::string chainOf(const study::Ancestry& ancestry) {
    std::string chain = ancestry.module;
    for (const study::Ancestor& ancestor : ancestry.ancestors)
        chain += " " + std::to_string(ancestor.step) + ":" + ancestor.module;
    return chain;
}

} // namespace

class ProvenanceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRuleKeepsWhatOthersOnlyAge() {
        const std::string rules =
            "steps: 3\naxiom: G A\nA -> F(1) Leaf B\nB -> [F(5)]\nF(l) -> F(2*l)\ninterpret Leaf -> ~leaf";
        QCOMPARE(madeBy(rules, "axiom"), "1000");
        QCOMPARE(madeBy(rules, "A ->"), "0110");
        QCOMPARE(madeBy(rules, "B ->"), "0001");
        QCOMPARE(madeBy(rules, "F(l)"), "0101");
        QCOMPARE(madeBy(rules, "interpret"), "0010");
    }

    void aRuleThatDrawsNothingLightsWhatGrewFromIt() { QCOMPARE(madeBy("axiom: FA\nA -> B\nB -> FF", "A ->"), "011"); }

    void ancestryPassesThroughEveryKindOfRule() {
        const std::string rules = "steps: 3\naxiom: [%FF]XX A(8)\nXX -> Y\nY < A(x) -> D(x/2)\ndecompose D(n) : n > 3 "
                                  "-> F D(n - 1)\nD(n) -> W(n, 7)\n"
                                  "interpret W(l, w) -> !(w)F(l)";
        const study::Ancestry ancestry = ancestryIn(rules, 2);
        QCOMPARE(chainOf(ancestry), "W(3,7) 3:W(l = 3, w = 7) 3:D(n = 3) 2:D(n = 4) 2:A(x = 8) 0:");
        QCOMPARE(ancestry.maker().rule.in(rules), "D(n) -> W(n, 7)");
    }

    void decompositionInContextIsFollowed() {
        QCOMPARE(chainOf(ancestryIn("steps: 0\naxiom: SA\ndecompose S < A -> BC\ndecompose B < C -> F", 1)),
                 "F 0:C 0:A 0:");
    }

    void aLongAncestryIsCutShort() {
        QCOMPARE(ancestryIn("steps: 1000\naxiom: F(1)\nF(l) -> F(l + 1)", 1).ancestors.size(),
                 study::Ancestry::mostAncestors);
    }

    void theLinesOfASheetMakeUpTheWord() {
        Grower grower = growerOf("steps: 7\nmodule Ab\naxiom: Ä(1)\nÄ(x) -> A b Ä(x/3)[Ä(x)]");
        const study::WordSheet sheet(grower.sharedProgram(), orThrow(grower.derivation(7)), 30);
        std::string joined;
        for (std::size_t line = 0; line < sheet.lines(); ++line) {
            QString text;
            for (const study::WordSheet::Cell& cell : sheet.line(line)) {
                QCOMPARE(text.size(), static_cast<qsizetype>(cell.column));
                text += QString::fromStdString(cell.text);
            }
            QVERIFY(text.size() <= 30 && (text.size() > 15 || line + 1 == sheet.lines()));
            joined += text.toStdString();
        }
        QCOMPARE(joined, orThrow(wordAt(grower, 7)));
    }
};

SWARD_SUITE(ProvenanceTest)

} // namespace sward::test

#include "provenance_test.moc"
