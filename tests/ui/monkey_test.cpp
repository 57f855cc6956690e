#include "core/io/files.h"
#include "core/io/project_file.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <unistd.h>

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

/// Presses, drags and types at random, and dismisses whatever that opens. It never leaves the project.
class Monkey {
public:
    Monkey(User& user, std::uint32_t seed) : user_(user), random_(seed) {
        for (QAction* action : user.window.actions()) {
            const QString id = action->objectName();
            if (!id.startsWith("open") && !id.startsWith("new") && id != "quit" && id != "manual")
                commands_.append(action);
        }
        user.dismissesDialogs = true;
        // A drag from the library is the system's, and would wait for a real mouse.
        dropper_.callOnTimeout(&QDrag::cancel);
        dropper_.start(50);
    }

    void act() {
        const int kind = random_.bounded(100);
        if (kind < 40)
            pick(commands_)->trigger();
        else if (kind < 62)
            user_.drag(placeIn(user_.window.centralWidget()), placeIn(user_.window.centralWidget()), pick(buttons_),
                       pick(modifiers_));
        else if (kind < 80)
            user_.click(placeIn(pane()));
        else if (kind < 86)
            dragWithin(pane());
        else
            user_.keys(pick(keys_));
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

    QWidget* pane() {
        QList<QWidget*> shown{user_.window.centralWidget()};
        for (const QDockWidget* dock : user_.window.findChildren<QDockWidget*>())
            if (!dock->visibleRegion().isEmpty())
                shown.append(dock->widget());
        return pick(shown);
    }

    QPoint placeIn(const QWidget* widget) {
        return widget->mapTo(&user_.window,
                             QPoint{random_.bounded(widget->width()), random_.bounded(widget->height())});
    }

    void dragWithin(const QWidget* widget) { user_.drag(placeIn(widget), placeIn(widget)); }

    User& user_;
    QRandomGenerator random_;
    QTimer dropper_;
    QList<QAction*> commands_;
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

    // SWARD_MONKEY_ACTIONS and SWARD_MONKEY_SEED ask for a longer run, or another one.
    void randomUseBreaksNothingAndCanBeUndoneAndSaved() {
        const int actions = qEnvironmentVariable("SWARD_MONKEY_ACTIONS", "400").toInt();
        // Fewer edits than the history holds; and the first round only fills the caches.
        const int round = std::clamp(actions / 2, 1, 400);
        User user;
        QStringList faults;
        connect(&user.viewport(), &ui::Viewport::failed, this, [&](const QString& reason) { faults << reason; });
        Monkey monkey(user, static_cast<std::uint32_t>(qEnvironmentVariableIntValue("SWARD_MONKEY_SEED")));
        ui::Document& document = user.workspace.document;

        double firstHeld = 0;
        for (int done = 0; done < actions; done += round) {
            const Project first = user.project();
            for (int action = 0; action < round; ++action)
                monkey.act();
            user.keys("Escape");
            QCOMPARE(faults, QStringList());

            while (document.history().redoLabel() && !document.drafting())
                document.redo();
            const Snapshot last = document.history().current();
            QVERIFY(!document.drafting() && *last != first);
            while (document.history().undoLabel())
                document.undo();
            QVERIFY(user.project() == first);
            while (document.history().redoLabel())
                document.redo();
            QVERIFY(user.project() == *last);

            const std::string path = user.folder.filePath("monkey.sward.json").toStdString();
            orThrow(saveProject(*last, path));
            const std::string saved = orThrow(readFile(path, 1'000'000'000, "1 GB"));
            const auto [opened, diagnostics] = loadProject(path);
            QVERIFY2(diagnostics.empty(), diagnostics.empty() ? "" : describe(diagnostics[0]).c_str());
            orThrow(saveProject(opened.value(), path));
            QVERIFY(orThrow(readFile(path, 1'000'000'000, "1 GB")) == saved);

            document.markSaved({}, "Untitled");
            user.window.files().startNew();
            user.settle();
            QTest::qWait(4000); // Freed memory goes back to the system in a pause.
            firstHeld = firstHeld > 0 ? firstHeld : megabytesResident();
            qInfo("after %d actions: %.0f MB", done + round, megabytesResident());
        }
        // With the history gone, what is left is caches, which have bounds.
        QVERIFY(firstHeld > 0 && megabytesResident() < firstHeld + 512);
    }
};

SWARD_SUITE(MonkeyTest)

} // namespace sward::test

#include "monkey_test.moc"
