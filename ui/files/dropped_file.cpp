#include "ui/files/dropped_file.h"

#include "ui/actions/action_set.h"
#include "ui/files/project_files.h"

#include <QAction>
#include <QMenu>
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
                           [&, importer] { files.withFileChosen(path, [importer] { importer->trigger(); }); });

    if (uses.isEmpty())
        files.open(path);
    else if (uses.actions().size() == 1)
        uses.actions().front()->trigger();
    else
        uses.exec(place);
}

} // namespace sward::ui
