#pragma once

#include "core/look/finish.h"
#include "core/look/shape.h"
#include "core/lsystem/organs.h"
#include "core/model/level.h"

namespace sward {

/// Lies along the heading with its face up. Flat, it would fill `extent`; its edges hug what `texture` shows.
Shape sheetShape(const lsys::Organ& organ, const Rectangle& extent, const Texture& texture);

/// Of unit length, around its joint.
Shape ballShape(const lsys::Organ& organ);

/// `length` and `width` are what it is stretched to; 0 keeps the file's size, or its proportions. If it
/// is `centred`, it stands on the origin, wherever the file has it.
Shape importedShape(const Level& file, float length, float width, bool centred = false);

/// A cube, in place of a file that is missing.
Level placeholderMesh();

} // namespace sward
