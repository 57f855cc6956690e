#include "tests/ui/ui_driver.h"

#include "tests/support/grass_fixtures.h"
#include "ui/panes/timeline/ruler.h"

#include <QApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMimeData>
#include <QPointer>
#include <QPushButton>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QThreadPool>
#include <QToolButton>
#include <QTreeWidget>
#include <algorithm>

namespace sward::test {
namespace {

constexpr int timeoutMilliseconds = 60'000;

/// Without a window manager, focus does not return by itself after a dialog.
void activate(QWidget& window) {
    QCoreApplication::processEvents();
    if (QApplication::activePopupWidget())
        return;
    // Even if the window seems active: a closed dialog's loss of focus may still be on its way from the X server.
    window.activateWindow();
    QGuiApplication::sync();
    if (!QTest::qWaitForWindowActive(&window, timeoutMilliseconds))
        throw Error("the window does not get the focus");
}

/// A rebuilt pane takes several passes of the event loop to lay out: each layout posts a request to its parent, and a
/// scroll bar appears in a queued call, which starts the layouts again.
void finishLayouts() {
    struct Watcher : QObject {
        int quietPasses = 0;

        bool eventFilter(QObject* /*watched*/, QEvent* event) override {
            if (event->type() == QEvent::LayoutRequest || event->type() == QEvent::Resize)
                quietPasses = 0;
            return false;
        }
    } watcher;
    QCoreApplication::instance()->installEventFilter(&watcher);
    while (++watcher.quietPasses <= 2) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    }
}

} // namespace

UiDriver::UiDriver() {
    // Every state is still drawn, but without the full-quality frame that follows each pause.
    trigger("low-quality");
    window.resize(1400, 860);
    trigger("layout-rules");
    window.show();
    activate(window);
    dialogTimer_.callOnTimeout([this] { handleDialog(); });
    dialogTimer_.start(20);
    waitForGrowth();
}

// Reset the view settings for the next test.
UiDriver::~UiDriver() {
    QSettings().remove("view");
}

QPoint UiDriver::centreOf(const QWidget& widget) const {
    finishLayouts();
    for (QWidget* parent = widget.parentWidget(); parent; parent = parent->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(parent); area && area->widget()->isAncestorOf(&widget)) {
            const QPoint centre = widget.mapTo(area->widget(), widget.rect().center());
            area->ensureVisible(centre.x(), centre.y(), 4, 4);
        }
    return widget.mapTo(&window, widget.rect().center());
}

QPoint UiDriver::posOf(glm::vec3 point) const {
    const glm::vec2 pixel = viewport().view().pixelOf(point);
    return viewport().mapTo(&window, (QPointF(pixel.x, pixel.y) / viewport().devicePixelRatioF()).toPoint());
}

QPoint UiDriver::posOf(int stage, ui::StageItem::Part part) const {
    return graph().viewport()->mapTo(&window, graph().mapFromScene(graph().findItem(stage)->partCentre(part)));
}

QPoint UiDriver::posOfTime(double time) const {
    const auto& ruler = dynamic_cast<ui::Ruler&>(find("ruler"));
    return ruler.mapTo(&window, QPoint(qRound(ruler.timeToX(time)), 10));
}

QPoint UiDriver::posOfRow(const QString& text) const {
    auto& tree = find<QTreeWidget>("outline");
    const QTreeWidgetItem* row = tree.findItems(text, Qt::MatchRecursive).at(0);
    tree.scrollToItem(row);
    return tree.viewport()->mapTo(&window, tree.visualItemRect(row).center());
}

QPoint UiDriver::posOfText(std::string_view part) const {
    const std::size_t position = editor().rules().find(part);
    if (position == std::string::npos)
        throw Error("the rules do not have " + std::string(part));
    return editor().viewport()->mapTo(&window, editor().caretRectAt(static_cast<std::uint32_t>(position)).center() +
                                                   QPoint(2, 0));
}

QPoint UiDriver::posOfProblem(const QString& part) const {
    // The list moves when its new height is laid out.
    QCoreApplication::processEvents();
    const auto& list = find<QListWidget>("problems");
    return list.viewport()->mapTo(&window,
                                  list.visualItemRect(list.findItems(part, Qt::MatchContains).value(0)).center());
}

