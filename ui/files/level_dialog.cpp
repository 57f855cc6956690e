#include "ui/files/level_dialog.h"

#include "core/base/text.h"
#include "core/io/assets.h"
#include "core/terrain/mesh_ground.h"
#include "ui/properties/field.h"
#include "ui/qt_text.h"
#include "ui/widgets/labels.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

namespace sward::ui {

bool askAboutLevel(QWidget& window, Terrain& terrain) {
    QDialog dialog(&window);
    dialog.setWindowTitle("Import " + toQt(std::filesystem::path(terrain.mesh).filename().string()));
    dialog.setMinimumWidth(380);
    QLabel* summary = plainLabel("quiet");
    summary->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);

    const auto measure = [&] {
        const Result<> fits = checkLevelSize(terrain);
        const Bounds box = boundsOfLevel(terrain);
        const glm::vec3 size = box.max - box.min;
        buttons->button(QDialogButtonBox::Ok)->setEnabled(fits.has_value());
        summary->setText(!fits ? capitalised(fits.error().message) + "."
                               : QString("%1, %2 by %3 m and %4 m high. Mark blockers in the outliner afterward.")
                                     .arg(toQt(counted(terrain.level->objects.size(), "object")))
                                     .arg(size.x, 0, 'f', 1)
                                     .arg(size.z, 0, 'f', 1)
                                     .arg(size.y, 0, 'f', 1));
    };
    const auto write = [&](const Terrain& changed, const PropertyInfo& /*row*/, bool /*continues*/) {
        terrain = changed;
        measure();
    };
    auto* form = new QFormLayout(&dialog);
    for (const Binding& binding : bindProperties([&] { return terrain; }, write)) {
        if (binding.info->kind != PropertyKind::Choice)
            continue;
        const Field field = makeField(binding);
        form->addRow(field.label, field.editor);
    }
    form->addRow(summary);
    form->addRow(buttons);
    measure();
    return dialog.exec() == QDialog::Accepted;
}

} // namespace sward::ui
