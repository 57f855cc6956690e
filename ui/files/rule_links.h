#pragma once

#include "ui/files/link_watcher.h"

class QWidget;

namespace sward::ui {

/// Keeps the species whose rules are in files of their own in step with those files.
class RuleLinks : public QObject {
public:
    RuleLinks(Document& document, QWidget& window);

    /// Before Save As: whether edited rules go into their files or into the new project. False if the user cancels.
    bool askAboutEdits();
    /// Writes the rules that were edited here.
    Result<> save();

private:
    /// A file, as it was last read or written.
    struct OnDisk {
        std::string rules;
        bool exists = false;
    };

    void reload(const std::string& link);
    bool mayReplaceEdits(const std::string& link);

    Document& document_;
    QWidget& window_;
    std::map<std::string, OnDisk> onDisk_; ///< By link.
    LinkWatcher watcher_;
};

} // namespace sward::ui
