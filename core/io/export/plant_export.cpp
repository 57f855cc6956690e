#include "core/io/export/plant_export.h"

#include "core/base/text.h"
#include "core/plant/life_story.h"
#include "core/scene/sown_plant.h"

#include <fmt/format.h>

#include <algorithm>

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

/// The mesh as it is at `baseKey`, with its first `targets` keys as morph targets. Nothing if it has no triangles.
std::optional<int> addPlantMesh(GltfBuilder& gltf, const std::string& name, const PlantMesh& mesh, float baseKey,
                                std::size_t targets) {
    enforceExportLimits(mesh.triangles(), mesh.vertices() * (targets * 24 + 60) + mesh.triangles() * 12,
                        "use fewer steps, or fewer keys with --keys");
    if (mesh.triangles() == 0)
        return std::nullopt;

    const FlatArray<PosedVertex> base = mesh.posed(baseKey);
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

std::optional<int> addStill(GltfBuilder& gltf, const std::string& name, Grower& grower, double age) {
    const Age at(age);
    const PlantMesh mesh = orThrow(at.whole() ? grower.still(at.step) : grower.morph(at.step));
    return addPlantMesh(gltf, name, mesh, mesh.keyAt(at.progress), 0);
}

struct ExportedMesh {
    std::optional<int> mesh;
    std::vector<double> ages; ///< Of its morph targets.
};

ExportedMesh addGrowing(GltfBuilder& gltf, const std::string& name, Grower& grower, double lastAge, std::size_t keys) {
    // Explosive rules are refused before the first transition takes any memory.
    const int lastStep = std::max(0, static_cast<int>(std::ceil(lastAge)));
    const PlantMesh adult = orThrow(grower.still(lastStep));
    enforceExportLimits(
        0, adult.vertices() * 24 * std::min<std::size_t>(static_cast<std::size_t>(lastStep) + 2, mostMorphTargets),
        "use fewer steps");

    std::vector<Transition> transitions;
    for (int step = -1; step < lastStep; ++step)
        transitions.push_back(orThrow(grower.transition(step, CornerLoss::Replace)));
    std::vector<double> ages = chooseKeyAges(transitions, keys, mostMorphTargets);
    std::erase_if(ages, [lastAge](double age) { return age >= lastAge; });
    ages.push_back(lastAge);
    enforceExportLimits(0, std::max(countLifeParts(transitions) * sizeof(Span), adult.vertices() * 24) * ages.size(),
                        "use fewer steps, or fewer keys with --keys");

    // Tools strip triangles that are collapsed in the base mesh, so the base is the key with everything at full size.
    const LifeStory story = tellLifeStory(transitions, ages);
    const PlantMesh mesh = orThrow(grower.mesh(story.parts, story.keys));
    return {addPlantMesh(gltf, name, mesh, static_cast<float>(ages.size()), ages.size()), ages};
}

MorphTrack trackOf(const Plant& plant, const Schedule& schedule, const std::vector<double>& ages) {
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
    addKey(0, 0);
    std::size_t next = 1;
    for (const Schedule::Leg& leg : schedule.legs()) {
        if (leg.steps == 0 && ages[next - 1] == leg.firstStep)
            addKey(leg.end(), next - 1);
        for (; next < ages.size() && ages[next] <= leg.firstStep + leg.steps; ++next)
            addKey(leg.timeOf(ages[next]), next);
    }
    for (; next < ages.size(); ++next)
        addKey(schedule.duration() + ages[next] - schedule.lastStep(), next);
    return track;
}

/// A node for each root that draws this variant.
void exportLayerPlants(GltfBuilder& gltf, const GrassField& field, const Species& species, Specimen specimen,
                       Grower& grower) {
    constexpr std::uint64_t mostNodes = 1'000'000;
    const std::vector<Specimen> variants = Pool::specimensOfLayer(species);
    if (field.layer().species != species.id || std::ranges::count(variants, specimen) == 0)
        return;
    if (const std::uint64_t count = field.census().count; count > mostNodes)
        throw Fault(fmt::format("the layer '{}' has {} plants, and the limit for an export is {}; lower its density",
                                field.layer().name, withCommas(count), withCommas(mostNodes)));
    const PlantMesh adult = orThrow(grower.still(grower.lastStep()));
    std::optional<int> mesh;
    field.forEachPatch([&](TileIndex /*tile*/, const std::vector<Root>& roots) {
        for (const Root& root : roots) {
            const SownPlant plant(field.layer(), root, variants.size());
            if (variants[plant.variant] != specimen ||
                !(mesh = mesh ? mesh : addPlantMesh(gltf, species.name, adult, 0, 0)))
                continue;
            gltf.addNode(field.layer().name, *mesh,
                         {root.position, glm::angleAxis(plant.rotation, axisY), plant.scaleOf(adult)});
        }
    });
}

void exportSpecimen(GltfBuilder& gltf, const Project& project, const GroundPointer& ground, const Pool& pool,
                    std::span<const GrassField> fields, Specimen specimen, const ExportOptions& options) {
    const Species& species = *project.findSpecies(specimen.species);
    Checked<Grower> sown = sow(species, specimen.seed, options.growth, project.folder);
    if (!sown.value)
        throw Fault(*std::ranges::find(sown.diagnostics, Severity::Error, &Diagnostic::severity));
    Grower& grower = *sown.value;

    for (const GrassField& field : fields)
        exportLayerPlants(gltf, field, species, specimen, grower);

    const Clearing paths(project.paths);
    std::map<double, ExportedMesh> meshes;
    int number = 0;
    for (const Plant& plant : project.plants) {
        number += plant.species == species.id ? 1 : 0;
        if (pool.specimenOf(plant) != specimen || paths.clears(plant.position))
            continue;
        const double age = options.age.value_or(grower.schedule().ageOf(
            plant, options.time && !options.animate ? *options.time : std::numeric_limits<double>::max()));
        if (!meshes.contains(age))
            meshes[age] = options.animate ? addGrowing(gltf, species.name, grower, age, options.keys)
                                          : ExportedMesh{addStill(gltf, species.name, grower, age)};
        const ExportedMesh& exported = meshes[age];
        if (!exported.mesh)
            continue;
        const Placement placement{ground->pointAt(plant.position),
                                  glm::angleAxis(static_cast<float>(glm::radians(plant.rotation)), axisY),
                                  static_cast<float>(plant.scale)};
        const int node = gltf.addNode(number == 1 ? species.name : fmt::format("{} {}", species.name, number),
                                      *exported.mesh, placement);
        if (options.animate)
            gltf.animate(node, "grow", trackOf(plant, grower.schedule(), exported.ages));
    }
}

} // namespace

void exportPlants(GltfBuilder& gltf, const Project& project, const GroundPointer& ground,
                  const ExportOptions& options) {
    const Pool pool(project);
    const std::vector<GrassField> fields = fieldsOf(project, ground);
    for (const Specimen specimen : pool.specimens())
        if (const Result<> done =
                attempt([&] { exportSpecimen(gltf, project, ground, pool, fields, specimen, options); });
            !done)
            throw Fault(options.place(done.error(), *project.findSpecies(specimen.species)));
}

} // namespace sward
