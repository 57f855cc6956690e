#include "ui/panes/files/export_dialog.h"

#include "core/base/text.h"
#include "core/edit/project_edits.h"
#include "core/export/exporter.h"
#include "core/files/file_names.h"
#include "ui/panes/files/asset_chooser.h"
#include "ui/panes/files/export_job.h"
#include "ui/panes/files/kit_folders.h"
#include "ui/util/action_registry.h"
#include "ui/util/dialogs.h"
#include "ui/util/qt_text.h"
#include "ui/util/widgets.h"

#include <fmt/format.h>

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollArea>
#include <QTreeWidget>
#include <cassert>

namespace sward::ui {
namespace {

QLabel* wrappingLabel(const char* role, const QString& text = {}) {
    QLabel* label = plainLabel(role, text);
    label->setWordWrap(true);
    return label;
}

/// Shows the formats by their titles, and removes the growing pose if the preset cannot store animation.
std::vector<Binding> withDisplayChoices(std::vector<Binding> bindings, const ExportPreset& preset) {
    for (Binding& binding : bindings) {
        PropertyInfo info = *binding.info;
        if (info.key == "format") {
            info.choiceLabels.resize(exportFormats().size());
            std::ranges::transform(exportFormats(), info.choiceLabels.begin(), &ExportFormatInfo::title);
        } else if (info.key == "pose" && !preset.canAnimate()) {
            info.choices.resize(static_cast<std::size_t>(ExportPose::Growing));
        }
        binding.info = ownedCopy(info);
    }
    return bindings;
}

/// Adds the preset's extension, and a frame number pattern for PNG sequences.
QString completedPath(QString path, const ExportPreset& preset) {
    const QString extension = toQt(preset.formatInfo().extension);
    if (!path.endsWith(extension, Qt::CaseInsensitive))
        path += extension;
    if (preset.format == ExportFormat::Frames && !expandNumberPattern(toPath(path), 0))
        path.insert(path.size() - extension.size(), "_%04d");
    return path;
}

QString pathInFormat(const ExportPreset& before, const ExportPreset& changed) {
    static const QRegularExpression frameNumber(R"(_?%\d*d$)");
    QString stem = fromPath(std::filesystem::path(before.path).replace_extension());
    return completedPath(before.format == ExportFormat::Frames ? stem.remove(frameNumber) : stem, changed);
}

QTreeWidget* makeLodTable() {
    QTreeWidget* table = named("lodTable", new QTreeWidget);
    table->setHeaderLabels({"Plant", "LOD", "Triangles", "Materials", "Draw calls", "Uncompressed"});
    table->setToolTip("The largest plant of each species. Sizes are of the meshes, without textures.");
    table->setRootIsDecorated(false);
    table->setSelectionMode(QAbstractItemView::NoSelection);
    table->setFocusPolicy(Qt::NoFocus);
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 2; column < table->columnCount(); ++column)
        table->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    return table;
}

void showLods(QTreeWidget& table, std::span<const LodSummary> lods) {
    table.clear();
    for (const LodSummary& lod : lods) {
        auto* row = new QTreeWidgetItem(&table, {toQt(lod.species), toQt(lod.lod), toQt(withCommas(lod.triangles)),
                                                 toQt(withCommas(lod.materials)), toQt(withCommas(lod.drawCalls)),
                                                 toQt(formatBytes(lod.bytes))});
        for (int column = 2; column < table.columnCount(); ++column)
            row->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    table.setVisible(!lods.empty());
    table.setFixedHeight(table.header()->sizeHint().height() +
                         std::min(static_cast<int>(lods.size()), 6) * table.sizeHintForRow(0) + 2 * table.frameWidth() +
                         2);
}

} // namespace

std::string defaultPresetName(const ExportPreset& preset, const Project& project) {
    if (const Species* species = preset.isSinglePlant() ? project.findSpecies(preset.species) : nullptr)
        return species->name;
    return preset.isTimelapse() ? "Timelapse" : preset.isMesh() ? "Scene" : std::string(preset.formatInfo().title);
}

std::filesystem::path outputPathOf(const ExportPreset& preset, const Project& project) {
    return toPath(QDir::cleanPath(QDir(project.folder / ".").absoluteFilePath(toQt(preset.path))));
}

ExportDialog::ExportDialog(QWidget& window, Workspace& workspace, std::vector<ExportPreset> presets,
                           std::size_t current, QString folder)
    : QDialog(&window), workspace_(workspace), project_(workspace.document.project()), presets_(std::move(presets)),
      current_(current), shot_(project_->shot), folder_(std::move(folder)), list_(new QListWidget),
      page_(new QScrollArea), estimateLabel_(wrappingLabel("heading")), notesLabel_(wrappingLabel("quiet")),
      lodTable_(makeLodTable()) {
    assert(current_ < presets_.size());
    setWindowTitle("Export");
    setObjectName("export");
    resize(QSize(760, 720).boundedTo(window.screen()->availableSize() * 0.9));
    page_->setWidgetResizable(true);
    page_->setFrameShape(QFrame::NoFrame);
    estimateLabel_->setObjectName("estimate");
    notesLabel_->setAlignment(Qt::AlignTop);
    auto* notes = new QScrollArea;
    notes->setWidget(notesLabel_);
    notes->setWidgetResizable(true);
    notes->setFrameShape(QFrame::NoFrame);
    notes->setFocusPolicy(Qt::NoFocus);
    notes->setFixedHeight(4 * fontMetrics().lineSpacing());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    exportButton_ = buttons->button(QDialogButtonBox::Ok);
    QPushButton* save = buttons->addButton("Save Presets", QDialogButtonBox::ActionRole);
    save->setObjectName("savePresets");
    connect(save, &QPushButton::clicked, this, [this] { done(presetsSaved); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [this] {
        commitFocusedField();
        if ((!preset().path.empty() || askForPath()) && confirmPath())
            accept();
    });

    auto* column = new QVBoxLayout;
    column->addWidget(page_, 1);
    column->addWidget(estimateLabel_);
    column->addWidget(lodTable_);
    column->addWidget(notes);
    column->addWidget(buttons);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(14, 14, 14, 14);
    row->setSpacing(16);
    row->addWidget(makePresetList());
    row->addLayout(column, 1);

    debounceTimer_.setSingleShot(true);
    debounceTimer_.setInterval(250);
    debounceTimer_.callOnTimeout(this, &ExportDialog::startEstimate);
    // Other presets keep their plants, so that looking through them changes nothing.
    if (const Plant selected = workspace.document.activePlant();
        preset().isSinglePlant() && workspace.document.selection().belongsToPlant())
        std::tie(preset().species, preset().plant) = std::pair(selected.species, selected.id);
    setPreset(preset());
    exportButton_->setDefault(true);
}

QWidget* ExportDialog::makePresetList() {
    auto* sidebar = new QWidget;
    sidebar->setFixedWidth(190);
    list_->setObjectName("presets");
    connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
        current_ = static_cast<std::size_t>(std::max(row, 0));
        setPreset(preset());
    });
    auto* add = new QPushButton("Add");
    add->setObjectName("addPreset");
    add->setToolTip("Add a copy of this preset");
    connect(add, &QPushButton::clicked, this, [this] {
        ExportPreset copy = preset();
        copy.path.clear();
        current_ = presets_.size();
        setPreset(presets_.emplace_back(copy));
    });
    auto* remove = new QPushButton("Remove");
    connect(remove, &QPushButton::clicked, this, [this] {
        presets_.erase(presets_.begin() + static_cast<std::ptrdiff_t>(current_));
        presets_.resize(std::max<std::size_t>(presets_.size(), 1));
        current_ = std::min(current_, presets_.size() - 1);
        setPreset(preset());
    });
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(add);
    buttons->addWidget(remove);
    auto* column = new QVBoxLayout(sidebar);
    column->setContentsMargins({});
    column->addWidget(plainLabel("heading", "Presets"));
    column->addWidget(list_);
    column->addLayout(buttons);
    return sidebar;
}

