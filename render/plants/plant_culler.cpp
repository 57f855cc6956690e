#include "render/plants/plant_culler.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace sward {
namespace {

/// A LOD, and a finer one that it is fading into.
struct LodChoice {
    int lod;
    int finer = lod;
    float fade = 0;
};

/// `pixels` is the plant's projected diameter.
int selectLod(const Frame& frame, const MeshPointer& mesh, float pixels) {
    // A plant without an impostor is a lone one being edited, so it gets full detail whenever the quality allows.
    const float detail = frame.quality.plantDetail;
    const bool hasImpostor = mesh->impostors[0] != nullptr;
    if (mesh->lods.empty() || frame.display.style == RenderStyle::Overdraw || (!hasImpostor && detail >= 1) ||
        (frame.highlight && frame.highlight->mesh == mesh && pixels > 150))
        return 0;
    // Impostors have few texels, so their threshold scales only with the square root of the detail.
    if (hasImpostor && pixels * std::sqrt(detail) <= (frame.display.style >= RenderStyle::Wireframe ? 40 : 150))
        return impostorLod;
    return pixels * detail > 640 ? 0 : pixels * detail > 280 ? 1 : 2;
}

LodChoice blendLods(const Frame& frame, const MeshPointer& mesh, float pixels) {
    constexpr float band = 1.08F;
    LodChoice choice{selectLod(frame, mesh, pixels / band), selectLod(frame, mesh, pixels * band)};
    if (choice.lod == choice.finer)
        return choice;
    // The share of the band that is past the threshold, by bisection.
    float step = 0.25F;
    for (choice.fade = 0.5F; step > 0.004F; step /= 2)
        choice.fade +=
            selectLod(frame, mesh, pixels * glm::mix(band, 1 / band, choice.fade)) == choice.lod ? -step : step;
    return choice;
}

/// `reach` is from the plant to the far end of its shadow.
bool mayShadeView(const CullItem& plant, const std::array<glm::vec4, 4>& planes, glm::vec3 reach) {
    return std::ranges::all_of(planes, [&](glm::vec4 plane) {
        return glm::dot(plane, {plant.centre, 1}) + std::max(glm::dot(glm::vec3(plane), reach), 0.0F) >
               -1.3F * plant.radius;
    });
}

/// Numbers the groups in order of first appearance, so that depth ties do not depend on pointer values.
class GroupTable {
public:
    using Slots = std::array<std::uint32_t, std::size_t{maxCascades + 1} * (impostorLod + 1)>;

    Slots& slotsOf(const MeshPointer& mesh) { return slots_[mesh.get()]; }

    /// `slots` are those of the group's mesh.
    std::uint32_t indexOf(Slots& slots, const DrawGroup& group) {
        const int key = (group.cascade + 1) * (impostorLod + 1) + group.lod;
        std::uint32_t& slot = slots[static_cast<std::size_t>(key)];
        if (slot == 0) {
            groups.push_back({group.mesh, group.lod, group.cascade});
            slot = static_cast<std::uint32_t>(groups.size());
        }
        return slot - 1;
    }

    std::vector<DrawGroup> groups;

private:
    std::unordered_map<const PlantMesh*, Slots> slots_;
};

/// Culls one chunk of the plants.
struct CullTask {
    struct Member {
        const CullItem* plant;
        std::uint32_t group;
        float fade;
    };

    GroupTable table;
    std::vector<Member> members;

