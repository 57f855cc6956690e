
#include "core/project_io/project_file.h"
#include "tests/support/grass_fixtures.h"
#include "tests/support/suite.h"
#include "tests/ui/ui_driver.h"

#include <QDir>
#include <QInputDialog>
#include <QLabel>
#include <QProgressBar>
#include <QSettings>
#include <QSignalSpy>
#include <QStandardPaths>
#include <QStatusBar>

namespace sward::test {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): libepoxy calls OpenGL through this pointer.
extern GLenum (*getResetStatus)() asm("epoxy_glGetGraphicsResetStatus");

namespace {

QDir autosaves() {
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/sward/autosave", "*.rescue"};
}

void setWind(UiDriver& driver, double speed) {
    driver.workspace.document.edit("Wind", [speed](Project& project) { project.wind.speed = speed; });
}

void waitForAutosave(const UiDriver& driver) {
    auto* timer = driver.window.findChild<QTimer*>("autosave");
    QVERIFY(timer->isActive());
    QVERIFY(timer->interval() <= 30'000);
    timer->start(0);
    QTRY_COMPARE(autosaves().count(), 1);
    // The file may still be from an earlier edit.
    const auto isCurrent = [&] {
        const Project saved =
            readRecoveryFile(autosaves().entryInfoList()[0].filePath().toStdString()).value.value().project;
        return saved.wind == driver.project().wind &&
               std::ranges::equal(saved.species, driver.project().species, {}, &Species::rules, &Species::rules);
    };
    QTRY_VERIFY(isCurrent());
}

std::string saveToTempFile(UiDriver& driver) {
    const QString path = driver.folder.filePath("field.sward.json");
    driver.expectFileDialog(path);
    driver.pressKeys("Ctrl+S");
    return path.toStdString();
}

} // namespace

class DataSafetyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { autosaves().removeRecursively(); }
    void cleanup() {
        QSettings().clear();
        processMemory().limit = defaultMemoryBudget();
    }

    // Destroying a window without closing it simulates a crash.
    void untitledProjectIsRecoveredAfterCrash() {
        Project lost;
        {
            UiDriver driver;
            setWind(driver, 9);
            waitForAutosave(driver);
            lost = driver.project();
            QTest::qWait(20);
            QVERIFY(!driver.window.files().offerRecovery());
        }
        UiDriver driver;
        driver.expectMessageBox(QMessageBox::Cancel);
        QVERIFY(driver.window.files().offerRecovery());
        QVERIFY(driver.messageText.contains("Untitled"));
        QVERIFY(driver.project().wind.speed != 9);

        driver.expectMessageBox(QMessageBox::Open);
        driver.window.files().offerRecovery();
        lost.folder = driver.project().folder;
        QVERIFY(driver.project() == lost);
        QVERIFY(driver.window.isWindowModified());
        QCOMPARE(autosaves().count(), 1);
        QVERIFY(!driver.window.files().offerRecovery());
    }

    void workSurvivesALostContext() {
        {
            UiDriver driver;
            QSignalSpy abandoned(&driver.window, &ui::MainWindow::abandoned);
            const auto real = std::exchange(getResetStatus, []() -> GLenum { return GL_UNKNOWN_CONTEXT_RESET; });
            driver.expectMessageBox(QMessageBox::Retry);
            setWind(driver, 9);
            const bool hasEnded = abandoned.wait(60'000);
            getResetStatus = real;
            QVERIFY(hasEnded && abandoned[0][0].toBool());
            QVERIFY(driver.messageText.contains("graphics driver was reset"));
        }
        UiDriver driver;
        driver.expectMessageBox(QMessageBox::Open);
        QVERIFY(driver.window.files().offerRecovery());
        QCOMPARE(driver.project().wind.speed, 9);
    }

    void recoveredWorkIsSavedToItsOwnFile() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("field.sward.json");
        orThrow(saveProject({}, path.toStdString()));
        {
            UiDriver driver;
            driver.window.files().open(path);
            setWind(driver, 9);
            waitForAutosave(driver);
        }
        UiDriver driver;
        driver.expectMessageBox(QMessageBox::Open);
        driver.window.files().offerRecovery();
        driver.pressKeys("Ctrl+S");
        QCOMPARE(loadProject(path.toStdString()).value.value().wind.speed, 9);
        QCOMPARE(autosaves().count(), 0);
    }

    void anEditThatStartsGrowthIsAutosavedAtOnce() {
        UiDriver driver;
        driver.trigger("add-plant");
        QVERIFY(!driver.window.findChild<QTimer*>("autosave")->isActive());
        QTRY_COMPARE(autosaves().count(), 1);
        QCOMPARE(readRecoveryFile(autosaves().entryInfoList()[0].filePath().toStdString())
                     .value.value()
                     .project.plants.size(),
                 2U);
    }

    void workerErrorIsShownAndTriggersAutosave() {
        UiDriver driver;
        setWind(driver, 9);
        Worker worker(ui::reportFailure);
        worker.submit([](const std::stop_token& /*stop*/) { throw std::bad_alloc(); });
        QTRY_VERIFY(!driver.window.findChild<QTimer*>("autosave")->isActive());
        QTRY_COMPARE(autosaves().count(), 1);
        QVERIFY(driver.find("banner").findChild<QLabel*>()->text().contains("not enough memory"));
    }

