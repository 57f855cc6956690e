#pragma once

#include "core/grass/tile_cache.h"
#include "core/scene/sown_plant.h"
#include "render/frame.h"

namespace sward {

/// Mirrors shaders/plants/stance.glsl.
struct Stance {
    glm::vec3 root;
    float scale;
    glm::vec2 facing; ///< The cosine and sine of its rotation.
    float progress;
    float height;    ///< When it is grown, which sets the pace of its sway.
    glm::vec2 slope; ///< Of the ground, along x and z.
    float pliancy;
    float widening; ///< Makes up for neighbours that are not drawn.
};

/// One plant that may be drawn.
struct Standing {
    const MeshPointer* mesh;
    Stance stance;
    glm::vec3 centre;
    float radius;
    bool isSown; ///< It belongs to a layer, and so is too small to cast a shadow from afar.
};

/// Lists the placed plants, and those of the layers that have a species. It keeps their roots from frame to frame.
class Roll {
public:
    const std::vector<Standing>& call(const Frame& frame, std::span<const GrassField> sownFields);

private:
    struct SownRoot {
        float lot;
        std::uint32_t key;
        SownPlant plant;
        glm::vec3 position;
        glm::vec2 slope;
    };

    struct Layer {
        TileCache<std::vector<SownRoot>> roots; ///< By rising lot, so that thinning takes the first of them.
        std::tuple<double, double, double, double, std::size_t> shape;
    };

    void addPlaced(const Frame& frame);
    void addSown(const Frame& frame, const GrassField& field, Layer& layer);
    static std::vector<SownRoot> rootsOf(const GrassField& field, TileIndex tile, std::size_t variants);

    std::vector<Layer> layers_;
    std::vector<Standing> standing_;
};

} // namespace sward
