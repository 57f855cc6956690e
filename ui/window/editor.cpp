#include "ui/window/editor.h"

#include "render/gl/headless_context.h"
#include "ui/panes/files/memory_setting.h"
#include "ui/util/dialogs.h"
#include "ui/util/failure_notifier.h"
#include "ui/util/qt_text.h"
#include "ui/util/theme.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QOpenGLContext>
#include <QProcess>
#include <QSettings>
#include <cstdio>

namespace sward::ui {
namespace {

/// Qt message handler that replaces the abort on a missing display with a useful error.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*message*/) {
    if (type != QtFatalMsg)
        return;
    std::fputs("error: the editor cannot open a window: there is no display, or Qt's platform plugin is missing. The "
               "subcommands need neither; see 'sward --help'\n",
               stderr);
    std::_Exit(1);
}

/// Catches errors in event handlers, such as running out of memory, so that unsaved work is not lost.
class Application : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        const Result<bool> handled = catchErrors([&] { return QApplication::notify(receiver, event); });
        if (!handled)
            reportFailure(handled.error());
        return handled.value_or(false);
    }
};

bool hasOpenGl() {
    QOpenGLContext probe;
    return probe.create() && !probe.isOpenGLES() &&
           probe.format().version() >= QSurfaceFormat::defaultFormat().version();
}

/// Returns the arguments for a new process, if the user wants one.
std::optional<QStringList> runWindow(const QString& file) {
    std::optional<QStringList> restartArguments;
    MainWindow window;
    QObject::connect(&window, &MainWindow::abandoned, [&](bool restarts) {
        if (const QString path = window.workspace().document.path(); restarts)
            restartArguments = path.isEmpty() ? QStringList() : QStringList(path);
        QApplication::exit();
    });
    if (file.isEmpty()) {
        window.files().openSample();
        window.showStartPage();
    }
    window.show();
    if (!file.isEmpty())
        window.files().open(file);
    window.files().offerRecovery();
    if (window.isVisible())
        QApplication::exec();
    return restartArguments;
}

} // namespace

void prepareQt() {
    QSurfaceFormat format;
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setVersion(4, 5);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setOption(QSurfaceFormat::ResetNotification);
    QSurfaceFormat::setDefaultFormat(format);
    // On Windows, a file in AppData instead of the registry.
    QSettings::setDefaultFormat(QSysInfo::productType() == "windows" ? QSettings::IniFormat : QSettings::NativeFormat);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QCoreApplication::setOrganizationName("sward");
    QCoreApplication::setApplicationName("sward");
    QGuiApplication::setDesktopFileName("sward");
}

Result<> runEditor(char* programName, const std::string& file) {
    prepareQt();
    int argumentCount = 1;
    qInstallMessageHandler(explainMissingDisplay);
    const Application application(argumentCount, &programName);
    qInstallMessageHandler(nullptr);
    theme::apply();
    applyMemorySetting();

    if (!hasOpenGl()) {
        // Show a dialog, since there may be no terminal, except on headless platforms.
        if (QApplication::platformName() != "offscreen" && QApplication::platformName() != "minimal")
            showError(nullptr, "The editor cannot start.", toQt(gl::noOpenGlMessage));
        return failure(std::string(gl::noOpenGlMessage));
    }

    // The window must be gone first, or the new process would take its recovery file to be in use.
    if (const std::optional<QStringList> restartArguments = runWindow(toQt(file)))
        QProcess::startDetached(QApplication::applicationFilePath(), *restartArguments);
    return {};
}

} // namespace sward::ui
