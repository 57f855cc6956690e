#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>

namespace sward::test {

class TendingToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aClickPrunesABranchAtThePlayhead() {
        User user;
        user.replaceRules("steps: 3\nwidth: 0.2\naxiom: F[-(70)FA]FA\nA -> F(0.3)A");
        const glm::vec3 root = user.workspace.live.scene().plants.at(0).transform[3];
        user.viewport().setCamera({.eye = root + glm::vec3(0, 2, 8), .target = root + glm::vec3(0, 1.5, 0)});
        user.click(user.placeOfTime(2.5));
        user.settle();
        user.keys("X");
        user.click(user.placeOf(root + glm::vec3(0.66, 1.24, 0)));
        QTRY_COMPARE(user.project().plants[0].cuts.size(), 1U);
        SWARD_NEAR(user.project().plants[0].cuts[0].age, 1.5, 0.05);
        user.settle();
        const PosedMesh shown = user.workspace.live.scene().plants.at(0).posed;
        QVERIFY(boundsOf(shown.mesh->posed(shown.mesh->keyAt(shown.progress))).max.x < 0.2F);
        // The trunk's five stems, and one on each of two buds.
        QCOMPARE(user.workspace.live.activeGrowth()->adult().segments, 7U);

        user.keys("Ctrl+Z");
        user.settle();
        QCOMPARE(user.workspace.live.activeGrowth()->adult().segments, 9U);
    }

    void paintedDroughtStuntsAPlant() {
        User user;
        const std::size_t watered = user.workspace.live.activeGrowth()->modules;
        const glm::vec3 root = user.workspace.live.scene().plants.at(0).transform[3];
        user.viewport().setFocus();
        user.keys("M");
        user.click(user.placeOf(root));
        user.settle();
        SWARD_NEAR(user.project().site.at(onGround(root)).water, 0.3, 0.01);
        QVERIFY(user.workspace.live.activeGrowth()->modules < watered / 2);
        user.press(user.placeOf(root), Qt::LeftButton, Qt::ShiftModifier);
        user.release();
        QCOMPARE(user.project().site.at(onGround(root)).water, 1);
    }

    void anObstacleIsAddedPickedMovedAndDeleted() {
        User user;
        user.viewport().setCamera({.eye = {6, 8, 12}, .target = {6, 0, 4}});
        user.window.findChild<QAction*>("add-box")->trigger();
        const glm::dvec2 place = user.project().obstacles.at(0).position;
        user.click(user.placeOfRow("Wind"));
        user.click(user.buttonOf("move"));
        user.click(user.placeOf({place.x, 0.8, place.y}));
        user.drag(user.placeOf({place.x, 0, place.y}), user.placeOf({place.x + 2, 0, place.y}));
        SWARD_NEAR(user.project().obstacles[0].position.x, place.x + 2, 0.1);
        user.keys("Del");
        QVERIFY(user.project().obstacles.empty());
    }

    void favouritesAreCrossedSelectedAndKept() {
        User user;
        const std::string founder = user.rules();
        QStringList statuses;
        user.willAnswer([&](QWidget& dialog) {
            auto& grid = *dialog.findChild<QListWidget*>("litter");
            const auto awaitLitter = [&] {
                QTRY_VERIFY_WITH_TIMEOUT(dialog.findChild<QPushButton*>("breedOn")->isEnabled(), 60'000);
                statuses << dialog.findChild<QLabel*>("breedingStatus")->text().section('.', 0, 0);
            };
            const auto pick = [&](int row) {
                QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualItemRect(grid.item(row)).center());
            };
            const auto push = [&](const char* name) {
                QTest::mouseClick(dialog.findChild<QPushButton*>(name), Qt::LeftButton);
            };
            awaitLitter();
            pick(0);
            pick(2);
            push("breedOn");
            awaitLitter();
            dialog.findChild<QSpinBox*>("generations")->setValue(2);
            push("select");
            awaitLitter();
            push("back");
            awaitLitter();
            pick(1);
            push("keep");
        });
        user.keys("Ctrl+B");
        QCOMPARE(statuses.join(", "), "Generation 1, Generation 2, Generation 4, Generation 2");
        QCOMPARE(user.project().species.size(), 2U);
        user.settle();
        QVERIFY(user.rules() != founder && user.workspace.live.activeGrowth());
        user.keys("Ctrl+Z");
        QCOMPARE(user.project().species.size(), 1U);
    }
};
SWARD_SUITE(TendingToolsTest)

} // namespace sward::test

#include "tending_test.moc"
