#include "core/project_io/project_file.h"
#include "core/project_io/project_json.h"
#include "core/project_io/recovery_file.h"
#include "core/system/native_file.h"
#include "tests/core/files/read_text.h"
#include "tests/support/grass_fixtures.h"
#include "tests/support/suite.h"

#include <QDir>
#include <thread>

namespace sward::test {
namespace {

Project projectWithWind(double speed) {
    return {.wind = {.speed = speed}};
}

} // namespace

class SavingTest : public QObject {
    Q_OBJECT

    const std::string older_ = projectToJson(projectWithWind(1));
    const std::string newer_ = projectToJson(projectWithWind(2));

private Q_SLOTS:
    void thePreviousVersionIsKeptAndOpens() {
        const QTemporaryDir folder;
        const std::string path = writeIn(folder, "a.sward.json", older_);
        QFile::setPermissions(path.c_str(), QFile::ReadOwner | QFile::WriteOwner);
        orThrow(saveProject(projectWithWind(2), path));
        orThrow(saveProject(projectWithWind(2), path));
        QCOMPARE(readText(path), newer_);
        QCOMPARE(loadProject(path + '~').value.value().wind.speed, 1);
        QCOMPARE(QFile::permissions((path + '~').c_str()), QFile::permissions(path.c_str()));
    }

    // Windows cannot replace a file that is open, as it is for a moment in a virus scanner or an engine.
    void aFileThatIsBeingReadIsReplaced() {
        const QTemporaryDir folder;
        const std::string path = writeIn(folder, "a.sward.json", older_);
        const std::jthread reader([file = openFile(path, FileAccess::Read)]() mutable {
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
            file.reset();
        });
        QVERIFY(writeFile(path, newer_));
        QCOMPARE(readText(path), newer_);
    }

    void anyScriptCanNameAFile() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("草地 é ☘.sward.json");
        orThrow(saveProject(projectWithWind(2), path.toStdString()));
        QVERIFY(QFile::exists(path));
        QCOMPARE(loadProject(path.toStdString()).value.value().wind.speed, 2);
    }

    void aLockExcludesOthersUntilItEnds() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("lock").toStdString();
        std::error_code error;
        QVERIFY(!lockFile(path, LockMode::OpenExisting, error) && error == std::errc::no_such_file_or_directory);
        std::shared_ptr<void> lock = lockFile(path, LockMode::CreateNew, error);
        QVERIFY(lock && !error);
        QVERIFY(!lockFile(path, LockMode::OpenExisting, error) && error);
        lock.reset();
        QVERIFY(lockFile(path, LockMode::OpenExisting, error));
    }

    void recoveryKeepsEditsWithoutWritingLinkedRules() {
        const QTemporaryDir folder;
        const std::string rules = writeIn(folder, "weed.lsys", "axiom: F");
        Project project = loadProject(rules).value.value();
        project.species[0].rules = "axiom: FF";
        const std::string file = folder.filePath("a.rescue").toStdString();
        orThrow(writeRecoveryFile({project, {rules, "A \"weed\"\nof mine", 7}}, file));
        QCOMPARE(readText(rules), "axiom: F");

        QFile::remove(rules.c_str());
        const RecoveryFile recovery = readRecoveryFile(file).value.value();
        QVERIFY(recovery.project == project);
        QCOMPARE(recovery.origin.path, rules);
        QCOMPARE(recovery.origin.title, "A \"weed\"\nof mine");
        QCOMPARE(recovery.origin.fileHash, 7U);
        QVERIFY(!readRecoveryFile(writeIn(folder, "b.rescue", older_)).value);
    }

    void recoveryReloadsAChangedRuleFileUnlessEdited() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("a.rescue").toStdString();
        for (const std::string rules : {"axiom: F", "axiom: Mine"}) {
            Project project = loadProject(writeIn(folder, "weed.lsys", "axiom: F")).value.value();
            project.species[0].rules = rules;
            orThrow(writeRecoveryFile({project, {}}, file));
            writeIn(folder, "weed.lsys", "axiom: Newer");
            const Checked<RecoveryFile> recovery = readRecoveryFile(file);
            const bool edited = rules != "axiom: F";
            QCOMPARE(recovery.value.value().project.species[0].rules, edited ? rules : "axiom: Newer");
            QCOMPARE(recovery.diagnostics.size(), edited ? 1U : 0U);
        }
    }
};

SWARD_SUITE(SavingTest)

} // namespace sward::test

#include "saving_test.moc"
