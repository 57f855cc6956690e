#pragma once

#include "core/scene/growth_cache.h"
#include "render/gl/objects.h"
#include "render/renderer.h"
#include "tests/bench/bench.h"

namespace sward::bench {

/// Uses a GL timer query, which excludes the GPU's wait for the first call. With llvmpipe, which has no usable timer,
/// it measures wall time up to glFinish.
double gpuMillisecondsOf(const std::function<void()>& work);

/// Renders a project offscreen, advancing wind and growth on each frame.
class RenderBench {
public:
    RenderBench(const Project& project, double time, glm::ivec2 size = {1920, 1080});

    Renderer& renderer() { return *renderer_; }
    std::size_t scatteredPlants() const { return scene().scatterLayers()[0].plants->count(); }
    /// Returns the GPU time in milliseconds.
    double drawFrame(const Quality& quality);
    /// The metrics include the time of each render pass.
    Measurement timeFrames(const Quality& quality, int runs = 9);
    /// `transparent` omits the ground and the sky.
    Image renderImage(const Quality& quality, bool transparent);

private:
    Scene scene() const { return composeScene(project_, ground_, growthCache_.snapshot(), time_); }

    std::unique_ptr<Renderer> renderer_ = orThrow(Renderer::create());
    ProjectSnapshot project_;
    GroundPointer ground_;
    View view_;
    SceneTime time_;
    GrowthCache growthCache_;
    gl::RenderTexture output_{GL_RGBA8};
};

Measurement timeMorph();
Measurement timeNearestVertex();

} // namespace sward::bench
