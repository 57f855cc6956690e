#include "ui/properties/properties_pane.h"

#include "ui/properties/sheet.h"
#include "ui/widgets/labels.h"

#include <QAction>
#include <QFormLayout>
#include <QPushButton>

#include <utility>

namespace sward::ui {

PropertiesPane::PropertiesPane(Workspace& workspace, const ActionSet& actions)
    : workspace_(workspace), actions_(actions) {
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setMinimumWidth(220);
    connect(&workspace.document, &Document::opened, this, [this] { subject_.reset(); });
    connect(&workspace.live, &LiveScene::changed, this, &PropertiesPane::refresh);
}

void PropertiesPane::refresh() {
    const Document& document = workspace_.document;
    const Subject subject{document.selection(), document.activePlant().species, document.project()->camera.has_value()};
    if (std::exchange(subject_, subject) != subject)
        rebuild();
    for (const Field& field : fields_)
        field.refresh();
}

void PropertiesPane::rebuild() {
    if (QWidget* old = takeWidget()) {
        // Losing the focus would make a field write to what may no longer be there.
        for (QObject* child : old->findChildren<QObject*>())
            child->blockSignals(true);
        old->deleteLater();
    }
    fields_.clear();

    const Sheet sheet = sheetOfSelection(workspace_);
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(10, 4, 10, 10);
    form->setHorizontalSpacing(12);
    form->setVerticalSpacing(5);
    form->addRow(plainLabel("heading", sheet.heading));
    for (const Binding& binding : sheet.bindings) {
        const Field& field = fields_.emplace_back(makeField(binding));
        form->addRow(field.label, field.editor);
    }
    if (!sheet.note.isEmpty()) {
        QLabel* note = plainLabel("quiet", sheet.note);
        note->setWordWrap(true);
        note->setContentsMargins(0, 6, 0, 6);
        form->addRow(note);
    }
    for (const char* id : sheet.actions) {
        auto* button = new QPushButton(actions_[id]->iconText());
        connect(button, &QPushButton::clicked, actions_[id], &QAction::trigger);
        form->addRow(button);
    }
    setWidget(page);
}

} // namespace sward::ui
