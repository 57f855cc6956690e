#pragma once

#include "core/base/image.h"

namespace sward {

/// `atlasFrames` tufts side by side, roots at the bottom. They are grey: the layer gives the colour.
Image paintGrassAtlas();

/// `atlas` and its halvings. Each keeps the share of texels that pass an alpha test, or far grass would melt away.
std::vector<Image> coverageKeepingMipmaps(Image atlas);

} // namespace sward
