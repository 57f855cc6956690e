#include "tests/bench/render_bench.h"

namespace sward::bench {

double gpuMillisecondsOf(const std::function<void()>& work) {
    glFinish();
    if (gl::isSoftware())
        return millisecondsOf([&] {
            work();
            glFinish();
        });
    GLuint query = 0;
    glGenQueries(1, &query);
    glBeginQuery(GL_TIME_ELAPSED, query);
    work();
    glEndQuery(GL_TIME_ELAPSED);
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    glDeleteQueries(1, &query);
    return static_cast<double>(nanoseconds) / 1e6;
}

RenderBench::RenderBench(const Project& project, double time, glm::ivec2 size)
    : project_(std::make_shared<const Project>(project)),
      ground_(Ground::create(project)), view_{project.camera.value(), size}, time_{time},
      growthCache_({.budget = {.forSoftwareRenderer = renderer_->isSoftware()}}) {
    output_.resize(size);
    growthCache_.update(project, time_);
}

double RenderBench::drawFrame(const Quality& quality) {
    time_.seconds += 0.001;
    const Scene shown = scene();
    return gpuMillisecondsOf([&] { orThrow(renderer_->draw({shown, view_, quality}, output_.framebuffer())); });
}

Measurement RenderBench::timeFrames(const Quality& quality, int runs) {
    // A graphics card lowers its clock while the scene loads and the shaders compile.
    for (double warmUp = 0; warmUp < 1000 && !gl::isSoftware();)
        warmUp += std::min(drawFrame(quality), 100.0);
    Measurement row{medianOf([&] { return drawFrame(quality); }, runs), 0, "triangles"};
    row.metrics.emplace_back("CPU + GPU ms", medianMillisecondsOf([&] { drawFrame(quality); }, runs));

    auto last = std::chrono::steady_clock::now();
    const Scene shown = scene();
    renderer_->setPassCallback([&](std::string_view pass) {
        glFinish();
        const auto now = std::chrono::steady_clock::now();
        row.metrics.emplace_back(pass,
                                 std::chrono::duration<double, std::milli>(now - std::exchange(last, now)).count());
    });
    last = std::chrono::steady_clock::now();
    orThrow(renderer_->draw({.scene = shown, .view = view_, .quality = quality, .display = {.collectStats = true}},
                            output_.framebuffer()));
    renderer_->setPassCallback([](std::string_view /*pass*/) {});
    row.count = static_cast<double>(renderer_->stats().triangles);
    return row;
}

Image RenderBench::renderImage(const Quality& quality, bool transparent) {
    const Scene shown = scene();
    return orThrow(renderer_->renderToImage({.scene = shown,
                                             .view = view_,
                                             .quality = quality,
                                             .display = {.ground = !transparent, .transparent = transparent}}));
}

} // namespace sward::bench
