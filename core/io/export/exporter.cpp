#include "core/io/export/exporter.h"

#include "core/io/export/field_export.h"
#include "core/io/export/plant_export.h"
#include "core/io/files.h"

namespace sward {
namespace {

std::string gltfOf(const Project& project, const GroundPointer& ground, bool binary, const ExportOptions& options) {
    GltfBuilder gltf;
    exportGrass(gltf, project, ground, options.animate ? std::nullopt : options.time, options.growth.budget.stop);
    exportPlants(gltf, project, ground, options);
    if (options.ground)
        exportGround(gltf, project, ground);
    if (gltf.empty())
        throw Fault("there is nothing to export: no grass is painted, and no plant draws anything at this age");
    return gltf.serialise(binary);
}

} // namespace

bool isMeshFormat(const std::filesystem::path& path) {
    return extensionOf(path) == ".glb" || extensionOf(path) == ".gltf";
}

Result<> exportProject(const Project& project, const std::filesystem::path& path, const ExportOptions& options) {
    return attempt([&] {
        const GroundPointer ground = Ground::of(project);
        const std::stop_token& stop = options.growth.budget.stop;
        const std::string bytes = options.roots ? rootsAsCsv(project, ground, stop)
                                                : gltfOf(project, ground, extensionOf(path) != ".gltf", options);
        throwIfStopped(stop);
        orThrow(writeFile(path, bytes));
    });
}

Project speciesAlone(const Project& project, int species) {
    Project alone{.wind = project.wind,
                  .sky = project.sky,
                  .species = {*project.findSpecies(species)},
                  .plants = {{.species = species}},
                  .folder = project.folder};
    for (Stage& stage : alone.species[0].stages.nodes)
        stage.offset = {0, 0};
    for (const Stage& stage : project.findSpecies(species)->stages.nodes)
        if (const Species* other = project.findSpecies(stage.species); other && !alone.findSpecies(other->id))
            alone.species.push_back(*other);
    return alone;
}

} // namespace sward
