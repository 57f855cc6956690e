#include "core/base/hash.h"
#include "core/export/common/atlas.h"
#include "core/export/common/formats.h"
#include "core/export/kits/ground_maps.h"
#include "core/export/kits/terrain_kit.h"
#include "core/export/kits/unreal_files.h"

#include <fmt/format.h>

#include <numbers>

namespace sward {

namespace {

/// Unreal's glTF importer maps (x, y, z) in metres to (x, z, y) in centimetres.
glm::vec3 toUnrealSpace(glm::vec3 point) {
    return 100.0F * glm::vec3(point.x, point.z, point.y);
}

/// Inverts Unreal's `FRotationMatrix`. Its Y and Z are Sward's Z and Y.
Json rotatorOf(glm::quat rotation) {
    const glm::vec3 forward = rotation * axisX;
    return {{"pitch", roundForJson(glm::degrees(std::asin(std::clamp(forward.y, -1.0F, 1.0F))))},
            {"yaw", roundForJson(glm::degrees(std::atan2(forward.z, forward.x)))},
            {"roll", roundForJson(glm::degrees(std::atan2(-(rotation * axisZ).y, (rotation * axisY).y)))}};
}

/// Per square metre. Unreal's limit for one grass variety is 1,000 in 10 m by 10 m.
constexpr double maxVarietyDensity = 10;

/// Copies of a blade or tuft on Vogel's spiral, over a disc that overlaps its neighbours at `maxVarietyDensity`.
ExportMesh buildGrassPatch(const ExportMesh& tuft, int count) {
    const ExportPrimitive& source = tuft.primitives[0];
    ExportPrimitive patch{.kind = source.kind, .material = source.material, .litFromAbove = true};
    for (int copy = 0; copy < count; ++copy) {
        const auto index = static_cast<float>(copy);
        const float radius = count > 1 ? 0.3F * std::sqrt((index + 0.5F) / static_cast<float>(count)) : 0;
        const glm::vec3 root = glm::angleAxis(2.39996F * index, axisY) * (radius * axisX);
        const auto key = static_cast<std::uint32_t>(copy);
        const glm::quat facing = glm::angleAxis(glm::two_pi<float>() * sample32(key, 0), axisY);
        const float size = count > 1 ? 0.75F + 0.5F * sample32(key, 1) : 1;
        for (const std::uint32_t corner : source.indices)
            patch.indices.push_back(static_cast<std::uint32_t>(patch.vertices.size()) + corner);
        for (ExportVertex vertex : source.vertices) {
            vertex.position = root + facing * vertex.position * size;
            vertex.bend.y = sample32(key, 2);
            patch.vertices.push_back(vertex);
        }
    }
    return {tuft.name, {std::move(patch)}};
}

/// Extends an image to the right and downward with its last texels, by the ratio of its new size to its old.
Image extendEdges(const Image& image, glm::vec2 ratio) {
    const glm::ivec2 size = glm::round(glm::vec2(image.width, image.height) * ratio);
    Image extended(size.x, size.y);
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x)
            extended.at(x, y) = image.at(std::min(x, image.width - 1), std::min(y, image.height - 1));
    return extended;
}

/// Writes the files below `Sward/`, and the scene.json that names them.
class UnrealWriter {
public:
    explicit UnrealWriter(ExportJob& job) : job_(job), terrain_{job, "Sward/"} {}

    /// Only the models that are placed.
    void addPlants() {
        std::map<std::size_t, std::size_t> forms;
        for (const GamePlant& plant : terrain_.plants.placed) {
            const GameModel& model = terrain_.plants.models[plant.model];
            const auto [form, isNew] = forms.try_emplace(plant.model, forms.size());
            if (isNew)
                terrain_.scene["forms"].push_back(addForm(model, !model.keyframes));
            // Unreal is left-handed, so the yaw is negated.
            Json json{{"name", plant.name},
                      {"form", form->second},
                      {"position", toJson(toUnrealSpace(plant.transform.position))},
                      {"yaw", roundForJson(-plant.yaw)},
                      {"scale", roundForJson(plant.transform.scale.x)}};
            if (plant.isTilted)
                json.update(rotatorOf(plant.transform.rotation));
            if (model.keyframes)
                json.update({{"start", plant.start}, {"rate", plant.rate}, {"maturity", plant.maturity}});
            terrain_.scene["plants"].push_back(std::move(json));
        }
        job_.summary.triangles = static_cast<std::uint64_t>(terrain_.plants.trianglesInView);
    }