    void cull(const Frame& frame, const Cascades& cascades, std::span<const CullItem> plants) {
        const glm::vec3 camera(frame.view.camera.eye);
        const float focalLength = frame.view.focalLength();
        const auto planes = frame.view.frustumPlanes();
        const glm::vec3 shadowPerMetre = -cascades.toSun() / std::max(cascades.toSun().y, 0.01F);
        const float lowest = frame.scene.ground->bounds().min.y;
        members.reserve(plants.size());
        for (const CullItem& plant : plants) {
            GroupTable::Slots& slots = table.slotsOf(*plant.mesh);
            const auto add = [&](int cascade, int lod, float fade) {
                members.push_back({&plant, table.indexOf(slots, {plant.mesh, lod, cascade}), fade});
                ++table.groups[members.back().group].count;
            };
            const float pixels = 2 * plant.radius * focalLength / std::max(glm::distance(camera, plant.centre), 1e-6F);
            const auto isInside = [&](glm::vec4 plane) {
                return glm::dot(plane, {plant.centre, 1}) > -1.1F * plant.radius;
            };
            if (std::ranges::all_of(planes, isInside)) {
                const LodChoice choice = frame.quality.isPreview ? LodChoice{selectLod(frame, *plant.mesh, pixels)}
                                                                 : blendLods(frame, *plant.mesh, pixels);
                add(Cascades::none, choice.lod, -choice.fade);
                if (choice.fade > 0)
                    add(Cascades::none, choice.finer, choice.fade);
            }
            if (!mayShadeView(plant, planes, shadowPerMetre * (plant.centre.y + plant.radius - lowest)))
                continue;
            const glm::vec2 inSunView = cascades.toSunView * glm::vec4(plant.centre, 1);
            for (int cascade = 0; cascade < cascades.count; ++cascade) {
                const Cascades::Region& region = cascades.regions[static_cast<std::size_t>(cascade)];
                const glm::vec2 off = glm::abs((inSunView - region.corner) * region.inverseWidth - 0.5F);
                const float texels = 2 * plant.radius / region.texelSize;
                if (std::max(off.x, off.y) - plant.radius * region.inverseWidth <= 0.5F &&
                    (!plant.isScattered || std::min(texels, pixels) >= 40))
                    add(cascade, selectLod(frame, *plant.mesh, std::min(pixels, 0.7F * texels)), 0);
            }
        }
    }
};

/// Gives each task's groups their places in the merged ones, which it returns.
std::vector<DrawGroup> mergeGroups(std::vector<CullTask>& tasks) {
    GroupTable merged;
    const auto mergedOf = [&](const DrawGroup& group) -> DrawGroup& {
        return merged.groups[merged.indexOf(merged.slotsOf(*group.mesh), group)];
    };
    for (const CullTask& task : tasks)
        for (const DrawGroup& group : task.table.groups)
            mergedOf(group).count += group.count;
    for (std::size_t first = 0; DrawGroup & group : merged.groups)
        group.first = std::exchange(first, first + std::exchange(group.count, 0));
    for (CullTask& task : tasks) {
        for (DrawGroup& group : task.table.groups) {
            DrawGroup& whole = mergedOf(group);
            group.first = whole.first + std::exchange(whole.count, whole.count + group.count);
        }
    }
    return std::move(merged.groups);
}

/// Reduces the overdraw of forward shading.
void sortFrontToBack(glm::vec3 camera, std::vector<DrawGroup>& groups, std::span<InstanceData> instances) {
    const auto distanceOf = [&](const InstanceData& instance) { return glm::distance(camera, instance.root); };
    parallelFor(groups.size(), [&](std::size_t index) {
        if (groups[index].cascade == Cascades::none)
            std::ranges::stable_sort(instances.subspan(groups[index].first, groups[index].count), {}, distanceOf);
    });
    std::ranges::stable_sort(groups, {}, [&](const DrawGroup& group) { return distanceOf(instances[group.first]); });
}

} // namespace

std::vector<DrawGroup> cullPlants(const Frame& frame, const Cascades& cascades, const CullItems& plants,
                                  FlatArray<InstanceData>& instances) {
    std::vector<CullTask> tasks(plants.size());
    parallelFor(plants.size(), [&](std::size_t chunk) { tasks[chunk].cull(frame, cascades, plants[chunk]); });
    std::vector<DrawGroup> groups = mergeGroups(tasks);
    instances.clear();
    instances.resize(groups.empty() ? 0 : groups.back().first + groups.back().count);
    parallelFor(tasks.size(), [&](std::size_t index) {
        for (const auto& [plant, group, fade] : tasks[index].members)
            (instances[tasks[index].table.groups[group].first++] = plant->instance).lodFade = fade;
    });
    if (!frame.isDeferred())
        sortFrontToBack(frame.view.camera.eye, groups, instances);
    std::ranges::stable_sort(groups, {}, &DrawGroup::lod);
    return groups;
}

} // namespace sward
