#include "core/plant/mesh/mesher.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/plant/growth/triangulation.h"
#include "core/plant/mesh/stem_detail.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <mutex>

// The mesher first lays out the mesh: it picks each tube's sides and rings, welds consecutive tubes and groups nodes
// into batches. It then allocates once and writes vertices and joint poses in parallel.

namespace sward {
namespace {

constexpr std::size_t jointsPerTask = 512;

/// Nodes with equal keys share a batch.
struct BatchKey {
    MeshBatch::Kind kind;
    std::uint32_t organ;
    std::uint16_t material;
    std::uint16_t startMaterial;

    auto operator<=>(const BatchKey&) const = default;
};

struct BatchData {
    std::shared_ptr<Geometry> geometry = std::make_shared<Geometry>(); ///< Only for tubes and polygons.
    std::size_t vertices = 0;
    std::size_t indices = 0;
    std::vector<std::uint32_t> nodes; ///< The nodes that get one joint each.
    std::uint32_t firstJoint = 0;
};

void enforceLimit(std::size_t triangles, std::size_t limit) {
    if (triangles > limit)
        throw Error(Diagnostic{.message = fmt::format("the plant has {} triangles, and the limit is {}",
                                                      withCommas(triangles), withCommas(limit)),
                               .budgetRatio = static_cast<double>(triangles) / static_cast<double>(limit)});
}

class Mesher {
public:
    Mesher(std::span<const NodeInfo> nodes, std::span<const Keyframe> keyframes, OrganLibrary& organs, int lod)
        : nodes_(nodes), keyframes_(keyframes), organs_(organs), lod_(lod),
          organGeometry_(collectOrganGeometry(nodes, organs, lod)), attributes_(keyframes.size()),
          layouts_(nodes.size()), shaper_(organs.program()) {
        parallelFor(keyframes.size(), [&](std::size_t keyframe) {
            attributes_[keyframe] = std::make_unique<JointAttributes>(nodes, keyframes[keyframe], organGeometry_);
        });
    }

    PlantMesh run(std::size_t triangleLimit) && {
        parallelEach(nodes_.size(), [this](std::size_t node) {
            layouts_[node] = planNode(nodes_, node, keyframes_, attributes_, organs_, lod_);
        });
        weldTubes(nodes_, keyframes_, organs_.program(), layouts_);
        for (std::uint32_t index = 1; index < nodes_.size(); ++index) {
            const NodeInfo& node = nodes_[index];
            mesh_.segments += node.kind == NodeKind::Stem ? 1 : 0;
            mesh_.organs += node.kind == NodeKind::Organ && (layouts_[index].drawn || !isSeasonal(node)) ? 1 : 0;
            if (layouts_[index].drawn)
                addToBatch(index);
        }
        for (const std::vector<std::uint32_t>& corners : cornersByPolygon(nodes_))
            addPolygon(corners);
        const StemDetail detail(nodes_, layouts_, organs_.program(), shaper_, mesh_);
        allocate(triangleLimit);

        parallelRanges(
            nodes_.size(), [this](std::size_t begin, std::size_t end) { writeTubes(begin, end); }, jointsPerTask);
        for (const auto& [key, batchData] : batches_)
            writeJoints(key.kind, batchData.firstJoint, batchData.nodes);
        detail.build(attributes_);
        enforceLimit(mesh_.triangles(), triangleLimit);
        mesh_.trunkRadius = {attributes_.front()->trunkRadius(), attributes_.back()->trunkRadius()};
        return std::move(mesh_);
    }

private:
    bool isSeasonal(const NodeInfo& node) const {
        const lsys::OrganDecl& organ = organs_.program().organs[node.shapeIndex];
        return organ.appears != organ.falls;
    }

