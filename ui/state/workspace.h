#pragma once

#include "ui/state/document.h"
#include "ui/state/live_scene.h"
#include "ui/state/playhead.h"
#include "ui/state/rule_study.h"
#include "ui/state/toolbox.h"

namespace sward::ui {

/// The state that the panes share. They talk to it and never to each other.
struct Workspace {
    Document document;
    Playhead playhead;
    Toolbox toolbox;
    LiveScene live{document, playhead};
    RuleStudy study{document, live};
    Inquirer pruner;
    std::vector<Stage> copiedStages;

    /// Of the active species. Edits with the same `run`, other than 0, are undone as one.
    void setRules(const QString& label, const std::string& rules, std::uint64_t run = 0);

    /// The active layer; or nothing, and the status bar says why it takes no paint.
    std::optional<std::size_t> layerToEdit();
    /// Fills the area, or all the ground, with the mix of species. The status bar says how that went.
    void plantIn(const std::optional<Area>& area);

    /// The indices of those that stand in or under a blocker.
    std::vector<std::size_t> blockedPlants() const;
    /// The status bar says that the file was read again, and what that has done to the plants.
    void reportReload(const std::string& link);

    /// Takes the selected trampler, or else the first, a step along `heading`. If there is none, one is added at
    /// `fallback`. Returns how far it moved.
    glm::vec3 walk(glm::dvec2 heading, double seconds, glm::dvec2 fallback);

    /// Cuts the branch at the playhead, as soon as its key has been found. The status bar says how that went.
    void prune(const Pick& pick);

    /// Of the active species; empty if there is none.
    StageGraph stages() const;
    /// The active species' stages in `project`, ready to be changed: from now on they replace its `steps:`.
    StageGraph& ownStages(Project& project) const;
    /// If `change` refuses, nothing is changed and the status bar gives its reason.
    void editStages(const QString& label, const std::function<Result<>(StageGraph&)>& change, std::uint64_t run = 0);
};

} // namespace sward::ui
