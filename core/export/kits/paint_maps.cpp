#include "core/export/kits/paint_maps.h"

#include "core/grass/tuft.h"

#include <nlohmann/json.hpp>

namespace sward {
namespace {

/// Red is 128 plus 127 for each factor of 16 in the height. Green and blue are 128 plus the lean.
glm::u8vec4 shapeTexel(const GrassLayer& layer, const PaintSample& paint, const Site& site) {
    const float height = paint.heightFactor(layer, site);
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

PaintMaps::PaintMaps(ExportJob& job, const GrassField& field)
    : frame_(MapFrame::ofLayer(job, field)), shape_(frame_.size.x, frame_.size.y), tint_(shape_) {
    Grid<std::uint8_t> cover(shape_.width, shape_.height);
    forEachPaintSample(field, frame_, [&](int x, int y, const PaintSample& paint) {
        const Site site = field.siteAt(paint.point);
        shape_.at(x, y) = shapeTexel(field.layer(), paint, site);
        tint_.at(x, y) = tintTexel(field.layer(), paint, site);
        cover.at(x, y) = static_cast<std::uint8_t>(paint.cover);
    });
    computeMeans(cover);
}

void PaintMaps::computeMeans(const Grid<std::uint8_t>& cover) {
    double weight = 0;
    double height = 0;
    glm::dvec4 tint(0);
    for (std::size_t index = 0; index < cover.values.size(); ++index) {
        const double own = cover.values[index];
        weight += own;
        height += own * std::exp2(4 * (shape_.values[index].r - 128) / 127.0);
        if (const glm::dvec4 texel(tint_.values[index]); texel.a > 0)
            tint += own * texel.a / 255 * glm::dvec4(glm::pow(glm::dvec3(texel) / texel.a, glm::dvec3(2.2)), 1);
    }
    if (weight > 0) {
        meanHeight_ = static_cast<float>(height / weight);
        meanTint_ = tint / weight;
    }
}

Json PaintMaps::addTo(Kit& kit, const std::string& folder, const std::string& stem) const {
    const Rectangle& extent = frame_.extent;
    Json json{{"extent", {extent.min.x, extent.min.y, extent.size().x, extent.size().y}}};
    for (const auto& [key, map] : {std::pair("shape", &shape_), std::pair("tint", &tint_)}) {
        const std::string file = stem + "." + key + ".png";
        kit.addImage(folder + file, shrinkIfConstant(*map));
        json[key] = file;
    }
    return json;
}

// As in the kits' shaders, grass gets taller, and a plant larger.
ExportMesh PaintMaps::withMeanPaint(ExportMesh mesh) const {
    for (ExportPrimitive& primitive : mesh.primitives) {
        const glm::vec3 scale =
            primitive.kind == ExportPrimitive::Grass ? glm::vec3(1, meanHeight_, 1) : glm::vec3(meanHeight_);
        for (ExportVertex& vertex : primitive.vertices) {
            vertex.position *= scale;
            vertex.colour =
                vertex.colour * (1 - meanTint_.a) + glm::vec3(meanTint_) * glm::mix(0.18F, 1.0F, vertex.bend.x);
        }
    }
    return mesh;
}

} // namespace sward
