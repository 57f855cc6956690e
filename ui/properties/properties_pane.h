#pragma once

#include "ui/actions/action_set.h"
#include "ui/properties/field.h"
#include "ui/properties/sheet.h"
#include "ui/state/workspace.h"

#include <QScrollArea>

namespace sward::ui {

/// The properties of the selection, generated from its table.
class PropertiesPane : public QScrollArea {
public:
    PropertiesPane(Workspace& workspace, const ActionSet& actions);

    QSize sizeHint() const override { return {260, 400}; }

private:
    /// When this changes, the fields belong to something else.
    struct Subject {
        Selection selection;
        int species;
        QString text;
        std::vector<std::string> rows;
        std::vector<const char*> actions;

        bool operator==(const Subject&) const = default;
    };

    void refresh();
    void rebuild(const Sheet& sheet);

    Workspace& workspace_;
    const ActionSet& actions_;
    std::optional<Subject> subject_;
    std::vector<Field> fields_;
};

} // namespace sward::ui
