#pragma once

#include "ui/state/document.h"

#include <QFileSystemWatcher>
#include <QTimer>

#include <set>

namespace sward::ui {

/// Keeps the species whose rules are in files of their own in step with those files.
class RuleLinks : public QObject {
public:
    explicit RuleLinks(Document& document);

    /// Writes the rules that were edited here.
    Result<> save();

private:
    void startProject();
    void watch();
    void reload();
    void reload(const std::string& link);
    std::set<std::string> links() const;

    Document& document_;
    /// By link: what the file held when it was last read or written; nothing if it is gone.
    std::map<std::string, std::optional<std::string>> onDisk_;
    std::set<std::string> watched_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
};

} // namespace sward::ui