QString UiDriver::writeTempFile(const char* name, std::string_view bytes) const {
    return QString::fromStdString(writeIn(folder, name, bytes));
}

QString UiDriver::problems() const {
    const auto* list = window.findChild<QListWidget*>("problems");
    QStringList rows;
    for (int row = 0; row < list->count() && list->isVisible(); ++row)
        rows << list->item(row)->text();
    return rows.join('\n');
}

void UiDriver::raisePane(const QString& pane) {
    for (const QTabBar* bar : window.findChildren<QTabBar*>())
        for (int tab = 0; tab < bar->count(); ++tab)
            if (bar->isVisible() && bar->tabText(tab) == pane)
                click(bar->mapTo(&window, bar->tabRect(tab).center()));
    QCoreApplication::processEvents();
}

QPoint UiDriver::posOfButton(const char* command) const {
    for (const QToolButton* button : window.findChildren<QToolButton*>())
        if (button->defaultAction() && button->defaultAction()->objectName() == command)
            return centreOf(*button);
    throw Error(std::string("there is no button for ") + command);
}

void UiDriver::press(QPoint pos, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    activate(window);
    QTest::mousePress(window.windowHandle(), heldButton_ = button, heldModifiers_ = modifiers, mousePos_ = pos);
}

void UiDriver::moveTo(QPoint pos) {
    QTest::mouseMove(window.windowHandle(), mousePos_ = pos);
}

void UiDriver::release() {
    QTest::mouseRelease(window.windowHandle(), heldButton_, heldModifiers_, mousePos_);
}

void UiDriver::click(QPoint pos) {
    press(pos);
    release();
}

void UiDriver::drag(QPoint from, QPoint to, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    press(from, button, modifiers);
    moveTo((from + to) / 2);
    moveTo(to);
    release();
}

void UiDriver::drop(const QString& file, QPoint pos) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(file)});
    drop(data, pos);
}

void UiDriver::drop(const QMimeData& data, QPoint pos) {
    QDragEnterEvent enterEvent(pos, Qt::CopyAction, &data, {}, {});
    QDropEvent dropEvent(pos, Qt::CopyAction, &data, {}, {});
    QApplication::sendEvent(window.windowHandle(), &enterEvent);
    QApplication::sendEvent(window.windowHandle(), &dropEvent);
}

void UiDriver::pressKeys(const char* sequence) {
    activate(window);
    QTest::keySequence(window.windowHandle(), QKeySequence(sequence));
    QCoreApplication::processEvents();
}

QAction& UiDriver::action(const QString& id) const {
    if (auto* found = window.findChild<QAction*>(id))
        return *found;
    throw Error("there is no command " + id.toStdString());
}

void UiDriver::type(std::string_view text) {
    activate(window);
    for (const char character : text) {
        if (character == '\n')
            QTest::keyClick(window.windowHandle(), Qt::Key_Return);
        else
            QTest::keyClick(window.windowHandle(), character);
    }
}

void UiDriver::replaceRules(std::string_view rules) {
    click(centreOf(editor()));
    pressKeys("Ctrl+A");
    // Each key press is still an edit, but repainting after each one would take most of a test's time.
    window.setUpdatesEnabled(false);
    type(rules);
    window.setUpdatesEnabled(true);
    waitForGrowth();
}

void UiDriver::fillField(const QString& field, std::string_view text) {
    QCoreApplication::processEvents();
    const QWidget& widget = find(field);
    click(centreOf(widget));
    if (!widget.isAncestorOf(QApplication::focusWidget()))
        throw Error("a click does not focus the field " + field.toStdString());
    pressKeys("Ctrl+A");
    type(text);
}

void UiDriver::expectChoice(const QString& name) {
    expectDialog([name](QWidget& dialog) {
        for (QListWidget* grid : dialog.findChildren<QListWidget*>()) {
            for (QListWidgetItem* item : grid->findItems(name, Qt::MatchExactly)) {
                dialog.findChild<QTabWidget*>()->setCurrentWidget(grid);
                grid->setCurrentItem(item);
            }
        }
        dialog.findChild<QPushButton*>("create")->click();
    });
}

