#pragma once

#include "core/grass/tile_cache.h"
#include "core/scene/scatter_instance.h"
#include "render/frame/frame.h"

namespace sward {

/// Per-instance attributes of a plant. Mirrors shaders/plants/instance.glsl.
struct InstanceData {
    glm::vec3 root;
    float scale;
    glm::vec2 facing; ///< Cosine and sine of the rotation about y.
    float progress;
    float height;    ///< Adult height, which sets the sway frequency.
    glm::vec2 slope; ///< Ground gradient along x and z.
    float pliancy;
    float widening; ///< Width scale that compensates for thinning.
    glm::vec3 up;   ///< It is tilted there after its rotation, by the shortest arc.
    /// Between two LODs: the share of the pixels that the finer one draws. It is negated for the coarser one.
    float lodFade;

    bool operator==(const InstanceData&) const = default;
};

/// A plant instance with its bounding sphere, before culling and LOD selection.
struct CullItem {
    const MeshPointer* mesh;
    InstanceData instance;
    glm::vec3 centre;
    float radius;
    bool isScattered; ///< One of many low plants of a layer, which cast no shadow when small.
};

/// In chunks, which are filled and read in parallel.
using CullItems = std::vector<std::vector<CullItem>>;

/// Collects the placed plants, and those of scatter layers and grass layers, for a frame. Roots are cached across
/// frames.
class InstanceCollector {
public:
    const CullItems& collect(const Frame& frame, std::span<const GrassField> speciesFields);
    const CullItems& items() const { return items_; }

private:
    struct ScatterRoot {
        float rank;
        std::uint32_t key;
        ScatterInstance instance;
        glm::vec3 position;
        glm::vec2 slope;
    };

    struct VisibleRoots {
        TileIndex tile;
        float distance;
        std::vector<ScatterRoot>* roots;
        bool isNew;
    };

    struct Layer {
        std::vector<VisibleRoots> visible;
        TileCache<std::vector<ScatterRoot>> roots; ///< Sorted by rank, so that thinning keeps a prefix.
        std::tuple<double, double, double, double, std::size_t> settingsKey;
    };

    /// Fills one chunk.
    using Task = std::function<void(std::vector<CullItem>&)>;

    static void addGrassLayer(const Frame& frame, const GrassField& field, Layer& layer, std::vector<Task>& tasks);
    static std::vector<ScatterRoot> generateRoots(const GrassField& field, TileIndex tile, std::size_t variants);

    std::vector<Layer> layers_;
    CullItems items_;
};

} // namespace sward
