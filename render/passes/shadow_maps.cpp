#include "render/passes/shadow_maps.h"

namespace sward {

void ShadowMaps::draw(const Cascades& cascades, int side, const std::function<void(int)>& drawCasters) {
    side = cascades.count > 0 ? side : std::max(side_, 1);
    if (side != side_ || cascades.count > layers_) {
        side_ = side;
        layers_ = std::max({cascades.count, layers_, 1});
        depths_ = gl::makeShadowLayers(side_, layers_);
        glNamedFramebufferDrawBuffer(target_.name(), GL_NONE);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target_.name());
    glViewport(0, 0, side_, side_);
    for (int cascade = 0; cascade < cascades.count; ++cascade) {
        glNamedFramebufferTextureLayer(target_.name(), GL_DEPTH_ATTACHMENT, depths_.name(), 0, cascade);
        glClear(GL_DEPTH_BUFFER_BIT);
        drawCasters(cascade);
    }
    glBindTextureUnit(ShadowUnit, depths_.name());
}

} // namespace sward
