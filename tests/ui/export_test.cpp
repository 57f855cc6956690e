#include "core/files/files.h"
#include "core/project_io/project_file.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"
#include "tests/ui/ui_driver.h"
#include "ui/panes/files/kit_folders.h"

#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace sward::test {
namespace {

void chooseFormat(QWidget& dialog, ExportFormat format) {
    for (int row = 0; row < static_cast<int>(format); ++row)
        QTest::keyClick(dialog.findChild<QComboBox*>("format"), Qt::Key_Down);
}

void typePath(QWidget& dialog, const QString& path) {
    auto* field = dialog.findChild<QLineEdit*>("path");
    field->selectAll();
    QTest::keyClicks(field, path);
    QTest::keyClick(field, Qt::Key_Return);
}

std::string textOf(const QString& path) {
    return readFile(path.toStdString(), 10'000'000, "10 MB").value_or("");
}

} // namespace

class ExportToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theDialogListsTheCostOfEachLod() {
        UiDriver driver;
        driver.replaceRules(libraryRules("game-birch"));
        driver.expectDialog([](QWidget& dialog) {
            chooseFormat(dialog, ExportFormat::Godot);
            const QTreeWidget* table = dialog.findChild<QTreeWidget*>("lodTable");
            QTRY_VERIFY_WITH_TIMEOUT(table->topLevelItemCount() > 3, 60'000);
            const auto cell = [&](int row, int column) { return table->topLevelItem(row)->text(column); };
            QCOMPARE(cell(1, 1), "LOD1");
            QVERIFY(cell(1, 2).remove(',').toInt() < 0.55 * cell(0, 2).remove(',').toInt());
            QCOMPARE(cell(1, 3) + ' ' + cell(1, 4), "2 2");
            QVERIFY(cell(1, 5).endsWith("kB"));
            QCOMPARE(cell(table->topLevelItemCount() - 1, 1), "Impostor");
            dialog.close();
        });
        driver.pressKeys("Ctrl+Shift+E");
    }

    void theViewportStepsThroughTheLodsOfAnExport() {
        UiDriver driver;
        driver.replaceRules(libraryRules("game-birch"));
        PlantModel model = plantModelIn(driver.project(), 0);
        for (const auto& [keys, lod] : {std::pair{"Alt+PgDown", 1}, {"Alt+PgDown", 2}, {"Alt+PgUp", 1}}) {
            driver.pressKeys(keys);
            driver.waitForGrowth();
            const std::size_t triangles = orThrow(model.builder().buildStaticMesh(14, {lod})).triangles();
            QTRY_COMPARE(driver.find<QLabel>("lodLabel").text().remove(',').trimmed(),
                         QString("LOD%1: %2 triangles").arg(lod).arg(triangles));
        }
        driver.pressKeys("Alt+PgUp");
        QTRY_VERIFY(!driver.window.findChild<QLabel*>("lodLabel")->isVisible());
    }