void ExportDialog::setPreset(ExportPreset changed) {
    adaptAndStore(std::move(changed));
    refresh();
}

void ExportDialog::adaptAndStore(ExportPreset changed) {
    const ExportPreset& before = preset();
    if (changed.format != before.format) {
        const bool staysAFile = !before.formatInfo().extension.empty() && !changed.formatInfo().extension.empty();
        changed.path = staysAFile && !before.path.empty() ? pathInFormat(before, changed).toStdString() : "";
        unconfirmedPaths_.insert(changed.path);
    }
    if (changed.pose == ExportPose::Growing && !changed.canAnimate())
        changed.pose = ExportPose::FullGrown;
    if (const Species* active = workspace_.document.activeSpecies();
        changed.isSinglePlant() && !project_->findSpecies(changed.species))
        changed.species = active ? active->id : 0;
    const bool keepsChoice = changed.plant == 0 && before.isSinglePlant() && before.species == changed.species;
    if (const Plant active = workspace_.document.activePlant();
        changed.isSinglePlant() && !keepsChoice && plantOfPreset(*project_, changed).id != changed.plant)
        changed.plant = active.species == changed.species ? active.id : plantOfPreset(*project_, changed).id;
    storePreset(std::move(changed));
}

void ExportDialog::storePreset(ExportPreset changed) {
    // A name that the user has not chosen follows what the preset exports.
    const ExportPreset& before = preset();
    const std::string oldDefault = defaultPresetName(before, *project_);
    if (const std::string newDefault = defaultPresetName(changed, *project_);
        newDefault != oldDefault && changed.name == uniqueName(presets_, oldDefault, &before))
        changed.name = newDefault;
    changed.name = uniqueName(presets_, changed.name.empty() ? before.name : changed.name, &before);
    preset() = std::move(changed);
}

