#include "render/plants/instance_collector.h"

#include "core/base/parallel.h"
#include "render/frame/tile_culler.h"

#include <algorithm>

namespace sward {
namespace {

/// 128 per square metre, which is more than can be distinguished.
constexpr std::size_t maxRootsPerTile = 8192;

glm::vec2 slopeFromNormal(glm::vec3 normal) {
    return -xz(normal) / std::max(normal.y, 0.5F);
}

CullItem makeCullItem(const MeshPointer& mesh, const InstanceData& instance, bool isScattered) {
    const glm::vec3 centre = mesh->bounds.centre() * instance.scale;
    const glm::vec2 rotated = instance.facing.x * xz(centre) + instance.facing.y * glm::vec2(centre.z, -centre.x);
    const glm::vec3 upright(rotated.x, centre.y, rotated.y);
    return {&mesh, instance,
            instance.root + (instance.up == axisY ? upright : alignHeading(identityRotation, instance.up) * upright),
            mesh->bounds.radius() * instance.scale, isScattered};
}

/// Returns the mesh and its progress; null before sprouting. The adult replaces an interval that is not built yet.
std::pair<const MeshPointer*, float> meshAtGrowth(const VariantMeshes& meshes, float fraction) {
    if (fraction <= 0)
        return {nullptr, 0};
    const Age at(meshes.positionOfFraction(fraction));
    const auto morph = meshes.morphMeshes.find(at.step);
    return fraction < 1 && morph != meshes.morphMeshes.end()
               ? std::pair(&morph->second, at.progress)
               : std::pair(&meshes.staticMeshes.at(meshes.lastPosition), 0.0F);
}

float pliancyOf(const Project& project, int species) {
    const Species* found = project.findSpecies(species);
    return found && found->rigid ? 0 : 1;
}

/// Where a plant of that height is a few pixels tall.
float drawDistanceOf(const Frame& frame, float height) {
    return height * frame.view.focalLength() * frame.quality.plantDetail / 2.5F;
}

CullItem itemOfPlaced(const PlacedPlant& plant, const Ground& ground) {
    const glm::vec3 root = plant.transform[3];
    const float scale = glm::length(glm::vec3(plant.transform[1]));
    const glm::vec3 up = glm::vec3(plant.transform[1]) / scale;
    const glm::vec3 across = glm::conjugate(alignHeading(identityRotation, up)) * glm::vec3(plant.transform[0]);
    const float height = std::max(plant.adultBounds.max.y - root.y, 0.5F * plant.adultBounds.radius());
    // The trunk's base is sheared onto the ground, less what the tilt has done already.
    const glm::vec2 slope = slopeFromNormal(ground.normalAt(xz(root))) + xz(up) / std::max(up.y, 0.7F);
    return makeCullItem(plant.posed.mesh,
                        {root, scale, glm::vec2(across.x, -across.z) / scale, plant.posed.progress,
                         std::max(height, 1e-4F), slope, plant.isRigid ? 0.0F : 1.0F, 1, up},
                        false);
}

/// Splits the sources among a bounded number of tasks. They take short runs in turn, since those in view are together.
template <class Task, class Source, class Collect>
void addTasks(std::vector<Task>& tasks, std::span<const Source> sources, std::size_t run, const Collect& collect) {
    const std::size_t count = std::min<std::size_t>((sources.size() + run - 1) / run, 32);
    for (std::size_t task = 0; task < count; ++task)
        tasks.emplace_back([=](std::vector<CullItem>& items) {
            for (std::size_t first = task * run; first < sources.size(); first += count * run)
                for (const Source& source : sources.subspan(first, std::min(run, sources.size() - first)))
                    collect(source, items);
        });
}

/// Collects the plants of a scatter layer, one tile at a time.
class ScatterCollector {
public:
    ScatterCollector(const Frame& frame, const Scatter::Layer& layer)
        : frame_(frame), layer_(layer), reach_(frame.scene.reachOf(*layer.plants)),
          // Plants outside the view may shade it.
          culler_{frame.view.camera.eye, frame.view.frustumPlanes(), drawDistanceOf(frame, reach_), 4 * reach_},
          drawDistancePerMetre_(drawDistanceOf(frame, 1)) {
        for (const PlantPrototype& prototype : layer.plants->prototypes()) {
            const auto found = frame.scene.prototypeMeshes.find(prototype);
            if (found == frame.scene.prototypeMeshes.end() || found->second.posed.mesh->batches.empty()) {
                shapes_.emplace_back();
                continue;
            }
            const Bounds& adult = found->second.adultBounds;
            shapes_.push_back({&found->second.posed, std::max({adult.max.y, 0.5F * adult.radius(), 1e-4F}),
                               pliancyOf(*frame.scene.project, prototype.species)});
            const glm::vec3 size = found->second.posed.mesh->bounds.max - found->second.posed.mesh->bounds.min;
            // A crown fills about a third of its box, from the side.
            meanArea_ += glm::vec2(size.x * size.y, 0.5F * size.x * size.z) / 3.0F /
                         static_cast<float>(layer.plants->prototypes().size());
        }
    }

