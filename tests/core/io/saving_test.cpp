#include "core/io/files.h"
#include "core/io/project_file.h"
#include "core/io/project_json.h"
#include "core/io/rescue.h"
#include "tests/support/meadow.h"
#include "tests/support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

#include <QDir>
#include <csignal>
#include <set>

namespace sward::test {
namespace {

/// How many calls to the file system succeed before one does not; below 0, all do.
thread_local int callsLeft = -1;
bool mishapKills = false;

bool meetsMishap() {
    if (callsLeft < 0 || callsLeft-- > 0)
        return false;
    if (mishapKills)
        std::raise(SIGKILL);
    errno = ENOSPC;
    return true;
}

Project projectWithWind(double speed) {
    return {.wind = {.speed = speed}};
}

std::string textIn(const std::string& path) {
    return readFile(path, 1'000'000, "1 MB").value_or("");
}

} // namespace

// The linker sends the program's calls here.
FILE* realOpen(const char* path, const char* mode) asm("__real_fopen");
std::size_t realWrite(const void* data, std::size_t size, std::size_t count, FILE* file) asm("__real_fwrite");
int realFlush(FILE* file) asm("__real_fflush");
int realSync(int descriptor) asm("__real_fsync");
int realRename(const char* from, const char* to) asm("__real_rename");
FILE* riskyOpen(const char* path, const char* mode) asm("__wrap_fopen");
std::size_t riskyWrite(const void* data, std::size_t size, std::size_t count, FILE* file) asm("__wrap_fwrite");
int riskyFlush(FILE* file) asm("__wrap_fflush");
int riskySync(int descriptor) asm("__wrap_fsync");
int riskyRename(const char* from, const char* to) asm("__wrap_rename");

FILE* riskyOpen(const char* path, const char* mode) {
    return meetsMishap() ? nullptr : realOpen(path, mode);
}

std::size_t riskyWrite(const void* data, std::size_t size, std::size_t count, FILE* file) {
    return realWrite(data, size, count > 0 && meetsMishap() ? count / 2 : count, file);
}

int riskyFlush(FILE* file) {
    return meetsMishap() ? EOF : realFlush(file);
}

int riskySync(int descriptor) {
    return meetsMishap() ? -1 : realSync(descriptor);
}

int riskyRename(const char* from, const char* to) {
    return meetsMishap() ? -1 : realRename(from, to);
}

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
        QCOMPARE(textIn(path), newer_);
        QCOMPARE(loadProject(path + '~').value.value().wind.speed, 1);
        QCOMPARE(QFile::permissions((path + '~').c_str()), QFile::permissions(path.c_str()));
    }

    void whicheverCallFailsTheFileIsWhole() {
        int failures = 0;
        for (int calls = 0, unused = -1; unused < 0; ++calls) {
            const QTemporaryDir folder;
            const std::string path = writeIn(folder, "a.sward.json", older_);
            callsLeft = calls;
            const Result<> saved = saveProject(projectWithWind(2), path);
            unused = std::exchange(callsLeft, -1);
            QCOMPARE(textIn(path), saved ? newer_ : older_);
            QVERIFY(saved || saved.error().message.find("No space left") != std::string::npos);
            QCOMPARE(QDir(folder.path()).entryList({".*"}, QDir::Files | QDir::Hidden), QStringList());
            failures += saved ? 0 : 1;
        }
        QVERIFY(failures >= 12);
    }

    void wheneverItIsKilledTheFileIsWhole() {
        std::set<std::string> outcomes;
        for (int calls = 0, status = SIGKILL; WIFSIGNALED(status); ++calls) {
            const QTemporaryDir folder;
            const std::string path = writeIn(folder, "a.sward.json", older_);
            const pid_t child = fork();
            if (child == 0) {
                mishapKills = true;
                callsLeft = calls;
                std::_Exit(writeFileWithBackup(path, newer_) ? 0 : 1);
            }
            waitpid(child, &status, 0);
            QVERIFY(textIn(path) == older_ || textIn(path + '~') == older_);
            if (WIFSIGNALED(status))
                outcomes.insert(textIn(path));
        }
        QCOMPARE(outcomes, std::set({older_, newer_}));
    }

    void aRescueHoldsEditsToLinkedRulesAndLeavesTheirFileAlone() {
        const QTemporaryDir folder;
        const std::string rules = writeIn(folder, "weed.lsys", "axiom: F");
        Project project = loadProject(rules).value.value();
        project.species[0].rules = "axiom: FF";
        const std::string file = folder.filePath("a.rescue").toStdString();
        orThrow(writeRescue({project, {rules, "A \"weed\"\nof mine", 7}}, file));
        QCOMPARE(textIn(rules), "axiom: F");

        QFile::remove(rules.c_str());
        const Rescue rescue = readRescue(file).value.value();
        QVERIFY(rescue.project == project);
        QCOMPARE(rescue.origin.path, rules);
        QCOMPARE(rescue.origin.title, "A \"weed\"\nof mine");
        QCOMPARE(rescue.origin.fingerprint, 7U);
        QVERIFY(!readRescue(writeIn(folder, "b.rescue", older_)).value);
    }

    void aRescueFollowsARuleFileThatWentOnUnlessItHoldsEdits() {
        const QTemporaryDir folder;
        const std::string file = folder.filePath("a.rescue").toStdString();
        for (const std::string rules : {"axiom: F", "axiom: Mine"}) {
            Project project = loadProject(writeIn(folder, "weed.lsys", "axiom: F")).value.value();
            project.species[0].rules = rules;
            orThrow(writeRescue({project, {}}, file));
            writeIn(folder, "weed.lsys", "axiom: Newer");
            const Checked<Rescue> rescue = readRescue(file);
            const bool edited = rules != "axiom: F";
            QCOMPARE(rescue.value.value().project.species[0].rules, edited ? rules : "axiom: Newer");
            QCOMPARE(rescue.diagnostics.size(), edited ? 1U : 0U);
        }
    }
};

SWARD_SUITE(SavingTest)

} // namespace sward::test

#include "saving_test.moc"
