#pragma once

#include "core/base/image.h"
#include "core/model/site.h"
#include "render/gl/objects.h"

namespace sward {

/// The painted water and light, as shaders/common/site.glsl reads them.
class SiteTexture {
public:
    /// Uploads what has changed, and binds it for every pass.
    void prepare(const SiteMaps& site, const Rectangle& ground);

private:
    SiteMaps site_;
    Rectangle ground_;
    Grid<glm::u8vec4> lacks_;
    gl::Object texture_;
};

} // namespace sward
