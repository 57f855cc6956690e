#pragma once

#include "core/authoring/controls.h"
#include "ui/state/workspace.h"

#include <QScrollArea>

class QFormLayout;

namespace sward::ui {

/// A slider for each `param` of the active species, a swatch for each `material` and a plot for each `curve`.
/// They hold no values of their own: each rewrites the rule text, and shows what that says.
class ControlsPane : public QScrollArea {
public:
    explicit ControlsPane(Workspace& workspace);

    QSize sizeHint() const override { return {480, 190}; }

private:
    void follow();
    void rebuild();
    void addParam(QFormLayout& form, std::size_t index);
    void addMaterials(QFormLayout& form);
    void addCurve(QFormLayout& form, std::size_t index);
    void write(const std::string& name, const TextEdit& edit, bool continues);
    void cancelDrag();

    Workspace& workspace_;
    std::optional<std::string> rules_;
    authoring::Controls controls_;
    std::optional<std::string> shape_; ///< All that the widgets were built from, apart from the values.
    std::vector<std::function<void()>> refreshers_;
    std::uint64_t run_ = 0;
    std::string rulesBeforeRun_;
};

} // namespace sward::ui