    void progressBarShowsOnlyWhileGrowing() {
        UiDriver driver;
        driver.waitForGrowth();
        const auto* bar = driver.window.findChild<QProgressBar*>("growthProgress");
        driver.workspace.document.edit("Crowd", [](Project& project) {
            for (int id = 2; id < 20'000; ++id)
                project.plants.push_back({.species = 1, .id = id, .position = {id, 900}, .seed = id});
        });
        QTRY_VERIFY_WITH_TIMEOUT(bar->isVisible() && bar->value() > 0, 120'000);
        QVERIFY(bar->value() < bar->maximum());
        driver.workspace.document.undo();
        QTRY_VERIFY_WITH_TIMEOUT(!bar->isVisible(), 120'000);
    }

    void plantsOverMemoryBudgetAreReported() {
        UiDriver driver;
        const auto setBudget = [&](int megabytes) {
            driver.expectDialog([megabytes](QWidget& dialog) {
                dynamic_cast<QInputDialog&>(dialog).setIntValue(megabytes);
                dynamic_cast<QInputDialog&>(dialog).accept();
            });
            driver.trigger("memory-budget");
        };
        driver.waitForGrowth();
        setBudget(1);
        QTRY_VERIFY(driver.workspace.live.scene().plants.empty());
        QVERIFY(driver.find("banner").findChild<QLabel*>()->text().contains(
            "'Plant' would take more than the memory budget of 1.0 MB"));
        setBudget(0);
        QTRY_COMPARE(driver.workspace.live.scene().plants.size(), 1U);
    }

    void staleLockFileIsRemoved() {
        QDir().mkpath(autosaves().path());
        QLockFile held(autosaves().filePath("running.rescue.lock"));
        QVERIFY(held.tryLock());
        // No process has such a high id.
        QFile left(autosaves().filePath("killed.rescue.lock"));
        QVERIFY(left.open(QFile::WriteOnly));
        left.write("2000000000\nsward\n");
        left.close();
        QVERIFY(ui::Autosave::findOrphans().isEmpty());
        QCOMPARE(autosaves().entryList({"*.lock"}), QStringList{"running.rescue.lock"});
    }

    void discardingChangesDeletesAutosave() {
        UiDriver driver;
        setWind(driver, 9);
        waitForAutosave(driver);
        driver.expectMessageBox(QMessageBox::Discard);
        QVERIFY(driver.window.close());
        QCOMPARE(autosaves().count(), 0);
    }

    void saveAsksBeforeItOverwritesAnotherWindowsWork() {
        UiDriver driver;
        const std::string path = saveToTempFile(driver);
        const auto windOnDisk = [](const std::string& file) { return loadProject(file).value.value().wind.speed; };
        orThrow(saveProject({.wind = {.speed = 7}}, path));
        setWind(driver, 9);
        driver.expectMessageBox(QMessageBox::Cancel);
        driver.pressKeys("Ctrl+S");
        QVERIFY(driver.messageText.contains("Another window or program has changed field.sward.json"));
        QCOMPARE(windOnDisk(path), 7);

        driver.expectMessageBox(QMessageBox::Yes);
        driver.pressKeys("Ctrl+S");
        QCOMPARE(windOnDisk(path), 9);
        QCOMPARE(windOnDisk(path + '~'), 7);
        setWind(driver, 3);
        driver.pressKeys("Ctrl+S");
        QCOMPARE(windOnDisk(path), 3);
    }

    void recoveryKeepsLinkedRuleEdits_data() {
        QTest::addColumn<bool>("changedSince");
        QTest::newRow("the file is as it was") << false;
        QTest::newRow("the file has changed") << true;
    }

    void recoveryKeepsLinkedRuleEdits() {
        QFETCH(bool, changedSince);
        const QTemporaryDir folder;
        const std::string rules = writeIn(folder, "weed.lsys", "axiom: F");
        {
            UiDriver driver;
            driver.workspace.document.edit("Link", [&](Project& project) {
                project.species[0].file = rules;
                project.species[0].rules = "axiom: F";
            });
            QTest::qWait(200);
            driver.replaceRules("axiom: FF");
            waitForAutosave(driver);
        }
        if (changedSince)
            writeIn(folder, "weed.lsys", "axiom: G");
        UiDriver driver;
        driver.expectMessageBox(QMessageBox::Open);
        driver.window.files().offerRecovery();
        const QString warning = driver.window.findChild<QWidget*>("banner")->findChild<QLabel*>()->text();
        QCOMPARE(warning.contains("weed.lsys: this file has changed"), changedSince);
        saveToTempFile(driver);
        QCOMPARE(driver.rules(), "axiom: FF");
        QCOMPARE(orThrow(readRuleFile(rules)), "axiom: FF");
    }

    void projectFolderSurvivesUndoAfterSave() {
        UiDriver driver;
        setWind(driver, 9);
        saveToTempFile(driver);
        QVERIFY(!driver.window.isWindowModified());
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.project().folder, driver.folder.path().toStdString());
    }

    void commandsAreBlockedDuringATransaction() {
        UiDriver driver;
        driver.workspace.document.edit("Clear", [](Project& project) {
            project.plants.clear();
            project.grass[0].species = 1;
        });
        driver.pressKeys("P");
        driver.click(driver.centreOf(driver.viewport()));
        QVERIFY(driver.workspace.document.inTransaction());
        driver.click(driver.posOfButton("add-plant"));
        QVERIFY(driver.project().plants.empty());
        QVERIFY(driver.workspace.document.selectedPlants().empty());
        QVERIFY(driver.window.statusBar()->currentMessage().contains("Esc"));

        driver.workspace.document.select({ui::Selection::Species, 1});
        const QSignalSpy messages(&driver.workspace.document, &ui::Document::statusMessage);
        driver.trigger("delete");
        QCOMPARE(messages.size(), 1);
        QVERIFY(messages[0][0].toString().contains("Esc"));
    }
};

SWARD_SUITE(DataSafetyTest)

} // namespace sward::test

#include "data_safety_test.moc"
