#pragma once

#include "core/export/common/maps.h"
#include "core/export/kits/kit.h"
#include "core/files/json_text.h"

namespace sward {

/// A layer's height, lean and tint, with the effects of drought and shade, as the two maps that
/// kits/shaders/paint.glsl decodes.
class PaintMaps {
public:
    PaintMaps(ExportJob& job, const GrassField& field);

    /// The maps' names, in `folder` of the kit, begin with `stem`. Returns them and their extent.
    Json addTo(Kit& kit, const std::string& folder, const std::string& stem) const;

    bool hasHeightOrTint() const { return meanHeight_ != 1 || meanTint_.a > 0; }
    /// A copy with the layer's mean height and tint, for a material that does not read the maps.
    ExportMesh withMeanPaint(ExportMesh mesh) const;

private:
    void computeMeans(const Grid<std::uint8_t>& cover);

    MapFrame frame_;
    Image shape_;
    Image tint_;
    float meanHeight_ = 1;
    glm::vec4 meanTint_{0}; ///< Linear and premultiplied.
};

} // namespace sward
