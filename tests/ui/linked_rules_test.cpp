#include "core/io/files.h"
#include "core/io/project_file.h"
#include "tests/support/meadow.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QAction>
#include <QSettings>

namespace sward::test {
namespace {

struct LinkedFile {
    explicit LinkedFile(const User& user) : name(user.folder.filePath("post.lsys")) {}

    /// As most editors do: by putting a new file in its place.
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
        User user;
        const LinkedFile file(user);
        file.write("axiom: F");
        user.window.files().open(file.name);
        for (const char* rules : {"axiom: FF", "axiom: FFF"}) {
            file.write(rules);
            QTRY_COMPARE(user.editor().rules(), rules);
        }
        QFile inPlace(file.name);
        QVERIFY(inPlace.open(QFile::Append) && inPlace.write("F\r\n") && inPlace.flush());
        QTRY_COMPARE(user.editor().rules(), "axiom: FFFF\n");
        user.settle();
        QCOMPARE(user.workspace.live.garden().growthOf(1)->modules, 4U);
        QVERIFY(!user.window.isWindowModified());
    }

    void editsAreSavedToTheFileAndSurviveAReload() {
        User user;
        const LinkedFile file(user);
        file.write("axiom: F");
        user.window.files().open(file.name);
        user.replaceRules("axiom: G");
        QCOMPARE(file.read(), "axiom: F");
        user.willPress(QMessageBox::Yes);
        file.write("axiom: FF");
        QTRY_COMPARE(user.rules(), "axiom: FF");
        user.keys("Ctrl+Z");
        QCOMPARE(user.rules(), "axiom: G");
        QVERIFY(user.window.isWindowModified());
        user.keys("Ctrl+S");
        QCOMPARE(file.read(), "axiom: G");
        QVERIFY(!user.window.isWindowModified());
    }

    void aSaveNeitherOverwritesANewerFileNorLosesAMissingOne() {
        User user;
        const LinkedFile file(user);
        file.write("axiom: F");
        user.window.files().open(file.name);
        file.write("axiom: FF");
        QVERIFY(user.window.files().save());
        QCOMPARE(file.read(), "axiom: FF");
        QVERIFY(QFile::remove(file.name) && user.window.files().save());
        QCOMPARE(file.read(), "axiom: FF");
    }

    void rulesMoveToAFileAndBack() {
        User user;
        const LinkedFile file(user);
        const std::string rules = user.rules();
        user.willChooseFile(file.name);
        user.window.findChild<QAction*>("move-rules")->trigger();
        user.willChooseFile(file.name);
        user.window.findChild<QAction*>("link-rules")->trigger();
        QCOMPARE(file.read(), rules);
        user.replaceRules("axiom: F");
        QCOMPARE(user.project().species.at(0).rules, "axiom: F");

        user.window.findChild<QAction*>("embed-rules")->trigger();
        const QString project = user.folder.filePath("posts.sward.json");
        user.willChooseFile(project);
        user.keys("Ctrl+S");
        const Project saved = loadProject(project.toStdString()).value.value();
        QCOMPARE(saved.species.at(0).file, "post.lsys");
        QCOMPARE(saved.species.at(0).rules, "axiom: F");
        QCOMPARE(saved.species.at(1).file, "");
    }

    void moreThanRulesNeedsAProjectFile() {
        User user;
        const LinkedFile file(user);
        file.write("axiom: F");
        user.window.files().open(file.name);
        user.click(user.buttonOf("add-layer"));
        user.willChooseFile(user.folder.filePath("lawn.sward.json"));
        user.keys("Ctrl+S");
        QCOMPARE(loadProject(user.folder.filePath("lawn.sward.json").toStdString()).value.value().grass.size(), 1U);
        QCOMPARE(file.read(), "axiom: F");
    }

    void unsavedEditsCanBeKeptAgainstAChangedFile() {
        User user;
        const LinkedFile file(user);
        file.write("axiom: F");
        user.window.files().open(file.name);
        user.replaceRules("axiom: G");
        user.willPress(QMessageBox::No);
        file.write("axiom: FF");
        QVERIFY(user.window.files().save());
        QVERIFY(user.asked.contains("post.lsys"));
        QCOMPARE(file.read(), "axiom: G");
        QCOMPARE(orThrow(readRuleFile(file.name.toStdString() + '~')), "axiom: FF");
    }

    void aProjectOpensWithoutARuleFileAndTakesItUpLater() {
        User user;
        const LinkedFile file(user);
        const QString path = user.folder.filePath("posts.sward.json");
        orThrow(saveProject({.species = {{.id = 1, .file = "post.lsys"}},
                             .plants = {{.species = 1}},
                             .folder = user.folder.path().toStdString()},
                            path.toStdString()));
        QVERIFY(!loadProject(path.toStdString()).value);
        user.window.files().open(path);
        QCOMPARE(user.workspace.document.path(), path);
        QVERIFY(user.window.files().save());
        QCOMPARE(file.read(), "gone");

        user.window.files().open(path);
        const QWidget& banner = user.find("banner");
        user.click(user.buttonOf("add-layer"));
        user.settle();
        QCOMPARE(user.problems(), "");
        file.write("axiom: FF");
        QTRY_COMPARE(user.rules(), "axiom: FF");
        QVERIFY(banner.isHidden());
        user.workspace.document.undo();
        QCOMPARE(user.rules(), "axiom: FF");
        QVERIFY(!user.window.isWindowModified());
    }

    void aSpeciesFollowsItsFileToAnotherName() {
        User user;
        const LinkedFile file(user);
        file.write("axiom: F");
        user.window.files().open(file.name);
        user.willChooseFile(user.write("pole.lsys", "axiom: FF"));
        user.window.findChild<QAction*>("relink-rules")->trigger();
        QCOMPARE(user.project().species.size(), 1U);
        QCOMPARE(user.project().species[0].file, "pole.lsys");
        QCOMPARE(user.rules(), "axiom: FF");
    }

    void saveAsCanLeaveTheOriginalRulesAlone() {
        for (const QMessageBox::StandardButton answer : {QMessageBox::No, QMessageBox::Yes}) {
            User user;
            const LinkedFile file(user);
            file.write("axiom: F");
            user.window.files().open(file.name);
            user.replaceRules("axiom: G");
            const QString copy = user.folder.filePath("copy.sward.json");
            user.willChooseFile(copy);
            user.willPress(answer);
            QVERIFY(user.window.files().saveAs());
            QCOMPARE(file.read(), answer == QMessageBox::No ? "axiom: F" : "axiom: G");
            QCOMPARE(loadProject(copy.toStdString()).value.value().species.at(0).rules, "axiom: G");
        }
    }

    void aBackupOfRulesIsCopiedAndNotLinkedTo() {
        User user;
        user.window.files().open(writeIn(user.folder, "post.lsys~", "axiom: F").c_str());
        QCOMPARE(user.rules(), "axiom: F");
        QCOMPARE(user.project().species[0].file, "");
    }
};

SWARD_SUITE(LinkedRulesTest)

} // namespace sward::test

#include "linked_rules_test.moc"
