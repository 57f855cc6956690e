#pragma once

#include <QMenu>
#include <functional>

namespace sward::ui {

class Document;

/// The menu of the files that were last opened or saved.
class RecentFiles : public QMenu {
public:
    RecentFiles(QWidget& window, std::function<void(const QString&)> open);

    void remember(const QString& path);

private:
    void list();

    std::function<void(const QString&)> open_;
};

/// For file dialogs: that of the project, or else of the last one.
QString startingFolderOf(const Document& document);

} // namespace sward::ui
