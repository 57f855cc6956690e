#include "tests/bench/bench.h"
#include "ui/editor.h"
#include "ui/main_window.h"
#include "ui/theme/theme.h"
#include "ui/viewport/viewport.h"

#include <fmt/format.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QSettings>
#include <QTemporaryDir>
#include <QThread>
#include <QTimer>
#include <chrono>
#include <ctime>

namespace sward::bench {

namespace {

/// Times each event that the main thread handles.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    double longestStall = 0;
    double longestPaint = 0; ///< Of the whole window, until it is on the screen.

    // One event may hold others: a graphics scene paints the window from within its own.
    bool notify(QObject* receiver, QEvent* event) override {
        const bool paints = event->type() == QEvent::UpdateRequest || event->type() == QEvent::Expose;
        if (QThread::currentThread() != thread() || painting_ || (handling_ && !paints))
            return QApplication::notify(receiver, event);
        bool handled = false;
        const double paintedBefore = painted_;
        const QScopedValueRollback within(paints ? painting_ : handling_, true);
        const double time = millisecondsOf([&] { handled = QApplication::notify(receiver, event); });
        if (paints) {
            painted_ += time;
            longestPaint = std::max(longestPaint, time);
        } else {
            longestStall = std::max(longestStall, time - (painted_ - paintedBefore));
        }
        return handled;
    }

private:
    bool handling_ = false;
    bool painting_ = false;
    double painted_ = 0;
};

void runFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

/// The real window, with a viewport of 1280 x 720.
class Sitting {
public:
    explicit Sitting(const Project& project) {
        QObject::connect(&viewport, &QOpenGLWidget::frameSwapped, [this] { ++frames; });
        workspace.document.open(project, "", "Benchmark");
        viewport.setFixedSize(1280, 720);
        window.show();
    }

    ui::MainWindow window;
    ui::Workspace& workspace = window.workspace();
    ui::Viewport& viewport = *window.findChild<ui::Viewport*>("viewport");
    int frames = 0;

    /// Until a picture of the grown plants is on the screen.
    void awaitPicture() {
        while (!workspace.live.upToDate())
            runFor(2);
        viewport.update();
        for (const int drawn = frames; frames == drawn;)
            runFor(2);
    }

    /// Until the picture has been drawn in full.
    void rest() {
        awaitPicture();
        viewport.setBreezy(false);
        for (int drawn = -1; std::exchange(drawn, frames) != frames;)
            runFor(1000);
    }

    /// Across the viewport, with a move every 8 ms, as a mouse sends them.
    void drag(Qt::MouseButton button, int milliseconds) {
        QElapsedTimer clock;
        clock.start();
        const auto send = [&](QEvent::Type type) {
            const double share = std::min(static_cast<double>(clock.elapsed()) / milliseconds, 1.0);
            const QPointF place(300 + 680 * share, 480 + 40 * std::sin(9 * share));
            QMouseEvent event(type, place, viewport.mapToGlobal(place),
                              type == QEvent::MouseMove ? Qt::NoButton : button,
                              type == QEvent::MouseButtonRelease ? Qt::NoButton : button, {});
            QApplication::sendEvent(&viewport, &event);
        };
        send(QEvent::MouseButtonPress);
        for (; clock.elapsed() < milliseconds; runFor(8))
            send(QEvent::MouseMove);
        send(QEvent::MouseButtonRelease);
    }
};

Measurement stallsOf(TimedApplication& application, const std::string& unit, const std::function<double()>& work) {
    application.longestStall = application.longestPaint = 0;
    const double count = work();
    return {application.longestStall, count, unit, 0, {{"longest paint", application.longestPaint}}};
}

Measurement timeRegrowth(TimedApplication& application) {
    const auto rulesWith = [](int spread) {
        return fmt::format(
            "param spread = {} [10 .. 40]\nsteps: 11\naxiom: !(0.01)F(2)A\n"
            "A -> F(0.5)[&(spread)A]/(94.74)[&(spread)A]/(132.63)[&(spread)+(3)^(2)/(9)^(2)/(9)^(2)/(9)A]\n"
            "F(l) -> F(l*1.109)\n",
            spread);
    };
    Sitting sitting(Project{.species = {{.id = 1, .rules = rulesWith(19)}}, .plants = {{.species = 1}}});
    sitting.workspace.live.raiseBudget(1, 2);
    sitting.rest();
    return stallsOf(application, "modules", [&] {
        for (int spread = 20; spread < 23; ++spread) {
            QTimer::singleShot(0, [&] { sitting.workspace.setRules("Edit", rulesWith(spread)); });
            runFor(20);
            sitting.awaitPicture();
        }
        runFor(1000);
        return static_cast<double>(sitting.workspace.live.activeGrowth()->modules);
    });
}

Measurement timeStroke(TimedApplication& application, BrushKind kind) {
    Project land = fieldOf(1000);
    land.terrain.hills = 30;
    land.camera = Camera{.eye = {0, 70, 60}, .target = {0, 0, 0}};
    land.grass[0].areas = {{AreaKind::Rect, {-500, -500, 500, 1000}}};
    Sitting sitting(land);
    sitting.workspace.toolbox.setBrush({.kind = kind, .radius = 8});
    sitting.rest();
    const Snapshot before = sitting.workspace.document.project();
    return stallsOf(application, "stroke", [&] {
        sitting.drag(Qt::LeftButton, 3000);
        if (sitting.workspace.document.project() == before)
            throw Fault("the stroke changes nothing");
        return 1;
    });
}

Measurement timeOrbit() {
    constexpr int milliseconds = 4000;
    Sitting sitting(sampleProject("meadow"));
    sitting.rest();
    const int before = sitting.frames;
    const double time = millisecondsOf([&] { sitting.drag(Qt::MiddleButton, milliseconds); });
    const double frames = sitting.frames - before;
    return {time / frames, frames, "frames", 0, {{"a second", 1000 * frames / time}}};
}

Measurement timeIdling() {
    Sitting sitting(sampleProject("meadow"));
    sitting.rest();
    // The other ages are still being grown.
    runFor(4000);
    const std::clock_t start = std::clock();
    runFor(5000);
    return {1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, 5, "seconds"};
}

} // namespace

void measureWindow(const Runner& run) {
    const auto start = std::chrono::steady_clock::now();
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    qputenv("XDG_DATA_HOME", settings.path().toUtf8());
    ui::prepareQt();
    std::string name = "sward-bench";
    char* arguments = name.data();
    int count = 1;
    TimedApplication application(count, &arguments);
    ui::theme::apply();
    run("first picture of the meadow", [&] {
        Sitting sitting(sampleProject("meadow"));
        sitting.awaitPicture();
        return Measurement{std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count(),
                           1, "picture"};
    });
    run("a frame while the view orbits", timeOrbit);
    run("processor time while idle", timeIdling);
    run("longest stall, regrowing", [&] { return timeRegrowth(application); });
    run("longest stall, painting", [&] { return timeStroke(application, BrushKind::Density); });
    run("longest stall, sculpting", [&] { return timeStroke(application, BrushKind::Sculpt); });
}

} // namespace sward::bench
