#include "core/edit/project_edits.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/inspector/word_view.h"

#include <QLabel>
#include <QMenu>
#include <QScrollBar>
#include <QTreeWidget>

namespace sward::test {
namespace {

constexpr glm::vec3 onTrunk{0, 0.5, 0};
constexpr glm::vec3 onLimb{-0.75, 1, 0};

/// A grey trunk with one limb to the left.
void growSignpost(User& user) {
    user.replaceRules("material m = (color: \"#777\")\nsteps: 3\nwidth: 0.3\naxiom: A(2)\nA(x) -> F(1)[+B(x/2)]\nB(y) "
                      "-> G(y)\nG(l) -> G(l*1.5)");
    user.viewport().setCamera({.eye = {0, 1, 5}, .target = {0, 1, 0}});
}

QColor colourAt(const User& user, glm::vec3 point) {
    const glm::ivec2 pixel = user.viewport().view().pixelOf(point);
    return user.viewport().grabFramebuffer().pixelColor(pixel.x, pixel.y);
}

bool glows(const User& user, glm::vec3 point) {
    return colourAt(user, point).saturation() > 120 && colourAt(user, point).red() > 180;
}

} // namespace

class InspectorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBranchLeadsToItsRule() {
        User user;
        growSignpost(user);
        user.press(user.placeOf(onLimb), Qt::LeftButton, Qt::ControlModifier);
        user.release();
        QTRY_COMPARE(user.editor().selectedText(), "B(y) -> G(y)");
        QTRY_VERIFY(glows(user, onLimb));
        QVERIFY(!glows(user, onTrunk));
        QVERIFY(user.project().grass[0] == starterProject().grass[0]);

        const auto& ancestors = user.find<QTreeWidget>("ancestors");
        QStringList rows;
        for (int row = 0; row < ancestors.topLevelItemCount(); ++row)
            rows << ancestors.topLevelItem(row)->text(0) + " " + ancestors.topLevelItem(row)->text(1);
        QCOMPARE(rows, QStringList({"3 G(l = 1)", "2 B(y = 1)", "1 A(x = 2)", "0 "}));
        user.click(
            ancestors.viewport()->mapTo(&user.window, ancestors.visualItemRect(ancestors.topLevelItem(2)).center()));
        QCOMPARE(user.editor().selectedText(), "A(x) -> F(1)[+B(x/2)]");
    }

    void aBranchThatIsStillGrowingLeadsThereToo() {
        User user;
        growSignpost(user);
        user.workspace.playhead.seek(2.9);
        user.settle();
        user.viewport().setFocus();
        user.keys("V");
        user.click(user.placeOf({-0.4, 1, 0}));
        QTRY_COMPARE(user.editor().selectedText(), "B(y) -> G(y)");
    }

    void aRuleLightsUpWhatItMade() {
        User user;
        growSignpost(user);
        QVERIFY(!glows(user, onTrunk) && !glows(user, onLimb));
        user.click(user.placeOfText("F(1)"));
        QTRY_VERIFY(glows(user, onTrunk) && !glows(user, onLimb));
        user.keys("Down");
        QTRY_VERIFY(!glows(user, onTrunk) && glows(user, onLimb));
        user.keys("End");
        user.type(" ");
        user.settle();
        QVERIFY(!glows(user, onLimb));
    }

    void theWordIsShownAtAnyStep() {
        User user;
        user.replaceRules("axiom: FA\nA -> AB\nB -> A\nsteps: 3");
        user.raise("Word");
        auto& view = user.find<ui::WordView>("word");
        QTRY_COMPARE(view.sheet() ? view.sheet()->text() : "", "FABAAB");
        user.click(view.viewport()->mapTo(&user.window, view.placeOf(view.sheet()->line(0)[3], 0).center().toPoint()));
        QTRY_COMPARE(user.editor().selectedText(), "B -> A");

        user.raise("Word");
        user.fill("wordStep", "29\n");
        QTRY_COMPARE_WITH_TIMEOUT(user.find<QLabel>("wordStatus").text(), "1,346,270 modules", 60'000);
        QCOMPARE(view.sheet()->line(view.sheet()->lines() - 1).back().module, 1'346'269U);
        QVERIFY(view.verticalScrollBar()->maximum() > 10'000);
        user.fill("wordStep", "30\n");
        QTRY_VERIFY(user.find<QLabel>("wordStatus").text().startsWith("Step 30 needs 2,178,310 modules"));
    }

    void theGalleryAddsAPlant() {
        User user;
        const QList<QAction*> plants = user.window.findChild<QMenu*>("gallery")->actions();
        QCOMPARE(plants.size(), QDir("samples/gallery").entryList(QDir::Files).size());
        plants.at(0)->trigger();
        user.settle();
        QCOMPARE(user.workspace.document.activeSpecies()->name, "Bamboo");
        QCOMPARE(user.workspace.live.scene().plants.size(), 2U);
    }
};

SWARD_SUITE(InspectorTest)

} // namespace sward::test

#include "inspector_test.moc"
