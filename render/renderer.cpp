#include "render/renderer.h"

#include "core/base/parallel.h"
#include "render/frame/frame_uniforms.h"
#include "render/frame/scene_target.h"
#include "render/frame/shadow_maps.h"
#include "render/gl/headless_context.h"
#include "render/grass/grass_pass.h"
#include "render/grass/room_pass.h"
#include "render/grass/wind_pass.h"
#include "render/ground/backdrop_pass.h"
#include "render/ground/ground_data.h"
#include "render/ground/solid_pass.h"
#include "render/ground/terrain_pass.h"
#include "render/ground/terrain_shadow_pass.h"
#include "render/ground/water_pass.h"
#include "render/overlay/overlay_pass.h"
#include "render/overlay/picture_pass.h"
#include "render/plants/plant_pass.h"
#include "render/plants/sky_visibility_pass.h"
#include "render/post/accumulation_pass.h"
#include "render/post/depth_of_field_pass.h"
#include "render/post/tone_map_pass.h"
#include "render/sky/aerial_pass.h"
#include "render/sky/cloud_pass.h"
#include "render/sky/sky_pass.h"

#include <chrono>

namespace sward {
namespace {

/// Nothing can be blended over a sample that is not lit yet.
bool allowsDeferredShading(const Frame& frame) {
    const Project& project = *frame.scene.project;
    const auto isBlendedOrUnlit = [](const GrassLayer& layer) {
        return !layer.hidden && layer.species == 0 && layer.technique != GrassTechnique::Blades &&
               (layer.edges == AlphaMode::Blend || layer.technique == GrassTechnique::Sprites);
    };
    return !project.room && !frame.quality.isPreview && !frame.display.transparent &&
           frame.display.style < RenderStyle::Wireframe && !(frame.display.referencePicture && project.reference) &&
           project.grass.size() <= maxDeferredLayers && std::ranges::none_of(project.grass, isBlendedOrUnlit) &&
           ComputeRasteriser::canDraw(frame.view.size, frame.quality.samples);
}

/// The frame at the resolution and with the shading that it is drawn with.
Frame asDrawn(Frame frame) {
    if (!frame.scene.project->room)
        frame.view.size = glm::max(glm::ivec2(glm::vec2(frame.view.size) * frame.quality.resolutionScale), 1);
    frame.quality.deferred = frame.quality.deferred.value_or(!gl::isSoftware()) && allowsDeferredShading(frame);
    return frame;
}

bool showsGround(const Frame& frame) {
    return frame.scene.showsGround && frame.display.ground;
}

/// The visible layers. They are kept while the project is, since one that avoids many plants is slow to build.
struct GrassFields {
    std::vector<GrassField> ofGrass;
    std::vector<GrassField> ofSpecies;
    std::tuple<ProjectSnapshot, GroundPointer, ScatterPointer, bool> source;

    void update(const Frame& frame, const MaskInputs& inputs) {
        const Scene& scene = frame.scene;
        const bool areShown = scene.showsGround && !frame.display.mask;
        if (source == std::tie(scene.project, scene.ground, scene.scatter, areShown))
            return;
        *this = {};
        for (GrassField& field : areShown ? buildGrassFields(*scene.project, inputs) : std::vector<GrassField>())
            (field.layer().species != 0 ? ofSpecies : ofGrass).push_back(std::move(field));
        source = {scene.project, scene.ground, scene.scatter, areShown};
    }
};

Image readFramebuffer(glm::ivec2 size) {
    Image image(size.x, size.y);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, image.values.data());
    for (int row = 0; row < size.y / 2; ++row)
        std::swap_ranges(&image.at(0, row), &image.at(0, row) + size.x, &image.at(0, size.y - 1 - row));
    gl::requireNoErrors();
    return image;
}

} // namespace

