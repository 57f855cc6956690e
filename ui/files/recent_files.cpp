#include "ui/files/recent_files.h"

#include "ui/qt_text.h"
#include "ui/state/document.h"

#include <QDir>
#include <QSettings>

namespace sward::ui {
namespace {

constexpr int mostRecent = 10;
constexpr auto recentKey = "recentFiles";

QStringList recentPaths() {
    return QSettings().value(recentKey).toStringList();
}

} // namespace

RecentFiles::RecentFiles(QWidget& window, std::function<void(const QString&)> open)
    : QMenu("Open &Recent", &window), open_(std::move(open)) {
    setObjectName("recent");
    list();
}

void RecentFiles::remember(const QString& path) {
    QStringList paths = recentPaths();
    paths.removeAll(path);
    paths.prepend(path);
    QSettings().setValue(recentKey, paths.mid(0, mostRecent));
    list();
}

void RecentFiles::list() {
    clear();
    for (const QString& path : recentPaths()) {
        // Queued, since opening makes this list anew and deletes the action.
        connect(
            addAction(withoutMnemonics(path)), &QAction::triggered, this, [this, path] { open_(path); },
            Qt::QueuedConnection);
    }
    setEnabled(!isEmpty());
}

QString startingFolderOf(const Document& document) {
    const QString near = document.path().isEmpty() ? recentPaths().value(0) : document.path();
    return near.isEmpty() ? QDir::homePath() : QFileInfo(near).path();
}

} // namespace sward::ui
