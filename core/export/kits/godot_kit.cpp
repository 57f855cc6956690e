#include "core/export/kits/godot_kit.h"

#include "core/export/common/formats.h"
#include "core/export/game/demo_light.h"
#include "core/scene/view.h"

#include <fmt/format.h>

namespace sward {

namespace {

std::string addGodotGround(GodotResources& resources, const GameScene& game) {
    std::vector<std::string> meshes;
    std::set<std::string> materials;
    Json textured = game.groundUniforms;
    for (const auto& [uniform, image] : game.groundTextures)
        textured[uniform] = resources.addTexture(uniform + ".data", image);
    for (const ExportNode& node : game.ground) {
        const ExportPrimitive& primitive = node.mesh->primitives[0];
        const std::string material =
            resources.addMaterial(primitive, primitive.colourMap() ? textured : groundUniformsFor(game.grass));
        meshes.push_back(resources.addMesh(*node.mesh, {&material, 1}, {}, node.mesh->bounds()));
        materials.insert(material);
    }
    GodotText scene;
    const std::string script = scene.addExtResource("Script", resources.addScript("ground"));
    scene.addNode("Ground", "Node3D", {},
                  fmt::format("script = {}\nmaterials = {}\n", script,
                              godotReferences(scene, "Material", std::vector(materials.begin(), materials.end()))));
    UniqueNames names;
    for (std::size_t index = 0; index < meshes.size(); ++index)
        scene.addNode(names.allocateSafe(game.ground[index].name), "MeshInstance3D", ".",
                      "mesh = " + scene.addExtResource("ArrayMesh", meshes[index]) + "\n");
    return resources.addText("scenes", "ground", scene.sceneText());
}

std::string addGodotWater(GodotResources& resources, const GameScene& game) {
    std::vector<std::string> materials;
    for (const ExportNode& node : game.water)
        materials.push_back(resources.addWaterMaterial(node.name, game.waterUniforms[materials.size()]));
    GodotText scene;
    const std::string script = scene.addExtResource("Script", resources.addScript("ground"));
    scene.addNode("Water", "Node3D", {},
                  fmt::format("script = {}\ncollides = false\nmaterials = {}\n", script,
                              godotReferences(scene, "Material", materials)));
    UniqueNames names;
    for (std::size_t index = 0; const ExportNode& node : game.water) {
        const std::string mesh = resources.addMesh(*node.mesh, {&materials[index++], 1}, {}, node.mesh->bounds());
        scene.addNode(names.allocateSafe(node.name), "MeshInstance3D", ".",
                      "cast_shadow = 0\nmesh = " + scene.addExtResource("ArrayMesh", mesh) + "\n");
    }
    return resources.addText("scenes", "water", scene.sceneText());
}

std::string addGodotGrass(GodotResources& resources, const GameGrass& grass) {
    // The material has what a user may edit, and the scene what must agree with the maps.
    Json editable = grass.uniforms;
    std::string fixed;
    for (const char* name : {"layer_extent", "layer_ground_extent", "layer_root_count", "layer_rank_limit",
                             "layer_quads", "layer_growth"}) {
        fixed += fmt::format("\n\"{}\": {},", name, godotValue(editable[name]));
        editable.erase(name);
    }
    const std::string material = resources.addMaterial(grass.meshes[0].primitives[0], editable);
    std::vector<std::string> meshes;
    for (const ExportMesh& mesh : grass.meshes)
        meshes.push_back(resources.addMesh(mesh, {&material, 1}, {}, mesh.bounds()));
    GodotText scene;
    for (const auto& [uniform, map] : grass.maps)
        fixed += fmt::format(
            "\n\"{}\": {},", uniform,
            scene.addExtResource(
                "Image", resources.addImage(grass.layer.name + " " + uniform.substr(uniform.find('_') + 1), map)));
    fixed.pop_back();
    std::string text = "script = " + scene.addExtResource("Script", resources.addScript("grass")) + "\n";
    text += "material = " + scene.addExtResource("Material", material) + "\n";
    text += fmt::format("meshes = {}\nuniforms = {{{}\n}}\nsettings = {}\n",
                        godotReferences(scene, "ArrayMesh", meshes), fixed, grass.settings.dump());
    scene.addNode(safeName(grass.layer.name), "Node3D", {}, text);
    return resources.addText("grass", grass.layer.name, scene.sceneText());
}

/// A demo scene with the project's sun, sky and camera.
std::string buildDemoScene(const ExportJob& job, const GameScene& game) {
    const Camera camera = game.camera(job);
    const DemoLight light(job.project, camera, game.groundAlbedo);
    const float energy = std::max({light.sunColour.r, light.sunColour.g, light.sunColour.b, 1e-3F});
    GodotText scene;
    scene.addNode("Demo", "Node3D", {},
                  fmt::format("script = {}\ntarget = {}\n", scene.addExtResource("Script", "demo.gd"),
                              godotValue(toJson(camera.target))));
    scene.addInstance("Sward", "../sward/sward.tscn");

    std::string skyText = fmt::format("shader = {}\nshader_parameter/cloudiness = {:.3f}\n",
                                      scene.addExtResource("Shader", "sky.gdshader"), light.clouds);
    for (const auto& [name, value] : {std::pair{"to_sun", light.toSun},
                                      {"sun", light.sunColour},
                                      {"sky_ambient", light.skyAmbient},
                                      {"ground_ambient", light.groundAmbient}})
        skyText += fmt::format("shader_parameter/{} = {}\n", name, godotValue(toJson(value)));
    skyText += fmt::format("shader_parameter/clear_sky = {}\n", godotValue(light.clearSky));
    const std::string sky = scene.addSubResource(
        "Sky", "sky_material = " + scene.addSubResource("ShaderMaterial", skyText) + "\nradiance_size = 1\n");
    const double distance = glm::distance(camera.eye, camera.target);
    const std::string environment = scene.addSubResource(
        "Environment",
        fmt::format("background_mode = 2\nsky = {}\nfog_enabled = true\nfog_light_color = {}\nfog_density = "
                    "{:.6f}\nfog_sky_affect = 0.0\n",
                    sky, godotColour(light.horizon), light.fogPerMetre));
    scene.addNode("Air", "WorldEnvironment", ".", "environment = " + environment + "\n");
    scene.addNode("Sun", "DirectionalLight3D", ".",
                  fmt::format("transform = {}\nlight_color = {}\nlight_energy = {:.3f}\nshadow_enabled = "
                              "true\ndirectional_shadow_max_distance = {:.1f}\n",
                              godotTransform(cameraAxes({.eye = light.toSun, .target = {0, 0, 0}}), {}),
                              godotColour(light.sunColour / energy), energy, std::min(6 * distance, 200.0)));
    scene.addNode(
        "Camera", "Camera3D", ".",
        fmt::format("transform = {}\nfov = {:.2f}\n", godotTransform(cameraAxes(camera), camera.eye), camera.fov));
    return scene.sceneText();
}

/// Whether the folder is, or is inside, a Godot project other than the kit's own demo.
bool isInsideGodotProject(const Kit& kit, const ExportJob& job) {
    std::error_code ignored;
    for (auto folder = weakly_canonical(absolute(job.path, ignored) / ".", ignored).parent_path();
         !job.files.isDryRun() && folder.has_relative_path();)
        if (folder = folder.parent_path(); exists(folder / "project.godot", ignored))
            return true;
    return kit.isForeign("project.godot");
}

} // namespace

void exportGodot(ExportJob& job) {
    Kit kit(job);
    const GameScene game(job, 0.7);
    job.beginPhase(1);
    GodotResources resources(kit);
    std::vector<std::string> scenes = addGodotPlants(resources, job, game.plants);
    if (!game.ground.empty())
        scenes.insert(scenes.begin(), addGodotGround(resources, game));
    if (!game.water.empty())
        scenes.push_back(addGodotWater(resources, game));
    for (const GameGrass& grass : game.grass)
        scenes.push_back(addGodotGrass(resources, grass));

    // These paths start one folder below the root's.
    GodotText root;
    root.addNode("Sward", "Node3D", {},
                 "script = " + root.addExtResource("Script", resources.addScript("field").substr(3)) + "\n");
    UniqueNames names;
    for (const std::string& path : scenes)
        root.addInstance(names.allocate(std::filesystem::path(path).stem().string(), '_'), path.substr(3));
    kit.add("sward/generated.tscn", root.sceneText());
    // The user adds nodes to this inherited scene. It never changes, so the generated scene can still be updated.
    GodotText inherited;
    inherited.addInheritedRoot("Sward", "generated.tscn");
    kit.add("sward/sward.tscn", inherited.sceneText());

    resources.finish(job.project);
    kit.add("sward_demo/demo.tscn", buildDemoScene(job, game), Kit::Editable);
    for (const std::string name : {"demo.gd", "sky.gdshader"})
        kit.add("sward_demo/" + name, kitSource("godot/" + name), Kit::Editable);
    kit.add("sward_demo/sky.gdshaderinc", sharedShaders({"sky"}), Kit::Editable);
    if (!isInsideGodotProject(kit, job))
        kit.add("project.godot", kitSource("godot/project.godot"), Kit::Sidecar);
    kit.addReadme();
    kit.finish();
}

} // namespace sward
