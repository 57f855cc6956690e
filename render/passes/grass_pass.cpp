#include "render/passes/grass_pass.h"

#include "core/grass/atlas.h"
#include "core/grass/tuft.h"
#include "core/grass/wind_field.h"
#include "render/passes/frame_uniforms.h"

#include <algorithm>

namespace sward {
namespace {

constexpr int windTexels = 128;
constexpr int windGroupSide = 8;
constexpr double flutterHertz = 1.1;
constexpr float farthestGrass = 400;
constexpr std::uint32_t verticesPerQuad = 6;

/// This and the next mirror shaders/grass/tuft.glsl.
struct LayerUniforms {
    glm::vec3 colour;
    float height;
    glm::vec3 tipColour;
    float width;
    float variation;
    float pliancy;
    float flutterCycles;
    float detail;
    float reach;
    std::uint32_t seed;
    std::uint32_t quota;
    std::uint32_t quads;
};

struct ScatteredTuft {
    glm::vec4 rootAndHeight;
    std::array<std::uint32_t, 8> looks;
};

/// Mirrors shaders/grass/scatter.comp.
struct PatchRecord {
    TileIndex tile;
    int sown;
    int erased;
    AreaCover areas;
    float lowest;
    float highest;
    float padding = 0;
};

struct VisiblePatch {
    Patch patch;
    Bounds ground;
    float range;
};

LayerUniforms uniformsOf(const GrassLayer& layer, const GrassField& field, const Frame& frame) {
    const float pixelsAtOneMetre = frame.view.focalLength() / frame.quality.grassSpacing;
    return {.colour = layer.colour.linear(),
            .height = static_cast<float>(layer.height),
            .tipColour = layer.tipColour.linear(),
            .width = static_cast<float>(layer.width),
            .variation = static_cast<float>(layer.variation),
            .pliancy = static_cast<float>(1 - layer.stiffness),
            .flutterCycles = static_cast<float>(std::ceil(frame.scene.project->wind.loop * flutterHertz)),
            .detail = pixelsAtOneMetre * pixelsAtOneMetre,
            // Grass less than a pixel high is left to the colour of the ground.
            .reach = std::min(farthestGrass, static_cast<float>(layer.height) * frame.view.focalLength()),
            .seed = layer.seed,
            .quota = field.quota(),
            .quads = layer.technique == Technique::Billboards ? 1U : crossedQuads};
}

} // namespace

/// What the camera sees of one layer.
struct GrassPass::Sighting {
    GrassField field;
    LayerUniforms uniforms;
    std::vector<VisiblePatch> patches; ///< Nearest first, so that near grass hides the far before it is shaded.
    std::size_t mostTufts = 0;

