#pragma once

#include "core/lsystem/controls/controls.h"
#include "ui/state/branch_tracker.h"
#include "ui/state/document.h"
#include "ui/state/live_scene.h"
#include "ui/state/play_session.h"
#include "ui/state/playhead.h"
#include "ui/state/rule_inspector.h"
#include "ui/state/toolbox.h"

namespace sward::ui {

/// Editor state shared by all panes. Panes communicate through it, never directly.
struct Workspace {
    Document document;
    Playhead playhead;
    Toolbox toolbox;
    LiveScene live{document, playhead};
    RuleInspector inspector{document, live};
    BranchTracker branches{document, live};
    PlaySession playSession{document, playhead, toolbox, live};
    PlantQueryRunner pruneRunner{document};
    std::vector<Stage> stageClipboard;
    /// The copied plants and their species. Empty if stages were copied since.
    Project plantClipboard;
    int plantClipboardSource = 0; ///< The document's `openCount` when they were copied.

    /// The params, curves, materials and organs of the active species. Valid until its rules change.
    const lsys::Controls& activeControls();
    /// The organs on the meshes that the active plant has grown. A template declares many more than one plant has.
    std::vector<lsys::OrganDecl> grownOrgans() const;

    /// Sets the active species' rules. Edits with the same non-zero `mergeId` form one undo step.
    void setRules(const QString& label, const std::string& rules, std::uint64_t mergeId = 0);

    /// Returns the active layer, or nullopt with a status message if it is missing, locked or hidden.
    std::optional<LayerRef> editableLayer();
    /// Likewise, and makes it a scatter layer first: one that has the active species, which is added if need be.
    std::optional<LayerRef> editableScatterLayer();
    /// Adds and selects an unpainted scatter layer of the active species, if there is one.
    void addScatterLayer();
    /// The selected area, or one around the whole ground.
    Area selectedAreaOrGround() const;

    /// Indices of the plants inside or under a blocker.
    std::vector<std::size_t> blockedPlants() const;
    /// Reports a reloaded file in the status bar, with the number of plants it now blocks.
    void reportReload(const std::string& link);

    /// Moves the selected (or first) trampler along `direction`, adding one at `fallback` if there is none. Returns the
    /// displacement.
    glm::vec3 walk(glm::dvec2 direction, double seconds, glm::dvec2 fallback);

    /// Cuts a plant at these nodes at the playhead, after a background job finds their module keys. Reports to the
    /// status bar.
    void prune(const PlacedPlant& placed, const std::vector<NodeRef>& nodes);

    /// Adds one of the kinds of `HandEdits` to a plant, or replaces its crown, and selects that. Returns false, with a
    /// status message, if it cannot.
    template <class Edit>
    bool addHandEdit(const QString& label, std::size_t plant, const Edit& edit);

    /// Adds a node as an alternative to what follows the selected one, and selects it.
    void addBranch(const Stage& stage);
    /// The schedule of the active plant, with its events. There must be an active species.
    StageSchedule schedule() const { return StageSchedule(stages(), 0, document.activePlant().events); }
    /// The active species' stage graph; empty if there is no active species.
    StageGraph stages() const;
    /// Returns the active species' graph in `project` for editing. From then on it overrides the `steps:` setting.
    StageGraph& editableStages(Project& project) const;
    /// If `change` throws `Error`, the project is unchanged and the error is shown in the status bar.
    void editStages(const QString& label, const std::function<void(StageGraph&)>& change, std::uint64_t mergeId = 0);

private:
    std::string controlsSource_;
    lsys::Controls controls_;
};

} // namespace sward::ui