    void addToBatch(std::uint32_t index) {
        const NodeInfo& node = nodes_[index];
        if (!node.isTube(organs_.program())) {
            const bool isOrgan = node.kind == NodeKind::Organ;
            return batches_[{isOrgan ? MeshBatch::Organs : MeshBatch::StretchedStems, isOrgan ? node.shapeIndex : 0,
                             node.material, node.startMaterial}]
                .nodes.push_back(index);
        }
        BatchData& batchData = batches_[{MeshBatch::Tubes, 0, node.material, node.startMaterial}];
        NodeLayout& layout = layouts_[index];
        Tube& tube = layout.tube;
        const Tube& below = layouts_[node.parent].tube;
        layout.geometry = batchData.geometry.get();
        tube.baseJoint = layout.welded ? below.tipJoint() : static_cast<std::uint32_t>(mesh_.jointCount++);
        tube.baseVertex = below.firstVertex;
        tube.nextJoint = static_cast<std::uint32_t>(mesh_.jointCount);
        tube.firstVertex = static_cast<std::uint32_t>(batchData.vertices);
        tube.firstIndex = static_cast<std::uint32_t>(batchData.indices);
        mesh_.jointCount += tube.subdivisions;
        if (node.followsGround && tube.closedTip && !layout.shaped)
            mesh_.rootTips.push_back(tube.tipJoint());
        batchData.vertices += tube.vertices();
        batchData.indices += tube.indices();
    }

    void addPolygon(const std::vector<std::uint32_t>& corners) {
        if (corners.size() < 3)
            return;
        if (corners.size() > maxPolygonCorners)
            throw Error(fmt::format("a polygon has {} vertices, and the limit is {}; use fewer steps",
                                    withCommas(corners.size()), withCommas(maxPolygonCorners)));
        ++mesh_.organs;

        std::vector<Outline> outlines(keyframes_.size());
        for (std::size_t keyframe = 0; keyframe < keyframes_.size(); ++keyframe)
            for (const std::uint32_t corner : corners)
                outlines[keyframe].push_back(keyframes_[keyframe][corner].tip.position);
        if (outlines.size() > 1)
            outlines = {
                std::ranges::max(outlines, {}, [](const Outline& outline) { return glm::length(vectorArea(outline)); }),
                outlines.front(), outlines.back()};

        std::vector<std::uint32_t> vertexOf(corners.size(), noNode);
        for (const Triangle& triangle : triangulate(outlines)) {
            BatchData& batchData =
                batches_[{MeshBatch::Polygons, 0, nodes_[corners[0]].material, nodes_[corners[0]].startMaterial}];
            for (const std::uint32_t corner : triangle) {
                if (vertexOf[corner] == noNode) {
                    vertexOf[corner] = static_cast<std::uint32_t>(batchData.vertices++);
                    batchData.geometry->vertices.push_back({.position = glm::vec3(0),
                                                            .joint = vertexOf[corner],
                                                            .normal = axisZ,
                                                            .tint = noTint,
                                                            .uv = {0, 0}});
                    batchData.nodes.push_back(corners[corner]);
                }
                batchData.geometry->indices.push_back(vertexOf[corner]);
                ++batchData.indices;
            }
        }
    }

    std::vector<Submesh> submeshesOf(const BatchKey& key, const BatchData& batchData) {
        switch (key.kind) {
        case MeshBatch::Tubes: return {{batchData.geometry, organs_.tubeMaterial(key.material)}};
        case MeshBatch::Polygons: return {{batchData.geometry, organs_.polygonMaterial(key.material)}};
        case MeshBatch::Organs: return organs_.organSubmeshes(key.organ, key.material, lod_);
        case MeshBatch::StretchedStems: break;
        }
        return organs_.stemSubmeshes(key.material);
    }

