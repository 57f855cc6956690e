#include "ui/panes/files/autosave.h"

#include "ui/util/qt_text.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace sward::ui {
namespace {

QDir autosaveFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/sward/autosave"};
}

QString lockPathOf(const QString& recovery) {
    return recovery + ".lock";
}

/// Whether the edit may start memory-intensive work.
bool startsHeavyWork(const Project& before, const Project& after) {
    return before.species != after.species || before.plants != after.plants || before.obstacles != after.obstacles ||
           before.terrain.meshAsset != after.terrain.meshAsset || before.terrain.samples != after.terrain.samples ||
           !std::ranges::equal(before.grass, after.grass, {}, &GrassLayer::density, &GrassLayer::density);
}

} // namespace

Autosave::Autosave(Document& document, std::function<ProjectOrigin()> origin)
    : document_(document), origin_(std::move(origin)),
      file_(autosaveFolder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces) + ".rescue")),
      lock_(lockPathOf(file_)) {
    timer_.setObjectName("autosave");
    timer_.setParent(this);
    timer_.setSingleShot(true);
    timer_.callOnTimeout(this, &Autosave::write);
    connect(&document, &Document::changed, this, &Autosave::onDocumentChanged);
    connect(&document, &Document::heavyWorkStarting, this, &Autosave::flush);
    connect(&FailureNotifier::instance(), &FailureNotifier::occurred, this, &Autosave::flush);
}

QStringList Autosave::findOrphans() {
    // A window killed with no unsaved changes leaves only a lock file. Locking and unlocking deletes it.
    for (const QFileInfo& lockFile : autosaveFolder().entryInfoList({lockPathOf("*.rescue")}, QDir::Files)) {
        QLockFile lock(lockFile.filePath());
        lock.setStaleLockTime(0);
        lock.tryLock();
    }
    QStringList found;
    for (const QFileInfo& recovery : autosaveFolder().entryInfoList({"*.rescue"}, QDir::Files, QDir::Time)) {
        QLockFile lock(lockPathOf(recovery.filePath()));
        // Whatever the stale time, Qt never steals a lock that the OS still holds for a running process.
        lock.setStaleLockTime(1);
        if (lock.tryLock())
            found.append(recovery.filePath());
    }
    return found;
}

void Autosave::adopt(const QString& orphan) {
    discard();
    lastWritten_ = document_.history().current();
    lock_.tryLock();
    QFile::rename(orphan, file_);
}

void Autosave::discard() {
    timer_.stop();
    if (std::exchange(lastWritten_, nullptr)) {
        // Replacing the worker waits for a write in progress, which would otherwise recreate the file.
        worker_.emplace(reportFailure);
        QFile::remove(file_);
    }
}

// Further changes do not restart the timer; otherwise continuous editing would never be saved.
void Autosave::onDocumentChanged() {
    const ProjectSnapshot& current = document_.history().current();
    const ProjectSnapshot before = std::exchange(lastSeen_, current);
    if (!document_.history().isModified())
        discard();
    else if (current != lastWritten_ && !timer_.isActive())
        timer_.start(delayMilliseconds);
    if (!timer_.isActive() || !before || before == current || !startsHeavyWork(*before, *current))
        return;
    // Throttle merged edits, such as keystrokes and slider moves.
    if (!document_.lastEditMerged())
        flush();
    else if (constexpr int shortDelay = 1000; timer_.remainingTime() > shortDelay)
        timer_.start(shortDelay);
}

void Autosave::flush() {
    if (timer_.isActive())
        write();
    timer_.stop();
}

ProjectSnapshot Autosave::beginWrite() {
    if (!lock_.isLocked()) {
        autosaveFolder().mkpath(".");
        QFile::setPermissions(autosaveFolder().path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        lock_.tryLock();
    }
    return lastWritten_ = document_.history().current();
}

Result<> Autosave::writeAndWait() {
    if (!document_.history().isModified())
        return {};
    timer_.stop();
    worker_.emplace(reportFailure);
    return writeRecoveryFile({*beginWrite(), origin_()}, toPath(file_));
}

void Autosave::write() {
    worker_->submit([this, project = beginWrite(), origin = origin_()](const std::stop_token& /*stop*/) {
        if (const Result<> done = writeRecoveryFile({*project, origin}, toPath(file_)); !done)
            Q_EMIT failed("Autosave failed; save your work manually. " + toQt(describe(done.error())));
    });
}

} // namespace sward::ui
