#include "render/ground/terrain_pass.h"

#include "core/terrain/height_field.h"

namespace sward {
namespace {

constexpr int chunkQuads = 16;

/// Splits the height field in halves until a chunk's quads are small on screen or as fine as its samples.
std::vector<Rectangle> selectChunks(const HeightField& field, const Frame& frame) {
    constexpr float pixelsPerQuad = 14;
    const glm::vec3 cameraPosition(frame.view.camera.eye);
    const bool isFlat = field.bounds().min.y == field.bounds().max.y;
    std::vector<Rectangle> chunks;
    for (std::vector<Rectangle> stack{field.extent()}; !stack.empty();) {
        const Rectangle region = stack.back();
        stack.pop_back();
        if (!frame.view.isInFrustum({{region.min.x, field.bounds().min.y, region.min.y},
                                     {region.max.x, field.bounds().max.y, region.max.y}}))
            continue;
        const glm::vec2 size = region.size();
        const float quadSize = std::max(size.x, size.y) / chunkQuads;
        const float distance =
            glm::distance(cameraPosition, field.pointAt(glm::clamp(xz(cameraPosition), region.min, region.max)));
        if (isFlat || quadSize <= field.spacingIn(region) * 0.6F ||
            quadSize * frame.view.focalLength() < pixelsPerQuad * distance) {
            chunks.push_back(region);
            continue;
        }
        const int axis = size.x >= size.y ? 0 : 1;
        Rectangle low = region;
        Rectangle high = region;
        low.max[axis] = high.min[axis] = region.min[axis] + size[axis] / 2;
        stack.insert(stack.end(), {low, high});
    }
    return chunks;
}

} // namespace

void TerrainPass::prepare(const Frame& frame) {
    const auto* field = dynamic_cast<const HeightField*>(frame.scene.ground.get());
    chunks_.upload(field ? selectChunks(*field, frame) : std::vector<Rectangle>());
}

void TerrainPass::draw(const Frame& frame, const GroundShading& shading, bool hasBackdrop,
                       ComputeRasteriser* rasteriser) {
    if (chunks_.bytes() == 0)
        return;
    chunks_.bindStorage(PassBuffer);
    if (const glm::vec3 soil = frame.scene.project->terrain.colour.linear(); grid_.use(frame, shading, rasteriser))
        glUniform3f(SoilUniform, soil.r, soil.g, soil.b);
    glUniform1i(SkirtUniform, hasBackdrop);
    grid_.draw(glm::ivec2(chunkQuads + 2), chunks_.bytes() / sizeof(Rectangle), rasteriser);
}

} // namespace sward
