#include "core/edit/project_edits.h"
#include "core/files/files.h"
#include "core/project_io/project_file.h"
#include "core/system/process_memory.h"
#include "tests/support/suite.h"
#include "tests/ui/ui_driver.h"
#include "ui/panes/viewport/tools.h"

#include <malloc.h>
#include <unistd.h>

#include <QAbstractSpinBox>
#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QDrag>
#include <QRandomGenerator>
#include <QSettings>
#include <algorithm>
#include <fstream>

namespace sward::test {
namespace {

double megabytesResident() {
    double size = 0;
    double pages = 0;
    std::ifstream("/proc/self/statm") >> size >> pages;
    return pages * getpagesize() / 1e6;
}

/// With the default view too, since the renderer's buffers depend on the viewport's size and quality.
void showDefaultProject(UiDriver& driver) {
    driver.window.files().newProject(makeDefaultProject());
    driver.workspace.toolbox.setViewOption(&ui::ViewOptions::quality, ui::ViewOptions().quality);
    driver.workspace.toolbox.setViewOption(&ui::ViewOptions::style, ui::ViewOptions().style);
    driver.workspace.toolbox.setViewOption(&ui::ViewOptions::compare, false);
    driver.workspace.toolbox.setViewOption(&ui::ViewOptions::playMode, false);
    driver.trigger("reset-layout");
    driver.waitForGrowth();
    QVERIFY(driver.viewport().isVisible() && !driver.viewport().grabFramebuffer().isNull());
    QTest::qWait(static_cast<int>(std::chrono::milliseconds(Worker::idleDelay).count()) + 500);
    driver.waitUntilIdle();
}

/// Triggers actions, clicks, drags and types at random, and dismisses any dialog. Never opens another project.
class Monkey {
public:
    Monkey(UiDriver& driver, std::uint32_t seed) : driver_(driver), random_(seed) {
        for (QAction* action : driver.window.actions()) {
            const QString id = action->objectName();
            if (!id.startsWith("open") && !id.startsWith("new") && id != "quit" && id != "manual")
                commands_.append(action);
        }
        driver.dismissesDialogs = true;
        // A drag from the library starts native drag and drop, which would wait for a real mouse.
        dragCanceller_.callOnTimeout(&QDrag::cancel);
        dragCanceller_.start(50);
    }

    void act() {
        const int kind = random_.bounded(100);
        if (kind < 30)
            pick(commands_)->trigger();
        else if (kind < 46)
            useNextTool();
        else if (kind < 53)
            typeIntoField();
        else if (kind < 65)
            driver_.drag(randomPosIn(driver_.window.centralWidget()), randomPosIn(driver_.window.centralWidget()),
                         pick(buttons_), pick(modifiers_));
        else if (kind < 80)
            driver_.click(randomPosIn(randomPane()));
        else if (kind < 86)
            dragWithin(randomPane());
        else
            driver_.pressKeys(pick(keys_));
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        while (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        while (QWidget* dialog = QApplication::activeModalWidget())
            dialog->close();
    }

private:
    template <class Item>
    Item pick(const QList<Item>& items) {
        return items[random_.bounded(items.size())];
    }

    /// Random clicks seldom hit a stem or finish a polygon, so each tool is also used as intended.
    void useNextTool() {
        const ui::Tool& tool = ui::tools()[toolsUsed_++ % ui::tools().size()];
        QAction& action = driver_.action(tool.command.id);
        if (!action.isChecked())
            action.trigger();
        const QWidget* const viewport = driver_.window.centralWidget();
        const QPoint start = posOnStem().value_or(randomPosIn(viewport));
        driver_.moveTo(start);
        if (tool.picksBranches)
            std::ignore = QTest::qWaitFor([this] { return driver_.workspace.branches.target().has_value(); }, 500);
        const auto nearby = [&] { return start + QPoint(random_.bounded(-90, 90), random_.bounded(-90, 90)); };
        driver_.press(start);
        for (int move = 0; move < 3; ++move)
            driver_.moveTo(nearby());
        driver_.release();
        if (!QString(tool.hint).contains("Enter"))
            return;
        for (int corner = 0; corner < 2; ++corner)
            driver_.click(nearby());
        driver_.pressKeys("Return");
    }

    std::optional<QPoint> posOnStem() {
        const std::vector<PlacedPlant>& plants = driver_.workspace.live.scene().plants;
        if (plants.empty() || !driver_.window.findChild<ui::Viewport*>()->isVisible())
            return std::nullopt;
        const PlacedPlant& plant = plants[random_.bounded(static_cast<quint32>(plants.size()))];
        const PlantMesh& mesh = *plant.posed.mesh;
        if (mesh.ringCount == 0)
            return std::nullopt;
        const glm::vec3 ring = mesh.poses[random_.bounded(static_cast<quint32>(mesh.ringCount))].position;
        const QPoint pos = driver_.posOf(glm::vec3(plant.transform * glm::vec4(ring, 1)));
        return driver_.window.childAt(pos) == &driver_.viewport() ? std::optional(pos) : std::nullopt;
    }

    void typeIntoField() {
        QList<QAbstractSpinBox*> fields = driver_.window.findChildren<QAbstractSpinBox*>();
        fields.removeIf([](const QWidget* field) { return field->visibleRegion().isEmpty() || !field->isEnabled(); });
        if (fields.empty())
            return;
        pick(fields)->setFocus();
        driver_.pressKeys("Ctrl+A");
        driver_.type(pick(numbers_));
    }

    QWidget* randomPane() {
        QList<QWidget*> shown{driver_.window.centralWidget()};
        for (const QDockWidget* dock : driver_.window.findChildren<QDockWidget*>())
            if (!dock->visibleRegion().isEmpty())
                shown.append(dock->widget());
        return pick(shown);
    }

    QPoint randomPosIn(const QWidget* widget) {
        return widget->mapTo(&driver_.window,
                             QPoint{random_.bounded(widget->width()), random_.bounded(widget->height())});
    }

    void dragWithin(const QWidget* widget) { driver_.drag(randomPosIn(widget), randomPosIn(widget)); }

    UiDriver& driver_;
    QRandomGenerator random_;
    QTimer dragCanceller_;
    QList<QAction*> commands_;
    std::size_t toolsUsed_ = 0;
    const QList<const char*> numbers_{"0\n", "1\n", "-1\n", "0.01\n", "0.6\n", "3\n", "25\n", "1e9\n", "x\n"};
    const QList<Qt::MouseButton> buttons_{Qt::LeftButton, Qt::LeftButton, Qt::LeftButton, Qt::MiddleButton};
    const QList<Qt::KeyboardModifiers> modifiers_{{}, {}, {}, Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier};
    const QList<const char*> keys_{"Return", "Escape", "Delete", "Backspace", "Tab", "Up", "Down",
                                   "Left",   "Right",  "F",      "A",         "[",   "]",  "1",
                                   "9",      "-",      ".",      "Space",     "Home"};
};

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { QSettings().clear(); }

