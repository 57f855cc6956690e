#pragma once

#include "core/base/result.h"
#include "core/edit/brush.h"
#include "core/grass/grass_field.h"

namespace sward {

// Edits of a whole layer, for the maps that one kind of brush paints. A mask spans the ground, with its first row at
// the lowest z. Density is grey, from black for none; height is grey, with the middle for no change; a tint is its
// colour and alpha; a comb's lean is red for x and green for z, with the middle for none.

/// As if the brush had gone over all the ground. A comb leans toward `heading`.
Result<GrassLayer> filled(const GrassField& field, const Brush& brush, glm::vec2 heading);
GrassLayer cleared(GrassLayer layer, BrushKind kind);

Image maskOf(const GrassField& field, BrushKind kind);
Result<GrassLayer> withMask(const GrassField& field, BrushKind kind, const Image& mask);

} // namespace sward
