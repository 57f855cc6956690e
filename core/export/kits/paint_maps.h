#pragma once

#include "core/export/common/maps.h"
#include "core/export/kits/kit.h"
#include "core/files/json_text.h"

namespace sward {

/// Writes a layer's height, lean and tint, with the effects of drought and shade, as the two maps that
/// kits/shaders/paint.glsl decodes. Their names, in `folder` of the kit, begin with `stem`. Returns them and their
/// extent.
Json addPaintMaps(Kit& kit, ExportJob& job, const GrassField& field, const std::string& folder,
                  const std::string& stem);

} // namespace sward
