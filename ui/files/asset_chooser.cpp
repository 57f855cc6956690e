#include "ui/files/asset_chooser.h"

#include "ui/files/dialogs.h"
#include "ui/files/recent_files.h"
#include "ui/qt_text.h"
#include "ui/state/document.h"

#include <QFileDialog>
#include <QGuiApplication>
#include <QScopedValueRollback>

namespace sward::ui {
namespace {

/// A name, and the patterns of its files.
std::pair<QString, QString> filterOf(AssetKind kind) {
    switch (kind) {
    case AssetKind::Heights: return {"Height maps", "*.png *.raw *.r16"};
    case AssetKind::Mesh: return {"Meshes", "*.glb *.gltf *.obj *.fbx"};
    default: return {"Images", "*.png *.jpg *.jpeg *.tga *.bmp"};
    }
}

} // namespace

QString fileFilterOf(AssetKind kind) {
    const auto [name, patterns] = filterOf(kind);
    return QString("%1 (%2);;All files (*)").arg(name, patterns);
}

bool isNamedAs(AssetKind kind, const QString& path) {
    return QDir::match(filterOf(kind).second, QFileInfo(path).fileName());
}

std::string linkTo(const QString& path, const Project& project) {
    return QDir(project.folder / ".").relativeFilePath(path).toStdString();
}

std::optional<AssetChooser::Chosen> AssetChooser::ask(const QString& title, AssetKind kind) {
    const QString path = chosen_.isEmpty() ? QFileDialog::getOpenFileName(&window_, title, startingFolderOf(document_),
                                                                          fileFilterOf(kind))
                                           : chosen_;
    if (path.isEmpty())
        return std::nullopt;
    QGuiApplication::setOverrideCursor(Qt::WaitCursor);
    const Result<Asset> asset = readAsset(kind, toPath(path));
    QGuiApplication::restoreOverrideCursor();
    if (asset)
        return Chosen{linkTo(path, *document_.project()), *asset};
    showFailure(&window_, QFileInfo(path).fileName() + " could not be read. Nothing has changed.",
                listed({asset.error()}));
    return std::nullopt;
}

void AssetChooser::withFileChosen(const QString& path, const std::function<void()>& command) {
    const QScopedValueRollback choice(chosen_, path);
    command();
}

} // namespace sward::ui
