#pragma once

#include "core/scene/scene.h"
#include "core/scene/view.h"

namespace sward {

struct Quality {
    int samples = 4;
    float resolution = 1;   ///< As a share of the picture's.
    float grassSpacing = 6; ///< Grass is thinned where its roots would be fewer pixels apart than this.
    int shadowSide = 2048;

    /// For a moving picture without a GPU.
    static Quality draft() { return {.samples = 1, .resolution = 0.5F, .grassSpacing = 11, .shadowSide = 512}; }
};

/// A circle drawn on the ground, over everything else.
struct Ring {
    glm::vec2 centre;
    float radius;
    glm::vec4 colour; ///< sRGB and opacity.
};

/// Pieces of a plant that are picked out in colour, wherever its mesh is drawn.
struct Spotlight {
    enum Level : std::uint32_t { Unlit, Lit, Chosen };

    MeshPointer mesh;
    std::vector<Level> joints;
};

/// All that decides a picture. Nothing is carried over from the frame before.
struct Frame {
    const Scene& scene;
    View view;
    Quality quality;
    std::vector<Ring> rings;
    std::shared_ptr<const Spotlight> spotlight;
};

} // namespace sward
