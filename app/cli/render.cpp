#include "app/cli/input.h"
#include "app/cli/options.h"

#include "core/io/files.h"
#include "core/io/png.h"
#include "render/gl/headless_context.h"
#include "render/renderer.h"

namespace sward::cli {
namespace {

Scene growScene(const Input& input, const Arguments& arguments) {
    const auto project = std::make_shared<const Project>(input.project());
    Nursery nursery(arguments.growth);
    Moment moment{arguments.time.value_or(std::numeric_limits<double>::max()), arguments.age};
    nursery.tend(*project, moment);
    for (const auto& [species, found] : nursery.garden().reports)
        for (const Diagnostic& diagnostic : found.diagnostics)
            if (diagnostic.severity == Severity::Error)
                throw Fault(input.place(diagnostic, *project->findSpecies(species)));

    Scene scene = compose(project, Ground::of(*project), nursery.garden(), moment);
    scene.time = arguments.time.value_or(nursery.garden().duration(*project));
    // A curve from the textbook may lie half under the ground, which a lone plant does not need.
    if (input.isSpecimen()) {
        const Bounds bounds = boundsOf(nursery.garden().growths.begin()->second.adult().posed(0));
        scene.showsGround = bounds.empty() || bounds.min.y > -0.2F * bounds.max.y;
    }
    return scene;
}

void render(const Arguments& arguments) {
    if (extensionOf(arguments.output) != ".png")
        throw UsageError("this version renders .png files only");
    const Input input(arguments.files[0], arguments);
    input.checkRules();
    const Scene scene = growScene(input, arguments);

    const std::optional<Room>& room = scene.project->room;
    View view{.size = arguments.size.value_or(room ? glm::ivec2(glm::round(room->size * Room::pixelsPerMetre))
                                                   : glm::ivec2(1280, 720))};
    view.camera = scene.project->camera.value_or(room ? framingRoom(*room, view.aspect())
                                                      : framing(scene.bounds(), view.aspect()));
    if (arguments.camera) {
        view.camera.eye = arguments.camera->eye;
        view.camera.target = arguments.camera->target;
    }
    const std::shared_ptr<void> context = orThrow(gl::openHeadlessContext());
    const Image picture = orThrow(orThrow(Renderer::create())->photograph({scene, view}));
    orThrow(writeFile(arguments.output, orThrow(encodePng(picture))));
}

} // namespace

Subcommand renderCommand() {
    return {"render",
            "Draw a picture, as the viewport does",
            {"FILE", "-o,--output", "--size", "--time", "--age", "--camera", "--species", "--layer", growthOptions},
            render};
}

} // namespace sward::cli
