#include "ui/files/import_dialog.h"

#include "core/base/text.h"
#include "core/edit/project_edits.h"
#include "core/io/project_file.h"
#include "core/plant/thumbnail.h"
#include "core/scene/sowing.h"
#include "ui/files/dialogs.h"
#include "ui/qt_image.h"
#include "ui/qt_text.h"
#include "ui/state/document.h"
#include "ui/state/workspace.h"
#include "ui/viewport/viewport.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPainter>
#include <QScreen>

namespace sward::ui {
namespace {

constexpr int thumbnailSide = 104;
constexpr int pictureSide = 360;
/// Other programs have no units, so a drawing of any size becomes a plant of this many metres.
constexpr double plantedSize = 3;

/// Bark would be lost on the dark of the window.
QImage onPaper(QImage picture) {
    picture.convertTo(QImage::Format_ARGB32_Premultiplied);
    QPainter painter(&picture);
    painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);
    painter.fillRect(picture.rect(), QColor(0xe4, 0xe9, 0xe6));
    painter.end();
    return picture;
}

QString notesOn(const Diagnostics& diagnostics) {
    QStringList lines;
    for (const Diagnostic& each : diagnostics) {
        const QString file = QFileInfo(toQt(each.place.file)).fileName();
        lines << (each.place.line > 0
                      ? QString("%1, line %2: %3").arg(file, QString::number(each.place.line), toQt(each.message))
                      : capitalised(each.message));
    }
    return lines.isEmpty() ? "Everything was carried over." : lines.join('\n');
}

} // namespace

ImportDialog::ImportDialog(QWidget& window, Document& document, ForeignFile file, glm::dvec2 place)
    : QDialog(&window), document_(document), file_(std::move(file)), place_(place), previews_(file_.entries.size()) {
    const bool hasMany = file_.entries.size() > 1;
    setWindowTitle("Import " + fromPath(file_.path.filename()));
    grid_->setObjectName("entries");
    grid_->setViewMode(QListView::IconMode);
    grid_->setMovement(QListView::Static);
    grid_->setResizeMode(QListView::Adjust);
    grid_->setSelectionMode(QListView::ExtendedSelection);
    grid_->setIconSize({thumbnailSide, thumbnailSide});
    grid_->setGridSize({thumbnailSide + 20, thumbnailSide + 30});
    QPixmap blank(grid_->iconSize());
    blank.fill(Qt::transparent);
    for (const std::string& name : file_.entries)
        (new QListWidgetItem(blank, toQt(name), grid_))->setToolTip(asRichText(toQt(name)));
    picture_->setAlignment(Qt::AlignCenter);
    picture_->setMinimumSize(pictureSide, pictureSide);
    rules_->setObjectName("translation");
    notes_->setObjectName("importNotes");
    notes_->setReadOnly(true);
    notes_->setFixedHeight(5 * fontMetrics().lineSpacing() + 14);
    import_->setObjectName("import");
    import_->setDefault(true);
    auto* cancel = new QPushButton("Cancel");

    auto* panes = new QHBoxLayout;
    panes->addWidget(grid_, 4);
    panes->addWidget(picture_, 3);
    panes->addWidget(rules_, 5);
    (hasMany ? static_cast<QWidget*>(picture_) : grid_)->hide();
    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(import_);
    buttons->addWidget(cancel);
    const QString notation = toQt(notationNames[static_cast<std::size_t>(file_.notation)]);
    auto* column = new QVBoxLayout(this);
    column->addWidget(
        plainLabel("quiet", hasMany ? QString("%1 systems from %2. Pick one, or several with Ctrl or Shift.")
                                          .arg(file_.entries.size())
                                          .arg(notation)
                                    : QString("A model from %1, and the rules that it becomes.").arg(notation)));
    column->addLayout(panes, 1);
    column->addWidget(notes_);
    column->addLayout(buttons);
    resize(QSize(1240, 620).boundedTo(screen()->availableSize() - QSize(0, 50)));

    connect(grid_, &QListWidget::itemSelectionChanged, this, &ImportDialog::showCurrent);
    connect(grid_, &QListWidget::itemDoubleClicked, import_, &QPushButton::click);
    connect(import_, &QPushButton::clicked, this, &ImportDialog::addChosen);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    grid_->setCurrentRow(0);
}

ImportDialog::Preview ImportDialog::previewOf(const ForeignFile& file, std::size_t entry, double pixelRatio,
                                              const std::stop_token& stop) {
    Preview preview{translate(file, entry, stop)};
    if (!preview.translation.value)
        return preview;
    // A model that is too large to show, or that stops at a fault, can still be imported and mended.
    std::ignore = attempt([&] {
        const Project lone{.species = {{.rules = *preview.translation.value}}, .folder = file.path.parent_path()};
        Life life = sown({lone.species[0], lone},
                         {.budget = {.modules = 1'000'000, .work = 20'000'000, .triangles = 4'000'000, .stop = stop}});
        const PlantMesh mesh =
            orThrow(life.meshAt(life.course().positionAt(life.course().schedule().legs().back().end())));
        preview.reach = mesh.reach.empty() ? preview.reach : mesh.reach;
        const int side = qRound((file.entries.size() > 1 ? thumbnailSide : pictureSide) * pixelRatio);
        preview.picture = onPaper(toQt(thumbnailOf(mesh, 0, side, 0), pixelRatio));
    });
    return preview;
}

