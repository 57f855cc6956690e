#pragma once

#include "core/authoring/controls.h"
#include "ui/properties/field.h"
#include "ui/state/inquirer.h"

#include <QWidget>

class QComboBox;
class QScrollArea;

namespace sward::ui {

struct Workspace;

/// The options of one material or organ of the active species, beside a picture of it. Like the controls, it holds no
/// values of its own: each field rewrites the rule text.
class LooksPane : public QWidget {
public:
    explicit LooksPane(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// What the list shows: an organ's name has its `~`.
    static QStringList namesIn(const authoring::Controls& controls);

    void follow();
    void showChosen();
    void drawThumbnail();
    template <class Declared>
    std::vector<Binding> bind(std::vector<authoring::LookControl<Declared>> authoring::Controls::*list,
                              const std::string& name);
    void rebuild(const std::vector<Binding>& bindings);
    void offerFile(QWidget& editor, const Binding& binding);
    /// With a name that starts as `stem`.
    void declare(const std::string& keyword, const std::string& stem, const std::string& value);

    Workspace& workspace_;
    QComboBox* chooser_;
    QLabel* thumbnail_;
    QScrollArea* page_;
    std::string rules_;
    authoring::Controls controls_;
    std::pair<QString, std::vector<const PropertyInfo*>> builtFor_;
    std::vector<Field> fields_;
    std::uint64_t run_ = 0;
    Inquirer painter_;
};

} // namespace sward::ui
