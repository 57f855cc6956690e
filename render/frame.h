#pragma once

#include "core/scene/scene.h"
#include "core/scene/view.h"

namespace sward {

struct Quality {
    int samples = 4;
    float resolution = 1;   ///< As a share of the picture's.
    float grassSpacing = 6; ///< Tufts are thinned where their roots would be fewer pixels apart than this; at 0, never.
    float bladeDetail = 1;  ///< Multiplies the distances at which blades get fewer segments.
    int shadowSide = 2048;
    int cascades = 4;
    bool softShadows = true;
    bool relief = true;    ///< Of normal maps.
    float plantDetail = 1; ///< Multiplies the distances at which plants get coarser.

    /// Sorts the grass. Without that, which of two blades at the very same depth is seen is left to the GPU's threads.
    bool ordered = true;

    /// For a picture on the screen, where a stray sample does not matter.
    static Quality live() { return {.ordered = false}; }

    /// Between that and a draft.
    static Quality medium() {
        return {.samples = 2,
                .grassSpacing = 8,
                .bladeDetail = 0.6F,
                .shadowSide = 1024,
                .cascades = 3,
                .softShadows = false,
                .plantDetail = 0.55F,
                .ordered = false};
    }

    /// For a moving picture without a GPU.
    static Quality draft() {
        return {.samples = 1,
                .resolution = 0.5F,
                .grassSpacing = 11,
                .bladeDetail = 0.4F,
                .shadowSide = 512,
                .cascades = 2,
                .softShadows = false,
                .relief = false,
                .plantDetail = 0.4F,
                .ordered = false};
    }

    bool operator==(const Quality&) const = default;
};

/// A line that is drawn over everything else. With one point it is a dot.
struct Guide {
    std::vector<glm::vec3> points;
    glm::vec4 colour; ///< sRGB and opacity.
    float width = 2;  ///< In pixels.
};

/// Pieces of a plant that are picked out in colour, wherever its mesh is drawn.
struct Spotlight {
    enum Level : std::uint32_t { Unlit, Lit, Chosen };

    MeshPointer mesh;
    std::vector<Level> joints;
};

/// How plants are drawn. shaders/common/frame.glsl mirrors the values.
enum class Style : std::uint32_t { Shaded, Plain, Wireframe, Skeleton };

/// Aids to judging a plant.
struct Display {
    Style style = Style::Shaded;
    bool grid = false;
    std::optional<glm::vec3> figure; ///< Where a person of 1.8 m stands.
    bool counted = false;            ///< Has the renderer keep a `FrameCount`, which waits for the GPU.

    bool site = false; ///< Stripes show where water and light are lacking.

    bool ground = true;       ///< Without it, the grass is still drawn.
    bool transparent = false; ///< There is no sky, and the picture has an alpha.

    bool operator==(const Display&) const = default;
};

/// All that decides a picture. Nothing is carried over from the frame before.
struct Frame {
    const Scene& scene;
    View view;
    Quality quality;
    std::vector<Guide> guides;
    std::shared_ptr<const Spotlight> spotlight;
    Display display;
};

} // namespace sward
