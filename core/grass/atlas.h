#pragma once

#include "core/model/grass_layer.h"

namespace sward {

/// All that decides the tufts that a layer's quads show.
struct AtlasRecipe {
    std::shared_ptr<const Image> picture;
    int frames = 4;
    bool pixelArt = false;
    glm::ivec2 frameSize{256};
    float bladeWidth = 0; ///< As a share of a frame's.
    float curl = 0;

    /// `pixelsPerMetre` is that of baked sprites.
    AtlasRecipe(const GrassLayer& layer, double pixelsPerMetre);

    /// The frames side by side, roots at the bottom. Baked ones are grey: the layer gives the colour.
    Image make() const;

    bool operator==(const AtlasRecipe&) const = default;
};

} // namespace sward
