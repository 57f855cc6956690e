#pragma once

#include "core/io/export/scene_parts.h"
#include "core/io/kits/godot_text.h"
#include "core/io/kits/kit.h"

namespace sward {

/// The meshes, materials and textures of a Godot kit. Each lies in a folder of `sward/`, as do the scenes that use
/// them, so the paths that it returns hold for all those.
class GodotStore {
public:
    explicit GodotStore(Kit& kit) : kit_(kit) {}

    /// `grassSettings` are further properties for the material of a grass mesh.
    const std::string& pathOf(const ModelMeshPointer& mesh, const std::string& grassSettings = {});
    std::string addScene(const std::string& folder, const std::string& name, const GodotText& scene);
    /// Of those that tramplers bend.
    const std::vector<std::string>& bendingMaterials() const { return bending_; }

private:
    std::string materialOf(const ModelSurface& surface, const std::string& grassSettings);
    std::string addTexture(const std::string& name, const Image& picture);

    Kit& kit_;
    NameRegister meshNames_;
    NameRegister materialNames_;
    NameRegister sceneNames_;
    MaterialList materials_;
    std::vector<std::string> materialPaths_;
    std::vector<std::string> bending_;
    std::map<ModelMeshPointer, std::string> meshes_;
};

/// A scene of a Godot kit, and the most triangles that it has drawn from any place.
struct GodotScene {
    std::string path;
    double triangles = 0;
};

/// MultiMesh cells, which thin out with distance soon enough to keep within `triangles`.
GodotScene addGodotGrass(GodotStore& store, const Turf& turf, double triangles);

/// A scene for each form and a live one for each species, and one that places them. `allowance` gives the triangles in
/// view, and the bytes of the live plants.
GodotScene addGodotPlants(GodotStore& store, ExportJob& job, const Cast& cast, const Allowance& allowance);

} // namespace sward
