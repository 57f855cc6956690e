#pragma once

#include "render/gl/objects.h"
#include "render/grass/layer_view.h"

namespace sward {

/// The roots of the patches in view, listed by the CPU: for the geometry shaders, and where roots are a mesh's
/// vertices.
class PointClouds {
public:
    /// Lists the nearest patches, as far as the limit on points lets it.
    void gather(const GrassField& field, const LayerView& view);

    std::size_t points() const { return points_; }
    /// Binds each cloud in turn, and hands `use` its number of points.
    void forEach(const std::function<void(GLuint)>& use) const;

private:
    TileCache<gl::Buffer> clouds_;
    std::vector<const gl::Buffer*> inView_;
    std::size_t points_ = 0;
};

} // namespace sward
