#include "ui/widgets/grass_count.h"

#include "core/base/text.h"
#include "ui/qt_text.h"

#include <utility>

namespace sward::ui {
namespace {

QString describeCensus(const std::string& name, const GrassCensus& census, bool inRoom) {
    QString plants = toQt(name + ": " + counted(census.count, inRoom ? "sprite" : "plant"));
    if (census.count == 0)
        return plants;
    const QString density = QString::number(static_cast<double>(census.count) / census.area, 'f',
                                            census.count < 20 * static_cast<std::uint64_t>(census.area) ? 1 : 0);
    if (inRoom)
        return plants + "  ·  " + density + " per 16×16 px";
    const QString area = census.area < 100 ? QString::number(census.area, 'f', 1)
                                           : toQt(withCommas(static_cast<std::uint64_t>(std::llround(census.area))));
    return plants + " on " + area + " m²  ·  " + density + " per m²";
}

} // namespace

GrassCount::GrassCount(Workspace& workspace) : workspace_(workspace) {
    setObjectName("grassCount");
    setTextFormat(Qt::PlainText);
    connect(&workspace.live, &LiveScene::changed, this, &GrassCount::follow);
}

void GrassCount::follow() {
    const Snapshot project = workspace_.document.project();
    const std::optional<std::size_t> layer = workspace_.document.activeLayer();
    if (std::exchange(counted_, {project, layer}) == counted_)
        return;
    worker_.cancel();
    ++requests_;
    if (!layer)
        return clear();
    worker_.submit([this, project, layer = *layer, ground = workspace_.live.scene().ground,
                    request = requests_](const std::stop_token& stop) {
        const GrassCensus census =
            count(GrassField(project->grass[layer], ground, Clearing::ofGrassIn(*project)), stop);
        QMetaObject::invokeMethod(
            this,
            [this, request, text = describeCensus(project->grass[layer].name, census, project->room.has_value())] {
                if (request == requests_)
                    setText(text);
            },
            Qt::QueuedConnection);
    });
}

GrassCensus GrassCount::count(const GrassField& field, const std::stop_token& stop) {
    constexpr std::size_t mostTilesKept = 100'000;
    tiles_.follow(field);
    GrassCensus total;
    forEachTile(field.extent(), [&](TileIndex tile) {
        if (const auto known = tiles_.values.find(tile); known != tiles_.values.end())
            total += known->second;
        else if (!stop.stop_requested())
            total += tiles_.values.size() < mostTilesKept ? tiles_.values[tile] = field.censusOf(tile)
                                                          : field.censusOf(tile);
    });
    return total;
}

} // namespace sward::ui
