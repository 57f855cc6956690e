#include "core/files/files.h"
#include "core/project_io/project_file.h"
#include "tests/support/grass_fixtures.h"
#include "tests/support/suite.h"
#include "tests/ui/ui_driver.h"

#include <QAction>
#include <QSettings>

namespace sward::test {
namespace {

struct LinkedFile {
    explicit LinkedFile(const UiDriver& driver) : name(driver.folder.filePath("post.lsys")) {}

    /// Replaces the file atomically, as most editors do.
    void write(std::string_view rules) const { orThrow(writeFile(name.toStdString(), rules)); }
    std::string read() const { return readRuleFile(name.toStdString()).value_or("gone"); }

    QString name;
};

} // namespace

class LinkedRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    void aChangedFileIsReloaded() {
        UiDriver driver;
        const LinkedFile file(driver);
        file.write("axiom: F");
        driver.window.files().open(file.name);
        for (const char* rules : {"axiom: FF", "axiom: FFF"}) {
            file.write(rules);
            QTRY_COMPARE(driver.editor().rules(), rules);
        }
        QFile inPlace(file.name);
        QVERIFY(inPlace.open(QFile::Append));
        QVERIFY(inPlace.write("F\r\n"));
        QVERIFY(inPlace.flush());
        QTRY_COMPARE(driver.editor().rules(), "axiom: FFFF\n");
        driver.waitForGrowth();
        QCOMPARE(driver.workspace.live.growth().findMeshes(1)->moduleCount, 4U);
        QVERIFY(!driver.window.isWindowModified());
    }

    void editsAreSavedToTheFileAndSurviveAReload() {
        UiDriver driver;
        const LinkedFile file(driver);
        file.write("axiom: F");
        driver.window.files().open(file.name);
        driver.replaceRules("axiom: G");
        QCOMPARE(file.read(), "axiom: F");
        driver.expectMessageBox(QMessageBox::Yes);
        file.write("axiom: FF");
        QTRY_COMPARE(driver.rules(), "axiom: FF");
        driver.pressKeys("Ctrl+Z");
        QCOMPARE(driver.rules(), "axiom: G");
        QVERIFY(driver.window.isWindowModified());
        driver.pressKeys("Ctrl+S");
        QCOMPARE(file.read(), "axiom: G");
        QVERIFY(!driver.window.isWindowModified());
    }

    void aSaveNeitherOverwritesANewerFileNorLosesAMissingOne() {
        UiDriver driver;
        const LinkedFile file(driver);
        file.write("axiom: F");
        driver.window.files().open(file.name);
        file.write("axiom: FF");
        QVERIFY(driver.window.files().save());
        QCOMPARE(file.read(), "axiom: FF");
        QVERIFY(QFile::remove(file.name));
        QVERIFY(driver.window.files().save());
        QCOMPARE(file.read(), "axiom: FF");
    }

    void rulesMoveToAFileAndBack() {
        UiDriver driver;
        const LinkedFile file(driver);
        const std::string rules = driver.rules();
        driver.expectFileDialog(file.name);
        driver.trigger("move-rules");
        driver.expectFileDialog(file.name);
        driver.trigger("link-rules");
        QCOMPARE(file.read(), rules);
        driver.replaceRules("axiom: F");
        QCOMPARE(driver.project().species.at(0).rules, "axiom: F");

        driver.trigger("embed-rules");
        const QString project = driver.folder.filePath("posts.sward.json");
        driver.expectFileDialog(project);
        driver.pressKeys("Ctrl+S");
        const Project saved = loadProject(project.toStdString()).value.value();
        QCOMPARE(saved.species.at(0).file, "post.lsys");
        QCOMPARE(saved.species.at(0).rules, "axiom: F");
        QCOMPARE(saved.species.at(1).file, "");
    }

