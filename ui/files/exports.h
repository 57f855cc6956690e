#pragma once

#include "core/base/worker.h"
#include "ui/files/export_dialog.h"
#include "ui/files/project_files.h"

namespace sward::ui {

/// Runs exports in the background, and remembers the last one.
class Exports : public QObject {
    Q_OBJECT

public:
    Exports(Workspace& workspace, const ProjectFiles& files, QWidget& window);

    void ask();
    /// The same choice to the same file, from the project as it is now. Asks if there has been none.
    void repeat();
    void cancel() { stop_.request_stop(); }
    bool running() const { return running_; }

Q_SIGNALS:
    void runningChanged();

private:
    void start();
    void finish(const QString& path, const Result<>& result);

    Workspace& workspace_;
    const ProjectFiles& files_;
    QWidget& window_;
    ExportChoice choice_;
    QString path_;
    bool running_ = false;
    std::stop_source stop_;
    Worker worker_; ///< Last, so that it is stopped before the rest is destroyed.
};

} // namespace sward::ui
