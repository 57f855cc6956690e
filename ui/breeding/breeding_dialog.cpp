#include "ui/breeding/breeding_dialog.h"

#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/edit/project_edits.h"
#include "core/io/project_file.h"
#include "core/plant/thumbnail.h"
#include "ui/qt_image.h"
#include "ui/qt_text.h"
#include "ui/state/workspace.h"
#include "ui/widgets/labels.h"

#include <fmt/format.h>

#include <QBoxLayout>
#include <QScreen>

namespace sward::ui {
namespace {

constexpr int portraitSide = 168;
constexpr std::size_t litterSize = 12;

/// All at one scale.
std::vector<QImage> portraitsOf(const Breeder& breeder, std::span<const Offspring> members, double pixelRatio) {
    double tallest = 0;
    for (const Offspring& member : members)
        tallest = std::max(tallest, member.physique.height);
    std::vector<QImage> portraits(members.size());
    parallelFor(members.size(), [&](std::size_t index) {
        if (const Result<PlantMesh> mesh = attempt([&] { return breeder.meshOf(members[index].rules); }))
            portraits[index] =
                toQt(thumbnailOf(*mesh, 0, qRound(portraitSide * pixelRatio), static_cast<float>(tallest)), pixelRatio);
    });
    return portraits;
}

} // namespace

BreedingDialog::BreedingDialog(QWidget& window, Workspace& workspace)
    : QDialog(&window), workspace_(workspace), species_(*workspace.document.activeSpecies()),
      sowing_(species_, *workspace.document.project()),
      site_(workspace.document.project()->site.at(workspace.document.activePlant().position)),
      status_(plainLabel("quiet")) {
    setWindowTitle("Breed " + toQt(species_.name));
    grid_->setObjectName("litter");
    grid_->setViewMode(QListView::IconMode);
    grid_->setMovement(QListView::Static);
    grid_->setResizeMode(QListView::Adjust);
    grid_->setSelectionMode(QListView::MultiSelection);
    grid_->setIconSize({portraitSide, portraitSide});
    grid_->setGridSize({portraitSide + 22, portraitSide + 30});
    status_->setObjectName("breedingStatus");
    status_->setWordWrap(true);
    mutation_->setRange(5, 100);
    mutation_->setValue(50);
    mutation_->setToolTip("How far the mutants stray from their parents");
    seed_->setRange(1, 999'999);
    seed_->setToolTip("The same seed and the same picks give the same family");
    generations_->setObjectName("generations");
    generations_->setRange(1, 100);
    generations_->setValue(5);
    generations_->setSuffix(" generations");
    select_->setToolTip(QString("Scores the light that each catches against the wood that it builds, where the plant "
                                "stands: water %1%, light %2%")
                            .arg(qRound(100 * site_.water))
                            .arg(qRound(100 * site_.light)));

    auto* settings = new QHBoxLayout;
    for (QWidget* widget : std::initializer_list<QWidget*>{plainLabel("quiet", "Mutation"), mutation_,
                                                           plainLabel("quiet", "Seed"), seed_, generations_, select_})
        settings->addWidget(widget);
    auto* close = new QPushButton("Close");
    auto* buttons = new QHBoxLayout;
    for (const auto& [button, name] :
         {std::pair(back_, "back"), {breed_, "breedOn"}, {keep_, "keep"}, {close, "close"}}) {
        button->setObjectName(name);
        buttons->addWidget(button);
    }
    buttons->insertStretch(2);
    select_->setObjectName("select");
    breed_->setDefault(true);
    auto* column = new QVBoxLayout(this);
    column->addWidget(status_);
    column->addWidget(grid_, 1);
    column->addLayout(settings);
    column->addLayout(buttons);
    resize(QSize(4 * grid_->gridSize().width() + 50, 3 * grid_->gridSize().height() + 135)
               .boundedTo(screen()->availableSize() - QSize(0, 50)));

    connect(grid_, &QListWidget::itemSelectionChanged, this, &BreedingDialog::refreshButtons);
    connect(breed_, &QPushButton::clicked, this, [this] { breed(0); });
    connect(select_, &QPushButton::clicked, this, [this] { breed(generations_->value()); });
    connect(keep_, &QPushButton::clicked, this, &BreedingDialog::keep);
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    connect(back_, &QPushButton::clicked, this, [this] {
        litters_.pop_back();
        present();
    });
    breed(0);
}

std::vector<Offspring> BreedingDialog::picked() const {
    std::vector<Offspring> members;
    for (int row = 0; row < grid_->count(); ++row)
        if (grid_->item(row)->isSelected())
            members.push_back(litters_.back().members[static_cast<std::size_t>(row)]);
    return members;
}

void BreedingDialog::breed(int generations) {
    const bool goesOn = !picked().empty() || generations > 0;
    const int generation =
        (litters_.empty() ? 1 : litters_.back().generation + (goesOn ? 1 : 0)) + std::max(generations - 1, 0);
    std::vector<Offspring> parents = picked();
    if (parents.empty() && !litters_.empty())
        parents = goesOn ? litters_.back().members : litters_.back().parents;
    const Breeding breeding{litterSize, generations, mutation_->value() / 100.0,
                            combine64(static_cast<std::uint64_t>(seed_->value()), rounds_++)};
    busy_ = true;
    status_->setText("Growing…");
    refreshButtons();

    worker_.submit([this, breeding, generation, parents, budget = workspace_.live.budget().of(species_.id),
                    ratio = devicePixelRatioF()](const std::stop_token& stop) mutable {
        const auto post = [this](auto work) { QMetaObject::invokeMethod(this, work, Qt::QueuedConnection); };
        budget.stop = stop;
        budget.forSoftware = false;
        const Result<Litter> litter = attempt([&] {
            const Breeder breeder(sowing_, {.budget = budget}, site_);
            const std::vector<Offspring> members =
                breeder.select(parents.empty() ? std::vector{breeder.founder()} : parents, breeding, [&](int done) {
                    post([=, this] {
                        status_->setText(
                            QString("Selecting: generation %1 of %2…").arg(done).arg(breeding.generations));
                    });
                });
            if (members.empty())
                throw Fault("no mutant differs and grows; give the rules a param, a number or a branch to vary");
            return Litter{members, portraitsOf(breeder, members, ratio), breeder.founder().score, generation, parents};
        });
        post([this, litter] {
            busy_ = false;
            if (litter)
                litters_.push_back(*litter);
            present();
            if (!litter)
                status_->setText(capitalised(litter.error().message) + ".");
        });
    });
}

void BreedingDialog::present() {
    grid_->clear();
    for (std::size_t index = 0; !litters_.empty() && index < litters_.back().members.size(); ++index) {
        const Litter& litter = litters_.back();
        const auto& [rules, physique, score] = litter.members[index];
        QIcon icon(QPixmap::fromImage(litter.portraits[index]));
        icon.addPixmap(QPixmap::fromImage(litter.portraits[index]), QIcon::Selected);
        auto* item = new QListWidgetItem(
            icon, toQt(fmt::format("{:.3g} m  ·  score {:+.2f}", physique.height, score - litter.foundersScore)),
            grid_);
        item->setToolTip(toQt(fmt::format("Catches {:.3g} m² of light with {:.3g} litres of wood.\nThe score is what "
                                          "it gains on the founder in this site.",
                                          physique.light, 1000 * physique.wood)));
        status_->setText(QString("Generation %1. Click your favourites: one breeds on, and several are crossed.")
                             .arg(litter.generation));
    }
    refreshButtons();
}

void BreedingDialog::refreshButtons() {
    const qsizetype count = grid_->selectedItems().size();
    breed_->setText(count == 0 ? "Show &Others" : count == 1 ? "Breed &On" : "Cr&oss");
    back_->setEnabled(!busy_ && litters_.size() > 1);
    breed_->setEnabled(!busy_);
    select_->setEnabled(!busy_);
    keep_->setEnabled(!busy_ && count == 1);
}

void BreedingDialog::keep() {
    Document& document = workspace_.document;
    const std::filesystem::path folder = document.project()->folder;
    const Growth* growth = workspace_.live.activeGrowth();
    const Rectangle ground = workspace_.live.scene().ground->extent();
    const glm::dvec2 beside =
        document.activePlant().position + glm::dvec2(growth ? 1.4 * growth->adult().reach.radius() : 2, 0);
    int id = 0;
    document.edit("Keep offspring", [&](Project& project) {
        id = addSpecies(project, glm::min(beside, glm::dvec2(ground.max)), species_.name,
                        relinkedRules(picked()[0].rules, species_.folderWithin(folder), folder));
        project.findSpecies(id)->stages = species_.stages;
    });
    document.select({Selection::Species, id});
    accept();
}

} // namespace sward::ui
