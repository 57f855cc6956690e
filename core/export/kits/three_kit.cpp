#include "core/base/text.h"
#include "core/export/common/formats.h"
#include "core/export/game/demo_light.h"
#include "core/export/kits/kit_assets.h"

#include <fmt/format.h>

namespace sward {

namespace {

/// Writes the files below `sward/` that scene.json names.
class ThreeWriter {
public:
    explicit ThreeWriter(Kit& kit) : kit_(kit), materials_(kit, "sward/textures/") {}

    Json materials() const {
        Json list = Json::array();
        for (const KitMaterial& material : materials_.all())
            list.push_back(material.json());
        return list;
    }

    std::string addData(const std::string& name, std::string_view bytes) {
        std::string file = "data/" + names_.allocateSafe(name) + ".zlib";
        kit_.add("sward/" + file, deflateBytes(bytes));
        return file;
    }

    std::string addImage(const std::string& name, const Image& image) {
        return materials_.addTexture(name + ".data", image, ColourSpace::Data);
    }

    Json addTexture(const std::string& name, const DataTexture& texture) {
        return {{"file", addData(name, texture.bytes)},
                {"size", {texture.size.x, texture.size.y}},
                {"format", std::array{"rgba8", "float", "rgbaFloat"}[texture.format]}};
    }

    /// Each mesh is a list of primitives in one shared file.
    Json addMeshes(const std::string& name, std::span<const ExportMesh> meshes) {
        std::string bytes;
        Json list = Json::array();
        for (const ExportMesh& mesh : meshes) {
            Json primitives = Json::array();
            for (const ExportPrimitive& primitive : mesh.primitives) {
                primitives.push_back(appendRawPrimitive(bytes, primitive));
                primitives.back()["material"] = materials_.findOrAdd(primitive);
            }
            list.push_back(std::move(primitives));
        }
        return {{"name", toValidUtf8(name)}, {"file", addData(name, bytes)}, {"meshes", std::move(list)}};
    }

    Json addModel(const GameModel& model) {
        Json json = modelJson(model);
        json.update(addMeshes(model.name, model.lods));
        if (model.impostor)
            json["impostor"]["material"] = materials_.add(model.name, *model.impostor);
        if (model.keyframes)
            json["growth"]["texture"] =
                addTexture(model.name + " keyframes", {DataTexture::RgbaFloat, model.keyframes->texels});
        return json;
    }

    Json addGrass(const GameGrass& grass) {
        Json json = addMeshes(grass.layer.name, grass.meshes);
        json.update({{"uniforms", grass.uniforms}, {"settings", grass.settings}});
        for (const auto& [uniform, map] : grass.maps)
            json["maps"][uniform] = addTexture(grass.layer.name + " " + uniform.substr(uniform.find('_') + 1), map);
        return json;
    }

