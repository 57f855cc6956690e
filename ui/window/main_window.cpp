#include "ui/window/main_window.h"

#include "core/edit/project_edits.h"
#include "core/project_io/project_file.h"
#include "ui/panes/files/import_dialog.h"
#include "ui/panes/files/recent_views.h"
#include "ui/panes/inspector/ancestry_pane.h"
#include "ui/panes/inspector/word_pane.h"
#include "ui/panes/library/species_library.h"
#include "ui/panes/library/start_page.h"
#include "ui/panes/outliner/outliner.h"
#include "ui/panes/parameters/materials_pane.h"
#include "ui/panes/parameters/parameters_pane.h"
#include "ui/panes/properties/properties_pane.h"
#include "ui/panes/rules/rules_pane.h"
#include "ui/panes/timeline/timeline_pane.h"
#include "ui/panes/viewport/compare_view.h"
#include "ui/panes/viewport/paint_offer.h"
#include "ui/panes/viewport/play_pane.h"
#include "ui/panes/viewport/tool_bar.h"
#include "ui/panes/viewport/viewport.h"
#include "ui/util/dialogs.h"
#include "ui/util/failure_notifier.h"
#include "ui/util/qt_text.h"
#include "ui/util/widgets.h"
#include "ui/window/commands/commands.h"
#include "ui/window/status_bar.h"

#include <QAbstractSpinBox>
#include <QAction>
#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <algorithm>
#include <array>
#include <utility>

namespace sward::ui {
namespace {

/// A non-modal message bar with one button, shown above a pane.
class Banner : public QFrame {
public:
    explicit Banner(const QString& action) : button_(new QPushButton(action)) {
        setObjectName("banner");
        label_->setWordWrap(true);
        label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        makeRow({{label_, 1}, button_}, this);
        hide();
    }

    QPushButton* button() const { return button_; }