    /// A landscape has square quads and whole components, so it may overhang the ground's shorter side.
    void addLandscape() {
        if (!terrain_.hasTerrain())
            return;
        const MapFrame square = terrain_.heightMapFrame([](float wanted) {
            return wanted <= 505 ? 505 : wanted <= 1009 ? 1009 : wanted <= 2017 ? 2017 : 4033;
        });
        const Rectangle& ground = square.extent;
        const float quad = std::max(ground.size().x, ground.size().y) / static_cast<float>(square.size.x - 1);
        // There may be 32 components along a side, each of one or two sections of 63 quads.
        const int component = square.size.x - 1 > 32 * 63 ? 126 : 63;
        const glm::ivec2 quads =
            component *
            glm::max(glm::ivec2(glm::ceil(ground.size() / quad / static_cast<float>(component) - 1e-3F)), 1);
        const MapFrame frame{{ground.min, ground.min + quad * glm::vec2(quads)}, quads + 1, true};
        // Flat ground lies at the middle height with Unreal's usual scale, rather than with a scale of nearly 0.
        const Bounds& box = job_.ground->bounds();
        const bool isFlat = box.max.y - box.min.y < 0.001F;
        terrain_.kit.addImage("Sward/maps/heights.png", isFlat ? Grid<std::uint16_t>(frame.size.x, frame.size.y, 32768)
                                                               : bakeHeightMap(*job_.ground, frame));
        if (job_.preset.ground)
            terrain_.kit.addTexture("Sward/maps/ground.png",
                                    extendEdges(bakeGroundTexture(job_), frame.extent.size() / ground.size()));

        // At a scale of 1, a landscape's quads are 1 cm and its heights span 512 cm around its location.
        const glm::vec3 corner(ground.min.x, box.centre().y, ground.min.y);
        const glm::vec3 half(frame.extent.size().x / 2, 0, frame.extent.size().y / 2);
        terrain_.scene["landscape"] = {
            {"side", square.size.x},
            {"size", {frame.size.x, frame.size.y}},
            {"corner", toJson(toUnrealSpace(corner))},
            {"centre", toJson(toUnrealSpace(corner + half))},
            {"scale", toJson(toUnrealSpace({quad, isFlat ? 1 : (box.max.y - box.min.y) / 512, quad}))}};
        if (job_.preset.ground)
            terrain_.scene["landscape"]["colours"] = "maps/ground.png";

        const std::vector<GrassField> fields = buildGrassFields(job_.project, job_.inputs);
        // Layer names are unique within a project.
        for (const GrassInstances& grass : terrain_.grassLayers)
            addLayer(
                grass,
                *std::ranges::find(fields, grass.layer.name, [](const GrassField& each) { return each.layer().name; }),
                frame);
    }