struct Renderer::Passes {
    const bool compilesInParallel = gl::enableParallelCompilation();
    GrassFields grassFields;
    gl::Buffer uniforms;
    ComputeRasteriser rasteriser;
    SceneTarget target{rasteriser};
    GroundData ground;
    GroundShading groundShading;
    WindPass wind;
    SkyPass sky;
    TerrainShadowPass terrainShadows;
    SkyVisibilityPass skyVisibility;
    ShadowMaps shadows;
    CloudPass clouds;
    AerialPass air;
    PlantPass plants;
    GrassPass grass;
    TerrainPass terrain;
    SolidPass solids;
    BackdropPass backdrop;
    WaterPass water;
    std::optional<RoomPass> room;
    OverlayPass overlay;
    PicturePass picture;
    OcclusionPass occlusion;
    AccumulationPass accumulation;
    DepthOfFieldPass depthOfField;
    BloomPass bloom;
    ToneMapPass toneMap;
    FrameStats stats;
    std::function<void(std::string_view)> onPassDone = [](std::string_view /*name*/) {};
    GLuint mean = 0; ///< The texture of the jittered frames so far.
    int framesDrawn = 0;
    int framesWanted = 0;

    void run(std::string_view name, const std::function<void()>& pass) const {
        pass();
        onPassDone(name);
    }

    void setUpCamera(const Frame& frame, int index) {
        gl::requireDriverMemory();
        uniforms.upload(std::array{FrameUniforms(frame, index)});
        uniforms.bindUniforms(FrameBlock);
        // Reversed-Z: see `View::viewProjection`.
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        glClearDepth(0);
        glDepthFunc(GL_GEQUAL);
        glEnable(GL_DEPTH_TEST);
    }

    void drawFirst(const Frame& frame) {
        framesDrawn = framesWanted = 0;
        setUpCamera(frame, 0);
        const MaskInputs inputs = frame.scene.maskInputs();
        grassFields.update(frame, inputs);
        wind.prepare(frame);
        if (frame.scene.project->room)
            return drawRoom(frame, grassFields.ofGrass);
        prepareWorld(frame, inputs, grassFields.ofGrass, grassFields.ofSpecies);
        drawJittered(frame);
        framesWanted = frame.quality.jitteredFrames;
    }

    void drawNext(const Frame& frame) {
        setUpCamera(frame, framesDrawn);
        drawJittered(frame);
    }

    void drawRoom(const Frame& frame, const std::vector<GrassField>& fields) {
        target.begin(frame.view.size, 1, SceneTarget::Contents::Colour);
        const gl::ScopedTriangleQuery query(frame.display.collectStats ? &stats.triangles : nullptr);
        (room ? *room : room.emplace()).draw(frame, fields);
        mean = target.colours();
    }

    /// Starts on the largest programs all at once. Until the driver has cached them, each takes it about a second.
    void precompile(const Frame& frame, const std::vector<GrassField>& fields) {
        backdrop.precompile(frame, groundShading, rasteriser);
        terrain.precompile(frame, groundShading, rasteriser);
        grass.precompile(fields, rasteriser);
        plants.precompile(rasteriser);
        target.precompile();
    }

    /// All that the jittered frames share.
    void prepareWorld(const Frame& frame, const MaskInputs& inputs, const std::vector<GrassField>& fields,
                      const std::vector<GrassField>& speciesFields) {
        run("setup", [&] {
            ground.prepare(inputs);
            groundShading.prepare(frame, inputs, fields);
            if (frame.isDeferred() && compilesInParallel)
                precompile(frame, fields);
            terrain.prepare(frame);
            solids.prepare(frame);
            sky.prepare(frame, groundShading.meanAlbedo(*frame.scene.project));
        });
        const Cascades cascades(frame, sky.light().toSun);
        shadows.prepare(cascades);
        run("terrain shadows", [&] { terrainShadows.compute(frame, sky.light().toSun); });
        run("culling", [&] {
            grass.setLayerCount(fields.size());
            parallelFor(2, [&](std::size_t task) {
                task == 0 ? plants.cull(frame, cascades, speciesFields) : grass.cull(frame, fields);
            });
        });
        run("plant upload", [&] { plants.upload(frame); });
        run("sky visibility", [&] { skyVisibility.compute(frame, plants.plants()); });
        run("grass scatter", [&] { grass.scatter(frame, fields, cascades.grassRange); });
        groundShading.setFarGrass(grass.farGrass());
        run("shadows", [&] { drawShadows(frame, cascades); });
        run("clouds", [&] { clouds.draw(frame, sky.light()); });
    }

