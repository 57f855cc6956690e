#pragma once

#include "render/frame.h"
#include "render/gl/program.h"

namespace sward {

/// The passes that need no mesh.
class ScreenPasses {
public:
    /// Behind all that has been drawn.
    void drawSky() const;

    /// Turns linear light into the screen's colours.
    void develop(GLuint picture) const;

    void drawRings(const Frame& frame) const;

private:
    void coverScreen(const gl::Program& program) const;

    gl::Program sky_{"common/screen.vert", "sky/sky.frag"};
    gl::Program post_{"common/screen.vert", "post/post.frag"};
    gl::Program ring_{"overlay/ring.vert", "overlay/ring.frag"};
    gl::Object vertexArray_ = gl::makeVertexArray();
};

} // namespace sward