    void finish() {
        Json& scene = terrain_.scene;
        const bool isLevel = job_.project.terrain.meshAsset != nullptr;
        // Omit the terrain mesh, which comes last: the landscape replaces it.
        if (terrain_.ground.size() > (isLevel ? 0 : 1))
            scene["objects"] =
                terrain_.addMeshes("Objects", {terrain_.ground.begin(), terrain_.ground.end() - (isLevel ? 0 : 1)});
        scene["ground"] = job_.preset.ground && !isLevel;
        if (job_.preset.ground && !job_.project.materials.empty())
            scene["groundMaterials"] = addGroundMaterials(terrain_.kit, job_, "Sward/", "maps/");
        scene["wind"] = windJson(job_.project.wind);
        scene["materials"] = Json::array();
        for (const KitMaterial& material : materials_.all()) {
            scene["materials"].push_back(material.json());
            scene["materials"].back()["grass"] = grassMaterials_.contains(material.name);
        }
        Kit& kit = terrain_.kit;
        kit.addJson("Sward/scene.json", scene);
        // A texture parameter needs a default. Material names have no full stops, so these cannot clash.
        kit.addImage("Sward/textures/default.white.png", Image(4, 4, glm::u8vec4(255)));
        kit.addImage("Sward/textures/default.flat.png", Image(4, 4, {128, 128, 255, 255}));

        for (const std::string name :
             {"place_plants.py", "sward_assets.py", "sward_graph.py", "sward_landscape.py", "sward_materials.py",
              "sward_meshes.py", "shaders/unreal.hlsl", "shaders/plant_vertex.hlsl", "shaders/growing_vertex.hlsl",
              "shaders/plant_pixel.hlsl", "shaders/grass_vertex.hlsl", "shaders/grass_pixel.hlsl",
              "shaders/impostor_vertex.hlsl", "shaders/impostor_pixel.hlsl"})
            kit.add("Sward/" + name, kitSource("unreal/" + name), Kit::Editable);
        kit.add("Sward/shaders/prelude.hlsl", kitSource("shaders/prelude.hlsl"), Kit::Editable);
        kit.add("Sward/shaders/common.hlsl", sharedShaders({"wind", "paint", "keyframes", "lighting", "lod"}),
                Kit::Editable);
        kit.addReadme();
        kit.finish();
    }

private:
    std::string addFile(const std::string& name, std::string_view bytes) {
        terrain_.kit.add("Sward/" + name, bytes);
        return name;
    }

    std::string addImage(const std::string& name, const Image& image) {
        return addFile(name, orThrow(encodePng(image)));
    }

    Json addForm(const GameModel& model, bool hasPivots) {
        job_.reportProgress(1, "Writing " + model.name);
        const std::string stem = terrain_.names.allocateSafe(model.name);
        Json json = modelJson(model);
        std::vector<ExportMesh> lods = model.lods;
        for (std::size_t lod = 0; lod < lods.size(); ++lod) {
            lods[lod].name = fmt::format("{}_LOD{}", stem, lod);
            for (const ExportPrimitive& primitive : lods[lod].primitives) {
                const std::size_t material = materials_.findOrAdd(primitive);
                json["lodMaterials"][lod].push_back(material);
                if (primitive.litFromAbove)
                    grassMaterials_.insert(materials_.all()[material].name);
            }
        }
        std::vector<ExtraUvs> pivotUvs;
        if (hasPivots) {
            PivotPainterData pivots(lods);
            json["pivotPainter"] = {
                {"positions", addFile("textures/" + stem + ".pivots.exr", encodeHalfExr(pivots.positions))},
                {"axes", addImage("textures/" + stem + ".axes.png", pivots.axes)},
                {"uvChannel", 4}};
            pivotUvs = std::move(pivots.uvs);
        }
        json["mesh"] =
            addFile("meshes/" + stem + ".glb", encodeUnrealGlb(lods, pivotUvs, [&](const ExportPrimitive& each) {
                        return materials_.all()[materials_.findOrAdd(each)].name;
                    }));
        if (model.impostor)
            json["impostor"].update(
                {{"material", materials_.add(model.name, *model.impostor)}, {"card", impostorCard()}});
        if (model.keyframes) {
            const GrowthTiming timing(model.states);
            json["growth"].update(
                {{"texture", addImage("textures/" + stem + ".keyframes.png", keyframesAsImage(*model.keyframes))},
                 {"timing", addImage("textures/" + stem + ".timing.png", timing.points)},
                 {"seconds", timing.seconds}});
        }
        return json;
    }

    /// One file serves all impostors.
    const std::string& impostorCard() {
        if (card_.empty()) {
            ExportMesh card = buildImpostorCard("Card");
            // Unreal warns of a mesh from whose UVs it cannot compute tangents.
            for (ExportVertex& vertex : card.primitives[0].vertices)
                vertex.uv = glm::vec2(vertex.position);
            card_ =
                addFile("meshes/" + terrain_.names.allocateSafe("Impostor card") + ".glb",
                        encodeUnrealGlb({&card, 1}, {}, [](const ExportPrimitive& /*card*/) { return "Impostor"; }));
        }
        return card_;
    }