    void addTile(const PlantTile& tile, std::vector<CullItem>& items) const {
        const std::optional<float> distance =
            culler_.distanceIfVisible({tile.roots().min - reach_, tile.roots().max + reach_});
        if (!distance)
            return;
        const float kept = keptFractionOf(tile, *distance);
        const std::vector<PlantPrototype>& all = layer_.plants->prototypes();
        std::vector<const Shape*> shapes(tile.prototypes().size());
        for (const GridPlant& plant : tile.plants()) {
            const float rank = glm::fract(plant.rotation * 0.731F);
            if (plant.isPromoted || rank > kept)
                continue;
            const Shape*& shape = shapes[plant.prototype];
            if (!shape)
                shape =
                    &shapes_.begin()[std::ranges::lower_bound(all, tile.prototypes()[plant.prototype]) - all.begin()];
            if (shape->posed)
                add(plant, *shape, 5 * (1 - rank / kept), items);
        }
    }

private:
    struct Shape {
        const PosedMesh* posed = nullptr;
        float height = 0;
        float pliancy = 0;
    };

    /// At a grazing angle a view ray crosses many small crowns, and the last ones are hidden. From 1.25 on, all are
    /// kept at their full size.
    float keptFractionOf(const PlantTile& tile, float distance) const {
        constexpr float maxOpticalDepth = 10;
        constexpr float maxPixels = 40;
        const float pixels =
            reach_ * frame_.view.focalLength() * frame_.quality.plantDetail / std::max(distance, 1e-3F);
        if (pixels >= maxPixels)
            return 1.25F;
        const glm::vec3 centre = tile.roots().centre();
        const float slant = std::abs(
            glm::dot(glm::normalize(culler_.cameraPosition - centre), frame_.scene.ground->normalAt(xz(centre))));
        const glm::vec2 area =
            meanArea_ * static_cast<float>(tile.plants().size()) / (PlantTile::metres * PlantTile::metres);
        // The least keeps a skyline closed.
        const float needed = std::max(maxOpticalDepth / (area.y + area.x / std::max(slant, 1e-3F) + 1e-9F), 0.12F);
        return glm::mix(std::min(needed, 1.25F), 1.25F, glm::smoothstep(maxPixels / 2, maxPixels, pixels));
    }

    /// A plant shrinks to nothing as `fade` falls from 1 to 0, and toward the draw distance.
    void add(const GridPlant& plant, const Shape& shape, float fade, std::vector<CullItem>& items) const {
        // A taller plant is a tree, whose shadow and shelter matter even when it is small on the screen.
        constexpr float maxLowHeight = 2;
        const float height = plant.scale * shape.height;
        const float distance = glm::distance(culler_.cameraPosition, plant.position);
        fade = std::min({fade, 4 * (1 - distance / (height * drawDistancePerMetre_)), 1.0F});
        if (fade <= 0)
            return;
        const bool isNear = distance < 30 * height;
        const glm::vec3 normal = isNear || layer_.align > 0 ? frame_.scene.ground->normalAt(xz(plant.position)) : axisY;
        const glm::vec3 up = glm::normalize(glm::mix(axisY, normal, static_cast<float>(layer_.align)));
        const float angle = glm::radians(plant.rotation);
        items.push_back(makeCullItem(shape.posed->mesh,
                                     {plant.position - axisY * (static_cast<float>(layer_.sink) * plant.scale),
                                      fade * plant.scale,
                                      {std::cos(angle), std::sin(angle)},
                                      shape.posed->progress,
                                      height,
                                      slopeFromNormal(normal) + xz(up) / std::max(up.y, 0.7F),
                                      shape.pliancy,
                                      1,
                                      up},
                                     height < maxLowHeight));
    }

