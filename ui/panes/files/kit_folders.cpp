#include "ui/panes/files/kit_folders.h"

#include "ui/util/dialogs.h"
#include "ui/util/qt_text.h"

#include <QDir>
#include <QSettings>

namespace sward::ui {
namespace {

constexpr const char* sourcesKey = "kitSources";

QString keyOf(const std::filesystem::path& folder) {
    return QDir(fromPath(folder)).absolutePath();
}

} // namespace

void rememberKitSource(const std::filesystem::path& folder, const QString& project) {
    QVariantMap sources = QSettings().value(sourcesKey).toMap();
    sources[keyOf(folder)] = project;
    QSettings().setValue(sourcesKey, sources);
}

bool confirmReplacingKit(QWidget& window, const std::filesystem::path& folder, const QString& project, bool isNew) {
    const QString source = QSettings().value(sourcesKey).toMap().value(keyOf(folder)).toString();
    if (source.isEmpty() ? !isNew : source == project)
        return true;
    return showChoiceBox(
               &window, "save",
               "This folder already has a kit" + (source.isEmpty() ? "" : ", from " + QFileInfo(source).fileName()) +
                   ". Its plants and maps that are not in this export will be removed, unless you have edited them.",
               {{QMessageBox::Cancel, "&Cancel"}, {QMessageBox::Yes, "&Replace"}}) == QMessageBox::Yes;
}

} // namespace sward::ui
