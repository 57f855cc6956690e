#include "tests/ui/ui_driver.h"
#include "ui/panes/rules/highlighting.h"

#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QListWidget>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QTreeWidget>
#include <algorithm>

namespace sward::test {
namespace {

using ui::RuleEditor;

std::string indicatedText(const RuleEditor& editor, RuleEditor::Indicator indicator = RuleEditor::ErrorLine) {
    const std::string text = editor.rules();
    std::string marked;
    for (std::size_t at = 0; at < text.size(); ++at)
        if (editor.SendScintilla(RuleEditor::SCI_INDICATORVALUEAT, indicator, static_cast<long>(at)) != 0)
            marked += text[at];
    return marked;
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void syntaxHighlightingMatchesParser() {
        UiDriver driver;
        driver.replaceRules("axiom: Leaf # note\nA -> [F(2)]");
        const auto styleOf = [&](const char* part) {
            driver.editor().repaint();
            return static_cast<lsys::TokenRole>(
                driver.editor().SendScintilla(RuleEditor::SCI_GETSTYLEAT, driver.editor().rules().find(part)));
        };
        using enum lsys::TokenRole;
        for (const auto& [part, style] : {std::pair{"axiom", Keyword},
                                          {"note", Comment},
                                          {"->", Arrow},
                                          {"[", Bracket},
                                          {"F", Command},
                                          {"2", Number},
                                          {"f ", Command}})
            QCOMPARE(styleOf(part), style);
        driver.type("\nmodule Leaf");
        driver.waitForGrowth();
        QCOMPARE(styleOf("f "), Module);
    }

    void rulesCanShrinkWhileScrolledToTheirEnd() {
        UiDriver driver;
        RuleEditor& editor = driver.editor();
        const auto rulesOf = [](int lines, const char* last) {
            std::string rules = "axiom: F\n";
            for (int line = 0; line < lines; ++line)
                rules += "# A comment.\n";
            return rules + last;
        };
        for (const int lines : {0, 20, 100}) {
            editor.setRules(rulesOf(300, "# The end."));
            editor.setFirstVisibleLine(300);
            editor.repaint();
            editor.setRules(rulesOf(lines, "steps: 2"));
            editor.recolor();
            QCOMPARE(
                static_cast<lsys::TokenRole>(editor.SendScintilla(RuleEditor::SCI_GETSTYLEAT, editor.length() - 1)),
                lsys::TokenRole::Number);
        }
    }

    void underlinesAnErrorAndKeepsTheLastGoodPlant() {
        UiDriver driver;
        driver.replaceRules("steps: 0\naxiom: F(3)");
        const MeshPointer good = driver.workspace.live.scene().plants.at(0).posed.mesh;
        QApplication::clipboard()->setText("\r\n/* größe 草 */ A -> F(size)");
        driver.pressKeys("Ctrl+V");
        driver.waitForGrowth();
        QCOMPARE(indicatedText(driver.editor()), "size");
        QVERIFY(driver.workspace.live.scene().plants.at(0).posed.mesh == good);

        const auto& problems = driver.find<QListWidget>("problems");
        QVERIFY(problems.item(0)->text().startsWith("Line 3, column 22: unknown name 'size'"));
        driver.click(problems.viewport()->mapTo(&driver.window, problems.visualItemRect(problems.item(0)).center()));
        driver.type("1");
        driver.waitForGrowth();
        QCOMPARE(driver.project().species[0].rules, "steps: 0\naxiom: F(3)\n/* größe 草 */ A -> F(1)");
        QCOMPARE(indicatedText(driver.editor()), "");
        QTRY_VERIFY(!driver.problems().contains("unknown"));
    }

    void undoRestoresWholeCharacters() {
        UiDriver driver;
        for (const char* text : {"# ä\naxiom: F", "# ö\naxiom: F", "# Ķ\naxiom: F"})
            driver.workspace.document.edit("Edit", [&](Project& project) { project.species[0].rules = text; });
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.editor().text(), QString("# ö\naxiom: F"));
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.editor().text(), QString("# ä\naxiom: F"));
    }

    void shortcutLettersAreTextInTheEditor() {
        UiDriver driver;
        driver.replaceRules("axiom: F [e] v0b");
        driver.pressKeys("Home");
        driver.pressKeys("Del");
        QCOMPARE(driver.project().species.at(0).rules, "xiom: F [e] v0b");
        QCOMPARE(driver.project().grass.size(), 1);
        QVERIFY(!driver.workspace.playhead.isPlaying());
    }

    void overBudgetRulesShowLastStepThatFits() {
        UiDriver driver;
        driver.replaceRules("axiom: FA\nA -> AA\nsteps: 99");
        QTRY_COMPARE(driver.problems(),
                     "Line 2, column 1: step 21 needs 2,097,153 modules, and the limit is 2,000,000 in "
                     "the preview, so step 20 is shown\nRaise the limit");
        QCOMPARE(driver.workspace.live.scene().plants.at(0).posed.step(), 20);
        driver.click(driver.posOfProblem("Raise the limit"));
        QTRY_VERIFY_WITH_TIMEOUT(driver.problems().contains("step 22 needs 4,194,305 modules"), 60'000);
        QCOMPARE(driver.workspace.live.scene().plants.at(0).posed.step(), 21);
    }

    void quickFixClearsWarning() {
        UiDriver driver;
        driver.replaceRules("axiom: F Leaf");
        QTRY_VERIFY(driver.problems().contains("read as 4 modules"));
        driver.click(driver.posOfProblem("Declare Leaf"));
        QTRY_COMPARE(driver.rules(), "module Leaf\naxiom: F Leaf");
        QTRY_COMPARE(driver.problems(), "");
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.rules(), "axiom: F Leaf");

        driver.replaceRules("axiom: F(watr) F(lihgt)");
        driver.pressKeys("Ctrl+Home");
        driver.pressKeys("F8");
        driver.pressKeys("F8");
        QCOMPARE(driver.editor().selectedText(), "lihgt");
        driver.pressKeys("Ctrl+.");
        QCOMPARE(driver.rules(), "axiom: F(watr) F(light)");
    }

