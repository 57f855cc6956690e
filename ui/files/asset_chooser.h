#pragma once

#include "core/io/assets.h"

#include <QString>
#include <functional>

class QWidget;

namespace sward::ui {

class Document;

/// Asks for a level, a height map or a picture to link to, and reads it.
class AssetChooser {
public:
    struct Chosen {
        std::string link;
        Asset asset;
    };

    AssetChooser(const Document& document, QWidget& window) : document_(document), window_(window) {}

    /// Nothing if the user cancels, or has been told that the file cannot be read.
    std::optional<Chosen> ask(const QString& title, AssetKind kind);
    /// While `command` runs, `ask` takes that file and shows no dialog.
    void withFileChosen(const QString& path, const std::function<void()>& command);

private:
    const Document& document_;
    QWidget& window_;
    QString chosen_;
};

/// For a file dialog.
QString fileFilterOf(AssetKind kind);

/// Whether the file's extension is one of that kind.
bool isNamedAs(AssetKind kind, const QString& path);

/// How the project names the file at `path`.
std::string linkTo(const QString& path, const Project& project);

} // namespace sward::ui
