#pragma once

#include "ui/actions/action_set.h"
#include "ui/state/document.h"

#include <QWidget>

class QTreeWidget;
class QTreeWidgetItem;

namespace sward::ui {

/// Lists all that the project holds, to select from.
class Outliner : public QWidget {
public:
    Outliner(Document& document, const ActionSet& actions);

    QSize sizeHint() const override { return {260, 320}; }

private:
    struct Row {
        Selection selection;
        QString text;
        const char* icon;
        bool hidden = false;
        bool locked = false;

        bool operator==(const Row&) const = default;
    };

    static std::vector<Row> rowsOf(const Project& project);
    void refresh();
    void rebuild();
    void selectCurrent();

    Document& document_;
    QTreeWidget* tree_;
    std::vector<Row> rows_;
    std::vector<QTreeWidgetItem*> items_; ///< One for each row.
};

} // namespace sward::ui
