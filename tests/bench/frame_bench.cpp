#include "core/io/project_json.h"
#include "core/scene/nursery.h"
#include "render/gl/headless_context.h"
#include "render/gl/objects.h"
#include "render/renderer.h"
#include "tests/bench/bench.h"

#include <fmt/format.h>

namespace sward::bench {
namespace {

constexpr glm::ivec2 pictureSize{1920, 1080};

Project fieldOfTenMillion(Builder builder) {
    return {.terrain = {.size = {200, 200}},
            .camera = Camera{.eye = {0, 1.7, 90}, .target = {0, 0, 70}},
            .grass = {{.technique = Technique::Blades,
                       .density = 250,
                       .builder = builder,
                       .areas = {{AreaKind::Rect, {-100, -100, 200, 200}}}}}};
}

/// From the first call to the GPU's last pixel, with the wind and the growth moving on from frame to frame.
Measurement timeFrame(const std::string& name, const Project& project, const Quality& quality, double from = 5.5) {
    const std::unique_ptr<Renderer> renderer = orThrow(Renderer::create());
    const gl::Object colour = gl::makeRenderbuffer(GL_RGBA8, pictureSize, 1);
    const gl::Object target = gl::makeFramebuffer();
    glNamedFramebufferRenderbuffer(target.name(), GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour.name());

    const auto snapshot = std::make_shared<const Project>(project);
    const GroundPointer ground = Ground::of(project);
    Moment moment{from};
    Nursery nursery({.budget = {.forSoftware = renderer->drawsInSoftware()}});
    nursery.tend(project, moment);
    const double time = timeOf([&] {
        moment.time += 0.01;
        const Scene scene = compose(snapshot, ground, nursery.garden(), moment);
        orThrow(renderer->draw({scene, {project.camera.value(), pictureSize}, quality}, target.name()));
        glFinish();
    });

    const Scene scene = compose(snapshot, ground, nursery.garden(), moment);
    orThrow(renderer->draw({.scene = scene,
                            .view = {project.camera.value(), pictureSize},
                            .quality = quality,
                            .display = {.counted = true}},
                           target.name()));
    return {"frame", name, time, static_cast<double>(renderer->count().triangles), "triangles"};
}

} // namespace

void measureFrames(Report& report) {
    const std::shared_ptr<void> context = orThrow(gl::openHeadlessContext());
    fmt::print(stderr, "frames are drawn by {}\n", orThrow(Renderer::create())->deviceName());
    const Project meadow = projectFromJson(sourceFile("samples/meadow.sward.json")).value.value();
    report.push_back(timeFrame("meadow, growing, 1080p, 4x MSAA", meadow, Quality::live()));
    report.push_back(timeFrame("meadow, growing, 1080p, draft", meadow, Quality::draft()));
    const Project oak{.camera = Camera{.eye = {12, 2, 22}, .target = {0, 6.5, 0}},
                      .species = {{.id = 1, .rules = sourceFile("samples/species/oak.lsys")}},
                      .plants = {{.species = 1}}};
    report.push_back(timeFrame("oak, growing, 1080p, 4x MSAA", oak, Quality::live(), 14.5));
    report.push_back(timeFrame("oak, growing, 1080p, draft", oak, Quality::draft(), 14.5));
    Project forest = projectFromJson(sourceFile("samples/forest.sward.json")).value.value();
    for (Species& species : forest.species)
        species.rules = sourceFile("samples/" + species.file);
    report.push_back(timeFrame("forest, growing, 1080p, 4x MSAA", forest, Quality::live(), 12));
    report.push_back(timeFrame("forest, growing, 1080p, draft", forest, Quality::draft(), 12));
    report.push_back(
        timeFrame("field of 10 million blades, 1080p, 4x MSAA", fieldOfTenMillion(Builder::Compute), Quality::live()));
    report.back().baseline = timeFrame("", fieldOfTenMillion(Builder::Geometry), Quality::live()).milliseconds;
}

} // namespace sward::bench