void UiDriver::expectFileDialog(const QString& path) {
    expectDialog([path](QWidget& dialog) {
        auto* name = dialog.findChild<QLineEdit*>("fileNameEdit");
        QVERIFY(name);
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

void UiDriver::expectMessageBox(QMessageBox::StandardButton button) {
    expectDialog([this, button](QWidget& dialog) {
        auto* box = qobject_cast<QMessageBox*>(&dialog);
        QVERIFY(box);
        QVERIFY(box->button(button));
        messageText = box->text();
        QTest::mouseClick(box->button(button), Qt::LeftButton);
    });
}

void UiDriver::handleDialog() {
    QWidget* dialog = QApplication::activeModalWidget();
    if (!dialog && (dismissesDialogs || !handlers_.empty()))
        dialog = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    // The progress of a slow file closes by itself.
    if (!dialog || dialog->property("beingAnswered").toBool() || dialog->objectName() == "fileTask")
        return;
    if (handlers_.empty()) {
        dialog->close();
        QVERIFY2(dismissesDialogs, qPrintable("an unexpected dialog: " + dialog->windowTitle()));
        return;
    }
    // Until then, Tab would not commit a field. `isActiveWindow` is no test: it is also true if the parent is active.
    if (dialog->isModal() && QApplication::activeWindow() != dialog)
        return dialog->activateWindow();
    dialog->setProperty("beingAnswered", true);
    // Run outside the timer's callback, which Qt does not re-enter: a handler may open another dialog.
    QTimer::singleShot(0, dialog, [handler = std::move(handlers_.front()), dialog = QPointer(dialog)] {
        handler(*dialog);
        if (dialog)
            dialog->setProperty("beingAnswered", false);
    });
    handlers_.pop_front();
}

void UiDriver::waitUntilIdle() {
    QList<QTimer*> timers = window.findChildren<QTimer*>("idleTimer");
    // Last, since it returns what the views free.
    timers += workspace.live.findChild<QTimer*>("idleTimer");
    for (QTimer* timer : timers) {
        const int interval = timer->interval();
        timer->start(0);
        QTRY_VERIFY(!timer->isActive());
        timer->setInterval(interval);
    }
    QThreadPool::globalInstance()->waitForDone();
}

void UiDriver::waitForGrowth() {
    const auto grown = [this] {
        const GrowthSnapshot& growth = workspace.live.growth();
        const auto isGrown = [&](const Plant& plant) {
            if (hasErrors(growth.reports.at(plant.species).diagnostics))
                return true;
            const VariantKey* variant =
                growth.variants->find(plant, static_cast<std::size_t>(&plant - project().plants.data()));
            if (!variant || !growth.meshes.contains(*variant))
                return variant && growth.rejected.contains(*variant);
            const PlantSpec& spec = growth.variants->specs().at(*variant);
            const VariantMeshes& meshes = growth.meshes.at(*variant);
            return spec.seed == plant.seed && spec.events.cuts == plant.cuts && spec.edits == plant.edits &&
                   spec.sources[0] == SpeciesSource(*project().findSpecies(plant.species), project()) &&
                   meshes.findExact(SceneTime{workspace.playhead.time()}.positionOf(plant, *meshes.timeline));
        };
        return workspace.live.isUpToDate() && growth.variantsToDo == 0 &&
               std::ranges::all_of(project().plants, isGrown);
    };
    QCoreApplication::processEvents();
    if (!QTest::qWaitFor(grown, timeoutMilliseconds))
        throw Error("the plants do not grow");
}

bool UiDriver::showsGrassAt(glm::vec3 point) const {
    const glm::ivec2 pixel = viewport().view().pixelOf(point);
    const QRgb mean = viewport()
                          .grabFramebuffer()
                          .copy(pixel.x - 5, pixel.y - 5, 10, 10)
                          .scaled(1, 1, {}, Qt::SmoothTransformation)
                          .pixel(0, 0);
    return qGreen(mean) > qRed(mean) + 8 && qGreen(mean) > qBlue(mean) + 20;
}

} // namespace sward::test
