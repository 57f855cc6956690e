#include "ui/files/dropped_file.h"

#include "ui/actions/action_set.h"
#include "ui/files/dialogs.h"
#include "ui/files/project_files.h"

#include <QAction>
#include <QFileInfo>
#include <QMenu>
#include <algorithm>
#include <array>
#include <utility>

namespace sward::ui {

void takeDroppedFile(const QString& path, QPoint place, QWidget& window, const ActionSet& actions,
                     ProjectFiles& files) {
    constexpr std::array<std::pair<const char*, AssetKind>, 6> importers{{{"import-level", AssetKind::Mesh},
                                                                          {"import-obstacle", AssetKind::Mesh},
                                                                          {"import-heights", AssetKind::Heights},
                                                                          {"room-picture", AssetKind::Picture},
                                                                          {"import-mask", AssetKind::Picture},
                                                                          {"choose-image", AssetKind::Picture}}};
    QMenu uses(&window);
    for (const auto& [id, kind] : importers)
        if (QAction* importer = actions[id]; importer->isEnabled() && isNamedAs(kind, path))
            uses.addAction(importer->text().remove("…"), &window,
                           [&, importer] { files.assets().withFileChosen(path, [importer] { importer->trigger(); }); });

    // Houdini's rules have no extension of their own.
    if (path.endsWith(".txt", Qt::CaseInsensitive)) {
        uses.addAction("Import Houdini Rules", &window, [&] { Q_EMIT files.foreignFileChosen(path); });
        uses.addAction("Open as Sward Rules", &window, [&] { files.open(path); });
    }

    if (uses.isEmpty() && std::ranges::any_of(importers, [&](const auto& row) { return isNamedAs(row.second, path); }))
        showFailure(&window, "There is no use for " + QFileInfo(path).fileName() + " here.",
                    "A picture needs a grass layer, and a 2D room takes no meshes or heights.");
    else if (uses.isEmpty())
        files.open(path);
    else if (uses.actions().size() == 1)
        uses.actions().front()->trigger();
    else
        uses.exec(place);
}

} // namespace sward::ui
