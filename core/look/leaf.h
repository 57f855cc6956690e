#pragma once

#include "core/look/finish.h"
#include "core/lsystem/organs.h"

namespace sward {

/// Its width as a share of its length.
float proportionOf(const lsys::Organ& leaf);

/// A leaf's outline and veins, foot down, filling the picture. It is pale, since the material gives the colour.
TexturePointer leafTexture(const lsys::Organ& leaf);

} // namespace sward
