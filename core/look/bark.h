#pragma once

#include "core/look/finish.h"
#include "core/lsystem/organs.h"

namespace sward {

/// A grey pattern that tiles, with the stem's length running down it. Null for no bark.
TexturePointer barkTexture(lsys::Bark bark);

} // namespace sward
