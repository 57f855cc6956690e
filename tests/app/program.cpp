#include "tests/app/program.h"

#include <QDirIterator>
#include <QProcess>
#include <csignal>

namespace sward::test {
namespace {

QStringList headless(const QStringList& arguments, const QStringList& variables = {}) {
    return QStringList{"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM"} + variables +
           QStringList{qEnvironmentVariable("SWARD", "build/bin/sward")} + arguments;
}

Outcome endOf(QProcess& process) {
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit && process.error() != QProcess::FailedToStart
                ? process.exitCode()
                : -1,
            process.readAllStandardOutput(), process.readAllStandardError()};
}

} // namespace

Outcome outcomeOf(const QString& program, const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments);
    return endOf(process);
}

Outcome sward(const QStringList& arguments, const QStringList& variables) {
    return outcomeOf("env", headless(arguments, variables));
}

Outcome swardOnAFullDisk(const QStringList& arguments) {
    return outcomeOf("bash",
                     QStringList{"-c", "trap '' XFSZ; ulimit -f 8; exec env \"$@\"", "bash"} + headless(arguments));
}

Outcome swardInFourGigabytes(const QStringList& arguments) {
#ifdef __SANITIZE_ADDRESS__
    // The sanitiser reserves terabytes of addresses.
    return sward(arguments);
#else
    return outcomeOf("bash", QStringList{"-c", "ulimit -v 4000000; exec env \"$@\"", "bash"} +
                                 headless(arguments + QStringList{"--threads", "2"}));
#endif
}

Outcome swardInterrupted(const QStringList& arguments) {
    QProcess process;
    // A suite that runs in the background has the signal ignored.
    process.start("env", QStringList{"--default-signal=INT"} + headless(arguments));
    process.setReadChannel(QProcess::StandardError);
    while (!process.peek(10'000).contains('%'))
        if (!process.waitForReadyRead(-1))
            return endOf(process);
    kill(static_cast<pid_t>(process.processId()), SIGINT);
    return endOf(process);
}

QByteArray contentsOf(const QString& path) {
    QFile file(path);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

QMap<QString, QByteArray> filesIn(const QString& folder) {
    QMap<QString, QByteArray> files;
    for (QDirIterator entry(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); entry.hasNext();) {
        const QString path = entry.next();
        files[QDir(folder).relativeFilePath(path)] = contentsOf(path);
    }
    return files;
}

QString Scratch::write(const QString& name, const QByteArray& contents) const {
    QFile file(folder_.filePath(name));
    QDir().mkpath(QFileInfo(file).path());
    file.open(QFile::WriteOnly);
    file.write(contents);
    return file.fileName();
}

QString Scratch::writeProject(const QByteArray& members) const {
    return write("scene.sward.json", R"({"format": "sward", "version": 1, )" + members + "}");
}

} // namespace sward::test
