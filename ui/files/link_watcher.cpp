#include "ui/files/link_watcher.h"

#include <QDir>
#include <QFileInfo>
#include <utility>

namespace sward::ui {

LinkWatcher::LinkWatcher(Document& document, Links links, std::function<void(const std::string&)> check)
    : document_(document), links_(std::move(links)), check_(std::move(check)) {
    // Another program may take several writes over one save.
    settling_.setSingleShot(true);
    settling_.setInterval(80);
    settling_.callOnTimeout(this, &LinkWatcher::checkNow);
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&watcher_, signal, this, &LinkWatcher::checkSoon);
    connect(&document, &Document::opened, this, &LinkWatcher::checkSoon);
    connect(&document, &Document::changed, this, [this] {
        if (const std::set<std::string> now = links_(*document_.project()); std::exchange(watched_, now) != now)
            checkSoon();
    });
}

void LinkWatcher::checkNow() {
    if (document_.drafting())
        return checkSoon();
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.empty())
        watcher_.removePaths(old);
    for (const std::string& link : links_(*document_.project())) {
        // The folder too, since most programs save by putting a new file in the old one's place.
        if (const QFileInfo file(document_.project()->folder / link); file.dir().exists())
            watcher_.addPaths(file.exists() ? QStringList{file.filePath(), file.path()} : QStringList{file.path()});
        check_(link);
    }
}

} // namespace sward::ui
