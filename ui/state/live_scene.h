#pragma once

#include "core/scene/scene.h"
#include "ui/state/background_task.h"
#include "ui/state/document.h"
#include "ui/state/link_watcher.h"
#include "ui/state/plant_query_runner.h"
#include "ui/state/playhead.h"
#include "ui/state/walk_controller.h"

#include <QTimer>

namespace sward::ui {

/// The scene for the document at the playhead time, with the plant meshes that the growth worker has built so far.
class LiveScene : public QObject {
    Q_OBJECT

public:
    LiveScene(Document& document, Playhead& playhead);

    const Scene& scene() const { return scene_; }
    const GrowthSnapshot& growth() const { return *growth_; }
    /// Whether the worker has reported on the current rules of every species.
    bool isUpToDate() const;
    /// Whether the worker is still building something visible at the playhead.
    bool isGrowing() const { return hasHeldRequest_ || worker_->isBehind(); }
    /// Asks the worker to update the plants. Called on every edit and playhead move.
    void requestGrowth();
    /// The species' stage graph, or the default graph for its `steps:` setting if it has none.
    StageGraph stagesOf(const Species& species) const;

    /// Inputs of the active plant. Returns nullopt until the worker has processed it with the current rules.
    std::optional<PlantQuery> activeQuery() const {
        return queryOf(document_.activePlant(), document_.activePlantIndex());
    }
    /// Likewise for any plant. Without an index into the project's, it stands for a species that has none.
    std::optional<PlantQuery> queryOf(const Plant& plant, std::optional<std::size_t> index) const;
    /// Null if there is no active species or it has no meshes yet.
    const VariantMeshes* activeMeshes() const;
    /// Age of the active plant at the playhead.
    double activeAge() const;
    /// Sets a lower bound on the length of the scene timeline.
    void setMinDuration(double seconds);

    WalkController& walkController() { return walkController_; }
    /// Gives the walk controller control of a trampler, starting from its current position.
    void possessTrampler(std::size_t index);

    const PreviewBudget& budget() const { return budget_; }
    /// Raises a species' preview budget enough to clear the diagnostic that reported `budgetRatio`.
    void raiseBudget(int species, double budgetRatio);
    void setSoftwareRendering(bool enabled);
    /// Hiding the ground and grass reveals plants that extend below them.
    void setGroundVisible(bool visible);
    /// While any plants are isolated, the others are hidden.
    void isolate(const std::vector<std::size_t>& plants);
    bool isIsolating() const { return !isolated_.empty(); }
    /// Shows `preview` for a plant until it has a newer mesh than `original`. Null ends that.
    void setPreviewMesh(std::size_t plant, MeshPointer original, MeshPointer preview);
    /// Shows the scene in the season of a shot's keyframe, or with nullopt in its own.
    void setKeyedSeason(std::optional<double> season);
    /// Above 0, the plants are shown at that LOD of an export.
    int lod() const { return lod_; }
    void setLod(int lod);

Q_SIGNALS:
    /// The scene or the growth snapshot changed.
    void changed();

private:
    void restart();
    /// Each step of a drag would cancel the last one's growth, and nothing would show until the pointer rested. So a
    /// step waits for that result, for a while.
    void followEdit();
    void sendHeldRequest();
    ProjectSnapshot shownProject() const;
    void rebuildScene();
    /// Leaves out the hidden plants, and puts in the preview mesh.
    void applyViewState();
    /// Returns nullopt until the worker has processed the plant.
    std::optional<VariantKey> variantOf(const Plant& plant, std::optional<std::size_t> index) const;
    std::set<std::string> ruleDependencies() const;

    Document& document_;
    Playhead& playhead_;
    std::shared_ptr<const GrowthSnapshot> growth_;
    Scene scene_;
    WalkController walkController_;
    PreviewBudget budget_;
    std::set<std::pair<int, int>> isolated_; ///< Species and plant ids.
    struct {
        std::size_t plant = 0;
        MeshPointer original;
        MeshPointer mesh;
    } preview_;
    int lod_ = 0;
    std::optional<double> keyedSeason_;
    double minDuration_ = 0;
    QTimer* holdTimer_ = new QTimer(this);
    bool hasHeldRequest_ = false;
    LinkWatcher dependencyWatcher_;
    std::unique_ptr<QueuedGrowthWorker> worker_;
};

} // namespace sward::ui