    /// Whether there is anything besides the water that the compute rasteriser does not draw.
    bool needsForwardShading(const Frame& frame) const {
        return !frame.isDeferred() || !plants.isAllDeferred() || !grass.isAllDeferred() || !solids.isEmpty() ||
               frame.display.scaleFigure ||
               std::ranges::any_of(frame.scene.trails, [](const Trail& trail) { return trail.trampler.visible; });
    }

    void drawShadows(const Frame& frame, const Cascades& cascades) {
        const int size = frame.quality.shadowMapSize;
        if (needsForwardShading(frame))
            shadows.draw(cascades, size, [&](int cascade) { drawCasters(frame, cascade); });
        if (frame.isDeferred())
            shadows.rasterise(cascades, size, needsForwardShading(frame), [&] {
                rasteriser.drawShadowMaps(size, [this] {
                    plants.rasterise(rasteriser);
                    grass.rasterise(rasteriser);
                });
            });
    }

    void drawCasters(const Frame& frame, int cascade) {
        if (cascade == grassCascade)
            return grass.drawShadows();
        plants.drawShadows(frame, cascade);
        overlay.drawScaleFigure(frame, cascade);
        if (showsGround(frame))
            solids.drawShadows(cascade);
    }

    void drawJittered(const Frame& frame) {
        run("aerial perspective", [&] { air.compute(frame, framesDrawn); });
        using enum SceneTarget::Contents;
        target.begin(frame.view.size, frame.quality.samples,
                     frame.isDeferred()                     ? GBuffer
                     : OcclusionPass::strengthIn(frame) > 0 ? Normals
                                                            : Colour);
        drawWorld(frame);
        if (frame.isDeferred() && frame.display.collectStats)
            stats.triangles += rasteriser.readTriangleCount();
        run("deferred lighting and resolve", [&] { target.resolve(); });
        run("ambient occlusion", [&] {
            occlusion.draw(frame, target);
            mean = accumulation.add(frame, target, occlusion, framesDrawn++);
        });
    }

    void drawLand(const Frame& frame, ComputeRasteriser* inCompute) {
        if (!showsGround(frame))
            return;
        terrain.draw(frame, groundShading, BackdropPass::isShownIn(frame), inCompute);
        if (BackdropPass::isShownIn(frame))
            backdrop.draw(frame, groundShading, inCompute);
    }

    /// Roughly front to back, to reduce overdraw.
    void drawForward(const Frame& frame) {
        target.beginForward();
        run("plants", [&] { plants.draw(frame, target.isMultisampled()); });
        run("grass", [&] { grass.draw(frame, false, target.isMultisampled()); });
        overlay.drawTramplers(frame);
        overlay.drawScaleFigure(frame, Cascades::none);
        run("ground", [&] {
            if (showsGround(frame))
                solids.draw(frame, groundShading);
            if (!frame.isDeferred())
                drawLand(frame, nullptr);
        });
    }

    void drawWorld(const Frame& frame) {
        const gl::ScopedTriangleQuery query(frame.display.collectStats ? &stats.triangles : nullptr);
        if (frame.display.style == RenderStyle::Overdraw)
            return plants.drawOverdraw(frame);
        if (frame.isDeferred())
            run("visibility and G-buffer", [&] {
                rasteriser.drawGBuffer(frame.view.size, [&] {
                    drawLand(frame, &rasteriser);
                    plants.rasterise(rasteriser);
                    grass.rasterise(rasteriser);
                });
            });
        if (needsForwardShading(frame))
            drawForward(frame);
        run("sky", [&] { sky.draw(frame, clouds.texture()); });
        if (showsGround(frame) && !frame.scene.ground->water().empty())
            run("water", [&] { water.draw(frame, target); });
        target.endOpaque();
        grass.draw(frame, true, target.isMultisampled());
        picture.draw(frame);
    }

