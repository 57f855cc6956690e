#pragma once

#include "render/gl/program.h"
#include "render/plants/plant_store.h"

#include <optional>

namespace sward {

/// The nearest-vertex mode in compute shaders. A transition's detours are found when it is first drawn, and from then
/// on the vertex shader moves along them. It changes the program and the storage bindings up to 4.
class Morpher {
public:
    void dropExpired();
    void forget(const MeshPointer& mesh) { detours_.erase(mesh); }
    /// Of a mesh that has fates: what `detoursOf` gives in core/plant/nearest.h, each with its fate.
    const gl::Buffer& detoursOf(const MeshPointer& mesh, PlantStore& store);
    /// Of any mesh. This waits for the GPU.
    std::vector<glm::vec3> read(const PosedMesh& posed, PlantStore& store);

    /// Writes every vertex's place at that key into `places`. `share` is below 0 for places without detours.
    void place(const MeshPointer& mesh, PlantStore& store, float key, float share, gl::Buffer& places);

private:
    /// Kept from one search to the next, since getting this much memory takes longer than searching it.
    struct Scratch {
        gl::Buffer start;
        gl::Buffer end;
        gl::Buffer nodes;
        gl::Buffer links;
    };

    void search(const PlantMesh& mesh, Fate fate, Scratch& scratch, const gl::Buffer& detours);

    gl::LazyProgram place_{"plants/place.comp"};
    gl::LazyProgram grid_{"plants/grid.comp"};
    gl::LazyProgram nearest_{"plants/nearest.comp"};
    gl::Buffer fates_;
    std::optional<Scratch> scratch_;
    std::map<std::weak_ptr<const PlantMesh>, gl::Buffer, std::owner_less<>> detours_;
};

} // namespace sward
