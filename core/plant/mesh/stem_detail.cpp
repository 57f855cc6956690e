#include "core/plant/mesh/stem_detail.h"

#include "core/base/parallel.h"

#include <map>

namespace sward {
namespace {

/// In radii of the branch.
constexpr float collarWidth = 0.9F;

} // namespace

StemDetail::StemDetail(std::span<const NodeInfo> nodes, std::span<const NodeLayout> layouts,
                       const lsys::Program& program, const RingShaper& shaper, PlantMesh& mesh)
    : nodes_(nodes), layouts_(layouts), program_(program), shaper_(shaper), mesh_(mesh) {
    mesh.ringCount = mesh.jointCount;
    findShapedRings();
    mesh.jointCount += maxSides * rings_.size();
    findPatches();
}

void StemDetail::findShapedRings() {
    // As with its width, the ring that two stems share has the later one's profile.
    std::map<std::uint32_t, std::uint32_t> nextProfiles;
    for (std::uint32_t node = 1; node < nodes_.size(); ++node)
        if (layouts_[node].welded && nodes_[node].shapeIndex != nodes_[nodes_[node].parent].shapeIndex)
            nextProfiles[nodes_[node].parent] = nodes_[node].shapeIndex;

    for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
        const NodeLayout& layout = layouts_[node];
        const auto next = nextProfiles.find(node);
        if (!layout.shaped && next == nextProfiles.end())
            continue;
        const std::uint32_t profile = nodes_[node].shapeIndex;
        for (std::uint32_t joint = layout.welded ? layout.tube.nextJoint : layout.tube.baseJoint;
             joint <= layout.tube.tipJoint(); ++joint) {
            mesh_.shapedRings.push_back(joint);
            rings_.push_back({node, profile, next == nextProfiles.end() ? profile : next->second,
                              &program_.palette[nodes_[node].material], layout.detail});
        }
    }
}

void StemDetail::findPatches() {
    const auto hasPatches = [&](std::uint32_t node) {
        return layouts_[node].geometry && layouts_[node].roundness > Collars::minRoundness &&
               nodes_[node].shapeIndex == 0 && program_.palette[nodes_[node].material].isWoody();
    };
    for (std::uint32_t node = 1; node < nodes_.size(); ++node) {
        if (!hasPatches(node))
            continue;
        Collars& collars = collars_ ? *collars_ : collars_.emplace(mesh_.ringCount);
        const NodeLayout& layout = layouts_[node];
        std::uint32_t parent = nodes_[node].parent;
        if (nodes_[parent].kind == NodeKind::Move && nodes_[parent].shapeIndex == attachmentShape)
            parent = nodes_[parent].parent;
        const auto width = static_cast<float>(collarWidth * program_.palette[nodes_[node].material].collar);
        if (!layout.welded && width > 0 && hasPatches(parent))
            collars.addPatch({Collars::Kind::Collar,
                              {layout.tube.baseJoint, layouts_[parent].tube.tipJoint()},
                              width,
                              layout.geometry},
                             mesh_.jointCount);
        for (const Collars::Kind kind : {Collars::Kind::Dome, Collars::Kind::EndGrain})
            if (const std::uint32_t end = layout.tube.tipJoint(); layout.tube.closedTip)
                collars.addPatch({kind, {end, end}, 0, layout.geometry}, mesh_.jointCount);
    }
    for (std::uint32_t node = 1; collars_ && node < nodes_.size(); ++node) {
        const NodeLayout& layout = layouts_[node];
        if (!layout.geometry)
            continue;
        for (std::uint32_t joint = layout.tube.nextJoint; joint <= layout.tube.tipJoint(); ++joint)
            collars_->link(joint == layout.tube.nextJoint ? layout.tube.baseJoint : joint - 1, joint);
        if (const NodeLayout& parent = layouts_[nodes_[node].parent]; !layout.welded && parent.geometry)
            collars_->addFork({layout.tube.baseJoint, parent.tube.tipJoint()});
    }
}

void StemDetail::build(std::span<const std::unique_ptr<JointAttributes>> attributes) const {
    parallelFor(rings_.size(), [&](std::size_t index) {
        const std::uint32_t ring = mesh_.shapedRings[index];
        const std::size_t first = mesh_.ringCount + maxSides * index;
        std::fill_n(&mesh_.jointNodes[first], maxSides, mesh_.jointNodes[ring]);
        for (std::size_t keyframe = 0; keyframe < attributes.size(); ++keyframe) {
            PackedPose* const poses = &mesh_.poses[keyframe * mesh_.jointCount];
            shaper_.shape(rings_[index], poses[ring], *attributes[keyframe], &poses[first]);
        }
    });
    parallelEach(rings_.empty() ? 0 : layouts_.size(), [this](std::size_t node) {
        const NodeLayout& layout = layouts_[node];
        if (!layout.geometry || (mesh_.firstVertexJointOf(layout.tube.baseJoint) == noNode &&
                                 mesh_.firstVertexJointOf(layout.tube.tipJoint()) == noNode))
            return;
        for (PlantVertex& vertex :
             std::span(layout.geometry->vertices).subspan(layout.tube.firstVertex, layout.tube.vertices()))
            // A cap's centre stays on the ring's own joint.
            if (const std::uint32_t first = mesh_.firstVertexJointOf(vertex.joint);
                first != noNode && vertex.position != glm::vec3(0))
                bindToOwnJoint(vertex, first, maxSides);
    });
    if (collars_)
        collars_->build(mesh_);
}

} // namespace sward