    void postProcess(const Frame& frame) {
        run("post-processing", [&] {
            const GLuint focused = depthOfField.draw(frame, mean, target.depths());
            toneMap.draw(frame, focused, bloom.draw(frame, focused));
        });
    }
};

Renderer::Renderer()
    : passes_(std::make_unique<Passes>()), deviceName_(reinterpret_cast<const char*>(glGetString(GL_RENDERER))) {}

Renderer::~Renderer() = default;

Result<std::unique_ptr<Renderer>> Renderer::create() {
    if (!epoxy_is_desktop_gl() || epoxy_gl_version() < 45)
        return failure(std::string(gl::noOpenGlMessage));
    return catchErrors([] {
        gl::requireStorageBlocks();
        gl::enableDebugOutput();
        std::unique_ptr<Renderer> renderer(new Renderer);
        gl::requireNoErrors();
        return renderer;
    });
}

Result<> Renderer::draw(const Frame& frame, unsigned framebuffer) {
    return catchErrors([&] {
        const auto start = std::chrono::steady_clock::now();
        const Frame scaled = asDrawn(frame);
        passes_->drawFirst(scaled);
        passes_->postProcess(scaled);
        orThrow(redrawOverlay(frame, framebuffer));
        if (frame.display.collectStats) {
            glFinish();
            passes_->stats.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        }
    });
}

bool Renderer::hasLostContext() {
    return glGetGraphicsResetStatus() != GL_NO_ERROR;
}

bool Renderer::canRefine() const {
    return passes_->framesDrawn < passes_->framesWanted;
}

Result<> Renderer::refine(const Frame& frame, unsigned framebuffer) {
    // A frame that fails is not tried again.
    const int wanted = std::exchange(passes_->framesWanted, 0);
    return catchErrors([&] {
        const Frame scaled = asDrawn(frame);
        passes_->drawNext(scaled);
        passes_->postProcess(scaled);
        orThrow(redrawOverlay(frame, framebuffer));
        passes_->framesWanted = wanted;
    });
}

Result<> Renderer::show(const Image& picture, const Frame& frame, unsigned framebuffer) {
    return catchErrors([&] {
        passes_->framesWanted = 0;
        passes_->toneMap.setPicture(picture);
        orThrow(redrawOverlay(frame, framebuffer));
    });
}

Result<> Renderer::redrawOverlay(const Frame& frame, unsigned framebuffer) {
    return catchErrors([&] {
        passes_->setUpCamera(frame, 0);
        glDisable(GL_DEPTH_TEST);
        passes_->toneMap.present(framebuffer, frame.view.size);
        passes_->overlay.drawOverlayLines(frame);
        gl::requireNoErrors();
    });
}

Result<Image> Renderer::renderToImage(const Frame& frame, const std::function<void(Image)>& onProgress) {
    return catchErrors([&] {
        const glm::ivec2 size = frame.view.size;
        gl::RenderTexture output(GL_RGBA8);
        output.resize(size);
        orThrow(draw(frame, output.framebuffer()));
        while (canRefine()) {
            if (onProgress)
                onProgress(readFramebuffer(size));
            if (onProgress || passes_->framesDrawn + 1 == passes_->framesWanted)
                orThrow(refine(frame, output.framebuffer()));
            else
                passes_->drawNext(asDrawn(frame));
        }
        return readFramebuffer(size);
    });
}

const FrameStats& Renderer::stats() const {
    return passes_->stats;
}

void Renderer::setPassCallback(std::function<void(std::string_view)> callback) {
    passes_->onPassDone = std::move(callback);
}

std::size_t Renderer::grassBytes() const {
    return passes_->grass.bytes() + passes_->wind.bytes();
}

std::vector<GpuGrassInstance> Renderer::readGrass(std::size_t layer) const {
    return passes_->grass.readBack(layer);
}

Result<std::vector<glm::vec3>> Renderer::readVertices(const PosedMesh& posed) {
    return catchErrors([&] {
        std::vector<glm::vec3> vertices = passes_->plants.readVertices(posed);
        gl::requireNoErrors();
        return vertices;
    });
}

} // namespace sward
