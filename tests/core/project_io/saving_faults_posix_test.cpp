#include "core/project_io/project_file.h"
#include "core/project_io/project_json.h"
#include "tests/core/files/read_text.h"
#include "tests/support/grass_fixtures.h"
#include "tests/support/suite.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <QDir>
#include <csignal>
#include <set>

namespace sward::test {
namespace {

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): wrapped C functions can reach nothing else.
/// The number of file system calls that succeed before one fails. If negative, none fails.
thread_local int callsLeft = -1;
bool killOnFailure = false;
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

bool injectFailure() {
    if (callsLeft < 0 || callsLeft-- > 0)
        return false;
    if (killOnFailure)
        std::raise(SIGKILL);
    errno = ENOSPC;
    return true;
}

} // namespace

// Fault injection: the linker's --wrap option redirects the program's calls here.
FILE* realOpen(const char* path, const char* mode) asm("__real_fopen");
std::size_t realWrite(const void* data, std::size_t size, std::size_t count, FILE* file) asm("__real_fwrite");
int realFlush(FILE* file) asm("__real_fflush");
int realSync(int descriptor) asm("__real_fsync");
int realRename(const char* from, const char* to) asm("__real_rename");
FILE* wrappedOpen(const char* path, const char* mode) asm("__wrap_fopen");
std::size_t wrappedWrite(const void* data, std::size_t size, std::size_t count, FILE* file) asm("__wrap_fwrite");
int wrappedFlush(FILE* file) asm("__wrap_fflush");
int wrappedSync(int descriptor) asm("__wrap_fsync");
int wrappedRename(const char* from, const char* to) asm("__wrap_rename");

FILE* wrappedOpen(const char* path, const char* mode) {
    return injectFailure() ? nullptr : realOpen(path, mode);
}

std::size_t wrappedWrite(const void* data, std::size_t size, std::size_t count, FILE* file) {
    return realWrite(data, size, count > 0 && injectFailure() ? count / 2 : count, file);
}

int wrappedFlush(FILE* file) {
    return injectFailure() ? EOF : realFlush(file);
}

int wrappedSync(int descriptor) {
    return injectFailure() ? -1 : realSync(descriptor);
}

int wrappedRename(const char* from, const char* to) {
    return injectFailure() ? -1 : realRename(from, to);
}

class SavingFaultsTest : public QObject {
    Q_OBJECT

    const std::string older_ = projectToJson({.wind = {.speed = 1}});
    const std::string newer_ = projectToJson({.wind = {.speed = 2}});

private Q_SLOTS:
    void savingIsAtomicWhicheverCallFails() {
        int failures = 0;
        for (int calls = 0, unused = -1; unused < 0; ++calls) {
            const QTemporaryDir folder;
            const std::string path = writeIn(folder, "a.sward.json", older_);
            callsLeft = calls;
            const Result<> saved = saveProject({.wind = {.speed = 2}}, path);
            unused = std::exchange(callsLeft, -1);
            QCOMPARE(readText(path), saved ? newer_ : older_);
            QVERIFY(saved || saved.error().message.find("No space left") != std::string::npos);
            QCOMPARE(QDir(folder.path()).entryList({".*"}, QDir::Files | QDir::Hidden), QStringList());
            failures += saved ? 0 : 1;
        }
        QVERIFY(failures >= 12);
    }

    void savingIsAtomicWhenKilled() {
        std::set<std::string> outcomes;
        for (int calls = 0, status = SIGKILL; WIFSIGNALED(status); ++calls) {
            const QTemporaryDir folder;
            const std::string path = writeIn(folder, "a.sward.json", older_);
            const pid_t child = fork();
            if (child == 0) {
                killOnFailure = true;
                callsLeft = calls;
                std::_Exit(writeFileWithBackup(path, newer_) ? 0 : 1);
            }
            waitpid(child, &status, 0);
            QVERIFY(readText(path) == older_ || readText(path + '~') == older_);
            if (WIFSIGNALED(status))
                outcomes.insert(readText(path));
        }
        QCOMPARE(outcomes, std::set({older_, newer_}));
    }

    void aFailedWriteLeavesTheOldFileAndNothingElse() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("kept").toStdString();
        QVERIFY(writeFile(path, "old"));
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{100, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        const Result<> written = writeFile(path, std::string(1000, 'x'));
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        QVERIFY(!written);
        QCOMPARE(readText(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"kept"});
    }
};

SWARD_SUITE(SavingFaultsTest)

} // namespace sward::test

#include "saving_faults_posix_test.moc"
