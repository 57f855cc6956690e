#pragma once

#include "core/model/export_preset.h"
#include "core/model/grass_layer.h"
#include "core/model/ground_layer.h"
#include "core/model/lighting.h"
#include "core/model/routes.h"
#include "core/model/scatter_layer.h"
#include "core/model/season.h"
#include "core/model/shot.h"
#include "core/model/species.h"
#include "core/model/water.h"
#include "core/model/world.h"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace sward {

/// The whole document, as plain values. Copies are cheap, since paint tiles are shared.
struct Project {
    Terrain terrain;
    std::optional<Room> room;
    SiteMaps site;
    Season season;
    Wind wind;
    Sky sky;
    PostProcess post;
    std::optional<Camera> camera;
    std::vector<GroundLayer> materials;
    std::vector<Water> water;
    std::vector<GrassLayer> grass;
    std::vector<Species> species;
    std::vector<ScatterLayer> scatter;
    std::vector<Plant> plants;
    std::vector<Path> paths;
    std::vector<Trampler> tramplers;
    std::vector<Obstacle> obstacles;
    std::optional<ReferencePicture> reference;
    Shot shot;
    std::vector<ExportPreset> exports;
    UnknownKeys unknown;
    std::filesystem::path folder; ///< Base folder of linked files.
    /// For a part that is isolated from a project: the whole, whose plants the masks read. Not saved.
    std::shared_ptr<const Project> whole;
    /// For a plant that is isolated from a project: the project in which it grows, as the last plant. Not saved.
    std::shared_ptr<const Project> surroundings;

    /// Scale from metres to the length unit of project files and the UI.
    double unitsPerMetre() const { return room ? Room::pixelsPerMetre : 1; }

    /// Returns null if there is no such species.
    const Species* findSpecies(int id) const {
        const auto found = std::ranges::find(species, id, &Species::id);
        return found == species.end() ? nullptr : &*found;
    }
    Species* findSpecies(int id) { return const_cast<Species*>(std::as_const(*this).findSpecies(id)); }
    /// The species that a morph stage changes into. Null for any other kind of stage, or if it has no target.
    const Species* findMorphTarget(const Stage& stage) const {
        return stage.kind == StageKind::Morph ? findSpecies(stage.species) : nullptr;
    }

    bool isHidden(const Plant& plant) const { return plant.hidden || findSpecies(plant.species)->hidden; }
    bool isLocked(const Plant& plant) const { return plant.locked || findSpecies(plant.species)->locked; }

    bool operator==(const Project&) const = default;
};

enum class LayerKind { Grass, Ground, Scatter };

/// Any layer that has a mask.
struct LayerRef {
    LayerKind kind = LayerKind::Grass;
    std::size_t index = 0;

    bool operator==(const LayerRef&) const = default;
};

/// Calls `visit` with the project's list of that kind of layer.
template <class MaybeConstProject, class Visit>
decltype(auto) visitLayers(MaybeConstProject& project, LayerKind kind, const Visit& visit) {
    if (kind == LayerKind::Ground)
        return visit(project.materials);
    if (kind == LayerKind::Scatter)
        return visit(project.scatter);
    return visit(project.grass);
}

template <class MaybeConstProject, class Visit>
decltype(auto) visitLayer(MaybeConstProject& project, LayerRef layer, const Visit& visit) {
    return visitLayers(project, layer.kind, [&](auto& list) -> decltype(auto) { return visit(list[layer.index]); });
}

/// Calls `visit(layer, reference)` for the layers of all kinds.
template <class MaybeConstProject, class Visit>
void forEachLayer(MaybeConstProject& project, const Visit& visit) {
    for (const LayerKind kind : {LayerKind::Ground, LayerKind::Grass, LayerKind::Scatter})
        visitLayers(project, kind, [&](auto& list) {
            for (std::size_t index = 0; index < list.size(); ++index)
                visit(list[index], LayerRef{kind, index});
        });
}

template <class MaybeConstProject>
auto& areasOf(MaybeConstProject& project, LayerRef layer) {
    return *visitLayer(project, layer, [](auto& each) { return &each.areas; });
}

template <class MaybeConstProject>
auto& filtersOf(MaybeConstProject& project, LayerRef layer) {
    return *visitLayer(project, layer, [](auto& each) { return &each.filters; });
}

inline Mask maskOf(const Project& project, LayerRef layer) {
    return visitLayer(project, layer, [](const auto& each) { return Mask::of(each); });
}

inline void setMask(Project& project, LayerRef layer, const Mask& mask) {
    visitLayer(project, layer, [&](auto& each) { mask.assignTo(each); });
}

inline std::size_t countLayers(const Project& project, LayerKind kind) {
    return visitLayers(project, kind, [](const auto& list) { return list.size(); });
}

inline std::string nameOf(const Project& project, LayerRef layer) {
    return visitLayer(project, layer, [](const auto& each) { return each.name; });
}

inline bool isHidden(const Project& project, LayerRef layer) {
    return visitLayer(project, layer, [](const auto& each) { return each.hidden; });
}

inline bool isLocked(const Project& project, LayerRef layer) {
    return visitLayer(project, layer, [](const auto& each) { return each.locked; });
}

/// An immutable project, safe to read on any thread.
using ProjectSnapshot = std::shared_ptr<const Project>;

} // namespace sward
