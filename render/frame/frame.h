#pragma once

#include "core/scene/scene.h"
#include "core/scene/view.h"

namespace sward {

/// Render quality settings. The defaults are for final images.
struct Quality {
    int samples = 4;           ///< For multisampling.
    int jitteredFrames = 1;    ///< How many a finished image is the mean of.
    float resolutionScale = 1; ///< Fraction of the output size.
    float grassSpacing = 6;    ///< Minimum root spacing in pixels before thinning; 0 disables it.
    float bladeDetail = 1;     ///< Scales the blade LOD distances.
    int shadowMapSize = 2048;
    int cascades = 4;
    bool grassShadows = true;
    bool ambientOcclusion = true; ///< That in screen space.
    /// Hard shadows, flat clouds, grass that is lit at its vertices, and no normal maps, light shafts or lens effects.
    bool isPreview = false;
    float plantDetail = 1; ///< Scales the plant LOD distances.

    /// Otherwise, ties of depth between blades or leaves depend on the order of the GPU's threads.
    bool isRepeatable = true;

    /// Whether plants and grass go through the `ComputeRasteriser` and are lit afterwards, where the frame allows it.
    /// If unset, they do on a GPU.
    std::optional<bool> deferred;

    /// What the shaders' variant for this quality defines.
    std::string_view macro() const { return isPreview ? "PREVIEW" : ""; }

    /// For on-screen frames, where a stray sample does not matter.
    static Quality viewport() { return {.isRepeatable = false}; }

    /// Between `viewport` and `interactive`.
    static Quality medium() {
        return {.samples = 2,
                .grassSpacing = 8,
                .bladeDetail = 0.6F,
                .shadowMapSize = 1024,
                .cascades = 3,
                .grassShadows = false,
                .ambientOcclusion = false,
                .plantDetail = 0.55F,
                .isRepeatable = false};
    }

    /// For camera motion and playback on a software renderer.
    static Quality interactive() {
        return {.samples = 1,
                .resolutionScale = 0.5F,
                .grassSpacing = 13.5F,
                .bladeDetail = 0.4F,
                .shadowMapSize = 512,
                .cascades = 2,
                .grassShadows = false,
                .ambientOcclusion = false,
                .isPreview = true,
                .plantDetail = 0.33F,
                .isRepeatable = false};
    }

    bool operator==(const Quality&) const = default;
};

/// A polyline drawn on top of the scene. A single point draws a dot.
struct OverlayLine {
    std::vector<glm::vec3> points;
    glm::vec4 colour; ///< sRGB and opacity.
    float width = 2;  ///< In pixels.
};

/// Draws chosen nodes of a plant in a highlight colour, on every instance of its mesh.
struct Highlight {
    enum State : std::uint32_t { None, Highlighted, Selected, Ghosted };

    MeshPointer mesh;
    std::vector<State> joints;
};

/// How plants are drawn.
enum class RenderStyle : std::uint32_t { Shaded, Plain, Wireframe, Skeleton, Overdraw };

/// Viewing aids and background options.
struct DisplayOptions {
    RenderStyle style = RenderStyle::Shaded;
    bool grid = false;
    std::optional<glm::vec3> scaleFigure; ///< Position of a 1.8 m human figure.
    bool collectStats = false;            ///< Fills `FrameStats`, which stalls on the GPU.

    bool siteOverlay = false; ///< Draws stripes where water or light is lacking.
    bool referencePicture = false;

    bool ground = true;       ///< Grass is drawn even if this is false.
    bool transparent = false; ///< Omits the sky and writes alpha.

    std::optional<LayerRef> mask; ///< Shows this layer's mask on the ground, in place of the grass.

    bool operator==(const DisplayOptions&) const = default;
};

/// All inputs of one rendered frame. The result never depends on earlier frames.
struct Frame {
    const Scene& scene;
    View view;
    Quality quality;
    std::vector<OverlayLine> overlayLines;
    std::shared_ptr<const Highlight> highlight;
    DisplayOptions display;

    bool isDeferred() const { return quality.deferred.value_or(false); }

    bool hasLensEffects() const {
        return !quality.isPreview && !scene.project->room && display.style < RenderStyle::Wireframe;
    }

    /// All that decides the image, except the scene and the overlay lines.
    using Settings = std::tuple<View, Quality, std::shared_ptr<const Highlight>, DisplayOptions>;

    Settings settings() const {
        // A structured binding stops compiling when a field is added.
        const auto& [ownScene, ownView, ownQuality, ownLines, ownHighlight, ownDisplay] = *this;
        return {ownView, ownQuality, ownHighlight, ownDisplay};
    }
};

} // namespace sward
