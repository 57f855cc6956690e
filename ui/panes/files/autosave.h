#pragma once

#include "core/project_io/recovery_file.h"
#include "core/system/worker.h"
#include "ui/state/document.h"
#include "ui/util/failure_notifier.h"

#include <QLockFile>
#include <QTimer>
#include <functional>
#include <optional>

namespace sward::ui {

/// Writes a window's unsaved changes to a recovery file in the user's data folder. Only `discard` deletes the file.
/// A lock file beside it tells other windows that its owner is still running.
class Autosave : public QObject {
    Q_OBJECT

public:
    static constexpr int delayMilliseconds = 10'000;

    Autosave(Document& document, std::function<ProjectOrigin()> origin);

    /// Returns the recovery files whose owners are no longer running, newest first.
    static QStringList findOrphans();
    /// Makes an orphan this window's recovery file.
    void adopt(const QString& orphan);
    /// Deletes the recovery file. Call it when the user has saved or discarded the changes.
    void discard();
    /// Writes any unsaved changes before it returns.
    Result<> writeAndWait();

Q_SIGNALS:
    void failed(const QString& reason);

private:
    void onDocumentChanged();
    /// Performs a pending write now instead of waiting for the timer.
    void flush();
    void write();
    /// Locks the recovery file, and returns the project to write to it.
    ProjectSnapshot beginWrite();

    Document& document_;
    std::function<ProjectOrigin()> origin_;
    QString file_;
    QLockFile lock_;
    QTimer timer_;
    ProjectSnapshot lastSeen_;
    ProjectSnapshot lastWritten_;
    std::optional<Worker> worker_{std::in_place, reportFailure};
};

} // namespace sward::ui
