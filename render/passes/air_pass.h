#pragma once

#include "core/grass/wind_field.h"
#include "render/frame.h"
#include "render/gl/program.h"

#include <optional>
#include <tuple>

namespace sward {

/// What moves the grass, as the textures that shaders/grass/air.glsl reads: the wind, and the tramplers' trails.
class AirPass {
public:
    AirPass();

    /// Works them out from this frame alone, unless the last one left the same, and binds them.
    void prepare(const Frame& frame);

    std::size_t bytes() const;

private:
    void blow(const WindField& field);
    void blowClusters(const WindField& field, double time);
    void trample(const Frame& frame, glm::vec2 meanWind);

    gl::Program windProgram_{"grass/wind.comp"};
    gl::LazyProgram trampleProgram_{"grass/trample.comp"};
    gl::Object wind_;
    gl::Object clusterWind_;
    gl::Object trampled_;
    gl::Buffer modes_;
    gl::Buffer treads_;
    gl::Buffer uniforms_;
    std::optional<std::tuple<Wind, double, double>> blown_;
    std::tuple<std::vector<Trail>, glm::vec2, glm::vec2, float> trodden_;
};

} // namespace sward