    /// The meshes that the layer uses, and the fraction of its instances that each has.
    static std::vector<std::pair<ExportMesh, double>> varietiesOf(const GrassInstances& grass) {
        const ExportScene prototypes = grass.buildPrototypes();
        std::vector<std::pair<ExportMesh, double>> varieties;
        for (std::size_t index = 0, next = 0; index < grass.meshes.size(); ++index) {
            if (!grass.meshes[index])
                continue;
            ExportMesh mesh = *prototypes[next++].mesh;
            const float scale = mesh.bounds().radius() / std::max(grass.meshes[index]->bounds().radius(), 1e-9F);
            for (ExportPrimitive& primitive : mesh.primitives)
                for (ExportVertex& vertex : primitive.vertices)
                    vertex.sway *= scale;
            if (const auto count = std::ranges::count(grass.instances, index, &GrassInstances::Instance::mesh);
                count > 0)
                varieties.emplace_back(std::move(mesh),
                                       static_cast<double>(count) / static_cast<double>(grass.instances.size()));
        }
        return varieties;
    }

    void addLayer(const GrassInstances& grass, const GrassField& field, const MapFrame& frame) {
        const GrassLayer& layer = grass.layer;
        Grid<std::uint8_t> weights = LayerMaps(field, frame).density;
        const Rectangle ground = job_.ground->extent().expanded(1e-3F);
        for (int row = 0; row < weights.height; ++row)
            for (int column = 0; column < weights.width; ++column)
                if (!ground.contains(frame.pointAt(column, row)))
                    weights.at(column, row) = 0;
        const std::string map = "maps/" + terrain_.names.allocateSafe(layer.name + " density") + ".png";
        terrain_.kit.addImage("Sward/" + map, weights);

        // Blades and tufts get under the density limit as patches. The script splits a species into more varieties.
        const Species* species = job_.project.findSpecies(layer.species);
        const double perPatch = species ? 1 : std::ceil(layer.density / maxVarietyDensity);
        std::vector<std::pair<ExportMesh, double>> varieties = varietiesOf(grass);
        std::vector<ExportMesh*> meshes;
        double triangles = 0;
        for (auto& [mesh, share] : varieties) {
            triangles += share * layer.density * static_cast<double>(mesh.triangles());
            if (!species)
                mesh = buildGrassPatch(mesh, static_cast<int>(perPatch));
            meshes.push_back(&mesh);
        }
        if (species)
            applyAtlas(meshes, species->name + " scattered");

        // Unreal does not thin grass with distance, so the layer ends where a quarter circle of it fills the budget.
        const double reach = std::sqrt(4 * job_.meshBudget().triangles / (std::numbers::pi * triangles));
        Json json{{"name", layer.name},
                  {"map", map},
                  {"paint", terrain_.addPaint({job_, field}, layer)},
                  {"density", layer.density / perPatch},
                  {"perInstance", static_cast<int>(perPatch)},
                  {"pliancy", roundForJson(1 - layer.stiffness)},
                  {"followsSlope", !species},
                  {"cullDistance", std::round(100 * std::clamp(std::min(reach, 360 * layer.height), 15.0, 100.0))}};
        for (const auto& [mesh, share] : varieties) {
            Json form = addForm({.name = mesh.name, .lods = {mesh}, .bounds = mesh.bounds()},
                                species && !mesh.primitives[0].litFromAbove);
            form["share"] = share;
            json["meshes"].push_back(form["mesh"]);
            json["varieties"].push_back(std::move(form));
        }
        terrain_.scene["layers"].push_back(std::move(json));
    }

    ExportJob& job_;
    TerrainKit terrain_;
    KitMaterials materials_{terrain_.kit, "Sward/textures/"};
    std::set<std::string> grassMaterials_;
    std::string card_;
};

} // namespace

void exportUnreal(ExportJob& job) {
    UnrealWriter writer(job);
    writer.addPlants();
    writer.addLandscape();
    writer.finish();
}

} // namespace sward
