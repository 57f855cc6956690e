#pragma once

#include "core/scene/plant_file_builder.h"
#include "runtime/include/sward.h"

namespace sward::test {

using SpeciesHandle = std::shared_ptr<SwardSpecies>;
using PlantHandle = std::shared_ptr<SwardPlant>;

/// Throws the last error of the C API unless `status` is 0.
inline void check(int status) {
    if (status != 0)
        throw Error(sward_last_error());
}

template <class Object>
std::shared_ptr<Object> owned(Object* object, void (*free)(Object*)) {
    check(object ? 0 : -1);
    return {object, free};
}

/// Calls a function of the C API for its size, and then for its items.
template <class Item, class Function, class... Arguments>
std::vector<Item> listOf(Function function, Arguments... arguments) {
    std::vector<Item> items(function(arguments..., nullptr, 0));
    function(arguments..., items.data(), items.size());
    return items;
}

inline std::string plantFileOf(const Project& project) {
    return runtime::encodePlantFile(
        buildPlantFile(project.plants.empty() ? Plant{.species = project.species[0].id} : project.plants[0], project));
}

/// With a long time limit, so that no test depends on the machine's speed.
inline SpeciesHandle loadSpecies(std::string_view bytes) {
    SpeciesHandle species = owned(sward_species_load(bytes.data(), bytes.size()), sward_species_free);
    const SwardLimits limits{.seconds = 600};
    check(sward_species_set_limits(species.get(), &limits));
    return species;
}

inline PlantHandle createPlant(const SpeciesHandle& species, std::int64_t seed, double seconds = 0) {
    PlantHandle plant = owned(sward_plant_create(species.get(), seed), sward_plant_free);
    check(sward_plant_advance(plant.get(), seconds));
    return plant;
}

inline std::string saveOf(const PlantHandle& plant) {
    const std::vector<char> bytes = listOf<char>(sward_plant_save, plant.get());
    return {bytes.begin(), bytes.end()};
}

inline PlantHandle restorePlant(const SpeciesHandle& species, std::string_view bytes) {
    return owned(sward_plant_restore(species.get(), bytes.data(), bytes.size()), sward_plant_free);
}

inline std::vector<float> segmentsOf(const PlantHandle& plant) {
    std::vector<float> values(7 * sward_plant_segments(plant.get(), nullptr, 0));
    sward_plant_segments(plant.get(), values.data(), values.size() / 7);
    return values;
}

inline std::vector<SwardPart> organsOf(const PlantHandle& plant, const char* name) {
    return listOf<SwardPart>(sward_plant_organs, plant.get(), name);
}

/// What a game copies to the GPU when the revision changes.
struct UploadedMesh {
    std::vector<SwardVertex> vertices;
    std::vector<std::uint32_t> indices; ///< Each surface's start at 0.
    std::vector<float> keyframes;

    void read(const SwardPlant* plant) {
        const std::vector<SwardSurface> surfaces = listOf<SwardSurface>(sward_plant_surfaces, plant);
        std::size_t vertexCount = 0;
        std::size_t indexCount = 0;
        for (const SwardSurface& surface : surfaces) {
            vertexCount += surface.vertex_count;
            indexCount += surface.index_count;
        }
        vertices.resize(vertexCount);
        indices.resize(indexCount);
        for (std::size_t index = surfaces.size(); index-- > 0;)
            check(sward_plant_read_surface(plant, index, &vertices[vertexCount -= surfaces[index].vertex_count],
                                           &indices[indexCount -= surfaces[index].index_count], &surfaces[index]));
        keyframes.resize(sward_plant_keyframes(plant, nullptr, 0));
        sward_plant_keyframes(plant, keyframes.data(), keyframes.size());
    }
};

} // namespace sward::test
