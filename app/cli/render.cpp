#include "app/cli/input.h"
#include "app/cli/options.h"
#include "core/io/files.h"
#include "core/io/png.h"
#include "core/scene/comparison.h"
#include "render/gl/headless_context.h"
#include "render/renderer.h"

namespace sward::cli {
namespace {

/// A lone plant is given its `adultPoints`.
Scene growScene(const Input& input, const Arguments& arguments, std::vector<glm::vec3>& adultPoints) {
    const auto project = std::make_shared<Project>(input.project());
    if (arguments.compare) {
        const Species& species = input.onlySpecies();
        input.grow(species, input.sowingOf(species), [&](Life& life) {
            *project = Comparison(input.project(), {.species = species.id},
                                  1.5 * orThrow(life.grower().still(life.plannedSteps())).reach.radius())
                           .project;
        });
    }
    project->sky.hour = arguments.hour.value_or(project->sky.hour);
    // A lone plant stands on grey ground without an edge, against which bark and leaves both show.
    if (input.isSpecimen())
        project->terrain = {.size = glm::dvec2(8000), .colour = {0x82, 0x7f, 0x70}};
    Nursery nursery(arguments.growth);
    Moment moment{arguments.time.value_or(std::numeric_limits<double>::max()), arguments.age};
    nursery.tend(*project, moment);
    for (const auto& [species, found] : nursery.garden().reports)
        for (const Diagnostic& diagnostic : found.diagnostics)
            if (diagnostic.severity == Severity::Error)
                throw Fault(
                    input.place(diagnostic, arguments.compare ? input.onlySpecies() : *project->findSpecies(species)));

    Scene scene = compose(project, Ground::of(*project), nursery.garden(), moment);
    scene.time = arguments.time.value_or(nursery.garden().duration(*project));
    // A curve from the textbook may lie half under the ground, which a lone plant does not need.
    if (input.isSpecimen() && !arguments.compare) {
        const FlatArray<PosedVertex> adult = nursery.garden().growthOf(project->plants[0].species)->adult().posed(0);
        std::ranges::transform(adult, std::back_inserter(adultPoints), &PosedVertex::position);
        const Bounds bounds = boundsOf(adult);
        scene.showsGround = bounds.empty() || bounds.min.y > -0.2F * bounds.max.y;
    }
    return scene;
}

/// A tree is seen against the sky, and a flower a little from above, as by someone who stands before it.
Camera portraitOf(std::span<const glm::vec3> points, double aspect) {
    const double height = std::ranges::max(points, {}, [](glm::vec3 point) { return point.y; }).y;
    Camera camera = framing(
        points, aspect,
        {.eye = {5, glm::mix(2.2, -1.2, glm::smoothstep(0.0, 4.0, height)), 9}, .target = {0, 0, 0}, .fov = 32});
    camera.eye.y = std::max(camera.eye.y, std::min(camera.target.y, 0.12 * height));
    return camera;
}

void render(const Arguments& arguments) {
    if (extensionOf(arguments.output) != ".png")
        throw UsageError("this version renders .png files only");
    const Input input(arguments.files[0], arguments);
    input.checkRules();
    std::vector<glm::vec3> adultPoints;
    const Scene scene = growScene(input, arguments, adultPoints);

    const std::optional<Room>& room = scene.project->room;
    View view{.size = arguments.size.value_or(room ? glm::ivec2(glm::round(room->size * Room::pixelsPerMetre))
                                                   : glm::ivec2(1280, 720))};
    Display display{.style = arguments.style, .grid = arguments.grid};
    if (arguments.figure) {
        const std::optional<Camera>& given = arguments.camera ? arguments.camera : scene.project->camera;
        const glm::vec3 foot =
            display.figure.emplace(scene.placeBeside(given ? glm::vec3(given->target) : scene.bounds().centre()));
        if (!adultPoints.empty())
            adultPoints.insert(adultPoints.end(), {foot + 0.4F * axisX, foot + 1.8F * axisY});
    }
    const Camera angle = arguments.compare ? Comparison::camera() : Camera();
    view.camera = scene.project->camera.value_or(room                  ? framingRoom(*room, view.aspect())
                                                 : adultPoints.empty() ? framing(scene.bounds(), view.aspect(), angle)
                                                                       : portraitOf(adultPoints, view.aspect()));
    if (arguments.camera) {
        view.camera.eye = arguments.camera->eye;
        view.camera.target = arguments.camera->target;
    }
    const std::shared_ptr<void> context = orThrow(gl::openHeadlessContext());
    const Image picture =
        orThrow(orThrow(Renderer::create())->photograph({.scene = scene, .view = view, .display = display}));
    orThrow(writeFile(arguments.output, orThrow(encodePng(picture))));
}

} // namespace

Subcommand renderCommand() {
    return {"render",
            "Draw a picture, as the viewport does",
            {"FILE", "-o,--output", "--size", "--time", "--age", "--camera", "--hour", "--style", "--grid", "--figure",
             "--compare", "--species", "--layer", growthOptions},
            render};
}

} // namespace sward::cli