    void aClickOnAFixSurvivesARefreshOfTheList() {
        UiDriver driver;
        driver.replaceRules("axiom: F Leaf");
        QTRY_VERIFY(driver.problems().contains("Declare Leaf"));
        driver.press(driver.posOfProblem("Declare Leaf"));
        driver.workspace.setRules("Edit", "axiom: F Leaf F");
        driver.waitForGrowth();
        QTRY_COMPARE(driver.workspace.inspector.analysis().rules, driver.rules());
        driver.release();
        QTRY_COMPARE(driver.rules(), "module Leaf\naxiom: F Leaf F");
    }

    void completionFinishesAName() {
        UiDriver driver;
        driver.replaceRules("param spread = 30\nparam spring = 2\nApex -> F\naxiom: +(sp");
        QCOMPARE(driver.find<QTreeWidget>("completions").topLevelItemCount(), 2);
        driver.pressKeys("Down");
        driver.pressKeys("Return");
        driver.type(")FAp\t~pe\n");
        QCOMPARE(driver.editor().text(3), "axiom: +(spring)FApex~petal");
        // A complete name has no completions, so Return ends the line.
        driver.type(" Apex\n");
        driver.pressKeys("Ctrl+Space");
        driver.type("w\n");
        QCOMPARE(driver.editor().text(4), "width: ");
        driver.type("he");
        driver.pressKeys("Esc");
        driver.type("\n");
        QCOMPARE(driver.editor().text(4), "width: he\n");
    }

    void hoverShowsToolTip() {
        UiDriver driver;
        driver.replaceRules("param a = 1 # <b>mine\naxiom: F\nF -> &(a)F");
        const auto helpOn = [&](std::string_view part) {
            QWidget* text = driver.editor().viewport();
            const QPoint pos = text->mapFrom(&driver.window, driver.posOfText(part));
            QHelpEvent hover(QEvent::ToolTip, pos, text->mapToGlobal(pos));
            QApplication::sendEvent(text, &hover);
            return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
        };
        QCOMPARE(helpOn("&"), "&(degrees)\nPitches down");
        QCOMPARE(helpOn("a)"), "param a = 1\n<b>mine");
    }

    void theBracketsAtTheCursorAreMarked() {
        UiDriver driver;
        driver.replaceRules("axiom: [F[+F(1)]]");
        QTRY_COMPARE(indicatedText(driver.editor(), RuleEditor::MatchedBracket), "[]");
        driver.type("]");
        QTRY_COMPARE(indicatedText(driver.editor(), RuleEditor::UnmatchedBracket), "]");
    }

    void findsAndReplaces() {
        UiDriver driver;
        driver.replaceRules("axiom: FfF\nF -> F+F");
        driver.pressKeys("Ctrl+Home");
        driver.pressKeys("Ctrl+H");
        driver.type("F\n");
        QCOMPARE(driver.find<QLabel>("matches").text(), "2 of 5");
        driver.fillField("replacement", "FG\n");
        QCOMPARE(driver.rules(), "axiom: FfFG\nF -> F+F");
        QCOMPARE(driver.find<QLabel>("matches").text(), "3 of 5");
        driver.click(driver.centreOf(driver.find("replaceAll")));
        QCOMPARE(driver.rules(), "axiom: FGfFGG\nFG -> FG+FG");
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.rules(), "axiom: FfFG\nF -> F+F");
        driver.pressKeys("Esc");
        QVERIFY(driver.editor().hasFocus());
        QCOMPARE(indicatedText(driver.editor(), RuleEditor::SearchMatch), "");
    }

    void commentsAreToggled() {
        UiDriver driver;
        driver.replaceRules("axiom: F\nF -> FF");
        driver.pressKeys("Ctrl+/");
        QCOMPARE(driver.rules(), "axiom: F\n# F -> FF");
        driver.pressKeys("Ctrl+A");
        driver.pressKeys("Ctrl+/");
        driver.pressKeys("Ctrl+/");
        QCOMPARE(driver.rules(), "axiom: F\n# F -> FF");
    }

    void theMarginCountsFirings() {
        UiDriver driver;
        driver.replaceRules("steps: 11\naxiom: A(0)F\nF -> F+F\nA(x) : x > 1 -> F");
        const auto marginOf = [&](unsigned long line) {
            std::array<char, 16> text{};
            driver.editor().SendScintilla(RuleEditor::SCI_MARGINGETTEXT, line, static_cast<void*>(text.data()));
            return QString(text.data());
        };
        QTRY_COMPARE(marginOf(2), "2.0k");
        QTRY_COMPARE(marginOf(3), "0");
        QCOMPARE(marginOf(1), "");
    }
};

SWARD_SUITE(RulesTest)

} // namespace sward::test

#include "rules_test.moc"
