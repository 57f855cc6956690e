#include "core/plant/nearest.h"

#include "core/base/parallel.h"

#include <nanoflann.hpp>

#include <algorithm>

namespace sward {
namespace {

/// With the names that nanoflann calls.
struct PointCloud {
    std::vector<glm::vec3> points;

    std::size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(std::size_t index, std::size_t axis) const { return points[index][static_cast<int>(axis)]; }
    template <class Box>
    bool kdtree_get_bbox(Box& /*box*/) const {
        return false;
    }
};
using PointTree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, PointCloud>, PointCloud, 3, std::uint32_t>;

} // namespace

std::vector<Fate> fatesOf(const Kinship& kinship) {
    std::vector<Fate> fates;
    for (const Share& share : kinship.before)
        fates.push_back(share.whole() ? Fate::Keyed : Fate::Arriving);
    for (const std::vector<std::uint32_t>& corners : cornersByPolygon(kinship.limbs))
        if (std::ranges::any_of(corners, [&](std::uint32_t corner) { return fates[corner] == Fate::Keyed; }))
            for (const std::uint32_t corner : corners)
                fates[corner] = Fate::Keyed;
    return fates;
}

PlantMesh turnBetween(const PlantMesh& from, const PlantMesh& to) {
    PlantMesh both{.batches = from.batches,
                   .joints = from.joints + to.joints,
                   .reach = from.reach,
                   .step = to.step,
                   .phase = to.phase,
                   .fates = std::vector(from.joints, Fate::Leaving),
                   .segments = from.segments + to.segments,
                   .organs = from.organs + to.organs};
    for (const Batch& batch : to.batches)
        both.batches.emplace_back(batch).firstJoint += static_cast<std::uint32_t>(from.joints);
    both.fates.resize(both.joints, Fate::Arriving);
    both.pieces.resize(both.joints, {0, 0});
    both.reach.add(to.reach);
    for (int key = 0; key < 3; ++key)
        for (const PlantMesh* still : {&from, &to})
            std::copy_n(still->poses.begin(), still->joints, std::back_inserter(both.poses));
    if (from.coarser.size() == to.coarser.size())
        for (std::size_t level = 0; level < from.coarser.size(); ++level)
            both.coarser.push_back(
                std::make_shared<const PlantMesh>(turnBetween(*from.coarser[level], *to.coarser[level])));
    if (from.impostors[0] && to.impostors[0])
        both.impostors = {from.impostors[0], to.impostors[0]};
    return both;
}

std::vector<glm::vec3> detoursOf(const PlantMesh& mesh) {
    const std::array ends{mesh.posed(static_cast<float>(mesh.keys)), mesh.posed(static_cast<float>(mesh.keys + 1))};
    std::vector<glm::vec3> detours(mesh.vertices(), glm::vec3(0));
    for (const Fate fate : {Fate::Arriving, Fate::Leaving}) {
        const FlatArray<PosedVertex>& absent = ends[fate == Fate::Arriving ? 0 : 1];
        const FlatArray<PosedVertex>& present = ends[fate == Fate::Arriving ? 1 : 0];
        PointCloud others;
        for (const PosedVertex& vertex : absent)
            if (mesh.fates[vertex.joint] != fate)
                others.points.push_back(vertex.position);
        if (others.points.empty() || others.points.size() == absent.size())
            continue;

        const PointTree tree(3, others);
        parallelRanges(present.size(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                std::uint32_t nearest = 0;
                float squared = 0;
                if (mesh.fates[present[index].joint] == fate &&
                    tree.knnSearch(&present[index].position.x, 1, &nearest, &squared) > 0)
                    detours[index] = others.points[nearest] - absent[index].position;
            }
        });
    }
    return detours;
}

FlatArray<PosedVertex> verticesAt(const PlantMesh& mesh, float progress) {
    FlatArray<PosedVertex> vertices = mesh.posed(mesh.keyAt(progress));
    if (mesh.fates.empty())
        return vertices;
    const float share = mesh.shareAt(progress);
    for (std::size_t index = 0; const glm::vec3 detour : detoursOf(mesh)) {
        PosedVertex& vertex = vertices[index++];
        vertex.position += detour * (mesh.fates[vertex.joint] == Fate::Leaving ? share : 1 - share);
    }
    return vertices;
}

} // namespace sward
