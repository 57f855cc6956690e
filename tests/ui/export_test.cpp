#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QImage>
#include <QLabel>
#include <QPushButton>

namespace sward::test {
namespace {

void chooseFormat(QWidget& dialog, ExportFormat format) {
    for (int row = 0; row < static_cast<int>(format); ++row)
        QTest::keyClick(dialog.findChild<QComboBox*>("format"), Qt::Key_Down);
}

} // namespace

class ExportToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void presetsAreEstimatedStoredAndUndone() {
        User user;
        user.willAnswer([](QWidget& dialog) {
            QTest::mouseClick(dialog.findChild<QPushButton*>("addPreset"), Qt::LeftButton);
            auto* budget = dialog.findChild<QDoubleSpinBox*>("budget");
            QCOMPARE(budget->text(), "2,000,000");
            budget->selectAll();
            QTest::keyClicks(budget, "1,500,000\t");
            chooseFormat(dialog, ExportFormat::Godot);
            const QLabel* estimate = dialog.findChild<QLabel*>("estimate");
            QTRY_VERIFY_WITH_TIMEOUT(estimate->text().contains("triangles") && estimate->text().contains("files"),
                                     60'000);
            QTest::mouseClick(dialog.findChild<QPushButton*>("savePresets"), Qt::LeftButton);
        });
        user.keys("Ctrl+Shift+E");
        QCOMPARE(user.project().exports.size(), 2U);
        QCOMPARE(user.project().exports[1].budget, 1'500'000);
        QCOMPARE(user.project().exports[1].format, ExportFormat::Godot);
        QVERIFY(user.project().exports[0].name != user.project().exports[1].name);
        user.keys("Ctrl+Z");
        QVERIFY(user.project().exports.empty());
    }

    void keysDirectTheViewInTheFrame() {
        User user;
        user.settle();
        const auto keyAt = [&](double time, glm::dvec3 eye) {
            user.workspace.playhead.seek(time);
            user.settle();
            user.viewport().setCamera({.eye = eye, .target = {0, 0, 0}});
            user.keys("Shift+K");
        };
        user.viewport().setFocus();
        keyAt(0, {0, 3, 4});
        keyAt(2, {4, 3, 0});
        QCOMPARE(user.project().shot.keys.size(), 2U);
        QVERIFY(user.find("shotFrame").isVisible());

        user.workspace.playhead.seek(1);
        user.settle();
        SWARD_NEAR(glm::distance(user.viewport().camera().eye, {std::sqrt(8.0), 3, std::sqrt(8.0)}), 0, 1e-6);
        user.keys("Ctrl+Z");
        QCOMPARE(user.project().shot.keys.size(), 1U);
        QTRY_VERIFY(glm::distance(user.viewport().camera().eye, {0, 3, 4}) < 1e-6);
    }

    void aTimelapseIsWrittenOrCancelled() {
        User user;
        const auto setFrames = [&](double count) {
            user.workspace.document.edit("Shot", [&](Project& project) {
                project.shot = {.size = {48, 32}, .fps = count, .length = 1};
            });
        };
        const auto written = [&] { return QDir(user.folder.path()).entryList(QDir::Files | QDir::Hidden); };
        setFrames(1000);
        user.willAnswer([](QWidget& dialog) {
            chooseFormat(dialog, ExportFormat::Frames);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        user.willChooseFile(user.folder.filePath("f.png"));
        user.keys("Ctrl+Shift+E");
        QTRY_VERIFY_WITH_TIMEOUT(!written().empty(), 60'000);
        user.willPress(QMessageBox::Cancel);
        QVERIFY(!user.window.close() && user.asked.contains("export is still running"));
        user.click(user.centreOf(user.find("cancelExport")));
        QTRY_VERIFY_WITH_TIMEOUT(user.window.findChild<QAction*>("export-again")->isEnabled(), 60'000);
        QCOMPARE(written(), QStringList());

        setFrames(2);
        user.keys("Ctrl+E");
        QTRY_COMPARE_WITH_TIMEOUT(written(), (QStringList{"f_0000.png", "f_0001.png"}), 60'000);
        QCOMPARE(QImage(user.folder.filePath("f_0001.png")).size(), QSize(48, 32));
    }
};

SWARD_SUITE(ExportToolsTest)

} // namespace sward::test

#include "export_test.moc"