    Sighting(const GrassLayer& layer, const Frame& frame)
        : field(layer, frame.scene.ground->extent()), uniforms(uniformsOf(layer, field, frame)) {
        const glm::vec3 eye(frame.view.camera.eye);
        const float overhang = 2 * (uniforms.height + uniforms.width);
        for (Patch& patch : field.patchesIn({onGround(eye) - uniforms.reach, onGround(eye) + uniforms.reach})) {
            const Bounds ground = frame.scene.ground->boundsOf(patch.tile.extent());
            const float range = glm::distance(eye, glm::clamp(eye, ground.min, ground.max));
            if (range >= uniforms.reach || !frame.view.sees({ground.min - overhang, ground.max + overhang}))
                continue;
            patches.push_back({std::move(patch), ground, range});
            const float density =
                std::min(static_cast<float>(layer.density), uniforms.detail / std::max(range * range, 1e-4F));
            mostTufts += static_cast<std::size_t>(density * cellMetres * cellMetres + 2) * tileCells * tileCells;
        }
        std::ranges::sort(patches, {}, &VisiblePatch::range);
    }
};

GrassPass::GrassPass() : wind_(gl::makeTexture(GL_RG16F, glm::ivec2(windTexels), 1, GL_REPEAT)) {
    const std::vector<Image> levels = coverageKeepingMipmaps(paintGrassAtlas());
    atlas_ = gl::makeTexture(GL_SRGB8_ALPHA8, {levels[0].width, levels[0].height}, static_cast<int>(levels.size()));
    for (int level = 0; const Image& image : levels)
        glTextureSubImage2D(atlas_.name(), level++, 0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                            image.values.data());
}

void GrassPass::prepare(const Frame& frame) {
    const Project& project = *frame.scene.project;
    layers_.resize(project.grass.size());
    if (layers_.empty())
        return;
    std::vector<Sighting> sightings;
    std::vector<PaintMap::TilePointer> tiles;
    for (const GrassLayer& layer : project.grass)
        for (const VisiblePatch& visible : sightings.emplace_back(layer, frame).patches)
            tiles.insert(tiles.end(), {visible.patch.sown, visible.patch.erased});
    paint_.hold(tiles);

    blowWind(project.wind);
    for (std::size_t index = 0; index < layers_.size(); ++index)
        scatter(sightings[index], layers_[index]);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void GrassPass::blowWind(const Wind& wind) {
    const WindField field(wind);
    windModes_.upload(field.modes());
    windProgram_.use();
    glUniform2f(0, field.mean().x, field.mean().y);
    windModes_.bindStorage(0);
    glBindImageTexture(0, wind_.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RG16F);
    glDispatchCompute(windTexels / windGroupSide, windTexels / windGroupSide, 1);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT);
    glBindTextureUnit(WindUnit, wind_.name());
}

void GrassPass::scatter(const Sighting& sighting, LayerBuffers& buffers) {
    buffers.quads = sighting.uniforms.quads;
    buffers.uniforms.allocate(sizeof sighting.uniforms, &sighting.uniforms);
    buffers.command.upload(std::array<GLuint, 4>{0, 1, 0, 0});
    const std::size_t most =
        static_cast<std::size_t>(gl::limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE)) / sizeof(ScatteredTuft);
    if (const std::size_t needed = std::min(sighting.mostTufts + 1, most);
        buffers.tufts.bytes() < needed * sizeof(ScatteredTuft))
        buffers.tufts.allocate(std::min(needed * 3 / 2, most) * sizeof(ScatteredTuft));
    if (sighting.patches.empty())
        return;

    std::vector<PatchRecord> records;
    records.reserve(sighting.patches.size());
    for (const auto& [patch, ground, range] : sighting.patches)
        records.push_back({patch.tile, paint_.slotOf(patch.sown), paint_.slotOf(patch.erased), patch.areas,
                           ground.min.y, ground.max.y});
    patches_.upload(records);
    // A buffer of no size cannot be bound, and an area of no size holds no grass.
    const std::vector<glm::vec4>& areas = sighting.field.areas().packed();
    areas_.upload(areas.empty() ? std::vector(2, glm::vec4(0)) : areas);

    scatterProgram_.use();
    buffers.uniforms.bindUniforms(1);
    for (GLuint binding = 0; const gl::Buffer* buffer : std::array<const gl::Buffer*, 5>{
                                 &buffers.tufts, &buffers.command, &patches_, &areas_, &paint_.buffer()})
        buffer->bindStorage(binding++);
    glDispatchCompute(tileCells * tileCells, static_cast<GLuint>(records.size()), 1);
}

void GrassPass::draw(bool multisampled) const {
    program_.use();
    glUniform1f(0, multisampled ? 0.1F : 0.5F);
    glBindTextureUnit(PassUnit, atlas_.name());
    glBindVertexArray(vertexArray_.name());
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    for (const LayerBuffers& layer : layers_) {
        layer.uniforms.bindUniforms(1);
        layer.tufts.bindStorage(0);
        glBindBuffer(GL_DRAW_INDIRECT_BUFFER, layer.command.name());
        glDrawArraysIndirect(GL_TRIANGLES, nullptr);
    }
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

std::vector<glm::vec4> GrassPass::readTufts(std::size_t layer) const {
    const LayerBuffers& buffers = layers_.at(layer);
    GLuint vertices = 0;
    glGetNamedBufferSubData(buffers.command.name(), 0, sizeof vertices, &vertices);
    std::vector<ScatteredTuft> tufts(vertices / (buffers.quads * verticesPerQuad));
    glGetNamedBufferSubData(buffers.tufts.name(), 0, static_cast<GLsizeiptr>(std::span(tufts).size_bytes()),
                            tufts.data());
    std::vector<glm::vec4> roots(tufts.size());
    std::ranges::transform(tufts, roots.begin(), &ScatteredTuft::rootAndHeight);
    return roots;
}

} // namespace sward