    // SWARD_MONKEY_ACTIONS sets the length of the run, and SWARD_MONKEY_SEED its seed.
    void randomUseBreaksNothingAndCanBeUndoneAndSaved() {
        const int actions = qEnvironmentVariable("SWARD_MONKEY_ACTIONS", "240").toInt();
        // A round has fewer edits than the undo limit. The first round only warms the caches.
        const int round = std::clamp(actions / 2, 1, 400);
        UiDriver driver;
        QStringList errors;
        connect(&driver.viewport(), &ui::Viewport::failed, this, [&](const QString& reason) { errors << reason; });
        Monkey monkey(driver, static_cast<std::uint32_t>(qEnvironmentVariableIntValue("SWARD_MONKEY_SEED")));
        ui::Document& document = driver.workspace.document;

        QSet<QString> edits;
        connect(&document, &ui::Document::changed, &document, [&] {
            if (const auto label = document.history().undoLabel())
                edits << QString::fromStdString(std::string(*label));
        });

        double baselineMegabytes = 0;
        for (int done = 0; done < actions; done += round) {
            const Project first = driver.project();
            for (int action = 0; action < round; ++action)
                monkey.act();
            driver.pressKeys("Escape");
            QCOMPARE(errors, QStringList());

            while (document.history().redoLabel() && !document.inTransaction())
                document.redo();
            const ProjectSnapshot last = document.history().current();
            QVERIFY(!document.inTransaction());
            QVERIFY(*last != first);
            while (document.history().undoLabel())
                document.undo();
            QVERIFY(driver.project() == first);
            while (document.history().redoLabel())
                document.redo();
            QVERIFY(driver.project() == *last);

            const std::string path = driver.folder.filePath("monkey.sward.json").toStdString();
            orThrow(saveProject(*last, path));
            const std::string saved = orThrow(readFile(path, 1'000'000'000, "1 GB"));
            const auto [opened, diagnostics] = loadProject(path);
            QVERIFY2(diagnostics.empty(), diagnostics.empty() ? "" : describe(diagnostics[0]).c_str());
            orThrow(saveProject(opened.value(), path));
            QVERIFY(orThrow(readFile(path, 1'000'000'000, "1 GB")) == saved);

            document.markSaved({}, "Untitled");
            showDefaultProject(driver);
            baselineMegabytes = baselineMegabytes > 0 ? baselineMegabytes : megabytesResident();
            const struct mallinfo2 heap = mallinfo2();
            qInfo("after %d actions: %.0f MB resident, %zu MB allocated, %zu MB in caches and on the GPU, %lld objects",
                  done + round, megabytesResident(), (heap.uordblks + heap.hblkhd) / 1'000'000,
                  processMemory().used.load() / 1'000'000, driver.window.findChildren<QObject*>().size());
        }
        qInfo("kinds of edit: %s", qPrintable(edits.values().join("; ")));
        // With the undo history cleared, only bounded caches remain.
        QVERIFY(baselineMegabytes > 0);
        QVERIFY(megabytesResident() < baselineMegabytes + 512);
    }
};

SWARD_SUITE(MonkeyTest)

} // namespace sward::test

#include "monkey_test.moc"
