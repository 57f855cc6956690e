#include "ui/viewport/tool_bar.h"

#include "ui/qt_text.h"
#include "ui/widgets/labels.h"

#include <QComboBox>

namespace sward::ui {

ToolBar::ToolBar(Workspace& workspace, const ActionSet& actions)
    : QToolBar("Tools"), workspace_(workspace), layers_(new QComboBox) {
    setObjectName("tools");
    setMovable(false);
    setIconSize({18, 18});
    for (const std::vector<const char*>& group :
         std::vector<std::vector<const char*>>{{"new", "open", "save", "export"},
                                               {"undo", "redo"},
                                               {"frame-selection", "camera-view", "breeze", "ground"},
                                               {"move", "paint", "erase"}}) {
        if (!this->actions().empty())
            addSeparator();
        for (const char* id : group)
            addAction(actions[id]);
    }

    layers_->setObjectName("paintedLayer");
    layers_->setToolTip("The layer that the brush paints");
    layers_->setMinimumWidth(130);
    layers_->setFocusPolicy(Qt::TabFocus);
    addLabelled(plainLabel("quiet", "Layer"), layers_);
    connect(layers_, &QComboBox::activated, this, [this](int index) {
        workspace_.document.select({Selection::Layer, index});
    });
    connect(&workspace.document, &Document::changed, this, &ToolBar::refreshLayers);

    Toolbox& toolbox = workspace.toolbox;
    for (const Binding& binding :
         bindProperties([&] { return toolbox.brush(); }, [&](const Brush&brush, const PropertyInfo& /*row*/,
                                                             bool /*continues*/) { toolbox.setBrush(brush); })) {
        const Field& field = brushFields_.emplace_back(makeField(binding));
        field.editor->setFixedWidth(68);
        addLabelled(field.label, field.editor);
        connect(&toolbox, &Toolbox::changed, this, field.refresh);
    }
}

void ToolBar::addLabelled(QWidget* label, QWidget* editor) {
    label->setContentsMargins(14, 0, 5, 0);
    addWidget(label);
    addWidget(editor);
}

void ToolBar::refreshLayers() {
    QStringList names;
    for (const GrassLayer& layer : workspace_.document.project()->grass)
        names.append(toQt(layer.name));
    QStringList shown;
    for (int index = 0; index < layers_->count(); ++index)
        shown.append(layers_->itemText(index));
    if (names != shown) {
        layers_->clear();
        layers_->addItems(names);
    }
    layers_->setCurrentIndex(static_cast<int>(workspace_.document.activeLayer().value_or(0)));
}

} // namespace sward::ui
