#include "core/export/kits/paint_maps.h"

#include "core/grass/tuft.h"

#include <nlohmann/json.hpp>

namespace sward {
namespace {

/// Red is 128 plus 127 for each factor of 16 in the height. Green and blue are 128 plus the lean.
glm::u8vec4 shapeTexel(const GrassLayer& layer, const PaintSample& paint, const Site& site) {
    const float height =
        heightFactorOf(static_cast<std::int8_t>(paint.at(Taller))) * growthFraction(layer, 0, site, std::nullopt);
    const auto leanOf = [&](PaintChannel channel) { return layer.species == 0 ? paint.at(channel) ^ 128 : 128; };
    return {std::lround(128 + 127 * std::log2(height) / 4), leanOf(LeanX), leanOf(LeanZ), 255};
}

/// Premultiplied. Wilting is a layer of straw colour over the paint.
glm::u8vec4 tintTexel(const GrassLayer& layer, const PaintSample& paint, const Site& site) {
    const glm::vec4 painted(paint.at(TintRed), paint.at(TintGreen), paint.at(TintBlue), paint.at(TintAmount));
    const glm::vec4 wilted = 255.0F * glm::vec4(glm::pow(straw, glm::vec3(1 / 2.2F)), 1);
    const float dryness = glm::smoothstep(0.0F, 1.1F, static_cast<float>(site.wilt()));
    return layer.species == 0 ? glm::mix(painted, wilted, dryness) + 0.5F : glm::vec4(0);
}

} // namespace

Json addPaintMaps(Kit& kit, ExportJob& job, const GrassField& field, const std::string& folder,
                  const std::string& stem) {
    const MapFrame frame = MapFrame::ofLayer(job, field);
    Image shape(frame.size.x, frame.size.y);
    Image tint = shape;
    forEachPaintSample(field, frame, [&](int x, int y, const PaintSample& paint) {
        const Site site = field.siteAt(paint.point);
        shape.at(x, y) = shapeTexel(field.layer(), paint, site);
        tint.at(x, y) = tintTexel(field.layer(), paint, site);
    });
    Json json{{"extent", {frame.extent.min.x, frame.extent.min.y, frame.extent.size().x, frame.extent.size().y}}};
    for (const auto& [key, map] : {std::pair("shape", &shape), std::pair("tint", &tint)}) {
        const std::string file = stem + "." + key + ".png";
        kit.addImage(folder + file, shrinkIfConstant(std::move(*map)));
        json[key] = file;
    }
    return json;
}

} // namespace sward
