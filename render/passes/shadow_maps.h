#pragma once

#include "render/gl/objects.h"
#include "render/passes/frame_uniforms.h"

namespace sward {

/// The depths that the sun sees, a layer for each cascade.
class ShadowMaps {
public:
    /// Has `drawCasters` fill each layer, and then binds them for the shaders.
    void draw(const Cascades& cascades, int side, const std::function<void(int cascade)>& drawCasters);

private:
    gl::Object target_ = gl::makeFramebuffer();
    gl::Object depths_;
    int side_ = 0;
    int layers_ = 0;
};

} // namespace sward