    void presetsAreEstimatedStoredAndUndone() {
        UiDriver driver;
        driver.expectDialog([](QWidget& dialog) {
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
        driver.pressKeys("Ctrl+Shift+E");
        QCOMPARE(driver.project().exports.size(), 2U);
        QCOMPARE(driver.project().exports[1].budget, 1'500'000);
        QCOMPARE(driver.project().exports[1].format, ExportFormat::Godot);
        QCOMPARE(driver.project().exports[0].name, "Scene");
        QCOMPARE(driver.project().exports[1].name, "Godot 4 kit");
        driver.pressKeys("Ctrl+Z");
        QVERIFY(driver.project().exports.empty());
    }

    void aWholeSpeciesIsListedOnceAndKeepsTheUsersName() {
        UiDriver driver;
        driver.workspace.document.edit("Preset", [](Project& project) { project.exports = {{.name = "Mine"}}; });
        driver.expectDialog([](QWidget& dialog) {
            chooseFormat(dialog, ExportFormat::Runtime);
            const auto* plants = dialog.findChild<QComboBox*>("plant");
            QCOMPARE(std::pair(plants->count(), plants->currentIndex()), std::pair(1, 0));
            QTest::mouseClick(dialog.findChild<QPushButton*>("savePresets"), Qt::LeftButton);
        });
        driver.pressKeys("Ctrl+Shift+E");
        QCOMPARE(driver.project().exports.at(0).name, "Mine");
    }

    void exportAgainWritesTheSamePlant() {
        UiDriver driver;
        ui::Document& document = driver.workspace.document;
        const QString path = driver.folder.filePath("plant.obj");
        document.edit("Plant", [&](Project& project) {
            project.plants.push_back({.species = project.species[0].id, .id = 5, .position = {3, 0}, .seed = 9});
            project.exports = {{.format = ExportFormat::Obj, .subject = ExportSubject::Plant}};
        });
        const auto exported = [&] {
            std::ignore = QTest::qWaitFor(
                [&] { return QFile::exists(path) && driver.action("export-again").isEnabled(); }, 60'000);
            std::string text = textOf(path);
            QFile::remove(path);
            return text;
        };
        document.selectPlants({1});
        driver.expectDialog([&](QWidget& dialog) {
            QCOMPARE(dialog.findChild<QComboBox*>("plant")->currentText(), "Plant 5");
            typePath(dialog, path);
        });
        driver.pressKeys("Ctrl+Shift+E");
        const std::string first = exported();
        QCOMPARE(driver.project().exports.at(0).plant, 5);
        document.selectPlants({0});
        driver.pressKeys("Ctrl+E");
        QVERIFY(!first.empty() && exported() == first);
    }

    void aPlantCanBeExportedWithoutItsSizeAndSite() {
        UiDriver driver;
        driver.workspace.document.edit("Preset", [](Project& project) {
            project.exports = {
                {.subject = ExportSubject::Plant, .species = project.species[0].id, .plant = project.plants[0].id}};
        });
        driver.expectDialog([](QWidget& dialog) {
            auto* plant = dialog.findChild<QComboBox*>("plant");
            QTest::keyClick(plant, Qt::Key_Up);
            QVERIFY(plant->currentText().endsWith("on an ideal site"));
            chooseFormat(dialog, ExportFormat::Obj);
            QTest::mouseClick(dialog.findChild<QPushButton*>("savePresets"), Qt::LeftButton);
        });
        driver.pressKeys("Ctrl+Shift+E");
        QCOMPARE(driver.project().exports.at(0).plant, 0);
    }

    void timelapseUsesTypedPath() {
        UiDriver driver;
        driver.workspace.document.edit("Shot", [&](Project& project) {
            project.shot = {.size = {48, 32}, .fps = 2, .length = 1};
            project.folder = driver.folder.path().toStdString();
        });
        driver.expectDialog([](QWidget& dialog) { typePath(dialog, "film.png"); });
        driver.trigger("timelapse");
        QCOMPARE(driver.project().exports.at(0).format, ExportFormat::Frames);
        QCOMPARE(driver.project().exports.at(0).path, "film_%04d.png");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(driver.folder.filePath("film_0001.png")), 60'000);
    }

    void aPathChosenBeforeTheFirstSaveIsSavedRelativeToTheProject() {
        UiDriver driver;
        const QString output = driver.folder.filePath("roots.csv");
        driver.expectDialog([&](QWidget& dialog) {
            chooseFormat(dialog, ExportFormat::Roots);
            typePath(dialog, output);
        });
        driver.pressKeys("Ctrl+Shift+E");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(output) && driver.action("export-again").isEnabled(), 60'000);

        const QString project = driver.folder.filePath("lawn.sward.json");
        driver.expectFileDialog(project);
        driver.pressKeys("Ctrl+S");
        QCOMPARE(loadProject(project.toStdString()).value.value().exports.at(0).path, "roots.csv");

        QVERIFY(QFile::remove(output));
        driver.trigger("export-again");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(output), 60'000);
    }

    void aTypedExtensionTurnsATimelapseIntoAnotherFormatInANewFolder() {
        UiDriver driver;
        const QString output = driver.folder.filePath("new/plant.plant");
        driver.expectDialog([&](QWidget& dialog) { typePath(dialog, output); });
        driver.trigger("timelapse");
        QCOMPARE(driver.project().exports.at(0).format, ExportFormat::Runtime);
        QCOMPARE(driver.project().exports.at(0).name, driver.project().species.at(0).name);
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(output), 60'000);
    }

    void theTimelapseDialogEditsTheShot() {
        UiDriver driver;
        const Shot before = driver.project().shot;
        driver.expectDialog([](QWidget& dialog) {
            for (const auto& [key, text] : {std::pair{"fps", "4\t"}, {"length", "3\t"}}) {
                auto* box = dialog.findChild<QDoubleSpinBox*>(key);
                box->setFocus();
                box->selectAll();
                QTest::keyClicks(box, text);
            }
            QTRY_VERIFY_WITH_TIMEOUT(dialog.findChild<QLabel*>("estimate")->text().startsWith("12 frames"), 60'000);
            QTest::mouseClick(dialog.findChild<QPushButton*>("savePresets"), Qt::LeftButton);
        });
        driver.trigger("timelapse");
        QCOMPARE(driver.project().shot.fps, 4);
        driver.pressKeys("Ctrl+Z");
        QVERIFY(driver.project().shot == before);
    }

    void aTypedPathIsConfirmedAndOtherFilesAreReported() {
        UiDriver driver;
        const QString obj = driver.writeTempFile("a.obj", "mine");
        const QString library = driver.writeTempFile("a.mtl", "mine");
        driver.expectDialog([&](QWidget& dialog) { typePath(dialog, obj); });
        driver.expectMessageBox(QMessageBox::Yes);
        driver.pressKeys("Ctrl+Shift+E");
        QVERIFY(driver.messageText.contains("a.obj already exists"));
        const auto banner = [&] { return driver.window.centralWidget()->findChild<QWidget*>("banner"); };
        QTRY_VERIFY_WITH_TIMEOUT(banner()->isVisible(), 60'000);
        QVERIFY(banner()->findChild<QLabel*>()->text().contains("a_2.mtl"));
        QCOMPARE(textOf(library), "mine");
        QVERIFY(textOf(obj).starts_with("# Sward"));
    }

    void replacingAKitInAChosenFolderIsConfirmed() {
        UiDriver driver;
        const QString manifest = driver.writeTempFile(".sward-maps", "");
        driver.expectDialog([&](QWidget& dialog) {
            chooseFormat(dialog, ExportFormat::Maps);
            typePath(dialog, driver.folder.path());
        });
        driver.expectMessageBox(QMessageBox::Yes);
        driver.pressKeys("Ctrl+Shift+E");
        QVERIFY(driver.messageText.contains("already has a kit"));
        QTRY_VERIFY_WITH_TIMEOUT(!textOf(manifest).empty(), 60'000);
        QTRY_VERIFY(driver.action("export-again").isEnabled());

        ui::rememberKitSource(driver.folder.path().toStdString(), "/game/crop.sward.json");
        driver.expectDialog([&](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
        driver.expectMessageBox(QMessageBox::Yes);
        driver.pressKeys("Ctrl+Shift+E");
        QVERIFY(driver.messageText.contains("from crop.sward.json"));
        QTRY_VERIFY_WITH_TIMEOUT(driver.action("export-again").isEnabled(), 60'000);
    }

    void linkedFilesAreNeverOverwritten() {
        UiDriver driver;
        const std::string floor = "v 0 0 0\nv 0 0 4\nv 4 0 0\nf 1 2 3\n";
        const QString texture = driver.writeTempFile("bark.png", "mine");
        const QString level = driver.writeTempFile("level.obj", floor);
        const QString rules = driver.writeTempFile("weed.lsys", "material stem = (texture: \"bark.png\")\naxiom: F");
        driver.window.files().open(
            driver.writeTempFile("a.sward.json", R"({"format": "sward", "version": 1, "grass": [{}],
            "terrain": {"mesh": "level.obj"}, "exports": [{"format": "obj", "path": "level.obj"}],
            "species": [{"name": "Post", "rules": ["axiom: FF"]}, {"name": "Weed", "file": "weed.lsys"}]})"));
        for (const auto& [command, path] :
             {std::pair{"move-rules", rules}, {"export-mask", texture}, {"export", level}}) {
            const std::string before = textOf(path);
            if (path == level) {
                driver.expectDialog([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
            } else {
                driver.expectFileDialog(path);
                driver.expectMessageBox(QMessageBox::Yes);
            }
            driver.expectMessageBox(QMessageBox::Ok);
            driver.messageText.clear();
            driver.trigger(command);
            QTRY_VERIFY_WITH_TIMEOUT(driver.messageText.contains("one of the inputs"), 60'000);
            QCOMPARE(textOf(path), before);
        }
    }

    void shotKeyframesDriveTheCamera() {
        UiDriver driver;
        driver.waitForGrowth();
        const auto keyAt = [&](double time, glm::dvec3 eye) {
            driver.workspace.playhead.seek(time);
            driver.waitForGrowth();
            driver.viewport().setCamera({.eye = eye, .target = {0, 0, 0}});
            driver.pressKeys("Shift+K");
        };
        driver.viewport().setFocus();
        keyAt(0, {0, 3, 4});
        keyAt(2, {4, 3, 0});
        QCOMPARE(driver.project().shot.keys.size(), 2U);
        QVERIFY(driver.find("shotFrame").isVisible());

        driver.workspace.playhead.seek(1);
        driver.waitForGrowth();
        SWARD_NEAR(glm::distance(driver.viewport().camera().eye, {std::sqrt(8.0), 3, std::sqrt(8.0)}), 0, 1e-6);
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.project().shot.keys.size(), 1U);
        QTRY_VERIFY(glm::distance(driver.viewport().camera().eye, {0, 3, 4}) < 1e-6);
    }

    void aTimelapseIsWrittenOrCancelled() {
        UiDriver driver;
        const auto setFrames = [&](double count) {
            driver.workspace.document.edit("Shot", [&](Project& project) {
                project.shot = {.size = {48, 32}, .fps = count, .length = 1};
            });
        };
        const auto written = [&] { return QDir(driver.folder.path()).entryList(QDir::Files | QDir::Hidden); };
        setFrames(1000);
        driver.expectDialog([](QWidget& dialog) {
            chooseFormat(dialog, ExportFormat::Frames);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        driver.expectFileDialog(driver.folder.filePath("f.png"));
        driver.pressKeys("Ctrl+Shift+E");
        QTRY_VERIFY_WITH_TIMEOUT(!written().empty(), 60'000);
        driver.expectMessageBox(QMessageBox::Cancel);
        QVERIFY(!driver.window.close());
        QVERIFY(driver.messageText.contains("export is still running"));
        driver.click(driver.centreOf(driver.find("cancelExport")));
        QTRY_VERIFY_WITH_TIMEOUT(driver.action("export-again").isEnabled(), 60'000);
        QCOMPARE(written(), QStringList());

        setFrames(2);
        driver.pressKeys("Ctrl+E");
        QTRY_COMPARE_WITH_TIMEOUT(written(), (QStringList{"f_0000.png", "f_0001.png"}), 60'000);
        QCOMPARE(QImage(driver.folder.filePath("f_0001.png")).size(), QSize(48, 32));
    }
};

SWARD_SUITE(ExportToolsTest)

} // namespace sward::test

#include "export_test.moc"
