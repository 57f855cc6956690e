#include "core/io/export/plant_export.h"

#include "core/base/text.h"
#include "core/plant/life_story.h"
#include "core/plant/mesher.h"
#include "core/plant/nearest.h"
#include "core/scene/scene.h"
#include "core/scene/sown_plant.h"

#include <algorithm>
#include <fmt/format.h>

namespace sward {
namespace {

GltfMaterial gltfMaterialOf(const std::string& species, const Batch& batch) {
    const Finish& finish = batch.finish;
    const auto imageOf = [&](Image Texture::*map) {
        return finish.texture && !(*finish.texture.*map).values.empty() ? &(*finish.texture.*map) : nullptr;
    };
    return {.name = species + " " + finish.name,
            .twoSided = finish.thin,
            .texture = imageOf(&Texture::colours),
            .cutOut = finish.texture && finish.texture->cutOut,
            .normals = imageOf(&Texture::normals),
            .relief = finish.relief,
            .roughness = finish.roughness,
            .repeats = finish.texture && finish.texture->repeats};
}

/// Any direction in the surface would do where the picture has none.
void addTangents(Surface& surface) {
    std::vector<std::pair<glm::vec3, glm::vec3>> sums(surface.positions.size());
    for (auto corners = surface.indices.begin(); corners != surface.indices.end(); corners += 3) {
        const auto edge = [&](const auto& values, int corner) { return values[corners[corner]] - values[corners[0]]; };
        const glm::vec2 first = edge(surface.uvs, 1);
        const glm::vec2 second = edge(surface.uvs, 2);
        const float hand = first.x * second.y < first.y * second.x ? -1 : 1;
        for (const std::uint32_t vertex : std::span(corners, 3)) {
            sums[vertex].first += hand * (edge(surface.positions, 1) * second.y - edge(surface.positions, 2) * first.y);
            sums[vertex].second +=
                hand * (edge(surface.positions, 1) * second.x - edge(surface.positions, 2) * first.x);
        }
    }
    for (std::size_t vertex = 0; vertex < sums.size(); ++vertex) {
        const glm::vec3 normal = surface.normals[vertex];
        const auto [right, up] = sums[vertex];
        const glm::vec3 across = glm::cross(normalisedOr(up, axisY), normal);
        const glm::vec3 tangent =
            glm::length(across) > 1e-3F ? glm::normalize(across) : aim(noRotation, normal) * axisX;
        const float hand = glm::dot(tangent, right) < 0 ? -1 : 1;
        surface.tangents.emplace_back(hand * tangent, hand);
    }
}

Surface surfaceOf(const Batch& batch, std::span<const PosedVertex> vertices, std::span<const std::uint32_t> indices,
                  std::size_t firstVertex) {
    const Texture* texture = batch.finish.texture.get();
    Surface surface;
    for (const PosedVertex& vertex : vertices.subspan(firstVertex, batch.vertices())) {
        surface.positions.push_back(vertex.position);
        surface.normals.push_back(vertex.normal);
        surface.colours.push_back(glm::min(vertex.colour * (texture ? texture->gain : 1), 1.0F));
        if (texture || batch.kind == Batch::Tubes)
            surface.uvs.push_back(vertex.uv);
    }
    for (const std::uint32_t index : indices)
        surface.indices.push_back(index - static_cast<std::uint32_t>(firstVertex));
    if (texture && !texture->normals.values.empty())
        addTangents(surface);
    return surface;
}

/// The mesh in its base pose, with its first `targets` keys as morph targets. Nothing if it has no triangles.
std::optional<int> addPlantMesh(GltfBuilder& gltf, const std::string& name, const PlantMesh& mesh,
                                const std::function<FlatArray<PosedVertex>()>& poseBase, std::size_t targets) {
    enforceExportLimits(mesh.triangles(), mesh.vertices() * (targets * 24 + 60) + mesh.triangles() * 12,
                        "use fewer steps, or fewer keys with --keys");
    if (mesh.triangles() == 0)
        return std::nullopt;

    const FlatArray<PosedVertex> base = poseBase();
    const FlatArray<std::uint32_t> indices = mesh.indices();
    std::vector<Surface> surfaces;
    for (std::size_t vertex = 0, index = 0; const Batch& batch : mesh.batches) {
        surfaces.push_back(surfaceOf(batch, base, std::span(indices).subspan(index, 3 * batch.triangles()), vertex));
        surfaces.back().material = gltf.material(gltfMaterialOf(name, batch));
        vertex += batch.vertices();
        index += 3 * batch.triangles();
    }
    for (std::size_t key = 0; key < targets; ++key) {
        const FlatArray<PosedVertex> moved = mesh.posed(static_cast<float>(key));
        for (auto vertex = moved.begin(); Surface & surface : surfaces) {
            MorphTarget& target = surface.targets.emplace_back();
            for (std::size_t own = 0; own < surface.positions.size(); ++own, ++vertex) {
                target.positions.push_back(vertex->position - surface.positions[own]);
                target.normals.push_back(vertex->normal - surface.normals[own]);
            }
        }
    }
    return gltf.addMesh(name, surfaces);
}

std::optional<int> addStill(GltfBuilder& gltf, const std::string& name, const PlantMesh& mesh, float progress = 0) {
    return addPlantMesh(
        gltf, name, mesh, [&] { return verticesAt(mesh, progress); }, 0);
}

struct ExportedMesh {
    std::optional<int> mesh;
    std::vector<double> positions; ///< Of its morph targets.
};

/// One species of a life, from the position `first` to `last`. It grows out of nothing, and shrinks away if it
/// `leaves`.
ExportedMesh addGrowing(GltfBuilder& gltf, const std::string& name, Life& life, int first, double last, bool leaves,
                        std::size_t keys) {
    const Beat end = life.momentAt(last);
    Grower& grower = life.grower(end.phase);
    // Explosive rules are refused before the first transition takes any memory.
    const PlantMesh adult = orThrow(grower.still(end.step + 1));
    enforceExportLimits(
        0, adult.vertices() * 24 * std::min<std::size_t>(static_cast<std::size_t>(end.step) + 3, mostMorphTargets),
        "use fewer steps");

    std::vector<Passage> passages;
    for (int step = -1; step <= end.step; ++step)
        passages.push_back(orThrow(grower.passage(step, CornerLoss::Replace)));
    std::vector<Beat> beats;
    for (int position = first; position < last; ++position)
        beats.push_back(life.course().beat(position));

    std::vector<double> positions =
        chooseKeyPlaces(passages, beats, keys, mostMorphTargets - (leaves ? 1 : 0) - (end.phase > 0 ? 1 : 0));
    for (double& position : positions)
        position += first;
    std::erase_if(positions, [last](double position) { return position >= last; });
    positions.push_back(last);
    std::vector<Beat> moments;
    std::ranges::transform(positions, std::back_inserter(moments),
                           [&](double position) { return life.momentAt(position); });
    const Beat nothing{.progress = {0, 0}};
    if (end.phase > 0) {
        positions.insert(positions.begin(), first - 1);
        moments.insert(moments.begin(), nothing);
    }
    if (leaves) {
        positions.push_back(last + 1);
        moments.push_back(nothing);
    }
    enforceExportLimits(0, std::max(countLifeParts(passages) * sizeof(Span), adult.vertices() * 24) * moments.size(),
                        "use fewer steps, or fewer keys with --keys");

    // Tools strip triangles that are collapsed in the base mesh, so the base is the key with everything at full size.
    const LifeStory story = tellLifeStory(passages, moments);
    const PlantMesh mesh = orThrow(grower.mesh(story.parts, story.keys));
    return {addPlantMesh(
                gltf, name, mesh, [&] { return mesh.posed(static_cast<float>(moments.size())); }, moments.size()),
            positions};
}

/// One mesh for each species that the plant is on its way to `last`.
std::vector<ExportedMesh> addLife(GltfBuilder& gltf, const std::string& name, Life& life, double last,
                                  std::size_t keys) {
    std::vector<ExportedMesh> meshes;
    const auto nextName = [&] { return meshes.empty() ? name : fmt::format("{} morph {}", name, meshes.size()); };
    int first = -1;
    for (int position = first; position < last; ++position) {
        if (life.course().beat(position).turns) {
            meshes.push_back(addGrowing(gltf, nextName(), life, first, position, true, keys));
            first = position + 1;
        }
    }
    meshes.push_back(addGrowing(gltf, nextName(), life, first, std::max<double>(last, first), false, keys));
    return meshes;
}

MorphTrack trackOf(const Plant& plant, const Course& course, const std::vector<double>& positions) {
    MorphTrack track;
    const auto addKey = [&](double ownTime, std::size_t target) {
        // glTF has no time before 0, so of the keys up to then only the last counts.
        const auto time = static_cast<float>(std::max(plant.sceneTime(ownTime), 0.0));
        if (!track.times.empty() && time <= track.times.back()) {
            track.targets.back() = target;
        } else {
            track.times.push_back(time);
            track.targets.push_back(target);
        }
    };
    for (std::size_t target = 0; target < positions.size(); ++target) {
        addKey(course.timeOf(positions[target]), target);
        // The plant may rest before its next beat.
        if (const Age at(positions[target]); at.whole())
            addKey(course.timesOf(at.step).x, target);
    }
    return track;
}

/// A node for each root that draws this variant. At a `time`, each is at the nearest whole position.
void exportLayerPlants(GltfBuilder& gltf, const GrassField& field, const Species& species, const Specimen& specimen,
                       Life& life, std::optional<double> time) {
    constexpr std::uint64_t mostNodes = 1'000'000;
    const std::vector<Specimen> variants = Pool::specimensOfLayer(species);
    if (field.layer().species != species.id || std::ranges::count(variants, specimen) == 0)
        return;
    if (const std::uint64_t count = field.census().count; count > mostNodes)
        throw Fault(fmt::format("the layer '{}' has {} plants, and the limit for an export is {}; lower its density",
                                field.layer().name, withCommas(count), withCommas(mostNodes)));

    const Growth growth{.last = life.course().end()};
    const PlantMesh adult = orThrow(life.still(growth.last));
    std::map<int, std::optional<int>> meshes;
    field.forEachPatch([&](TileIndex /*tile*/, const std::vector<Root>& roots) {
        for (const Root& root : roots) {
            const SownPlant plant(field.layer(), root, variants.size());
            if (variants[plant.variant] != specimen)
                continue;
            const double share = grownShare(field.layer(), root.key, field.site().at(root.point()), time);
            const auto position = static_cast<int>(std::round(growth.positionOfShare(share)));
            if (!meshes.contains(position))
                meshes[position] = addStill(gltf, species.name, orThrow(life.still(position)));
            if (const std::optional<int> mesh = meshes[position])
                gltf.addNode(field.layer().name, *mesh,
                             {root.position, glm::angleAxis(plant.rotation, axisY), plant.scaleOf(adult)});
        }
    });
}

void exportSpecimen(GltfBuilder& gltf, const Project& project, const GroundPointer& ground, const Pool& pool,
                    std::span<const GrassField> fields, const Sowings::value_type& sowing,
                    const ExportOptions& options) {
    const Specimen& specimen = sowing.first;
    const Species& species = *project.findSpecies(specimen.species);
    Life life = sown(sowing.second, options.growth);
    const Course& course = life.course();
    const std::optional<double> time = options.animate ? std::nullopt : options.time;
    for (const GrassField& field : fields)
        exportLayerPlants(gltf, field, species, specimen, life, time);

    const Clearing paths(project.paths);
    const Moment moment{time.value_or(std::numeric_limits<double>::max()), options.age};
    std::map<double, std::vector<ExportedMesh>> meshes;
    int number = 0;
    for (std::size_t index = 0; const Plant& plant : project.plants) {
        number += plant.species == species.id ? 1 : 0;
        if (pool.specimenOf(index++) != specimen || paths.clears(plant.position))
            continue;
        const double position = moment.positionOf(plant, course);
        if (!meshes.contains(position))
            meshes[position] =
                options.animate
                    ? addLife(gltf, species.name, life, position, options.keys)
                    : std::vector<ExportedMesh>{
                          {addStill(gltf, species.name, orThrow(life.meshAt(position)), Age(position).progress)}};

        const Placement placement{placementOf(plant, *ground, moment.shiftOf(plant, course))[3],
                                  glm::angleAxis(static_cast<float>(glm::radians(plant.rotation)), axisY),
                                  static_cast<float>(plant.scale)};
        for (const ExportedMesh& exported : meshes[position]) {
            if (!exported.mesh)
                continue;
            const int node = gltf.addNode(number == 1 ? species.name : fmt::format("{} {}", species.name, number),
                                          *exported.mesh, placement);
            if (options.animate)
                gltf.animate(node, "grow", trackOf(plant, course, exported.positions));
        }
    }
}

} // namespace

void exportPlants(GltfBuilder& gltf, const Project& project, const GroundPointer& ground,
                  const ExportOptions& options) {
    const Pool pool(project);
    const std::vector<GrassField> fields = fieldsOf(project, ground);
    for (const auto& sowing : Sower().sowingsOf(project, pool, options.growth))
        if (const Result<> done =
                attempt([&] { exportSpecimen(gltf, project, ground, pool, fields, sowing, options); });
            !done)
            throw Fault(options.place(done.error(), *project.findSpecies(sowing.first.species)));
}

} // namespace sward
