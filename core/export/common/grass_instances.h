#pragma once

#include "core/export/common/export_job.h"

namespace sward {

/// A grass or scatter layer as instances of a few meshes.
struct GrassInstances {
    /// One blade, tuft or scattered plant. `mesh` indexes `meshes`.
    struct Instance {
        NodeTransform transform;
        glm::vec3 groundNormal = axisY;
        glm::vec3 rootColour{1}; ///< Both colours multiply the mesh's vertex colours.
        glm::vec3 tipColour{1};
        float rank = 0; ///< 0 to 1. Distance thinning removes the highest first.
        std::size_t mesh = 0;

        /// Sheared, so that the base of a wide tuft follows the slope.
        glm::mat3 basis() const;
    };

    GrassLayer layer;                      ///< After thinning to the budget.
    std::vector<ExportMeshPointer> meshes; ///< Grass meshes are 1 m wide and high. Entries may be null.
    std::vector<Instance> instances;
    ExportBudget cost{0}; ///< An estimate.
    /// The number of chunks that the budget allows.
    double maxChunks = std::numeric_limits<double>::infinity();

    /// Returns `minSide`, or a multiple if the layer is so wide and sparse that chunk overhead would dominate.
    float chunkSide(float minSide) const;
    /// Bins the instances into square cells of that side, each sorted by rank.
    std::map<TileIndex, std::vector<const Instance*>> groupByCell(float side) const;
    /// The meshes at the layer's mean size and colours, for an engine that scatters them itself.
    ExportScene buildPrototypes() const;
};

/// How grass is exported, which determines the cost of an instance.
enum class GrassMode {
    Merged,
    Instanced,
    DensityMap, ///< The engine scatters from a density map, so the instances are only a sample, without paint.
};

/// What messages call one instance of the layer: "blade", "tuft", "sprite" or "plant".
std::string_view instanceNoun(const GrassLayer& layer);

/// One entry per visible, non-empty layer. Layers that exceed the budget get fewer, wider blades or tufts.
std::vector<GrassInstances> buildGrassInstances(ExportJob& job, const ExportBudget& budget, GrassMode mode);

/// Builds merged or instanced nodes, in chunks of at least 32 m.
ExportScene buildGrassChunks(const GrassInstances& grass, GrassMode mode);

} // namespace sward