    void allocate(std::size_t triangleLimit) {
        std::size_t triangles = 0;
        for (auto& [key, batchData] : batches_) {
            batchData.firstJoint = key.kind == MeshBatch::Tubes ? 0 : static_cast<std::uint32_t>(mesh_.jointCount);
            mesh_.jointCount += batchData.nodes.size();
            const std::vector<Submesh> startSubmeshes =
                submeshesOf({key.kind, key.organ, key.startMaterial}, batchData);
            for (std::size_t index = 0; const auto& [geometry, material] : submeshesOf(key, batchData)) {
                MeshBatch& batch = mesh_.batches.emplace_back(
                    MeshBatch{.kind = key.kind,
                              .geometry = geometry,
                              .material = material,
                              .tile = static_cast<float>(organs_.material(key.material).tile),
                              .firstJoint = batchData.firstJoint,
                              .organ = key.organ,
                              .paletteIndex = key.material,
                              .section = static_cast<std::uint16_t>(index)});
                if (const SurfaceMaterial& startMaterial =
                        startSubmeshes[std::min(index++, startSubmeshes.size() - 1)].material;
                    !startMaterial.looksLike(material))
                    batch.fadeFrom = {startMaterial, static_cast<float>(organs_.material(key.startMaterial).tile)};
                batch.instanceCount = batch.isInstanced() ? static_cast<std::uint32_t>(batchData.nodes.size()) : 1;
                triangles += key.kind == MeshBatch::Tubes ? batchData.indices / 3 : batch.triangles();
            }
        }
        enforceLimit(triangles, triangleLimit);

        for (const auto& [key, batchData] : batches_) {
            // Room for the collars, which would otherwise copy it all. Pages that are not written cost nothing.
            batchData.geometry->vertices.reserve(2 * batchData.vertices);
            batchData.geometry->indices.reserve(2 * batchData.indices);
            batchData.geometry->vertices.resize(batchData.vertices);
            batchData.geometry->indices.resize(batchData.indices);
        }
        mesh_.keyframeCount = keyframes_.size();
        mesh_.poses.resize(mesh_.jointCount * mesh_.keyframeCount);
        mesh_.jointNodes.resize(mesh_.jointCount);
    }

    void writeTubes(std::size_t begin, std::size_t end) {
        std::vector<std::uint32_t> tubes;
        for (auto node = static_cast<std::uint32_t>(begin); node < end; ++node) {
            const NodeLayout& layout = layouts_[node];
            if (!layout.geometry)
                continue;
            tubes.push_back(node);
            layout.tube.write(*layout.geometry);
            std::fill(&mesh_.jointNodes[layout.welded ? layout.tube.nextJoint : layout.tube.baseJoint],
                      &mesh_.jointNodes[layout.tube.tipJoint()] + 1, std::array{node, noNode});
        }
        // A keyframe at a time, since each lies elsewhere in memory.
        Bounds bounds;
        for (std::size_t keyframe = 0; keyframe < keyframes_.size(); ++keyframe) {
            for (const std::uint32_t node : tubes)
                writeRings(node, keyframe);
            addToBounds(keyframes_[keyframe], tubes, bounds);
        }
        mergeBounds(bounds);
    }

    void writeRings(std::size_t index, std::size_t keyframe) {
        const NodeLayout& layout = layouts_[index];
        const Tube& tube = layout.tube;
        const JointAttributes& attributes = *attributes_[keyframe];
        std::array<float, NodeLayout::maxBends + JointAttributes::flareKnots.size()> ringFractions{};
        float* end = ringFractions.data();
        for (int bend = 1; bend <= layout.bends; ++bend)
            *end++ = static_cast<float>(bend) / static_cast<float>(layout.bends);
        for (std::size_t knot = 0; knot < JointAttributes::flareKnots.size(); ++knot)
            if ((layout.knots >> knot) % 2 == 1)
                *end++ = std::clamp(attributes.knotFraction(index, JointAttributes::flareKnots[knot]), 0.0F, 1.0F);
        std::partial_sort(ringFractions.data(), end, end);

        PackedPose* poses = &mesh_.poses[keyframe * mesh_.jointCount];
        if (!layout.welded)
            poses[tube.baseJoint] = attributes.jointAt(index, 0, layout.detail);
        for (std::uint32_t ring = 0; ring < tube.subdivisions; ++ring)
            poses[tube.nextJoint + ring] = attributes.jointAt(index, ringFractions[ring], layout.detail);
    }

