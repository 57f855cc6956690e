#include "core/system/heap.h"
#include "tests/support/suite.h"
#include "ui/util/theme.h"
#include "ui/window/editor.h"

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>

#ifdef __SANITIZE_ADDRESS__
/// Keeps the graphics driver loaded. Once it is unloaded, what its globals point to looks like a leak.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
#endif

int main(int argc, char** argv) {
    sward::keepFreedMemory();
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
    qputenv("XDG_DATA_HOME", settings.path().toUtf8());
    sward::ui::prepareQt();
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    sward::ui::theme::apply();
    return sward::test::runSuites(argc, argv);
}
