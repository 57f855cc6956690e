#include "core/io/export/plant_export.h"

#include "core/plant/life_story.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward {
namespace {

/// A stretch of a mesh's triangles, with only the vertices that they use.
class SurfaceCut {
public:
    SurfaceCut(const PlantMesh& mesh, std::span<const std::uint32_t> indices, int material) : surface_{material} {
        constexpr std::uint32_t unused = std::numeric_limits<std::uint32_t>::max();
        std::vector<std::uint32_t> renumbered(mesh.vertices.size(), unused);
        for (const std::uint32_t index : indices) {
            if (renumbered[index] == unused) {
                renumbered[index] = static_cast<std::uint32_t>(used_.size());
                used_.push_back(index);
            }
            surface_.indices.push_back(renumbered[index]);
        }
    }

    void setBase(std::span<const PosedVertex> vertices) {
        for (const std::uint32_t index : used_) {
            surface_.positions.push_back(vertices[index].position);
            surface_.normals.push_back(vertices[index].normal);
            surface_.colours.push_back(vertices[index].colour);
        }
    }

    void addTarget(std::span<const PosedVertex> vertices) {
        MorphTarget& target = surface_.targets.emplace_back();
        for (std::size_t vertex = 0; vertex < used_.size(); ++vertex) {
            target.positions.push_back(vertices[used_[vertex]].position - surface_.positions[vertex]);
            target.normals.push_back(vertices[used_[vertex]].normal - surface_.normals[vertex]);
        }
    }

    Surface take() && { return std::move(surface_); }

private:
    Surface surface_;
    std::vector<std::uint32_t> used_;
};

/// The mesh as it is at `baseKey`, with its first `targets` keys as morph targets. Nothing if it has no triangles.
std::optional<int> addPlantMesh(GltfBuilder& gltf, const std::string& name, const PlantMesh& mesh, float baseKey,
                                std::size_t targets) {
    enforceExportLimits(mesh.triangles(), mesh.vertices.size() * (targets * 24 + 36) + mesh.indices.size() * 4,
                        "use fewer steps, or fewer keys with --keys");
    const std::span indices(mesh.indices);
    std::vector<SurfaceCut> cuts;
    if (mesh.solidIndices > 0)
        cuts.emplace_back(mesh, indices.first(mesh.solidIndices), gltf.material({"Stems"}));
    if (mesh.solidIndices < indices.size())
        cuts.emplace_back(mesh, indices.subspan(mesh.solidIndices),
                          gltf.material({.name = "Leaves", .twoSided = true}));
    if (cuts.empty())
        return std::nullopt;

    for (std::size_t pass = 0; pass <= targets; ++pass) {
        const FlatArray<PosedVertex> vertices = mesh.posed(pass == 0 ? baseKey : static_cast<float>(pass - 1));
        for (SurfaceCut& cut : cuts)
            pass == 0 ? cut.setBase(vertices) : cut.addTarget(vertices);
    }
    std::vector<Surface> surfaces;
    surfaces.reserve(cuts.size());
    for (SurfaceCut& cut : cuts)
        surfaces.push_back(std::move(cut).take());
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
        0, adult.vertices.size() * 24 * std::min<std::size_t>(static_cast<std::size_t>(lastStep) + 2, mostMorphTargets),
        "use fewer steps");

    std::vector<Transition> transitions;
    for (int step = -1; step < lastStep; ++step)
        transitions.push_back(orThrow(grower.transition(step, CornerLoss::Replace)));
    std::vector<double> ages = chooseKeyAges(transitions, keys, mostMorphTargets);
    std::erase_if(ages, [lastAge](double age) { return age >= lastAge; });
    ages.push_back(lastAge);
    enforceExportLimits(0,
                        std::max(countLifeParts(transitions) * sizeof(Span), adult.vertices.size() * 24) * ages.size(),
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

void exportSpecimen(GltfBuilder& gltf, const Project& project, const Ground& ground, Specimen specimen,
                    const ExportOptions& options) {
    const Species& species = *project.findSpecies(specimen.species);
    Checked<Grower> sown = sow(species, specimen.seed, options.growth);
    if (!sown.value)
        throw Fault(*std::ranges::find(sown.diagnostics, Severity::Error, &Diagnostic::severity));
    Grower& grower = *sown.value;

    std::map<double, ExportedMesh> meshes;
    int number = 0;
    for (const Plant& plant : project.plants) {
        number += plant.species == species.id ? 1 : 0;
        if (Specimen::of(plant) != specimen)
            continue;
        const double age = options.age.value_or(options.time && !options.animate
                                                    ? grower.schedule().ageAt(plant.ownTime(*options.time))
                                                    : grower.schedule().lastStep());
        if (!meshes.contains(age))
            meshes[age] = options.animate ? addGrowing(gltf, species.name, grower, age, options.keys)
                                          : ExportedMesh{addStill(gltf, species.name, grower, age)};
        const ExportedMesh& exported = meshes[age];
        if (!exported.mesh)
            continue;
        const Placement placement{ground.pointAt(plant.position),
                                  glm::angleAxis(static_cast<float>(glm::radians(plant.rotation)), axisY),
                                  static_cast<float>(plant.scale)};
        const int node = gltf.addNode(number == 1 ? species.name : fmt::format("{} {}", species.name, number),
                                      *exported.mesh, placement);
        if (options.animate)
            gltf.animate(node, "grow", trackOf(plant, grower.schedule(), exported.ages));
    }
}

} // namespace

void exportPlants(GltfBuilder& gltf, const Project& project, const Ground& ground, const ExportOptions& options) {
    std::set<Specimen> specimens;
    for (const Plant& plant : project.plants)
        specimens.insert(Specimen::of(plant));
    for (const Specimen specimen : specimens)
        if (const Result<> done = attempt([&] { exportSpecimen(gltf, project, ground, specimen, options); }); !done)
            throw Fault(options.place(done.error(), *project.findSpecies(specimen.species)));
}

} // namespace sward