    PackedPose stretchedJoint(std::size_t keyframe, std::uint32_t node) const {
        const NodePose& pose = keyframes_[keyframe][node];
        PackedPose joint = attributes_[keyframe]->jointAt(node, 0, 1);
        const glm::vec3 heading = normalisedOr(pose.tip.position - pose.base.position, headingOf(pose.base.rotation));
        const PackedPose aimed =
            PackedPose::of({.rotation = alignHeading(pose.base.rotation, heading), .colour = pose.tip.colour});
        joint.rotation = aimed.rotation;
        joint.colour = aimed.colour;
        joint.size = pose.base.size + pose.tip.size;
        joint.along = pose.length();
        return joint;
    }

    void writeJoints(MeshBatch::Kind kind, std::uint32_t firstJoint, const std::vector<std::uint32_t>& nodes) {
        parallelRanges(
            nodes.size(),
            [&](std::size_t begin, std::size_t end) {
                for (std::size_t index = begin; index < end; ++index)
                    mesh_.jointNodes[firstJoint + index] = {nodes[index], noNode};
                Bounds bounds;
                for (std::size_t keyframe = 0; keyframe < keyframes_.size(); ++keyframe) {
                    for (std::size_t index = begin; index < end; ++index)
                        mesh_.poses[keyframe * mesh_.jointCount + firstJoint + index] =
                            kind == MeshBatch::StretchedStems ? stretchedJoint(keyframe, nodes[index])
                                                              : attributes_[keyframe]->jointAt(nodes[index], 1, 1);
                    addToBounds(keyframes_[keyframe], std::span(nodes).subspan(begin, end - begin), bounds);
                }
                mergeBounds(bounds);
            },
            jointsPerTask);
    }

    /// Called as the joints of these nodes are written, while their poses are in the processor's cache.
    void addToBounds(const Keyframe& keyframe, std::span<const std::uint32_t> nodes, Bounds& bounds) const {
        for (const std::uint32_t index : nodes) {
            const NodeInfo& node = nodes_[index];
            const float radius =
                node.kind == NodeKind::Organ
                    ? organGeometry_[node.shapeIndex]->radius
                    : shaper_.maxRadius(organs_.material(node.material), node.hasProfile() ? node.shapeIndex : 0);
            for (const JointPose* pose : {&keyframe[index].base, &keyframe[index].tip}) {
                bounds.add(pose->position - pose->size * radius);
                bounds.add(pose->position + pose->size * radius);
            }
        }
    }

    void mergeBounds(const Bounds& bounds) {
        const std::lock_guard lock(boundsMutex_);
        mesh_.bounds.add(bounds);
    }

    std::span<const NodeInfo> nodes_;
    std::span<const Keyframe> keyframes_;
    OrganLibrary& organs_;
    int lod_;
    std::vector<GeometryPointer> organGeometry_;
    std::vector<std::unique_ptr<JointAttributes>> attributes_;
    FlatArray<NodeLayout> layouts_;
    std::mutex boundsMutex_;
    RingShaper shaper_;
    std::map<BatchKey, BatchData> batches_;
    PlantMesh mesh_;
};

} // namespace

std::vector<GeometryPointer> collectOrganGeometry(std::span<const NodeInfo> nodes, OrganLibrary& organs, int lod) {
    std::vector<GeometryPointer> organGeometry;
    for (const NodeInfo& node : nodes) {
        if (node.kind != NodeKind::Organ || (node.shapeIndex < organGeometry.size() && organGeometry[node.shapeIndex]))
            continue;
        organGeometry.resize(std::max<std::size_t>(organGeometry.size(), node.shapeIndex + 1));
        organGeometry[node.shapeIndex] = organs.organGeometry(node.shapeIndex, lod);
    }
    return organGeometry;
}

Result<PlantMesh> buildMesh(std::span<const NodeInfo> nodes, std::span<const Keyframe> keyframes, OrganLibrary& organs,
                            std::size_t triangleLimit, int lod) {
    assert(!keyframes.empty());
    return catchErrors([&] { return Mesher(nodes, keyframes, organs, lod).run(triangleLimit); });
}

} // namespace sward
