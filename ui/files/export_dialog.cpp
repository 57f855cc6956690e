#include "ui/files/export_dialog.h"

#include "ui/qt_text.h"
#include "ui/widgets/labels.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QPushButton>

#include <algorithm>

namespace sward::ui {

std::optional<ExportChoice> askWhatToExport(QWidget& window, const Project& project, const ExportChoice& last) {
    QDialog dialog(&window);
    dialog.setWindowTitle("Export as glTF");
    dialog.setObjectName("export");
    dialog.setMinimumWidth(380);

    auto* subject = new QComboBox;
    subject->setObjectName("subject");
    subject->addItems({"The whole scene", "The grass"});
    for (const Species& species : project.species)
        subject->addItem("One plant: " + toQt(species.name), species.id);
    subject->setCurrentIndex(last.subject == ExportChoice::OnePlant ? std::max(subject->findData(last.species), 0)
                                                                    : last.subject);
    auto* pose = new QComboBox;
    pose->setObjectName("pose");
    pose->addItems({"Full-grown", "As at the playhead", "Growing, as an animation"});
    pose->setCurrentIndex(last.pose);
    auto* ground = new QCheckBox("With the ground");
    ground->setChecked(last.ground);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText("Export…");

    auto* form = new QFormLayout(&dialog);
    form->setContentsMargins(16, 16, 16, 16);
    form->setSpacing(10);
    form->addRow(plainLabel("quiet", "Export"), subject);
    form->addRow(plainLabel("quiet", "Plants"), pose);
    form->addRow("", ground);
    form->addRow(buttons);

    const auto chosen = [&] {
        return ExportChoice{
            static_cast<ExportChoice::Subject>(std::min<int>(subject->currentIndex(), ExportChoice::OnePlant)),
            subject->currentData().toInt(), static_cast<ExportChoice::Pose>(pose->currentIndex()), ground->isChecked()};
    };
    const auto enableWhatApplies = [&] {
        pose->setEnabled(chosen().subject != ExportChoice::Grass);
        ground->setEnabled(chosen().subject != ExportChoice::OnePlant);
    };
    enableWhatApplies();
    QObject::connect(subject, &QComboBox::currentIndexChanged, &dialog, enableWhatApplies);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return dialog.exec() == QDialog::Accepted ? std::optional(chosen()) : std::nullopt;
}

ExportJob planExport(const Project& project, const ExportChoice& choice, const Plant& selected, double playhead) {
    ExportJob job{project, {.animate = choice.pose == ExportChoice::Growing, .ground = choice.ground}};
    if (choice.subject == ExportChoice::Grass) {
        job.project.species.clear();
        job.project.plants.clear();
    } else if (choice.subject == ExportChoice::OnePlant) {
        const auto first = std::ranges::find(project.plants, choice.species, &Plant::species);
        const Plant shown = selected.species == choice.species ? selected
                            : first != project.plants.end()    ? *first
                                                               : Plant();
        job.project = speciesAlone(project, choice.species);
        job.project.plants[0].seed = shown.seed;
        job.options.ground = false;
        playhead = shown.ownTime(playhead);
    }
    if (choice.pose == ExportChoice::AtPlayhead)
        job.options.time = playhead;
    return job;
}

} // namespace sward::ui
