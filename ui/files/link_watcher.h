#pragma once

#include "ui/state/document.h"

#include <QFileSystemWatcher>
#include <QTimer>
#include <set>

namespace sward::ui {

/// Watches files that the project links to, and calls back once they have come to rest. It never does so during a
/// gesture.
class LinkWatcher : public QObject {
public:
    /// Relative to the project's folder.
    using Links = std::function<std::set<std::string>(const Project&)>;

    /// `check` is called for every link, since the file system does not say reliably which has changed.
    LinkWatcher(Document& document, Links links, std::function<void(const std::string&)> check);

    void checkNow();
    void checkSoon() { settling_.start(); }

private:
    Document& document_;
    Links links_;
    std::function<void(const std::string&)> check_;
    std::set<std::string> watched_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
};

} // namespace sward::ui
