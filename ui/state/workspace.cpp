#include "ui/state/workspace.h"

#include "core/edit/project_edits.h"
#include "ui/qt_text.h"

namespace sward::ui {

void Workspace::setRules(const QString& label, const std::string& rules, std::uint64_t run) {
    document.edit(
        label, [&](Project& project) { sward::setRules(project, document.activeSpecies()->id, rules); }, run);
}

StageGraph Workspace::stages() const {
    return document.activeSpecies() ? live.stagesOf(*document.activeSpecies()) : StageGraph();
}

StageGraph& Workspace::ownStages(Project& project) const {
    Species& species = *project.findSpecies(document.activeSpecies()->id);
    return species.stages = live.stagesOf(species);
}

void Workspace::editStages(const QString& label, const std::function<Result<>(StageGraph&)>& change,
                           std::uint64_t run) {
    StageGraph graph = stages();
    if (const Result<> done = change(graph); !done)
        Q_EMIT document.notice(capitalised(done.error().message) + ".");
    else if (graph.nodes.size() > StageGraph::mostNodes)
        Q_EMIT document.notice(QString("A species can have %1 stages at most.").arg(StageGraph::mostNodes));
    else if (graph != stages())
        document.edit(
            label, [&](Project& project) { ownStages(project) = graph; }, run);
}

} // namespace sward::ui
