#include "render/plants/standing.h"

#include <algorithm>

namespace sward {
namespace {

/// 128 to the square metre, which is more than can be told apart.
constexpr std::size_t mostRootsInATile = 8192;

glm::vec2 slopeUnder(glm::vec3 normal) {
    return -onGround(normal) / std::max(normal.y, 0.5F);
}

Standing standingOf(const MeshPointer& mesh, const Stance& stance, bool isSown) {
    const glm::vec3 centre = mesh->reach.centre() * stance.scale;
    const glm::vec2 turned = stance.facing.x * onGround(centre) + stance.facing.y * glm::vec2(centre.z, -centre.x);
    return {&mesh, stance, stance.root + glm::vec3(turned.x, centre.y, turned.y), mesh->reach.radius() * stance.scale,
            isSown};
}

/// Null until it sprouts. The adult stands in for a beat that has not been grown yet.
std::pair<const MeshPointer*, float> meshOfShare(const Growth& growth, float share) {
    if (share <= 0)
        return {nullptr, 0};
    const Age at(growth.positionOfShare(share));
    const auto morph = growth.morphs.find(at.step);
    return share < 1 && morph != growth.morphs.end() ? std::pair(&morph->second, at.progress)
                                                     : std::pair(&growth.stills.at(growth.last), 0.0F);
}

} // namespace

const std::vector<Standing>& Roll::call(const Frame& frame, std::span<const GrassField> sownFields) {
    standing_.clear();
    addPlaced(frame);
    layers_.resize(sownFields.size());
    for (std::size_t index = 0; index < sownFields.size(); ++index)
        if (frame.scene.sown.contains(sownFields[index].layer().species))
            addSown(frame, sownFields[index], layers_[index]);
    return standing_;
}

void Roll::addPlaced(const Frame& frame) {
    for (const PlacedPlant& plant : frame.scene.plants) {
        if (plant.posed.mesh->batches.empty())
            continue;
        const glm::vec3 root = plant.transform[3];
        const float scale = plant.transform[1].y;
        const float height = std::max(plant.adult.max.y - root.y, 0.5F * plant.adult.radius());
        standing_.push_back(standingOf(plant.posed.mesh,
                                       {root, scale, glm::vec2(plant.transform[0].x, -plant.transform[0].z) / scale,
                                        plant.posed.progress, std::max(height, 1e-4F),
                                        slopeUnder(frame.scene.ground->normalAt(onGround(root))), 1, 1},
                                       false));
    }
}

std::vector<Roll::SownRoot> Roll::rootsOf(const GrassField& field, TileIndex tile, std::size_t variants) {
    std::vector<SownRoot> roots;
    if (const std::optional<Patch> patch = field.patchAt(tile))
        for (const Root& root : field.rootsOf(*patch))
            roots.push_back({draw32(root.key, 22), root.key, SownPlant(field.layer(), root, variants), root.position,
                             slopeUnder(unpackUpward(root.normal))});
    std::ranges::stable_sort(roots, {}, &SownRoot::lot);
    return {roots.begin(), roots.begin() + static_cast<std::ptrdiff_t>(std::min(roots.size(), mostRootsInATile))};
}

void Roll::addSown(const Frame& frame, const GrassField& field, Layer& layer) {
    constexpr std::size_t mostTilesKept = 8000;
    const GrassLayer& settings = field.layer();
    const std::vector<Growth>& variants = frame.scene.sown.at(settings.species);
    layer.roots.follow(field);
    const std::tuple shape(settings.height, settings.variation, settings.clumping, settings.clumpSize, variants.size());
    if (std::exchange(layer.shape, shape) != shape || layer.roots.values.size() > mostTilesKept)
        layer.roots.values.clear();

    const glm::vec3 eye(frame.view.camera.eye);
    const auto height = static_cast<float>(settings.height);
    const float reach = std::min(height * frame.view.focalLength() * frame.quality.plantDetail / 2.5F, 400.0F);
    const float thinnedFrom = frame.view.focalLength() / std::max(1.5F * frame.quality.grassSpacing, 1e-3F) /
                              std::sqrt(static_cast<float>(settings.density) + 1e-6F);
    const std::array<glm::vec4, 4> planes = frame.view.sidePlanes();
    const Bounds& ground = field.ground().bounds();
    std::vector<Tread> bites;
    for (const Trail& trail : frame.scene.trails)
        std::ranges::copy(trail.bites(), std::back_inserter(bites));

    forEachTile(Rectangle{onGround(eye), onGround(eye)}.grown(reach).clipped(field.extent()), [&](TileIndex tile) {
        const Rectangle region = tile.extent().grown(3 * height);
        const Bounds box{{region.min.x, ground.min.y, region.min.y},
                         {region.max.x, ground.max.y + 3 * height, region.max.y}};
        const float nearest = glm::distance(eye, glm::clamp(eye, box.min, box.max));
        if (nearest > reach || !reachesInside(box, planes))
            return;
        const auto [entry, isNew] = layer.roots.values.try_emplace(tile);
        if (isNew)
            entry->second = rootsOf(field, tile, variants.size());

        const auto keptAt = [&](float range) { return std::pow(thinnedFrom / std::max(range, 1e-3F), 2.0F); };
        const float mostKept = keptAt(nearest);
        std::vector<Tread> bitesHere;
        std::ranges::copy_if(bites, std::back_inserter(bitesHere), [&](const Tread& bite) {
            return Rectangle::around(bite.from, bite.to).grown(2 * bite.radius).overlaps(region);
        });
        for (const SownRoot& root : entry->second) {
            if (root.lot > mostKept)
                break;
            const float range = glm::distance(eye, root.position);
            const float kept = keptAt(range);
            // It shrinks away as it comes to be left out.
            const float shown = std::min({4 * (1 - range / reach), 5 * (1 - root.lot / kept), 1.0F});
            const Growth& growth = variants[root.plant.variant];
            const glm::vec2 point = onGround(root.position);
            const auto [mesh, progress] =
                meshOfShare(growth, grownShare(settings, root.key, field.site().at(point), frame.scene.time) *
                                        (1 - croppedAt(bitesHere, point)));
            if (shown > 0 && mesh && !(*mesh)->batches.empty())
                standing_.push_back(standingOf(*mesh,
                                               {root.position,
                                                shown * root.plant.scaleOf(growth.adult()),
                                                {std::cos(root.plant.rotation), std::sin(root.plant.rotation)},
                                                progress,
                                                root.plant.height,
                                                root.slope,
                                                2 * static_cast<float>(1 - settings.stiffness),
                                                std::clamp(1 / std::sqrt(kept), 1.0F, 2.5F)},
                                               true));
        }
    });
}

} // namespace sward
