#pragma once

#include "core/plant/grower.h"

namespace sward {

/// A lit picture of an organ, or else of a stem, a leaf and a fruit in a material. It is clear if the rules declare no
/// such thing.
Image thumbnailOf(Grower& grower, bool isOrgan, std::string_view name, int side);

/// A lit picture of a plant from the side. It shows at least `leastMetres`, so that small plants look small.
Image thumbnailOf(const PlantMesh& mesh, float progress, int side, float leastMetres);

} // namespace sward
