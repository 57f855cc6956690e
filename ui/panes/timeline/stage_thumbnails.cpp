#include "ui/panes/timeline/stage_thumbnails.h"

#include "core/plant/thumbnail.h"
#include "ui/state/workspace.h"
#include "ui/util/thumbnails.h"

namespace sward::ui {
namespace {

constexpr std::size_t maxPaths = 12;
constexpr std::size_t maxThumbnails = 48;

void renderPathThumbnails(const PlantSpec& spec, const GrowthOptions& options, float minMetres,
                          std::map<int, QImage>& images) {
    PlantModel model = createPlantModelOrThrow(spec, options);
    for (const StageSchedule::Entry& entry : model.timeline().schedule().entries()) {
        const double position = model.timeline().positionAt(entry.end());
        if (!images.contains(entry.stage.id) && images.size() < maxThumbnails)
            images[entry.stage.id] = toQt(renderThumbnail(orThrow(model.buildMeshAt(position)), Age(position).progress,
                                                          3 * StageThumbnails::imageSize, minMetres),
                                          3);
    }
}

} // namespace

StageThumbnails::StageThumbnails(Workspace& workspace) : workspace_(workspace) {
    debounceTimer_.setSingleShot(true);
    debounceTimer_.setInterval(350);
    debounceTimer_.callOnTimeout(this, &StageThumbnails::render);
    connect(&workspace.live, &LiveScene::changed, this, [this] {
        const std::optional<PlantQuery>& query = workspace_.inspector.query();
        if (project_ == workspace_.document.project() && query_ == query)
            return;
        project_ = workspace_.document.project();
        query_ = query;
        debounceTimer_.start();
        if (const int species = workspace_.document.activePlant().species; std::exchange(species_, species) != species)
            clear();
    });
    connect(&workspace.document, &Document::opened, this, &StageThumbnails::clear);
}

void StageThumbnails::clear() {
    task_.cancel();
    renderedSpecs_.clear();
    if (!std::exchange(images_, {}).empty())
        Q_EMIT changed();
}

void StageThumbnails::render() {
    const VariantMeshes* meshes = workspace_.live.activeMeshes();
    if (!query_ || !meshes || query_->species != workspace_.document.activePlant().species) {
        // So that the next change of the scene tries again.
        project_.reset();
        return;
    }
    Species species = *workspace_.document.activeSpecies();
    species.stages = workspace_.stages();
    std::vector<PlantSpec> specs;
    for (const std::vector<int>& path : species.stages.paths(maxPaths)) {
        species.stages.setActivePath(path);
        specs.emplace_back(species, *project_, query_->spec.seed).events = query_->spec.events;
        specs.back().events.timed.clear();
        specs.back().edits = query_->spec.edits;
    }
    if (std::exchange(renderedSpecs_, specs) == specs)
        return;

    task_.start([this, specs, options = query_->options,
                 minMetres = 0.7F * meshes->adult().bounds.radius()](const std::stop_token& stop) mutable {
        options.budget.stop = stop;
        options.budget.forSoftwareRenderer = false;
        std::map<int, QImage> images;
        // A path that fails to grow gets no thumbnails; the rules pane reports the error.
        for (const PlantSpec& spec : specs)
            std::ignore = catchErrors([&] { renderPathThumbnails(spec, options, minMetres, images); });
        return [this, images] {
            images_ = images;
            Q_EMIT changed();
        };
    });
}

} // namespace sward::ui
