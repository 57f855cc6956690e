#pragma once

#include "ui/files/link_watcher.h"

namespace sward::ui {

/// Keeps the species whose rules are in files of their own in step with those files.
class RuleLinks : public QObject {
public:
    explicit RuleLinks(Document& document);

    /// Writes the rules that were edited here.
    Result<> save();

private:
    void reload(const std::string& link);

    Document& document_;
    /// By link: what the file held when it was last read or written; nothing if it is gone.
    std::map<std::string, std::optional<std::string>> onDisk_;
    LinkWatcher watcher_;
};

} // namespace sward::ui
