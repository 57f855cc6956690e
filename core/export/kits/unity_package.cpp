#include "core/export/kits/unity_package.h"

#include "core/export/kits/kit_assets.h"

#include <fmt/format.h>
#include <zlib.h>

namespace sward {

namespace {

/// Unity skips a folder that ends in a tilde, so kits inside Assets do not each define the classes.
constexpr std::string_view unityPackageFolder = "Packages~/com.sward.kit/";

/// Scenes refer to scripts and shaders by GUID, so it must outlast a new copy of the package.
void addUnityMeta(Kit& kit, const std::string& name) {
    std::string guid;
    for (int word = 0; word < 4; ++word) {
        const std::string key = fmt::format("com.sward.kit/{}{}", name, guid);
        guid += fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(key.data()), key.size()));
    }
    kit.add(fmt::format("{}{}.meta", unityPackageFolder, name), fmt::format("fileFormatVersion: 2\nguid: {}\n", guid),
            Kit::Sidecar);
}

void addUnityAsset(Kit& kit, const std::string& name, std::string_view text) {
    kit.add(fmt::format("{}{}", unityPackageFolder, name), text, Kit::Editable);
    addUnityMeta(kit, name);
}

/// ShaderLab has no includes, so the shaders' passes come from one template.
std::string fillShaderTemplate(std::string_view surface) {
    constexpr std::string_view placeholder = "@SURFACE@";
    std::string text(kitSource("unity/Shaders/Surface.shader.in"));
    for (std::size_t at = text.find(placeholder); at != std::string::npos; at = text.find(placeholder, at))
        text.replace(at, placeholder.size(), surface);
    return text;
}

} // namespace

void addUnityPackage(Kit& kit) {
    for (const std::string folder : {"Editor", "Runtime", "Shaders"})
        addUnityMeta(kit, folder);
    for (const std::string name : {"package.json",
                                   "Editor/Sward.Editor.asmdef",
                                   "Editor/DetailPlan.cs",
                                   "Editor/TerrainEdits.cs",
                                   "Editor/KitFolder.cs",
                                   "Editor/MaterialBuilder.cs",
                                   "Editor/PrefabBuilder.cs",
                                   "Editor/SceneFile.cs",
                                   "Editor/SwardImporter.cs",
                                   "Editor/TerrainBuilder.cs",
                                   "Runtime/Sward.Runtime.asmdef",
                                   "Runtime/Crowds.cs",
                                   "Runtime/GrowingModel.cs",
                                   "Runtime/StageMachine.cs",
                                   "Runtime/SwardKit.cs",
                                   "Runtime/SwardPlant.cs",
                                   "Runtime/SwardTrampler.cs",
                                   "Runtime/SwardWind.cs",
                                   "Shaders/Common.hlsl",
                                   "Shaders/Passes.hlsl",
                                   "Shaders/Plant.hlsl",
                                   "Shaders/WindMap.shader"})
        addUnityAsset(kit, name, kitSource("unity/" + name));
    for (const std::string surface : {"Bark", "Foliage", "Grass", "Impostor"}) {
        addUnityAsset(kit, "Shaders/" + surface + ".hlsl", kitSource("unity/Shaders/" + surface + ".hlsl"));
        addUnityAsset(kit, "Shaders/" + surface + ".shader", fillShaderTemplate(surface));
    }
    addUnityAsset(kit, "Shaders/Shared.hlsl",
                  fmt::format("{}\n{}", kitSource("shaders/prelude.hlsl"),
                              sharedShaders({"wind", "paint", "keyframes", "lighting", "lod"})));
    addUnityAsset(kit, "LICENSE.md", kitSource("LICENSE"));
}

} // namespace sward
