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
#include <QListWidget>
#include <QPushButton>

namespace sward::ui {

namespace {

/// The largest face of its box, which does not depend on which axis is up.
float expanseOf(const Level::Object& object) {
    Bounds box;
    for (const glm::vec3 position : object.positions)
        box.add(position);
    const glm::vec3 size = box.empty() ? glm::vec3(0) : box.max - box.min;
    return std::max({size.x * size.y, size.y * size.z, size.z * size.x});
}

/// What is small beside the largest object is taken to stand on the ground.
void guessBlockers(Terrain& terrain) {
    std::vector<float> expanses;
    std::ranges::transform(terrain.level->objects, std::back_inserter(expanses), expanseOf);
    const float least = expanses.empty() ? 0 : std::ranges::max(expanses) / 10;
    for (std::size_t index = 0; index < expanses.size(); ++index)
        if (expanses[index] < least)
            terrain.parts.push_back({terrain.level->objects[index].name, PartRole::Blocker});
}

QListWidget* makeGroundList(Terrain& terrain) {
    auto* list = new QListWidget;
    list->setObjectName("grounds");
    list->setToolTip("Grass and plants keep off what is not ticked. The outliner has each object's role too.");
    list->setSpacing(2);
    list->setSelectionMode(QListWidget::ExtendedSelection);
    for (const Level::Object& object : terrain.level->objects) {
        const bool isGround = terrain.partNamed(object.name).role == PartRole::Ground;
        auto* item = new QListWidgetItem(toQt(object.name));
        item->setCheckState(isGround ? Qt::Checked : Qt::Unchecked);
        list->insertItem(isGround ? 0 : list->count(), item);
    }
    QObject::connect(list, &QListWidget::itemChanged, [list, &terrain](QListWidgetItem* ticked) {
        const QSignalBlocker quiet(list);
        for (QListWidgetItem* item : ticked->isSelected() ? list->selectedItems() : QList{ticked}) {
            item->setCheckState(ticked->checkState());
            LevelPart part = terrain.partNamed(item->text().toStdString());
            part.role = ticked->checkState() == Qt::Checked ? PartRole::Ground : PartRole::Blocker;
            terrain.setPart(part);
        }
        list->viewport()->update();
    });
    return list;
}

} // namespace

bool askAboutLevel(QWidget& window, Terrain& terrain) {
    if (terrain.parts.empty())
        guessBlockers(terrain);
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
                               : QString("%1, %2 by %3 m and %4 m high.")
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
    if (terrain.level->objects.size() > 1)
        form->addRow("Grass grows on", makeGroundList(terrain));
    form->addRow(summary);
    form->addRow(buttons);
    measure();
    return dialog.exec() == QDialog::Accepted;
}

} // namespace sward::ui