    Json addScatter(const GameScatter& scatter) {
        Json json{{"name", scatter.name}, {"seconds", scatter.seconds}};
        std::string bytes;
        for (const auto& [model, instances] : scatter.instances) {
            json["groups"].push_back({{"model", model}, {"count", instances.size()}});
            for (const GameScatter::Instance& instance : instances)
                appendRaw(bytes, instance);
        }
        json["file"] = addData(scatter.name + " instances", bytes);
        return json;
    }

private:
    Kit& kit_;
    KitMaterials materials_;
    UniqueNames names_;
};

/// The shaders have backquotes only in their comments.
std::string forTemplateLiteral(std::string code) {
    std::ranges::replace(code, '`', '\'');
    return code;
}

Json skyJson(const DemoLight& light) {
    return {{"toSun", toJson(light.toSun)},
            {"sun", toJson(light.sunColour)},
            {"skyAmbient", toJson(light.skyAmbient)},
            {"groundAmbient", toJson(light.groundAmbient)},
            {"horizon", toJson(light.horizon)},
            {"zenith", toJson(light.zenith)},
            {"clearSky", light.clearSky},
            {"clouds", light.clouds},
            {"fogPerMetre", light.fogPerMetre}};
}

} // namespace

void exportThree(ExportJob& job) {
    Kit kit(job);
    const GameScene scene(job, 0.7);
    job.beginPhase(1);
    ThreeWriter writer(kit);
    const Camera camera = scene.camera(job);
    Json json{{"wind", windJson(job.project.wind)},
              {"sky", skyJson({job.project, camera, scene.groundAlbedo})},
              {"camera", {{"position", toJson(camera.eye)}, {"target", toJson(camera.target)}, {"fov", camera.fov}}},
              {"snow", roundForJson(job.project.season.snowCover())},
              {"groundUniforms", scene.groundUniforms},
              {"groundTextures", Json::object()}};
    for (const char* list : {"ground", "water", "models", "plants", "scatters", "grass"})
        json[list] = Json::array();
    for (const ExportNode& node : scene.ground)
        json["ground"].push_back(writer.addMeshes(node.name, {node.mesh.get(), 1}));
    for (const auto& [uniform, image] : scene.groundTextures)
        json["groundTextures"][uniform] = writer.addImage(uniform, image);
    for (std::size_t index = 0; const ExportNode& node : scene.water) {
        json["water"].push_back(writer.addMeshes(node.name, {node.mesh.get(), 1}));
        json["water"].back().update(scene.waterUniforms[index++]);
    }
    for (const GameModel& model : scene.plants.models) {
        job.reportProgress(json["models"].size(), scene.plants.models.size(), "Writing " + model.name);
        json["models"].push_back(writer.addModel(model));
    }
    json["species"] = Json::object();
    for (const auto& [species, model] : scene.plants.liveModels)
        json["species"][job.project.findSpecies(species)->name] = model;
    for (const GamePlant& plant : scene.plants.placed) {
        json["plants"].push_back({{"name", plant.name},
                                  {"model", plant.model},
                                  {"position", toJson(plant.transform.position)},
                                  {"yaw", roundForJson(plant.yaw)},
                                  {"scale", roundForJson(plant.transform.scale.x)},
                                  {"delay", plant.start},
                                  {"rate", plant.rate},
                                  {"maturity", plant.maturity}});
        if (const glm::quat turn = plant.transform.rotation; plant.isTilted)
            json["plants"].back()["quaternion"] = {roundForJson(turn.x), roundForJson(turn.y), roundForJson(turn.z),
                                                   roundForJson(turn.w)};
    }
    for (const GameScatter& scatter : scene.plants.scatters)
        json["scatters"].push_back(writer.addScatter(scatter));
    for (const GameGrass& grass : scene.grass)
        json["grass"].push_back(writer.addGrass(grass));
    json["materials"] = writer.materials();
    kit.add("sward/scene.json", json.dump());

    std::string shaders = "// Sward's shader code, which all kits share.\n";
    for (const auto& [name, code] :
         {std::pair{"common", sharedShaders({"wind", "keyframes", "lighting", "lod", "ground", "canopy"})},
          {"grass", sharedShaders({"grass"})},
          {"groundMaterial", sharedShaders({"ground_material"})},
          {"water", sharedShaders({"water"})},
          {"skyDome", sharedShaders({"sky"})},
          {"toneMap", sharedShaders({"tone_map"})}})
        shaders += fmt::format("\nexport const {} = `\n{}`;\n", name, forTemplateLiteral(code));
    kit.add("sward/shaders.js", shaders, Kit::Editable);
    for (const std::string name :
         {"sward.js", "crowd.js", "daylight.js", "files.js", "grass.js", "materials.js", "plant.js", "wind.js"})
        kit.add("sward/" + name, kitSource("three/sward/" + name), Kit::Editable);
    for (const std::string name : {"sward_demo/demo.js", "index.html", "package.json"})
        kit.add(name, kitSource("three/" + name), Kit::Editable);
    kit.addReadme();
    kit.finish();
}

} // namespace sward
