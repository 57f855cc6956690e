#include "tests/ui/user.h"
#include "ui/rules/highlighting.h"

#include <QApplication>
#include <QClipboard>
#include <QListWidget>
#include <QPushButton>

#include <algorithm>

namespace sward::test {
namespace {

using ui::RuleEditor;

std::string underlined(const RuleEditor& editor) {
    const std::string text = editor.rules();
    std::string marked;
    for (std::size_t at = 0; at < text.size(); ++at)
        if (editor.SendScintilla(RuleEditor::SCI_INDICATORVALUEAT, RuleEditor::ErrorLine, static_cast<long>(at)) != 0)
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
            return static_cast<ui::RuleStyle>(
                user.editor().SendScintilla(RuleEditor::SCI_GETSTYLEAT, user.editor().rules().find(part)));
        };
        using enum ui::RuleStyle;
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
        QVERIFY(!problems.isVisible());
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

    void explosiveRulesStopAtTheBudget() {
        User user;
        user.replaceRules("steps: 99\naxiom: A\nA -> AA");
        QVERIFY(user.find<QListWidget>("problems").item(0)->text().contains("2,000,000"));
    }

    void linkedRulesAreCopiedBeforeTheyAreEdited() {
        User user;
        user.window.files().open("tests/fixtures/by_hand.sward.json");
        const auto linked = [&] {
            return std::ranges::find_if(user.project().species, [](const Species& each) { return !each.file.empty(); });
        };
        const Species before = *linked();
        user.workspace.document.select({ui::Selection::Species, before.id});
        user.replaceRules("axiom: F");
        user.keys("Del");
        QVERIFY(!user.window.isWindowModified());

        user.click(user.centreOf(*user.editor().parentWidget()->findChild<QPushButton*>()));
        user.replaceRules("axiom: F");
        QCOMPARE(user.project().findSpecies(before.id)->rules, "axiom: F");
        QCOMPARE(user.project().findSpecies(before.id)->file, "");
    }
};

SWARD_SUITE(RulesTest)

} // namespace sward::test

#include "rules_test.moc"
