#pragma once

#include "core/lsystem/controls/controls.h"
#include "ui/state/plant_query_runner.h"
#include "ui/state/workspace.h"
#include "ui/util/field.h"

#include <QWidget>

class QComboBox;
class QScrollArea;

namespace sward::ui {

/// The Materials pane: the options and a thumbnail of one material or organ of the active species.
/// The rule text is the only state: each field edits it.
class MaterialsPane : public QWidget {
public:
    explicit MaterialsPane(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Names for the selector. Organs are prefixed with `~`.
    static QStringList namesIn(const lsys::Controls& controls);

    void refresh();
    void showCurrent();
    void requestThumbnail();
    template <class Declared>
    std::vector<Binding> bindDeclaration(std::vector<lsys::OptionsControl<Declared>> lsys::Controls::*list,
                                         const std::string& name);
    void rebuild(const std::vector<Binding>& bindings);
    void addBrowseAction(QWidget& editor, const Binding& binding);
    /// Appends a declaration, named `baseName` plus the first free number.
    void addDeclaration(const std::string& keyword, const std::string& baseName, const std::string& value);

    Workspace& workspace_;
    QComboBox* selector_;
    QLabel* thumbnail_;
    QScrollArea* page_;
    std::string rules_;
    lsys::Controls controls_;
    std::pair<QString, std::vector<std::shared_ptr<const PropertyInfo>>> layoutKey_;
    std::vector<Field> fields_;
    MergeIdTracker mergeId_{workspace_.document};
    PlantQueryRunner thumbnailRunner_{workspace_.document};
};

} // namespace sward::ui
