#include "core/plant/mesh/simplifier.h"

#include "core/base/hash.h"
#include "core/plant/mesh/tube.h"
#include "core/plant/mesh/tube_surface.h"

#include <algorithm>
#include <cassert>

namespace sward {

// Rings are dropped as in Douglas and Peucker 1973, "Algorithms for the reduction of the number of points required to
// represent a digitized line or its caricature". Twigs and organs are thinned and the rest enlarged, as in Cook et al.
// 2007, "Stochastic simplification of aggregate detail".

namespace {

constexpr double lodRatio = 0.42;
/// A plant with every leaf modelled needs larger steps to reach a game's triangle counts.
constexpr std::array<std::size_t, maxLod> maxLodTriangles{60'000, 15'000, 4000, 1200};

/// Stems below this radius, in errors, are thinned.
constexpr float thinRadius = 0.3F;

/// Multiplies an organ's area. A narrow sheet is widened first, so that a flower or a frond keeps its outline. Organs
/// point out of the crown, so scaling about a point just beyond the centre makes them grow mostly inward.
GeometryPointer enlarged(const Geometry& geometry, glm::vec3 centre, float area, bool isSheet) {
    Bounds bounds;
    for (const PlantVertex& vertex : geometry.vertices)
        bounds.add(vertex.position);
    const glm::vec3 size = bounds.max - bounds.min;
    const float widening = isSheet ? std::clamp(size.y / std::max(size.x, 1e-20F), 1.0F, area) : 1;
    const glm::vec3 scale = std::sqrt(area / widening) * glm::vec3(widening, 1, 1);
    auto scaled = std::make_shared<Geometry>(geometry);
    for (PlantVertex& vertex : scaled->vertices)
        vertex.position = glm::mix(1.1F * centre, vertex.position, scale);
    return scaled;
}

} // namespace

MeshSimplifier::MeshSimplifier(const PlantMesh& mesh, OrganLibrary& organs)
    : mesh_(mesh), organs_(organs), sizes_(mesh.jointCount) {
    std::vector<float> reaches;
    for (std::size_t index = 0; index < mesh.poses.size(); ++index) {
        const PackedPose& pose = mesh.poses[index];
        const std::size_t joint = index % mesh.jointCount;
        sizes_[joint] = std::max(sizes_[joint], pose.size);
        float& reach = joint == 0 ? reaches.emplace_back(1e-9F) : reaches.back();
        reach = std::max(reach, pose.size > 0 ? glm::length(pose.position) + pose.size : 0);
    }
    // A shaped ring is as thick as its vertices are far from its centre.
    for (const std::uint32_t ring : mesh.shapedRings)
        for (std::size_t row = 0; row < mesh.poses.size(); row += mesh.jointCount)
            for (std::uint32_t side = 0; side < maxSides; side += 2)
                sizes_[ring] = std::max(
                    sizes_[ring], glm::distance(mesh.poses[row + ring].position,
                                                skinRingVertex(mesh.poses[row + mesh.firstVertexJointOf(ring) + side],
                                                               angleOfSide(side, maxSides))
                                                    .position));
    for (const MeshBatch& batch : mesh.batches) {
        chains_.push_back(batch.kind == MeshBatch::Tubes ? findChains(batch) : std::vector<Chain>());
        groups_.push_back(batch.isInstanced() ? groupByAge(batch, reaches) : std::vector<AgeGroup>());
    }
    for (const std::vector<Chain>& chains : chains_)
        for (const Chain& chain : chains)
            thickest_ = std::max(thickest_, 0.7F * chain.front().radius);
}

std::uint32_t MeshSimplifier::ringOf(std::uint32_t joint) const {
    const std::size_t shaped = (joint - mesh_.ringCount) / maxSides;
    return joint >= mesh_.ringCount && shaped < mesh_.shapedRings.size() ? mesh_.shapedRings[shaped] : joint;
}

std::vector<MeshSimplifier::Chain> MeshSimplifier::findChains(const MeshBatch& batch) const {
    const Geometry& tubes = *batch.geometry;
    std::vector<std::uint32_t> sides(mesh_.jointCount);
    for (const PlantVertex& vertex : tubes.vertices)
        sides[ringOf(vertex.joint)] += vertex.normal.y == 0 ? 1 : 0;
    // A triangle between two rings has its first vertex on the lower and its last on the upper.
    std::vector<std::uint32_t> above(mesh_.jointCount, noNode);
    std::vector<bool> hasBelow(mesh_.jointCount);
    for (auto corners = tubes.indices.begin(); corners != tubes.indices.end(); corners += 3) {
        const std::uint32_t lower = ringOf(tubes.vertices[corners[0]].joint);
        // Collars have no rings, and are dropped.
        if (const std::uint32_t upper = ringOf(tubes.vertices[corners[2]].joint);
            lower != upper && upper < mesh_.ringCount) {
            above[lower] = upper;
            hasBelow[upper] = true;
        }
    }
    std::vector<Chain> chains;
    for (std::uint32_t base = 0; base < above.size(); ++base) {
        if (above[base] == noNode || hasBelow[base])
            continue;
        Chain& chain = chains.emplace_back();
        for (std::uint32_t joint = base; joint != noNode; joint = above[joint])
            chain.push_back({joint, sides[joint], sizes_[joint], std::numeric_limits<float>::max()});
        // Long chains are ranked in sections, since the worst case is quadratic.
        constexpr std::size_t section = 64;
        for (std::size_t first = 0; first + 2 < chain.size(); first += section)
            rankRings(std::span(chain).subspan(first, std::min(section + 1, chain.size() - first)),
                      mesh_.bounds.radius());
    }
    return chains;
}

void MeshSimplifier::rankRings(std::span<Ring> rings, float maxError) const {
    if (rings.size() < 3)
        return;
    for (Ring& ring : rings.subspan(1, rings.size() - 2)) {
        ring.error = 0;
        for (std::size_t row = 0; row < mesh_.poses.size(); row += mesh_.jointCount) {
            const PackedPose& from = mesh_.poses[row + rings.front().joint];
            const PackedPose& to = mesh_.poses[row + rings.back().joint];
            const PackedPose& own = mesh_.poses[row + ring.joint];
            const float fraction =
                std::clamp((own.along - from.along) / std::max(to.along - from.along, 1e-20F), 0.0F, 1.0F);
            const float error = glm::distance(own.position, glm::mix(from.position, to.position, fraction)) +
                                2 * std::abs(own.size - glm::mix(from.size, to.size, fraction));
            ring.error = std::min(std::max(error, ring.error), maxError);
        }
    }
    const auto worst = std::max_element(rings.begin() + 1, rings.end() - 1,
                                        [](const Ring& a, const Ring& b) { return a.error < b.error; });
    rankRings({rings.begin(), worst + 1}, worst->error);
    rankRings({worst, rings.end()}, worst->error);
}

/// The result's radii are the widths to draw.
MeshSimplifier::Chain MeshSimplifier::simplifyChain(const Chain& chain, float error) const {
    const float thin = std::min(thinRadius * error, thickest_);
    // Whole chains are thinned, and a chain ends where it becomes too thin, so that no piece floats.
    const float minRadius = thin * std::sqrt(0.1F + 0.9F * unit32(mix32(chain.front().joint + 1)));
    const auto last =
        std::find_if(chain.rbegin(), chain.rend(), [&](const Ring& ring) { return ring.radius >= minRadius; });
    const auto count = std::min(static_cast<std::size_t>(chain.rend() - last) + 1, chain.size());
    Chain kept;
    for (std::size_t index = 0; index < count && count > 1; ++index) {
        if (index + 1 < count && chain[index].error <= 0.7F * error)
            continue;
        Ring ring = chain[index];
        std::uint32_t sides = 3;
        while (sides < ring.sides &&
               ring.radius * (1 - std::cos(glm::pi<float>() / static_cast<float>(sides))) > 0.3F * error)
            sides *= 2;
        // A polygon's mean width is its perimeter over pi.
        const auto width = [](std::uint32_t corners) {
            return static_cast<float>(corners) * std::sin(glm::pi<float>() / static_cast<float>(corners));
        };
        ring.radius *= width(std::max(ring.sides, 3U)) / width(sides) *
                       std::clamp(thin / std::max(ring.radius, 1e-20F), 1.0F, 1.5F);
        ring.sides = sides;
        kept.push_back(ring);
    }
    return kept;
}

/// `reaches` is the plant's size at each keyframe. Each group's plant is half as large as the one before.
std::vector<MeshSimplifier::AgeGroup> MeshSimplifier::groupByAge(const MeshBatch& batch,
                                                                 std::span<const float> reaches) const {
    constexpr int youngest = 3;
    std::vector<AgeGroup> groups(youngest + 1);
    const float adult = *std::ranges::max_element(reaches);
    for (std::uint32_t joint = batch.firstJoint; joint < batch.firstJoint + batch.instanceCount; ++joint) {
        std::size_t keyframe = 0;
        while (keyframe + 1 < reaches.size() &&
               mesh_.poses[keyframe * mesh_.jointCount + joint].size < 0.3F * sizes_[joint])
            ++keyframe;
        const int halvings = std::clamp(std::ilogb(adult / reaches[keyframe]), 0, youngest);
        AgeGroup& group = groups[static_cast<std::size_t>(halvings)];
        group.errorScale = std::pow(0.6F, static_cast<float>(halvings));
        group.joints.push_back(joint);
    }
    std::erase_if(groups, [](const AgeGroup& group) { return group.joints.empty(); });
    return groups;
}

MeshSimplifier::OrganChoice MeshSimplifier::chooseOrgans(const MeshBatch& batch, const AgeGroup& group, float error) {
    OrganChoice choice{batch.geometry};
    error *= group.errorScale;
    if (batch.kind == MeshBatch::StretchedStems) {
        std::ranges::copy_if(group.joints, std::back_inserter(choice.joints),
                             [&](std::uint32_t joint) { return sizes_[joint] >= thinRadius * error; });
        return choice;
    }
    const Geometry& full = *organs_.organGeometry(batch.organ);
    const auto count = static_cast<float>(group.joints.size());
    float errorsAcross = 0;
    for (const std::uint32_t joint : group.joints)
        errorsAcross += full.radius * sizes_[joint] / count / error;
    // Rows go first, and only then whole organs.
    if (full.sections.empty())
        choice.geometry = organs_.organGeometry(
            batch.organ, std::clamp(static_cast<int>(std::log2(200 / std::max(errorsAcross, 1.0F))), 0, 5));
    constexpr float minOrgans = 6;
    // Foliage is seen as a mass, but fruit among it one by one, so that is thinned and enlarged less.
    const bool isFruit = !batch.material.twoSided && std::size_t{4} * batch.instanceCount < mesh_.organs;
    const float kept = std::max({errorsAcross * errorsAcross / 100, isFruit ? errorsAcross / 5 : 0, minOrgans / count});
    // Word order follows the branches, so an additive recurrence spreads the survivors evenly. Its step is not the
    // golden ratio, which would keep the leaves of one side of a spiral.
    // It starts at the highest organ, so the plant keeps its height.
    const std::span poses = std::span(mesh_.poses).last(mesh_.jointCount);
    const auto highest =
        std::ranges::max_element(group.joints, {}, [&](std::uint32_t joint) { return poses[joint].position.y; });
    for (auto joint = group.joints.begin(); joint != group.joints.end(); ++joint)
        if (glm::fract(static_cast<double>(joint - highest) * 0.41421356237) < kept)
            choice.joints.push_back(*joint);
    // The total area shrinks a little, since fewer organs overlap less and the crown would become denser.
    const float area = std::min(std::pow(count / static_cast<float>(choice.joints.size()), 0.9F), isFruit ? 4 : count);
    if (area > 1)
        choice.geometry = enlarged(*choice.geometry, full.centre, area, batch.material.twoSided);
    return choice;
}

std::size_t MeshSimplifier::countTriangles(float error) {
    std::size_t triangles = 0;
    for (std::size_t index = 0; const MeshBatch& batch : mesh_.batches) {
        for (const Chain& chain : chains_[index]) {
            const Chain kept = simplifyChain(chain, error);
            for (std::size_t ring = 1; ring < kept.size(); ++ring)
                triangles += kept[ring - 1].sides + kept[ring].sides;
        }
        for (const AgeGroup& group : groups_[index++]) {
            const OrganChoice choice = chooseOrgans(batch, group, error);
            triangles += choice.geometry->indices.size() / 3 * choice.joints.size();
        }
        triangles += batch.kind == MeshBatch::Polygons ? batch.triangles() : 0;
    }
    return triangles;
}

float MeshSimplifier::errorOf(int lod) {
    while (std::ssize(errors_) <= lod) {
        const std::size_t before = errors_.size() == 1 ? mesh_.triangles() : countTriangles(errors_.back());
        const std::size_t target = std::min(static_cast<std::size_t>(lodRatio * static_cast<double>(before)),
                                            maxLodTriangles[errors_.size() - 1]);
        // A plant that cannot reach the target stops at this error, and still has its shape.
        float high = 0.1F * mesh_.bounds.radius();
        float low = std::max(errors_.back(), 1e-4F * high);
        for (int round = 0; round < 9; ++round) {
            const float middle = std::sqrt(low * high);
            (countTriangles(middle) > target ? low : high) = middle;
        }
        errors_.push_back(high);
    }
    return errors_[static_cast<std::size_t>(lod)];
}

/// Appends the joints that stay to `sources`, and the indices there of the three-sided rings to `triangularRings`.
MeshBatch MeshSimplifier::simplifyTubes(std::size_t batch, float error, std::vector<std::uint32_t>& sources,
                                        std::vector<std::size_t>& triangularRings) const {
    const auto tubes = std::make_shared<Geometry>();
    for (const Chain& chain : chains_[batch]) {
        const Chain kept = simplifyChain(chain, error);
        const std::size_t firstVertex = tubes->vertices.size();
        std::vector<std::uint32_t> sides;
        std::vector<std::uint32_t> firstJoints;
        for (const Ring& ring : kept) {
            sides.push_back(ring.sides);
            firstJoints.push_back(static_cast<std::uint32_t>(sources.size()));
            const std::uint32_t vertices = mesh_.firstVertexJointOf(ring.joint);
            for (std::uint32_t side = 0; side < (vertices == noNode ? 1 : ring.sides); ++side) {
                if (ring.sides == 3)
                    triangularRings.push_back(sources.size());
                sources.push_back(vertices == noNode ? ring.joint : vertices + side * maxSides / ring.sides);
            }
        }
        appendOpenTube(*tubes, sides);
        for (PlantVertex& vertex : std::span(tubes->vertices).subspan(firstVertex)) {
            const Ring& ring = kept[vertex.joint];
            vertex.position *= ring.radius > 0 ? ring.radius / sizes_[ring.joint] : 1;
            vertex.joint = firstJoints[vertex.joint];
            if (mesh_.firstVertexJointOf(ring.joint) != noNode)
                bindToOwnJoint(vertex, vertex.joint, ring.sides);
        }
    }
    MeshBatch simplified = mesh_.batches[batch];
    simplified.firstJoint = 0;
    simplified.geometry = tubes;
    return simplified;
}

PlantMesh MeshSimplifier::build(int lod) {
    assert(lod >= 0 && lod <= maxLod);
    if (lod == 0 || mesh_.triangles() == 0 || mesh_.bounds.radius() == 0)
        return mesh_;
    const float error = errorOf(lod);
    PlantMesh result{.keyframeCount = mesh_.keyframeCount,
                     .bounds = mesh_.bounds,
                     .trunkRadius = mesh_.trunkRadius,
                     .step = mesh_.step,
                     .progressRange = mesh_.progressRange,
                     .speciesIndex = mesh_.speciesIndex,
                     .segments = mesh_.segments,
                     .organs = mesh_.organs};
    std::vector<std::uint32_t> sources;
    std::vector<std::size_t> triangularRings;
    for (std::size_t index = 0; const MeshBatch& source : mesh_.batches) {
        if (source.kind == MeshBatch::Tubes) {
            result.batches.push_back(simplifyTubes(index, error, sources, triangularRings));
        } else if (source.kind == MeshBatch::Polygons) {
            result.batches.emplace_back(source).firstJoint = static_cast<std::uint32_t>(sources.size());
            for (std::uint32_t corner = 0; corner < source.geometry->vertices.size(); ++corner)
                sources.push_back(source.firstJoint + corner);
        }
        for (const AgeGroup& group : groups_[index++]) {
            const OrganChoice choice = chooseOrgans(source, group, error);
            MeshBatch& batch = result.batches.emplace_back(source);
            batch.geometry = choice.geometry;
            batch.firstJoint = static_cast<std::uint32_t>(sources.size());
            batch.instanceCount = static_cast<std::uint32_t>(choice.joints.size());
            sources.insert(sources.end(), choice.joints.begin(), choice.joints.end());
        }
    }
    std::erase_if(result.batches, [](const MeshBatch& batch) { return batch.triangles() == 0; });
    result.jointCount = sources.size();
    for (std::size_t row = 0; row < mesh_.poses.size(); row += mesh_.jointCount) {
        const std::size_t first = result.poses.size();
        for (const std::uint32_t joint : sources)
            result.poses.push_back(mesh_.poses[row + joint]);
        // The bark's UVs depend on a ring's roundness.
        for (const std::size_t ring : triangularRings)
            result.poses[first + ring].colour[1] &= 0xFFFFU;
    }
    for (const std::uint32_t joint : sources) {
        result.jointNodes.push_back(mesh_.jointNodes[joint]);
        if (!mesh_.morphRoles.empty())
            result.morphRoles.push_back(mesh_.morphRoles[joint]);
    }
    return result;
}

} // namespace sward
