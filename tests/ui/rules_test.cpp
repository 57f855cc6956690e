#include "tests/ui/user.h"
#include "ui/rules/highlighting.h"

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

std::string underlined(const RuleEditor& editor, RuleEditor::Indicator indicator = RuleEditor::ErrorLine) {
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
    void highlightsWhatTheParserReads() {
        User user;
        user.replaceRules("axiom: Leaf # note\nA -> [F(2)]");
        const auto styleOf = [&](const char* part) {
            user.editor().repaint();
            return static_cast<authoring::Role>(
                user.editor().SendScintilla(RuleEditor::SCI_GETSTYLEAT, user.editor().rules().find(part)));
        };
        using enum authoring::Role;
        for (const auto& [part, style] : {std::pair{"axiom", Keyword},
                                          {"note", Comment},
                                          {"->", Arrow},
                                          {"[", Bracket},
                                          {"F", Command},
                                          {"2", Number},
                                          {"f ", Command}})
            QCOMPARE(styleOf(part), style);
        user.type("\nmodule Leaf");
        user.settle();
        QCOMPARE(styleOf("f "), Module);
    }

    void underlinesAnErrorAndKeepsTheLastGoodPlant() {
        User user;
        user.replaceRules("steps: 0\naxiom: F(3)");
        const MeshPointer good = user.workspace.live.scene().plants.at(0).posed.mesh;
        QApplication::clipboard()->setText("\r\n/* größe 草 */ A -> F(size)");
        user.keys("Ctrl+V");
        user.settle();
        QCOMPARE(underlined(user.editor()), "size");
        QVERIFY(user.workspace.live.scene().plants.at(0).posed.mesh == good);

        const auto& problems = user.find<QListWidget>("problems");
        QVERIFY(problems.item(0)->text().startsWith("Line 3, column 22: unknown name 'size'"));
        user.click(problems.viewport()->mapTo(&user.window, problems.visualItemRect(problems.item(0)).center()));
        user.type("1");
        user.settle();
        QCOMPARE(user.project().species[0].rules, "steps: 0\naxiom: F(3)\n/* größe 草 */ A -> F(1)");
        QCOMPARE(underlined(user.editor()), "");
        QTRY_VERIFY(!user.problems().contains("unknown"));
    }

    void undoRestoresWholeCharacters() {
        User user;
        for (const char* text : {"# ä\naxiom: F", "# ö\naxiom: F", "# Ķ\naxiom: F"})
            user.workspace.document.edit("Edit", [&](Project& project) { project.species[0].rules = text; });
        user.keys("Ctrl+Z");
        QCOMPARE(user.editor().text(), QString("# ö\naxiom: F"));
        user.keys("Ctrl+Z");
        QCOMPARE(user.editor().text(), QString("# ä\naxiom: F"));
    }

    void shortcutLettersAreTextInTheEditor() {
        User user;
        user.replaceRules("axiom: F [e] v0b");
        user.keys("Home");
        user.keys("Del");
        QCOMPARE(user.project().species.at(0).rules, "xiom: F [e] v0b");
        QCOMPARE(user.project().grass.size(), 1);
        QVERIFY(!user.workspace.playhead.playing());
    }

    void explosiveRulesShowTheLastStepThatFits() {
        User user;
        user.replaceRules("axiom: FA\nA -> AA\nsteps: 99");
        QCOMPARE(user.problems(), "Line 2, column 1: step 21 needs 2,097,153 modules, and the limit is 2,000,000 in "
                                  "the preview, so step 20 is shown\nGo on anyway");
        QCOMPARE(user.workspace.live.scene().plants.at(0).posed.step(), 20);
        user.click(user.placeOfProblem("Go on"));
        QTRY_VERIFY_WITH_TIMEOUT(user.problems().contains("step 22 needs 4,194,305 modules"), 60'000);
        QCOMPARE(user.workspace.live.scene().plants.at(0).posed.step(), 21);
    }

    void aWarningGoesWithItsFix() {
        User user;
        user.replaceRules("axiom: F Leaf");
        QTRY_VERIFY(user.problems().contains("read as 4 modules"));
        user.click(user.placeOfProblem("Declare Leaf"));
        QTRY_COMPARE(user.rules(), "module Leaf\naxiom: F Leaf");
        QTRY_COMPARE(user.problems(), "");
        user.keys("Ctrl+Z");
        QCOMPARE(user.rules(), "axiom: F Leaf");

        user.replaceRules("axiom: F(watr) F(lihgt)");
        user.keys("Ctrl+Home");
        user.keys("F8");
        user.keys("F8");
        QCOMPARE(user.editor().selectedText(), "lihgt");
        user.keys("Ctrl+.");
        QCOMPARE(user.rules(), "axiom: F(watr) F(light)");
    }

    void completionFinishesAName() {
        User user;
        user.replaceRules("param spread = 30\nparam spring = 2\nApex -> F\naxiom: +(sp");
        QCOMPARE(user.find<QTreeWidget>("completions").topLevelItemCount(), 2);
        user.keys("Down");
        user.keys("Return");
        user.type(")FAp\t~pe\n");
        QCOMPARE(user.editor().text(3), "axiom: +(spring)FApex~petal");
        // A whole name offers nothing, so Return ends the line.
        user.type(" Apex\n");
        user.keys("Ctrl+Space");
        user.type("w\n");
        QCOMPARE(user.editor().text(4), "width: ");
        user.type("he");
        user.keys("Esc");
        user.type("\n");
        QCOMPARE(user.editor().text(4), "width: he\n");
    }

    void hoveringExplains() {
        User user;
        user.replaceRules("param a = 1 # <b>mine\naxiom: F\nF -> &(a)F");
        const auto helpOn = [&](std::string_view part) {
            QWidget* text = user.editor().viewport();
            const QPoint place = text->mapFrom(&user.window, user.placeOfText(part));
            QHelpEvent hover(QEvent::ToolTip, place, text->mapToGlobal(place));
            QApplication::sendEvent(text, &hover);
            return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText();
        };
        QCOMPARE(helpOn("&"), "&(degrees)\nPitches down");
        QCOMPARE(helpOn("a)"), "param a = 1\n<b>mine");
    }

    void theBracketsAtTheCursorAreMarked() {
        User user;
        user.replaceRules("axiom: [F[+F(1)]]");
        QTRY_COMPARE(underlined(user.editor(), RuleEditor::Paired), "[]");
        user.type("]");
        QTRY_COMPARE(underlined(user.editor(), RuleEditor::Unpaired), "]");
    }

    void findsAndReplaces() {
        User user;
        user.replaceRules("axiom: FfF\nF -> F+F");
        user.keys("Ctrl+Home");
        user.keys("Ctrl+H");
        user.type("F\n");
        QCOMPARE(user.find<QLabel>("matches").text(), "2 of 5");
        user.fill("replacement", "FG\n");
        QCOMPARE(user.rules(), "axiom: FfFG\nF -> F+F");
        QCOMPARE(user.find<QLabel>("matches").text(), "3 of 5");
        user.click(user.centreOf(user.find("replaceAll")));
        QCOMPARE(user.rules(), "axiom: FGfFGG\nFG -> FG+FG");
        user.keys("Ctrl+Z");
        QCOMPARE(user.rules(), "axiom: FfFG\nF -> F+F");
        user.keys("Esc");
        QVERIFY(user.editor().hasFocus());
        QCOMPARE(underlined(user.editor(), RuleEditor::Found), "");
    }

    void commentsAreToggled() {
        User user;
        user.replaceRules("axiom: F\nF -> FF");
        user.keys("Ctrl+/");
        QCOMPARE(user.rules(), "axiom: F\n# F -> FF");
        user.keys("Ctrl+A");
        user.keys("Ctrl+/");
        user.keys("Ctrl+/");
        QCOMPARE(user.rules(), "axiom: F\n# F -> FF");
    }

    void theMarginCountsFirings() {
        User user;
        user.replaceRules("steps: 11\naxiom: A(0)F\nF -> F+F\nA(x) : x > 1 -> F");
        const auto marginOf = [&](unsigned long line) {
            std::array<char, 16> text{};
            user.editor().SendScintilla(RuleEditor::SCI_MARGINGETTEXT, line, static_cast<void*>(text.data()));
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