    /// An empty text hides the banner.
    void setMessage(const QString& text) {
        label_->setText(text);
        setVisible(!text.isEmpty());
    }

private:
    QLabel* label_ = plainLabel();
    QPushButton* button_;
};

QString droppedFile(const QDropEvent& event) {
    return event.mimeData()->urls().value(0).toLocalFile();
}

/// False in modal dialogs, where Enter triggers the default button.
bool isEnterInField(const QObject& field, const QKeyEvent& event) {
    return (event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter) && !QApplication::activeModalWidget() &&
           (qobject_cast<const QAbstractSpinBox*>(&field) || field.property(textFieldProperty).toBool());
}

/// Opens a dropped project or rule file, and imports any other. If several importers accept the file, as with an image,
/// a menu at `globalPos` offers them.
void handleDroppedFile(const QString& path, QPoint globalPos, QWidget& window, const ActionRegistry& actions,
                       ProjectFiles& files) {
    using enum AssetKind;
    const std::vector<std::pair<const char*, AssetKind>> importers{
        {"import-level", Mesh},       {"import-obstacle", Mesh},       {"import-heights", HeightMap},
        {"room-picture", Image},      {"import-mask", Image},          {"choose-image", Image},
        {"reference-picture", Image}, {"choose-hdri", AssetKind::Hdri}};
    const auto mayBe = [&](AssetKind kind) {
        // An EXR file that is no panorama is a height map.
        return hasExtensionOf(kind, path) &&
               (kind != AssetKind::Hdri || !hasExtensionOf(HeightMap, path) || readAsset(kind, toPath(path)));
    };
    QMenu menu(&window);
    for (const auto& [id, kind] : importers)
        if (QAction* importer = actions[id]; importer->isEnabled() && mayBe(kind))
            menu.addAction(importer->text().remove("…"), &window, [&, importer] {
                files.assetChooser().runWithFile(path, [importer] { importer->trigger(); });
            });

    // Houdini rules have no file extension of their own.
    if (path.endsWith(".txt", Qt::CaseInsensitive)) {
        menu.addAction("Import Houdini Rules", &window, [&] { Q_EMIT files.foreignFileChosen(path); });
        menu.addAction("Open as Sward Rules", &window, [&] { files.open(path); });
    }

    if (menu.isEmpty() &&
        std::ranges::any_of(importers, [&](const auto& row) { return hasExtensionOf(row.second, path); }))
        showError(&window, QFileInfo(path).fileName() + " cannot be used in this project.",
                  "An image needs a grass layer, and a 2D room cannot use meshes or height maps.");
    else if (menu.isEmpty())
        files.open(path);
    else if (menu.actions().size() == 1)
        menu.actions().front()->trigger();
    else
        menu.exec(globalPos);
}

constexpr const char* windWhilePausedKey = "view/windWhilePaused";

/// Calls `visit` with each setting's key, member pointer and maximum value. The shot overlay and the compare view are
/// not saved, since they depend on the open project.
template <class Visit>
void forEachViewSetting(Visit visit) {
    visit("view/quality", &ViewOptions::quality, ViewQuality::High);
    visit("view/style", &ViewOptions::style, RenderStyle::Overdraw);
    visit("view/windArrows", &ViewOptions::windOverlay, true);
    visit("view/grid", &ViewOptions::grid, true);
    visit("view/figure", &ViewOptions::scaleFigure, true);
    visit("view/counts", &ViewOptions::stats, true);
}

/// Restores the View menu's settings from QSettings, and saves them whenever they change.
void persistViewSettings(Toolbox& toolbox, Viewport& viewport) {
    const QSettings settings;

    forEachViewSetting([&]<class Value>(const char* key, Value ViewOptions::*member, Value max) {
        bool isNumber = false;
        if (const int value = settings.value(key).toInt(&isNumber);
            isNumber && value >= 0 && value <= static_cast<int>(max))
            toolbox.setViewOption(member, static_cast<Value>(value));
    });

    if (settings.contains(windWhilePausedKey))
        viewport.setWindWhilePaused(settings.value(windWhilePausedKey).toBool());

    QObject::connect(&toolbox, &Toolbox::changed, &viewport, [&toolbox, stored = toolbox.view()]() mutable {
        forEachViewSetting([&]<class Value>(const char* key, Value ViewOptions::*member, Value /*max*/) {
            if (const Value value = toolbox.view().*member; std::exchange(stored.*member, value) != value)
                QSettings().setValue(key, static_cast<int>(value));
        });
    });
    QObject::connect(&viewport, &RenderWidget::windWhilePausedChanged,
                     [](bool on) { QSettings().setValue(windWhilePausedKey, on); });
}

} // namespace

MainWindow::MainWindow() : viewport_(new Viewport(workspace_)), rules_(new RulesPane(workspace_)) {
    setAcceptDrops(true);
    QMenu* panes = createMenus();
    createCentralWidget();
    addToolBar(new ToolBar(workspace_, actions_));
    menuBar()->setCornerWidget(makeLayoutTabs(actions_));
    createDocks(*panes);
    setStatusBar(makeStatusBar(workspace_, *viewport_, exports_));
    connectLayouts();
    persistViewSettings(workspace_.toolbox, *viewport_);

    connect(&workspace_.document, &Document::changed, this, &MainWindow::refresh);
    connect(&workspace_.toolbox, &Toolbox::changed, this, &MainWindow::refresh);
    connect(&workspace_.live.walkController(), &WalkController::changed, this, &MainWindow::refresh);
    for (const char* isolates : {"isolate", "new-species"})
        connect(actions_[isolates], &QAction::triggered, this, &MainWindow::refresh);
    connect(&exports_, &ExportRunner::runningChanged, this, &MainWindow::refresh);
    connect(viewport_, &Viewport::ready, this, &MainWindow::refresh);
    qApp->installEventFilter(this);
    files_.newProject(makeDefaultProject());
    viewport_->setFocus();
}

MainWindow::~MainWindow() {
    // The panes reference the workspace, so destroy them before it.
    workspace_.document.disconnect();
    workspace_.live.disconnect();
    qDeleteAll(findChildren<QDockWidget*>());
    delete takeCentralWidget();
    delete statusBar();
}

void MainWindow::createCentralWidget() {
    auto* banner = new Banner("Dismiss");
    connect(banner->button(), &QPushButton::clicked, banner, &QWidget::hide);
    connect(&workspace_.document, &Document::opened, banner, &QWidget::hide);
    connect(&files_, &ProjectFiles::warned, banner, &Banner::setMessage);
    connect(&exports_, &ExportRunner::warned, banner, &Banner::setMessage);
    connect(&workspace_.document, &Document::reloaded, this,
            [this](const std::string& link) { workspace_.reportReload(link); });
    connect(&files_, &ProjectFiles::foreignFileChosen, this,
            [this](const QString& path) { showImportDialog(*this, workspace_, *viewport_, path); });
    connect(&files_, &ProjectFiles::projectFileClosing, this, [this](quint64 fileHash) {
        if (!viewport_->isFramingPending())
            rememberView(fileHash, viewport_->camera());
    });
    connect(&files_, &ProjectFiles::projectFileOpened, this, [this](quint64 fileHash) {
        if (const std::optional<Camera> camera = rememberedView(fileHash))
            viewport_->setCamera(*camera);
    });
    connect(viewport_, &Viewport::failed, banner, &Banner::setMessage, Qt::QueuedConnection);
    connect(&FailureNotifier::instance(), &FailureNotifier::contextLost, this, &MainWindow::abandonLostContext,
            Qt::QueuedConnection);
    connect(&FailureNotifier::instance(), &FailureNotifier::occurred, banner, &Banner::setMessage,
            Qt::QueuedConnection);
    // Not dismissible, because plants are missing from the viewport for as long as it is shown.
    auto* budgetBanner = new Banner("Memory Budget…");
    connect(budgetBanner->button(), &QPushButton::clicked, actions_["memory-budget"], &QAction::trigger);
    connect(&workspace_.live, &LiveScene::changed, budgetBanner, [this, budgetBanner] {
        const std::string& cause = workspace_.live.growth().rejectionMessage;
        budgetBanner->setMessage(cause.empty() ? "" : "Some plants are not shown: " + toQt(cause) + ".");
    });
    auto* limitBanner = new Banner({});
    limitBanner->button()->hide();
    connect(&workspace_.live, &LiveScene::changed, limitBanner, [this, limitBanner] {
        const Scene& scene = workspace_.live.scene();
        const std::string& cause =
            scene.scatter && !scene.scatter->problem.empty() ? scene.scatter->problem : scene.ground->problem();
        limitBanner->setMessage(cause.empty() ? "" : "Not all is shown: " + toQt(cause) + ".");
    });

    startPage_ = new StartPage(actions_);
    auto* comparison = new CompareView(workspace_);
    comparison->hide();
    auto* playPane = new PlayPane(workspace_);
    playPane->hide();
    setCentralWidget(new QWidget);
    QLayout* views = makeColumn({{viewport_, 1}, {comparison, 1}, {playPane, 1}, startPage_});
    QWidget* palette = makeToolPalette(workspace_.toolbox, actions_);
    fillPane(centralWidget(), {banner, budgetBanner, limitBanner, {makeRow({palette, {views, 1}}), 1}});

    const auto showCentralView = [this, comparison, playPane, palette] {
        const ViewOptions& options = workspace_.toolbox.view();
        const bool isComparing = options.compare && !options.playMode && workspace_.document.activeSpecies();
        const bool changesMode = playPane->isHidden() == options.playMode;
        palette->setEnabled(!options.playMode);
        comparison->setVisible(isComparing);
        playPane->setVisible(options.playMode);
        viewport_->setVisible(!isComparing && !options.playMode);
        if (changesMode)
            (options.playMode ? static_cast<QWidget*>(playPane) : viewport_)->setFocus();
    };
    connect(&workspace_.toolbox, &Toolbox::changed, comparison, showCentralView);
    connect(&workspace_.document, &Document::changed, comparison, showCentralView);
    connectLibrary(startPage_->library());
    connect(&workspace_.document, &Document::opened, startPage_, [this] {
        // Otherwise the focus would move from the hidden page to an arbitrary field.
        if (startPage_->isAncestorOf(focusWidget()))
            viewport_->setFocus();
        startPage_->hide();
    });
}

void MainWindow::showStartPage() {
    startPage_->show();
}

void MainWindow::connectLibrary(const SpeciesLibrary& library) {
    connect(&library, &SpeciesLibrary::speciesActivated, this, [this](const QString& file) {
        if (SpeciesLibrary::addToProject(workspace_.document, file, viewport_->defaultSpawnPoint()))
            offerToPaint(workspace_, *viewport_);
    });
}

QMenu* MainWindow::createMenus() {
    actions_.addMenu("&File", fileCommands(*this, workspace_, files_, exports_, layouts_))
        ->insertMenu(actions_["open-riverside"], files_.recentMenu());
    std::vector<Command> edits = editCommands(*this, workspace_, *viewport_, layouts_);
    const std::vector<Command> onSelection = selectionCommands(workspace_, *viewport_, actions_);
    edits.insert(std::ranges::find(edits, "memory-budget", [](const Command& each) { return each.info.id; }),
                 onSelection.begin(), onSelection.end());
    actions_.addMenu("&Edit", edits);
    actions_.addMenu("&Tools", toolCommands(workspace_));
    actions_.addMenu("&View", viewCommands(workspace_, *viewport_));
    actions_.addMenu("Gr&ass", grassCommands(*this, workspace_, files_))
        ->insertMenu(actions_["hide-layer"], presetMenu(*this, workspace_.document));
    actions_.addMenu("Gr&ound", groundCommands(*this, workspace_, files_, *viewport_));
    QMenu* landscape = actions_.addMenu("Lands&cape", landscapeCommands(*this, workspace_, files_));
    for (QMenu* menu : {biomeMenu(*this, workspace_), materialMenu(*this, workspace_.document)})
        landscape->insertMenu(actions_["add-scatter"], menu);
    actions_.addMenu("&Plants", plantCommands(*this, workspace_, *viewport_, layouts_));
    actions_.addMenu("Shapi&ng", shapeCommands(workspace_, files_, *viewport_));
    actions_.addMenu("&Rules", ruleCommands(*this, workspace_, files_, *rules_, *viewport_))
        ->addMenu(galleryMenu(*this, workspace_.document, *viewport_, layouts_));
    actions_.addMenu("&Growth", growthCommands(workspace_));
    actions_.addMenu("&Stages", stageCommands(workspace_));
    actions_.addMenu("&Lighting", lightingCommands(workspace_.document, files_));
    actions_.addMenu("S&hot", shotCommands(workspace_, *viewport_, exports_));
    QMenu* panes =
        actions_.addMenu("&Window", windowCommands(layouts_, *viewport_, *rules_, [this] { showStartPage(); }));
    panes->addSeparator();
    actions_.addMenu("&Help", helpCommands(*this));
    return panes;
}

void MainWindow::createDocks(QMenu& panes) {
    setDockNestingEnabled(true);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    const auto addPane = [&](const QString& title, const char* name, QWidget* pane) {
        QDockWidget* dock = named(name, new QDockWidget(title, this));
        dock->setWidget(pane);
        panes.addAction(dock->toggleViewAction());
        return dock;
    };
    addPane("Outliner", "outliner", new Outliner(workspace_, actions_));
    addPane("Properties", "properties", new PropertiesPane(workspace_, actions_));
    SpeciesLibrary* library = named("species", new SpeciesLibrary(62));
    connectLibrary(*library);
    addPane("Library", "library", library->withSearchBox());
    addPane("Rules", "rules", rules_);
    addPane("Parameters", "controls", new ParametersPane(workspace_));
    auto* word = new WordPane(workspace_);
    connect(addPane("Word", "word", word), &QDockWidget::visibilityChanged, word, &WordPane::setExposed);
    addPane("Materials", "looks", new MaterialsPane(workspace_));
    addPane("Ancestry", "ancestry", makeAncestryPane(workspace_.inspector));
    addPane("Timeline", "timeline", new TimelinePane(workspace_, actions_));
    rules_->addButton(actions_["frame-plant"]);
}

void MainWindow::connectLayouts() {
    // Leave room for the window frame.
    resize((screen()->availableSize() - QSize(20, 50)).boundedTo({1760, 1040}));
    restoreGeometry(QSettings().value("geometry").toByteArray());
    layouts_.restore();

    connect(&workspace_.document, &Document::opened, this, [this] {
        layouts_.setPlantDocksHidden(workspace_.document.project()->room.has_value());
        workspace_.toolbox.setViewOption(&ViewOptions::shotOverlay, false);
        // Whoever opens a rule file wants to see it.
        if (const QString path = workspace_.document.path(); !path.isEmpty() && isRuleFile(toPath(path)))
            layouts_.select(Layout::Rules);
    });
    connect(&workspace_.inspector, &RuleInspector::ancestryChanged, this, [this] {
        for (const char* pane : {"rules", "ancestry"})
            if (workspace_.inspector.ancestry())
                layouts_.reveal(pane);
    });
    connect(&workspace_.document, &Document::changed, this, [this, last = Selection()]() mutable {
        const Selection selection = workspace_.document.selection();
        const Species* species = workspace_.document.activeSpecies();
        const Stage* stage =
            species && selection.kind == Selection::Stage ? species->stages.find(selection.id) : nullptr;
        if (std::exchange(last, selection) != selection &&
            (selection.kind == Selection::HandEdit || (stage && (stage->isEvent() || stage->kind == StageKind::Wait))))
            layouts_.reveal("properties");
    });
    connect(&layouts_, &PaneLayouts::changed, this, &MainWindow::refresh);
}

void MainWindow::refresh() {
    const Document& document = workspace_.document;
    setWindowTitle(QString(document.title()).replace("[*]", "[*][*]") + "[*] – Sward");
    setWindowModified(document.history().isModified());
    actions_.refresh();
}

// Qt cannot replace the OpenGL context that all of its windows share, so only a new process can draw again.
void MainWindow::abandonLostContext() {
    if (!isVisible())
        return;
    const Result<> kept = files_.keepForRecovery();
    hide();
    if (!kept) {
        showError(this, "The graphics driver was reset, so Sward has to close. Autosave failed too.", kept.error());
        while (!files_.maybeSave()) {
        }
    }
    const int answer =
        showChoiceBox(this, "problem",
                      "The graphics driver was reset, so Sward has to restart. Any changes that you have not "
                      "saved will be offered for recovery.",
                      {{QMessageBox::Retry, "&Restart"}, {QMessageBox::Close, "&Quit"}});
    Q_EMIT abandoned(answer == QMessageBox::Retry);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(exports_.confirmAbort() && files_.maybeSave());
    if (!event->isAccepted())
        return;
    files_.close();
    QSettings().setValue("geometry", saveGeometry());
    layouts_.save();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!droppedFile(*event).isEmpty() || event->mimeData()->hasFormat(SpeciesLibrary::mimeType))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (event->mimeData()->hasFormat(SpeciesLibrary::mimeType)) {
        const QPoint position = viewport_->mapFrom(this, event->position().toPoint());
        if (!viewport_->rect().contains(position) ||
            !SpeciesLibrary::addToProject(workspace_.document, event->mimeData()->data(SpeciesLibrary::mimeType),
                                          viewport_->groundPositionAt(position)))
            return;
        offerToPaint(workspace_, *viewport_);
        if (!viewport_->isOverGround(position))
            Q_EMIT workspace_.document.statusMessage("There is no ground there, so the plant was moved onto it.");
        return;
    }
    if (const QString path = droppedFile(*event); hasExtensionOf(AssetKind::Mesh, path) && viewport_->isVisible()) {
        const QPoint position = viewport_->mapFrom(this, event->position().toPoint());
        if (const std::optional<Pick> pick = viewport_->plantAt(position);
            pick && pick->node && viewport_->rect().contains(position)) {
            workspace_.document.selectPlants({pick->plant});
            return QTimer::singleShot(0, this, [this, path] {
                files_.assetChooser().runWithFile(path, [this] { actions_["crown-mesh"]->trigger(); });
            });
        }
    }
    // Deferred, so that a modal dialog does not block the drag's source application.
    QTimer::singleShot(0, this,
                       [this, path = droppedFile(*event), position = mapToGlobal(event->position().toPoint())] {
                           handleDroppedFile(path, position, *this, actions_, files_);
                       });
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress && isEnterInField(*watched, *static_cast<QKeyEvent*>(event))) {
        // Take the focus from the field, so that the next key presses act as shortcuts.
        commitFocusedField();
        static_cast<QWidget*>(watched)->clearFocus();
        if (viewport_->isVisible())
            viewport_->setFocus();
        return true;
    }
    // Stop text fields from overriding these shortcuts: their own undo would hide the document's.
    if (event->type() != QEvent::ShortcutOverride || QApplication::activeModalWidget() ||
        (!qobject_cast<QLineEdit*>(watched) && !qobject_cast<QAbstractSpinBox*>(watched)))
        return false;
    const QKeySequence keys(static_cast<QKeyEvent*>(event)->keyCombination());
    return std::ranges::any_of(std::array{"undo", "redo", "export-again"},
                               [&](const char* id) { return actions_[id]->shortcuts().contains(keys); });
}

} // namespace sward::ui
