#include "core/edit/landscape_edits.h"

#include "core/edit/project_edits.h"
#include "core/edit/rounding.h"
#include "core/model/plant_ids.h"

#include <fmt/format.h>

namespace sward {
namespace {

template <class Named>
std::size_t addNamed(std::vector<Named>& list, Named item, const char* plural) {
    if (list.size() >= Named::maxCount)
        throw Error(fmt::format("a project can have at most {} {}", Named::maxCount, plural));
    item.name = uniqueName(list, item.name);
    list.push_back(std::move(item));
    return list.size() - 1;
}

/// Calls `visit` with each path's material, or each filter's layer.
void forEachUseOfName(Project& project, LayerKind kind, const std::function<void(std::string&)>& visit) {
    if (kind == LayerKind::Ground)
        for (Path& path : project.paths)
            visit(path.material);
    if (kind == LayerKind::Scatter)
        forEachLayer(project, [&](auto& layer, LayerRef /*reference*/) {
            for (MaskFilter& filter : layer.filters)
                visit(filter.layer);
        });
}

} // namespace

LayerRef addLayer(Project& project, GroundLayer layer) {
    return {LayerKind::Ground, addNamed(project.materials, std::move(layer), "ground materials")};
}

LayerRef addLayer(Project& project, ScatterLayer layer) {
    while (std::ranges::count(project.scatter, layer.seed, &ScatterLayer::seed) > 0)
        ++layer.seed;
    return {LayerKind::Scatter, addNamed(project.scatter, std::move(layer), "scatter layers")};
}

LayerRef insertLayerBySize(Project& project, ScatterLayer layer) {
    const auto isSmaller = [spacing = layer.spacing](const ScatterLayer& other) { return other.spacing < spacing; };
    const auto index = std::ranges::find_if(project.scatter, isSmaller) - project.scatter.begin();
    addLayer(project, std::move(layer));
    std::rotate(project.scatter.begin() + index, project.scatter.end() - 1, project.scatter.end());
    return {LayerKind::Scatter, static_cast<std::size_t>(index)};
}

void addWater(Project& project, Water water) {
    addNamed(project.water, std::move(water), "lakes and rivers");
}

void addFilter(Project& project, LayerRef layer, MaskFilter filter) {
    if (filtersOf(project, layer).size() >= MaskFilter::maxPerLayer)
        throw Error(fmt::format("a layer can have at most {} filters", MaskFilter::maxPerLayer));
    // On a layer that is nowhere yet, any other mode would show nothing.
    const Mask mask = maskOf(project, layer);
    if (mask.areas.empty() && mask.paint[Painted].empty() && mask.filters.empty())
        filter.mode = FilterMode::Add;
    filtersOf(project, layer).push_back(std::move(filter));
}

void addPath(Project& project, std::vector<glm::dvec2> points) {
    Path path{.name = uniqueName(project.paths, "Path"), .points = std::move(points)};
    if (!project.room) {
        std::tie(path.wear, path.verge, path.depth) = std::tuple(0.5, 0.8, 0.06);
        const auto findTrack = [&] {
            return std::ranges::find(project.materials, GroundPattern::Track, &GroundLayer::pattern);
        };
        if (findTrack() == project.materials.end() && project.materials.size() < GroundLayer::maxCount)
            addLayer(project, groundPresets()[static_cast<std::size_t>(GroundPattern::Track)]);
        path.material = findTrack() != project.materials.end() ? findTrack()->name : "";
    }
    project.paths.push_back(std::move(path));
}

ScatterLayer scatterLayerFor(const Species& species, const Bounds& adult) {
    const double width = adult.empty() ? 1 : std::max(adult.max.x - adult.min.x, adult.max.z - adult.min.z);
    const double spacing = std::clamp(roundToDecimals(0.45 * width, 2), 0.15, ScatterLayer::maxSpacing);
    ScatterLayer layer{.name = species.name,
                       .density = roundToDecimals(std::min(45 / (spacing * spacing), 400.0), 1),
                       .spacing = spacing,
                       .clearance = roundToDecimals(std::min(0.6 * spacing, 3.0), 2),
                       .species = {{species.id}}};
    if (species.rigid) {
        layer.density = roundToDecimals(std::min(layer.density / 4, 8.0), 2);
        std::tie(layer.maturity, layer.scale) = std::pair(glm::dvec2(1), glm::dvec2(0.6, 1.4));
        std::tie(layer.align, layer.variants) = std::pair(1, 1);
    }
    return layer;
}

Species meshSpecies(const std::string& link) {
    if (link.find_first_of("\"\r\n") != std::string::npos)
        throw Error("the file's path has a quotation mark or a line break; rename it");
    return {.name = std::filesystem::path(link).stem().string(),
            .rules = fmt::format("steps: 0\norgan object = mesh(file: \"{}\")\naxiom: ~object", link),
            .variants = 1,
            .rigid = true};
}

void renameLayer(Project& project, LayerRef layer, const std::string& name) {
    if (name.empty())
        return;
    const std::string old = nameOf(project, layer);
    const std::string unique = visitLayers(project, layer.kind, [&](auto& list) {
        return list[layer.index].name = uniqueName(list, name, &list[layer.index]);
    });
    forEachUseOfName(project, layer.kind, [&](std::string& used) { used = used == old ? unique : used; });
}

void removeLayer(Project& project, LayerRef layer) {
    const std::string name = nameOf(project, layer);
    visitLayers(project, layer.kind,
                [&](auto& list) { list.erase(list.begin() + static_cast<std::ptrdiff_t>(layer.index)); });
    if (layer.kind == LayerKind::Scatter)
        forEachLayer(project, [&](auto& other, LayerRef /*reference*/) {
            std::erase_if(other.filters, [&](const MaskFilter& filter) { return filter.layer == name; });
        });
    forEachUseOfName(project, layer.kind, [&](std::string& used) { used = used == name ? "" : used; });
}

void promotePlant(Project& project, std::size_t layer, Plant plant) {
    plant.position = roundToDecimals(plant.position, 3);
    plant.scale = std::max(roundToDecimals(plant.scale, 3), 0.001);
    plant.sink = roundToDecimals(plant.sink, 3);
    plant.id = PlantIdAllocator(project.plants).allocateNext(plant.species);
    project.scatter[layer].promoted.push_back(plant.position);
    project.plants.push_back(std::move(plant));
}

Project extractBiome(const Project& project) {
    Project biome{.materials = project.materials,
                  .grass = project.grass,
                  .species = project.species,
                  .scatter = project.scatter,
                  .folder = project.folder};
    forEachLayer(biome, [](auto& layer, LayerRef /*reference*/) {
        if (!layer.areas.empty() || !layer.paint[Painted].empty())
            layer.areas = {Area::around({glm::vec2(-16), glm::vec2(16)})};
        layer.paint = {};
        layer.locked = false;
    });
    std::set<int> used;
    for (const GrassLayer& layer : biome.grass)
        used.insert(layer.species);
    for (ScatterLayer& layer : biome.scatter) {
        layer.promoted.clear();
        for (const ScatterShare& share : layer.species)
            used.insert(share.species);
    }
    for (const Species& species : project.species)
        for (const Stage& stage :
             used.contains(species.id) ? std::span(species.stages.nodes) : std::span<const Stage>())
            used.insert(stage.species);
    for (const Species& species : project.species)
        if (!used.contains(species.id))
            removeSpecies(biome, species.id);
    return biome;
}

void applyBiome(Project& project, const Project& biome, const Area& area) {
    std::map<int, int> ids{{0, 0}};
    for (const Species& species : biome.species)
        ids[species.id] = findOrCopySpecies(project, biome, species.id);
    // Filters name scatter layers, so these get their final names first.
    Project added = biome;
    for (std::size_t index = 0; index < added.scatter.size(); ++index) {
        std::vector<ScatterLayer> both = added.scatter;
        both.insert(both.end(), project.scatter.begin(), project.scatter.end());
        renameLayer(added, {LayerKind::Scatter, index}, uniqueName(both, both[index].name, &both[index]));
    }
    forEachLayer(added, [&](auto& layer, LayerRef /*reference*/) {
        if (!layer.areas.empty())
            layer.areas = {area};
    });

    for (const GroundLayer& layer : added.materials) {
        const auto same = std::ranges::find_if(project.materials, [&](const GroundLayer& own) {
            return own.name == layer.name && (own.filters == layer.filters || layer.areas.empty());
        });
        if (same == project.materials.end())
            addLayer(project, layer);
        else
            same->areas.insert(same->areas.end(), layer.areas.begin(), layer.areas.end());
    }
    for (GrassLayer& layer : added.grass) {
        // Such as the unpainted one that a new project has.
        std::erase_if(project.grass,
                      [&](const GrassLayer& own) { return own.name == layer.name && Mask::of(own) == Mask(); });
        layer.species = ids.at(layer.species);
        addLayer(project, layer);
    }
    for (ScatterLayer& layer : added.scatter) {
        for (ScatterShare& share : layer.species)
            share.species = ids.at(share.species);
        addLayer(project, layer);
    }
}

} // namespace sward