    void nonRuleEditsNeedAProjectFile() {
        UiDriver driver;
        const LinkedFile file(driver);
        file.write("axiom: F");
        driver.window.files().open(file.name);
        driver.click(driver.posOfButton("add-layer"));
        driver.expectFileDialog(driver.folder.filePath("lawn.sward.json"));
        driver.pressKeys("Ctrl+S");
        QCOMPARE(loadProject(driver.folder.filePath("lawn.sward.json").toStdString()).value.value().grass.size(), 1U);
        QCOMPARE(file.read(), "axiom: F");
    }

    void unsavedEditsCanBeKeptAgainstAChangedFile() {
        UiDriver driver;
        const LinkedFile file(driver);
        file.write("axiom: F");
        driver.window.files().open(file.name);
        driver.replaceRules("axiom: G");
        driver.expectMessageBox(QMessageBox::No);
        file.write("axiom: FF");
        QVERIFY(driver.window.files().save());
        QVERIFY(driver.messageText.contains("post.lsys"));
        QCOMPARE(file.read(), "axiom: G");
        QCOMPARE(orThrow(readRuleFile(file.name.toStdString() + '~')), "axiom: FF");
    }

    void missingRuleFileIsLoadedWhenItAppears() {
        UiDriver driver;
        const LinkedFile file(driver);
        const QString path = driver.folder.filePath("posts.sward.json");
        orThrow(saveProject({.species = {{.id = 1, .file = "post.lsys"}},
                             .plants = {{.species = 1}},
                             .folder = driver.folder.path().toStdString()},
                            path.toStdString()));
        QVERIFY(!loadProject(path.toStdString()).value);
        driver.window.files().open(path);
        QCOMPARE(driver.workspace.document.path(), path);
        QVERIFY(driver.window.files().save());
        QCOMPARE(file.read(), "gone");

        driver.window.files().open(path);
        const QWidget& banner = driver.find("banner");
        driver.click(driver.posOfButton("add-layer"));
        driver.waitForGrowth();
        QTRY_COMPARE(driver.problems(), "");
        file.write("axiom: FF");
        QTRY_COMPARE(driver.rules(), "axiom: FF");
        QVERIFY(banner.isHidden());
        driver.workspace.document.undo();
        QCOMPARE(driver.rules(), "axiom: FF");
        QVERIFY(!driver.window.isWindowModified());
    }

    void speciesIsRelinkedToAnotherFile() {
        UiDriver driver;
        const LinkedFile file(driver);
        file.write("axiom: F");
        driver.window.files().open(file.name);
        driver.expectFileDialog(driver.writeTempFile("pole.lsys", "axiom: FF"));
        driver.trigger("relink-rules");
        QCOMPARE(driver.project().species.size(), 1U);
        QCOMPARE(driver.project().species[0].file, "pole.lsys");
        QCOMPARE(driver.rules(), "axiom: FF");
    }

    void saveAsCanLeaveTheOriginalRulesAlone() {
        for (const QMessageBox::StandardButton answer : {QMessageBox::No, QMessageBox::Yes}) {
            UiDriver driver;
            const LinkedFile file(driver);
            file.write("axiom: F");
            driver.window.files().open(file.name);
            driver.replaceRules("axiom: G");
            const QString copy = driver.folder.filePath("copy.sward.json");
            driver.expectFileDialog(copy);
            driver.expectMessageBox(answer);
            QVERIFY(driver.window.files().saveAs());
            QCOMPARE(file.read(), answer == QMessageBox::No ? "axiom: F" : "axiom: G");
            QCOMPARE(loadProject(copy.toStdString()).value.value().species.at(0).rules, "axiom: G");
        }
    }

    void aBackupOfRulesIsCopiedAndNotLinkedTo() {
        UiDriver driver;
        driver.window.files().open(writeIn(driver.folder, "post.lsys~", "axiom: F").c_str());
        QCOMPARE(driver.rules(), "axiom: F");
        QCOMPARE(driver.project().species[0].file, "");
    }
};

SWARD_SUITE(LinkedRulesTest)

} // namespace sward::test

#include "linked_rules_test.moc"
