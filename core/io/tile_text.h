#pragma once

// A paint tile as text: two hex digits a texel, in groups parted by spaces. A group such as `ff*120` is a run.

#include "core/model/paint_map.h"

#include <optional>
#include <string>

namespace sward {

std::string encodeTile(const PaintTile& tile);

/// Nothing unless the text gives exactly a tile's texels.
std::optional<PaintTile> decodeTile(std::string_view text);

// A sculpted tile as text: how much each sample differs from the one before, parted by spaces. `0*64` is a run.

std::string encodeTile(const SculptTile& tile);
std::optional<SculptTile> decodeSculptTile(std::string_view text);

} // namespace sward