    const Frame& frame_;
    const Scatter::Layer& layer_;
    float reach_;
    TileCuller culler_;
    float drawDistancePerMetre_; ///< Of a plant's height.
    std::vector<Shape> shapes_;  ///< By the layer's prototypes.
    glm::vec2 meanArea_{0};      ///< Of one plant, from the side and from above.
};

} // namespace

const CullItems& InstanceCollector::collect(const Frame& frame, std::span<const GrassField> speciesFields) {
    const Scene& scene = frame.scene;
    // Plants and their shadows would hide it.
    if (frame.display.mask)
        return items_ = {};
    std::vector<Task> tasks;
    addTasks(tasks, std::span(scene.plants), plantsPerTask, [&](const PlacedPlant& plant, auto& items) {
        if (!plant.posed.mesh->batches.empty())
            items.push_back(itemOfPlaced(plant, *scene.ground));
    });
    for (const Scatter::Layer& layer : scene.scatterLayers())
        addTasks(tasks, std::span(layer.plants->tileList()), 16,
                 [collector = std::make_shared<ScatterCollector>(frame, layer)](const PlantTile* tile, auto& items) {
                     collector->addTile(*tile, items);
                 });
    layers_.resize(speciesFields.size());
    for (std::size_t index = 0; index < speciesFields.size(); ++index)
        if (scene.grassMeshes.contains(speciesFields[index].layer().species))
            addGrassLayer(frame, speciesFields[index], layers_[index], tasks);

    // The chunks keep their memory from frame to frame.
    items_.resize(tasks.size());
    parallelFor(tasks.size(), [&](std::size_t chunk) {
        std::vector<CullItem> items = std::move(items_[chunk]);
        items.clear();
        tasks[chunk](items);
        items_[chunk] = std::move(items);
    });
    return items_;
}

std::vector<InstanceCollector::ScatterRoot> InstanceCollector::generateRoots(const GrassField& field, TileIndex tile,
                                                                             std::size_t variants) {
    std::vector<ScatterRoot> roots;
    if (const std::optional<MaskTile> maskTile = field.bakeTile(tile))
        for (const GrassRoot& root : field.generateRoots(*maskTile))
            roots.push_back({sample32(root.key, 22), root.key, ScatterInstance(field.layer(), root, variants),
                             root.position, slopeFromNormal(unpackUpwardNormal(root.normal))});
    std::ranges::stable_sort(roots, {}, &ScatterRoot::rank);
    return {roots.begin(), roots.begin() + static_cast<std::ptrdiff_t>(std::min(roots.size(), maxRootsPerTile))};
}

void InstanceCollector::addGrassLayer(const Frame& frame, const GrassField& field, Layer& layer,
                                      std::vector<Task>& tasks) {
    constexpr std::size_t maxCachedTiles = 8000;
    const GrassLayer& settings = field.layer();
    const std::vector<VariantMeshes>& variants = frame.scene.grassMeshes.at(settings.species);
    layer.roots.sync(field);
    const std::tuple settingsKey(settings.height, settings.variation, settings.clumping, settings.clumpSize,
                                 variants.size());
    if (std::exchange(layer.settingsKey, settingsKey) != settingsKey || layer.roots.values.size() > maxCachedTiles)
        layer.roots.values.clear();

    const glm::vec3 cameraPosition(frame.view.camera.eye);
    const auto height = static_cast<float>(settings.height);
    const float drawDistance = std::min(drawDistanceOf(frame, height), 400.0F);
    const float thinningStart = frame.view.focalLength() / std::max(1.5F * frame.quality.grassSpacing, 1e-3F) /
                                std::sqrt(static_cast<float>(settings.density) + 1e-6F);
    std::vector<TrampleSegment> grazed;
    for (const Trail& trail : frame.scene.trails)
        std::ranges::copy(trail.grazeSegments(), std::back_inserter(grazed));

    const float pliancy =
        2 * static_cast<float>(1 - settings.stiffness) * pliancyOf(*frame.scene.project, settings.species);
    const TileCuller culler{cameraPosition, frame.view.frustumPlanes(), drawDistance};
    layer.visible.clear();
    culler.forEachVisible(field, 3 * height, [&](TileIndex tile, float nearest) {
        const auto [entry, isNew] = layer.roots.values.try_emplace(tile);
        layer.visible.push_back({tile, nearest, &entry->second, isNew});
    });
    parallelFor(layer.visible.size(), [&](std::size_t index) {
        if (const VisibleRoots& visible = layer.visible[index]; visible.isNew)
            *visible.roots = generateRoots(field, visible.tile, variants.size());
    });
    const auto addTile = [=, &frame, &field, &settings, &variants](const VisibleRoots& visible,
                                                                   std::vector<CullItem>& items) {
        const auto keptFractionAt = [&](float distance) {
            return std::pow(thinningStart / std::max(distance, 1e-3F), 2.0F);
        };
        const float maxKept = keptFractionAt(visible.distance);
        std::vector<TrampleSegment> grazedHere;
        std::ranges::copy_if(grazed, std::back_inserter(grazedHere), [&](const TrampleSegment& segment) {
            return segment.affects(visible.tile.extent().expanded(3 * height));
        });
        for (const ScatterRoot& root : *visible.roots) {
            if (root.rank > maxKept)
                break;
            const float distance = glm::distance(cameraPosition, root.position);
            const float kept = keptFractionAt(distance);
            // Instances shrink to zero as they approach the draw distance or the thinning threshold.
            const float fade = std::min({4 * (1 - distance / drawDistance), 5 * (1 - root.rank / kept), 1.0F});
            const VariantMeshes& meshes = variants[root.instance.variant];
            const glm::vec2 point = xz(root.position);
            const auto [mesh, progress] =
                meshAtGrowth(meshes, growthFraction(settings, root.key, field.siteAt(point), frame.scene.time) *
                                         (1 - grazedFractionAt(grazedHere, point)));
            if (fade > 0 && mesh && !(*mesh)->batches.empty())
                items.push_back(makeCullItem(*mesh,
                                             {root.position,
                                              fade * root.instance.scaleOf(meshes.adult()),
                                              {std::cos(root.instance.rotation), std::sin(root.instance.rotation)},
                                              progress,
                                              root.instance.height,
                                              root.slope,
                                              pliancy,
                                              std::clamp(1 / std::sqrt(kept), 1.0F, 2.5F),
                                              axisY},
                                             true));
        }
    };
    addTasks(tasks, std::span(std::as_const(layer.visible)), 4, addTile);
}

} // namespace sward