std::vector<Binding> ExportDialog::bindSettings() {
    std::vector<Binding> bindings = withDisplayChoices(
        bindProperties([this] { return preset(); }, [this](const ExportPreset& changed, const PropertyInfo& /*info*/,
                                                           bool /*continues*/) { setPreset(changed); }),
        preset());
    const auto setShot = [this](const Shot& changed, const PropertyInfo& /*info*/, bool /*continues*/) {
        shot_ = changed;
        estimatedPreset_.reset();
        refresh();
    };
    if (preset().isTimelapse())
        std::ranges::move(bindProperties([this] { return shot_; }, setShot), std::back_inserter(bindings));
    return bindings;
}

void ExportDialog::refresh() {
    const QSignalBlocker blocker(list_);
    while (list_->count() != std::ssize(presets_))
        list_->count() < std::ssize(presets_) ? list_->addItem(QString()) : delete list_->item(0);
    for (int row = 0; const ExportPreset& each : presets_)
        list_->item(row++)->setText(toQt(each.name));
    list_->setCurrentRow(static_cast<int>(current_));

    const std::vector<Binding> bindings = bindSettings();
    std::string layoutKey = std::string(preset().formatInfo().key) + (preset().isSinglePlant() ? "plant" : "");
    for (const Binding& binding : bindings)
        layoutKey += binding.info->key;
    if (std::exchange(layoutKey_, layoutKey) != layoutKey)
        rebuildForm(bindings);
    for (const Field& field : fields_)
        field.refresh();

    exportButton_->setText(preset().path.empty() ? "Export…" : "Export");
    exportButton_->setEnabled(!preset().isSinglePlant() || project_->findSpecies(preset().species));
    ExportPreset content = preset();
    content.name = content.path = {};
    if (std::exchange(estimatedPreset_, content) == content)
        return;
    estimator_.cancel();
    estimateLabel_->setText(exportButton_->isEnabled() ? "Estimating…" : "This project has no species.");
    notesLabel_->clear();
    showLods(*lodTable_, {});
    exportButton_->isEnabled() ? debounceTimer_.start() : debounceTimer_.stop();
}

void ExportDialog::rebuildForm(const std::vector<Binding>& bindings) {
    QFormLayout& form = resetForm(*page_, {0, 0, 4, 0});
    form.setVerticalSpacing(7);
    fields_.clear();
    for (const Binding& binding : bindings) {
        const Field field = fields_.emplace_back(makeField(binding));
        form.addRow(field.label, field.editor);
        if (binding.info->key == "format") {
            qobject_cast<QComboBox*>(field.editor)->setMaxVisibleItems(static_cast<int>(exportFormats().size()));
            form.addRow("", wrappingLabel("quiet", toQt(preset().formatInfo().help)));
        }
        if (preset().isSinglePlant() && binding.info->key == (preset().isWholeSpecies() ? "format" : "subject"))
            form.addRow(plainLabel("quiet", "Plant"), makePlantBox());
    }
    form.addRow(plainLabel("quiet", preset().formatInfo().extension.empty() ? "Folder" : "File"), makePathRow());
}

// A scene may have thousands of plants, so this lists one of each species, and those that are selected or in a preset.
QWidget* ExportDialog::makePlantBox() {
    auto* box = named("plant", new QComboBox);
    const Plant active = workspace_.document.activePlant();
    std::set<std::pair<int, int>> plants{{active.species, active.id}, {active.species, 0}};
    for (const Species& species : project_->species)
        plants.emplace(species.id, plantOfPreset(*project_, {.species = species.id}).id);
    for (const ExportPreset& each : presets_)
        plants.emplace(each.species, each.plant == 0 ? 0 : plantOfPreset(*project_, each).id);
    // A whole species has no size or site, so its first plant stands for the entry without one.
    const auto entryOf = [this](int species, int plant) {
        return QPoint(species, preset().isWholeSpecies()
                                   ? plantOfPreset(*project_, {.species = species, .plant = plant}).id
                                   : plant);
    };
    for (const auto& [id, plantId] : plants) {
        const QPoint entry = entryOf(id, plantId);
        if (const Species* species = project_->findSpecies(id); species && box->findData(entry) < 0) {
            const Plant plant = plantOfPreset(*project_, {.species = id, .plant = plantId});
            box->addItem(toQt(plant.label(*species) + (plant.id == entry.y() ? "" : " at full size, on an ideal site")),
                         entry);
        }
    }
    connect(box, &QComboBox::activated, this, [this, box] {
        ExportPreset changed = preset();
        changed.species = box->currentData().toPoint().x();
        changed.plant = box->currentData().toPoint().y();
        storePreset(std::move(changed));
        refresh();
    });
    fields_.push_back({nullptr, box, [this, box, entryOf] {
                           box->setCurrentIndex(box->findData(entryOf(preset().species, preset().plant)));
                       }});
    return box;
}