void ImportDialog::translateFrom(std::size_t first) {
    std::vector<std::size_t> waiting;
    for (std::size_t offset = 0; offset < previews_.size(); ++offset)
        if (const std::size_t entry = (first + offset) % previews_.size(); !previews_[entry])
            waiting.push_back(entry);
    worker_.cancel();
    worker_.submit([this, waiting, ratio = devicePixelRatioF()](const std::stop_token& stop) {
        for (const std::size_t entry : waiting) {
            const Preview preview = previewOf(file_, entry, ratio, stop);
            if (stop.stop_requested())
                return;
            QMetaObject::invokeMethod(
                this, [this, entry, preview] { present(entry, preview); }, Qt::QueuedConnection);
        }
    });
}

void ImportDialog::present(std::size_t entry, const Preview& preview) {
    previews_[entry] = preview;
    QListWidgetItem* item = grid_->item(static_cast<int>(entry));
    QIcon icon;
    for (const QIcon::Mode mode : {QIcon::Normal, QIcon::Selected})
        icon.addPixmap(QPixmap::fromImage(preview.picture), mode);
    if (!preview.picture.isNull())
        item->setIcon(icon);
    if (item->isSelected())
        showCurrent();
}

void ImportDialog::showCurrent() {
    const auto current = static_cast<std::size_t>(std::max(grid_->currentRow(), 0));
    const std::optional<Preview>& preview = previews_[current];
    if (!preview)
        translateFrom(current);
    rules_->setReadOnly(false);
    rules_->showRules(preview ? preview->translation.value.value_or("") : "");
    rules_->setReadOnly(true);
    notes_->setPlainText(preview ? notesOn(preview->translation.diagnostics) : "Translating…");
    picture_->setPixmap(preview ? QPixmap::fromImage(preview->picture) : QPixmap());
    const qsizetype count = grid_->selectedItems().size();
    import_->setText(count > 1 ? QString("&Import %1 Species").arg(count) : "&Import");
    import_->setEnabled(!chosen().empty());
}

std::vector<std::size_t> ImportDialog::chosen() const {
    std::vector<std::size_t> entries;
    for (std::size_t entry = 0; entry < previews_.size(); ++entry) {
        if (!grid_->item(static_cast<int>(entry))->isSelected())
            continue;
        if (!previews_[entry] || !previews_[entry]->translation.value)
            return {};
        entries.push_back(entry);
    }
    return entries;
}

void ImportDialog::addChosen() {
    constexpr std::size_t inARow = 8;
    int id = 0;
    document_.edit("Import " + fromPath(file_.path.filename()), [&](Project& project) {
        for (std::size_t count = 0; const std::size_t entry : chosen()) {
            const Preview& preview = *previews_[entry];
            const std::size_t row = count / inARow;
            const glm::dvec2 place = place_ + 1.2 * plantedSize * glm::dvec2(count++ % inARow, row);
            id = addSpecies(project, place, file_.entries[entry],
                            relinkedRules(*preview.translation.value, file_.path.parent_path(), project.folder));
            const glm::dvec3 size = preview.reach.max - preview.reach.min;
            const double scale = project.plants.back().scale =
                std::clamp(plantedSize / std::max({size.x, size.y, size.z, 1e-6}), 0.001, 1000.0);
            for (const glm::vec3 corner : {preview.reach.min, preview.reach.max})
                planted_.add(glm::dvec3(place.x, 0, place.y) + scale * glm::dvec3(corner));
        }
    });
    document_.select({Selection::Species, id});
    accept();
}

void offerImport(QWidget& window, Workspace& workspace, Viewport& viewport, const QString& path) {
    Document& document = workspace.document;
    const QString headline = QFileInfo(path).fileName() + " could not be imported.";
    if (document.project()->room)
        return showFailure(&window, headline, "A 2D room has no plants. Start a new 3D project for them.");
    Result<ForeignFile> file = readForeignFile(toPath(QFileInfo(path).absoluteFilePath()));
    if (!file)
        return showFailure(&window, headline, listed({file.error()}));
    auto* dialog = new ImportDialog(window, document, std::move(*file), viewport.groundInView());
    QObject::connect(dialog, &QDialog::accepted, &viewport, [dialog, &workspace, &viewport] {
        const Bounds& planted = dialog->planted();
        // Many drawings spread around their origin, and would be half buried.
        if (planted.min.y < -0.2F * planted.max.y)
            workspace.live.showGround(false);
        const glm::vec3 lift = axisY * workspace.live.scene().ground->pointAt(onGround(planted.centre())).y;
        viewport.frameBounds({planted.min + lift, planted.max + lift});
    });
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

} // namespace sward::ui
