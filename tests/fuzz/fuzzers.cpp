#include "core/base/text.h"
#include "core/grass/grass_field.h"
#include "core/import/importer.h"
#include "core/lsystem/controls/controls.h"
#include "core/lsystem/syntax/compiler.h"
#include "core/project_io/assets.h"
#include "core/project_io/project_json.h"
#include "core/scene/growth_cache.h"
#include "core/scene/scene.h"
#include "runtime/format/byte_stream.h"
#include "tests/support/runtime_fixtures.h"

#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <map>

// libFuzzer targets, selected by SWARD_FUZZ. Each parser may reject an input but must not crash.

namespace sward {
namespace {

void readRules(const std::string& text) {
    if (!requireUtf8(text))
        return;
    lsys::findControls(lsys::LexedRules(text));
    std::ignore = catchErrors([&] {
        PlantModel model = createPlantModelOrThrow({Species{.rules = text}, {}},
                                                   {.budget = {.modules = 2000, .work = 20'000}}, AssetLoading::Skip);
        std::ignore =
            catchErrors([&] { return model.builder().poses().segments(std::min(model.builder().lastStep(), 3)); });
    });
}

/// Calls `read` with a temporary file of these bytes.
void withFile(const std::string& bytes, const char* extension,
              const std::function<void(const std::filesystem::path&)>& read) {
    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("sward-fuzz-" + std::to_string(getpid()) + extension);
    std::ofstream(path, std::ios::binary) << bytes;
    read(path);
    std::filesystem::remove(path);
}

void readForeign(const std::string& text) {
    withFile(text, ".l", [](const std::filesystem::path& path) {
        if (const Result<ForeignFile> file = readForeignFile(path))
            translate(*file, 0);
    });
}

void readImage(const std::string& bytes) {
    withFile(bytes, ".png", [](const std::filesystem::path& path) {
        for (const AssetKind kind : {AssetKind::Image, AssetKind::HeightMap, AssetKind::Hdri})
            std::ignore = readAsset(kind, path);
    });
    withFile(bytes, ".raw",
             [](const std::filesystem::path& path) { std::ignore = readAsset(AssetKind::HeightMap, path); });
}

void readMesh(const std::string& bytes) {
    const char* const extension = bytes.starts_with("glTF") ? ".glb"
                                  : bytes.starts_with('{')  ? ".gltf"
                                  : bytes.starts_with(';')  ? ".fbx"
                                                            : ".obj";
    withFile(bytes, extension,
             [](const std::filesystem::path& path) { std::ignore = readAsset(AssetKind::Mesh, path); });
}

/// A project that loads must survive a save and reload unchanged.
void readProject(const std::string& text) {
    if (const std::optional<Project> project = projectFromJson(text).value) {
        const std::string saved = projectToJson(*project);
        if (projectToJson(projectFromJson(saved).value.value()) != saved)
            std::abort();
    }
}

/// Puts the project's values to use: builds its ground, scatters its layers, and grows and shapes its plants.
void readScene(const std::string& text) {
    const std::optional<Project> project = projectFromJson(text).value;
    std::ignore = catchErrors([&] {
        if (!project)
            return;
        GrowthCache growth({.budget = {.modules = 2000, .work = 20'000, .isPreview = true}});
        const SceneTime time{1e9};
        growth.update(*project, time);
        const Scene scene =
            composeScene(std::make_shared<const Project>(*project), Ground::create(*project), growth.snapshot(), time);
        grassAt(buildGrassFields(*project, scene.maskInputs()), xz(scene.bounds().centre()));
    });
}

/// Grows, draws and tends the plant a little. Frees it.
void usePlant(SwardPlant* plant) {
    SwardFrame frame{};
    for (int round = 0; round < 2 && sward_plant_advance(plant, 1.7) == 0 && sward_plant_frame(plant, &frame) == 0;
         ++round) {
        test::UploadedMesh().read(plant);
        SwardPart part{};
        if (sward_plant_raycast(plant, frame.max, std::array{-1.0F, -1.0F, -1.0F}.data(), 1, &part) == 1)
            sward_plant_cut(plant, part.id, 2);
        test::listOf<SwardPart>(sward_plant_organs, plant, nullptr);
    }
    sward_plant_free(plant);
}

/// The checksum is put right, or no input would get past it.
std::string resealed(const std::string& bytes) {
    return runtime::withChecksum(bytes.substr(0, std::max<std::size_t>(bytes.size(), 8) - 8));
}

SwardSpecies* loadWithSmallLimits(const std::string& bytes) {
    SwardSpecies* species = sward_species_load(bytes.data(), bytes.size());
    const SwardLimits limits{2000, 20'000, 0, 2};
    sward_species_set_limits(species, &limits);
    return species;
}

void readPlantFile(const std::string& bytes) {
    SwardSpecies* species = loadWithSmallLimits(resealed(bytes));
    usePlant(sward_plant_create(species, 1));
    sward_species_free(species);
}

void readSave(const std::string& bytes) {
    static const SwardSpecies* const species = [] {
        std::ifstream file("tests/fixtures/formats/runtime-v1/shrub.plant", std::ios::binary);
        return loadWithSmallLimits({std::istreambuf_iterator<char>(file), {}});
    }();
    const std::string save = resealed(bytes);
    usePlant(sward_plant_restore(species, save.data(), save.size()));
}

} // namespace
} // namespace sward

extern "C" int fuzzWith(const char* data, std::size_t size) asm("LLVMFuzzerTestOneInput");

int fuzzWith(const char* data, std::size_t size) {
    static const std::map<std::string, void (*)(const std::string&)> readers{
        {"rules", sward::readRules},     {"import", sward::readForeign},  {"image", sward::readImage},
        {"mesh", sward::readMesh},       {"project", sward::readProject}, {"scene", sward::readScene},
        {"plant", sward::readPlantFile}, {"save", sward::readSave}};
    static const auto read = readers.at(std::getenv("SWARD_FUZZ"));
    read({data, size});
    return 0;
}