QWidget* ExportDialog::makePathRow() {
    auto* editor = new QWidget;
    auto* pathEdit = new QLineEdit;
    pathEdit->setObjectName("path");
    connect(pathEdit, &QLineEdit::editingFinished, this, [this, pathEdit] {
        if (!pathEdit->isModified())
            return;
        pathEdit->setModified(false);
        applyTypedPath(pathEdit->text().trimmed());
    });
    pathEdit->setPlaceholderText("Chosen when you export");
    auto* choose = new QPushButton("Choose…");
    choose->setAutoDefault(false);
    connect(choose, &QPushButton::clicked, this, &ExportDialog::askForPath);
    auto* row = new QHBoxLayout(editor);
    row->setContentsMargins({});
    row->addWidget(pathEdit, 1);
    row->addWidget(choose);
    fields_.push_back({nullptr, pathEdit, [this, pathEdit] {
                           if (!pathEdit->isModified())
                               pathEdit->setText(preset().path.empty() ? ""
                                                                       : fromPath(outputPathOf(preset(), *project_)));
                       }});
    return editor;
}

bool ExportDialog::askForPath() {
    const QString extension = toQt(preset().formatInfo().extension);
    const Species* species = preset().isSinglePlant() ? project_->findSpecies(preset().species) : nullptr;
    const bool isFrames = preset().format == ExportFormat::Frames;
    const QString suggestion =
        !preset().path.empty() ? fromPath(outputPathOf(preset(), *project_))
        : extension.isEmpty()
            ? folder_
            : QDir(folder_).filePath(
                  toQt(safeName(species ? species->name : workspace_.document.title().toStdString())) +
                  (isFrames ? "_%04d" : "") + extension);
    const QString path = extension.isEmpty()
                             ? QFileDialog::getExistingDirectory(this, "Export into a folder", suggestion)
                             : askForSavePath(*this, "Export", suggestion,
                                              toQt(preset().formatInfo().title) + " (*" + extension + ")", {extension});
    if (path.isEmpty())
        return false;
    setPath(path);
    // The dialog for a file has asked about replacing it, but not the one for a folder.
    if (extension.isEmpty())
        unconfirmedPaths_.insert(preset().path);
    else
        unconfirmedPaths_.erase(preset().path);
    refresh();
    return true;
}

void ExportDialog::applyTypedPath(QString text) {
    if (text == "~" || text.startsWith("~/"))
        text.replace(0, 1, QDir::homePath());
    ExportPreset changed = preset();
    changed.format = formatOfFile(toPath(text)).value_or(changed.format);
    adaptAndStore(std::move(changed));
    if (text.isEmpty())
        preset().path.clear();
    else
        setPath(QDir::cleanPath(
            QDir(project_->folder.empty() ? folder_ : fromPath(project_->folder)).absoluteFilePath(text)));
    unconfirmedPaths_.insert(preset().path);
    // Deferred, because rebuilding the form would remove the field while it handles a key press or click.
    QTimer::singleShot(0, this, &ExportDialog::refresh);
}

void ExportDialog::setPath(const QString& path) {
    const std::string link = relativeLinkTo(completedPath(path, preset()), *project_);
    preset().path = link.empty() ? "." : link;
}

bool ExportDialog::confirmPath() {
    const std::filesystem::path path = outputPathOf(preset(), *project_);
    const bool isNew = unconfirmedPaths_.contains(preset().path);
    if (holdsKit(path, preset()))
        return confirmReplacingKit(*this, path, workspace_.document.path(), isNew);
    // Frame numbers start at 0, and variant numbers at 1.
    return !isNew ||
           confirmOverwrite(*this, fromPath(expandNumberPattern(path, preset().isTimelapse() ? 0 : 1).value_or(path)));
}

void ExportDialog::startEstimate() {
    Project project = *project_;
    project.shot = shot_;
    const ExportJob job(project, preset(), workspace_.playhead.time());
    estimator_.start([this, job](const std::stop_token& stop) {
        return [this, estimate = job.estimate(stop)] {
            estimateLabel_->setText(estimate ? toQt(estimate->headline) : "This cannot be exported.");
            notesLabel_->setText(
                toQt(estimate ? fmt::format("{}", fmt::join(estimate->notes, "\n")) : describe(estimate.error())));
            showLods(*lodTable_, estimate ? estimate->lods : std::vector<LodSummary>());
        };
    });
}

} // namespace sward::ui
