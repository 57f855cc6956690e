#include "ui/properties/sheet.h"

#include "core/edit/project_edits.h"
#include "ui/qt_text.h"

namespace sward::ui {
namespace {

/// Makes the changes of one drag one entry of the history.
class RunKeeper {
public:
    explicit RunKeeper(Document& document) : document_(document) {}

    std::uint64_t operator()(bool continues) const { return *run_ = continues ? *run_ : document_.newRun(); }

private:
    Document& document_;
    std::shared_ptr<std::uint64_t> run_ = std::make_shared<std::uint64_t>();
};

QString labelOfChange(const PropertyInfo& info) {
    return "Change " + toQt(info.label).toLower();
}

/// `locate` finds the owner in a project, const or not. `tidy` may correct the changed owner before it is stored.
template <class Locate, class Tidy>
std::vector<Binding> bindPart(Document& document, Locate locate, Tidy tidy) {
    return bindProperties(
        [&document, locate ]() -> const auto& { return locate(*document.project()); },
        [&document, locate, tidy, run = RunKeeper(document)](auto changed, const PropertyInfo& info, bool continues) {
            tidy(changed, locate(*document.project()));
            document.edit(
                labelOfChange(info), [&](Project& project) { locate(project) = changed; }, run(continues));
        });
}

template <class Locate>
std::vector<Binding> bindPart(Document& document, Locate locate) {
    return bindPart(document, locate, [](auto& /*changed*/, const auto& /*before*/) {});
}

/// Files and command lines pick layers and species by name, so each needs one of its own.
template <class Named>
auto keepNamed(Document& document, std::vector<Named> Project::*list) {
    return [&document, list](Named& changed, const Named& before) {
        changed.name =
            changed.name.empty() ? before.name : uniqueName((*document.project()).*list, changed.name, &before);
    };
}

Sheet stageSheet(Workspace& workspace, int id) {
    const auto read = [&workspace, id] {
        // The standard graph loses its stage when the rules come to say `steps: 0`.
        const StageGraph graph = workspace.stages();
        return graph.find(id) ? *graph.find(id) : Stage{.id = id, .steps = 0};
    };
    std::vector<Binding> bindings =
        bindProperties(read, [&workspace, run = RunKeeper(workspace.document)](
                                 const Stage& changed, const PropertyInfo& info, bool continues) {
            workspace.editStages(
                labelOfChange(info),
                [&](StageGraph& graph) -> Result<> {
                    if (!graph.find(changed.id))
                        return failure("that stage is gone");
                    *graph.find(changed.id) = changed;
                    return {};
                },
                run(continues));
        });
    if (read().kind == StageKind::Stage)
        return {"Stage", bindings};
    std::erase_if(bindings, [](const Binding& each) { return each.info->key == "steps" || each.info->key == "table"; });
    return {"Seed", bindings, "The seed grows the axiom out of nothing."};
}

} // namespace

Sheet sheetOfSelection(Workspace& workspace) {
    Document& document = workspace.document;
    const int id = document.selection().number;
    const auto index = static_cast<std::size_t>(id);
    switch (document.selection().kind) {
    case Selection::Terrain:
        return {"Terrain", bindPart(
                               document, [](auto& project) -> auto& { return project.terrain; })};
    case Selection::Wind:
        return {"Wind", bindPart(
                            document, [](auto& project) -> auto& { return project.wind; })};
    case Selection::Camera:
        if (!document.project()->camera)
            return {
                "Camera", {}, "This project has no camera, so rendered pictures frame the whole scene.", {"keep-view"}};
        return {"Camera",
                bindPart(
                    document, [](auto& project) -> auto& { return *project.camera; }),
                "Rendered pictures are taken from here, and the project opens on this view.",
                {"keep-view", "camera-view"}};
    case Selection::Layer:
        return {"Grass layer", bindPart(
                                   document, [index](auto& project) -> auto& { return project.grass[index]; },
                                   keepNamed(document, &Project::grass))};
    case Selection::Species:
        return {"Species",
                bindPart(
                    document, [id](auto& project) -> auto& { return *project.findSpecies(id); },
                    keepNamed(document, &Project::species)),
                "Its rules give it its shape, and its stages its pace.",
                {"add-plant"}};
    case Selection::Plant:
        return {"Plant", bindPart(
                             document, [index](auto& project) -> auto& { return project.plants[index]; })};
    case Selection::Stage: return stageSheet(workspace, id);
    case Selection::Link: break;
    }
    return {"Link", {}, "Growth follows the links from the seed.", {"delete"}};
}

} // namespace sward::ui
