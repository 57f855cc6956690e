#include "core/plant/mesh/collars.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <bitset>

namespace sward {
namespace {

/// A patch is a grid of rows around a tube. Consecutive rows are joined, except across `seam`.
struct PatchLayout {
    std::uint32_t sides;
    std::uint32_t rows;
    std::uint32_t seam;
    bool endsInPoint;

    std::uint32_t vertices() const { return sides * rows; }
};

/// A collar's rows run from the parent's bark to the branch's. The two meet in its middle, as at a real bark ridge.
const PatchLayout& layoutOf(Collars::Kind kind) {
    static constexpr std::array<PatchLayout, 3> layouts{{{12, 6, 3, false}, {12, 4, 0, true}, {24, 2, 0, true}}};
    return layouts[static_cast<std::size_t>(kind)];
}

/// The angle at which the bark's u is largest. A patch's vertices all have it, so that their joints' sizes set u.
constexpr float patchAngle = 5 * glm::pi<float>() / 3;

constexpr glm::vec3 sapwood{0.5F, 0.36F, 0.19F};
constexpr glm::vec3 heartwood{0.3F, 0.17F, 0.07F};

using Corners = std::array<std::uint32_t, 3>;

std::vector<Corners> gridTriangles(const PatchLayout& layout) {
    std::vector<Corners> triangles;
    const std::uint32_t sides = layout.sides;
    for (std::uint32_t own = sides; own < layout.vertices(); ++own) {
        const std::uint32_t row = own / sides;
        const std::uint32_t next = row * sides + (own + 1) % sides;
        if (row != layout.seam)
            triangles.push_back({own - sides, next - sides, own});
        if (row != layout.seam && (!layout.endsInPoint || row + 1 < layout.rows))
            triangles.push_back({next - sides, next, own});
    }
    return triangles;
}

/// In a tight crotch a collar can fold over. Those triangles would be culled, and the tubes show instead.
bool facesOutward(const SurfacePoint& a, const SurfacePoint& b, const SurfacePoint& c) {
    const glm::vec3 first = b.position - a.position;
    const glm::vec3 second = c.position - a.position;
    return glm::dot(glm::cross(first, second), a.normal + b.normal + c.normal) >
           0.02F * std::max(glm::dot(first, first), glm::dot(second, second)) +
               1e-10F * glm::dot(a.position, a.position);
}

void appendPatch(Geometry& geometry, const PatchLayout& layout, std::uint32_t firstJoint,
                 std::span<const Corners> triangles, std::bitset<Collars::maxTriangles> isShown) {
    std::vector<std::uint32_t> vertexOf(layout.vertices(), noNode);
    for (std::size_t triangle = 0; triangle < triangles.size(); ++triangle) {
        for (const std::uint32_t corner : std::span(triangles[triangle]).first(isShown[triangle] ? 3 : 0)) {
            if (vertexOf[corner] == noNode) {
                vertexOf[corner] = static_cast<std::uint32_t>(geometry.vertices.size());
                geometry.vertices.push_back({.position = glm::vec3(0),
                                             .joint = firstJoint + corner,
                                             .normal = radialAt(angleOfSide(corner % layout.sides, layout.sides)),
                                             .tint = noTint,
                                             .uv = {patchAngle, 0}});
            }
            geometry.indices.push_back(vertexOf[corner]);
        }
    }
}

} // namespace

/// Computes the patches' points at one keyframe.
class Collars::Poser {
public:
    using Points = std::vector<SurfacePoint>;

    Poser(const Collars& collars, const PlantMesh& mesh, std::size_t keyframe)
        : mesh_(mesh), poses_(&mesh.poses[keyframe * mesh.jointCount]), shaped_(skinShapedRings(mesh, poses_)),
          above_(collars.above_), below_(collars.below_), childRadii_(above_.size()) {
        // A branch may continue its parent's tube at some keyframes only, and is then not welded to it in the mesh.
        for (const auto [base, parent] : collars.forks_) {
            const PackedPose& own = poses_[base];
            if (own.position != poses_[parent].position)
                continue;
            childRadii_[parent] = std::max(childRadii_[parent], own.size);
            if (own.size == poses_[parent].size && own.rotation == poses_[parent].rotation &&
                above_[parent] == noNode) {
                above_[parent] = base;
                below_[base] = parent;
            }
        }
    }

    /// Row by row. Empty if the patch does not show at this keyframe.
    Points pointsOf(const Patch& patch) const {
        const PackedPose& ring = poses_[patch.rings.base];
        const float weight = glm::smoothstep(minRoundness, minRoundness + 0.4F, ring.roundness());
        if (patch.kind == Kind::Collar)
            return weight > 0 && below_[patch.rings.base] == noNode ? collar(patch.rings, weight * patch.width)
                                                                    : Points();
        const float dome = glm::smoothstep(0.45F, 0.65F, childRadii_[patch.rings.base] / (ring.size + 1e-30F));
        const float share = weight * (patch.kind == Kind::Dome ? dome : 1 - dome);
        if (share == 0 || above_[patch.rings.base] != noNode)
            return {};
        return patch.kind == Kind::Dome ? this->dome(patch.rings.base, share) : endGrain(patch.rings.base, share);
    }

private:
    using Rings = std::vector<std::uint32_t>;

    /// Appends the rings that `links` leads to from the last, as far as `reach` from it.
    void follow(Rings& rings, const Rings& links, float reach) const {
        constexpr std::size_t maxRings = 64;
        const float start = poses_[rings.back()].along;
        while (links[rings.back()] != noNode && rings.size() < maxRings &&
               std::abs(poses_[rings.back()].along - start) < reach)
            rings.push_back(links[rings.back()]);
    }

    /// The point at arc length `along` on the line that runs up a tube at `angle`.
    static SurfacePoint onTube(const TubeSurface& tube, float angle, float along) {
        SurfacePoint from = tube.at(0, angle);
        SurfacePoint to = tube.at(1, angle);
        for (std::size_t ring = 2; ring < tube.size() && to.along <= along; ++ring)
            from = std::exchange(to, tube.at(ring, angle));
        return blendPoints(from, to, std::clamp((along - from.along) / (to.along - from.along + 1e-20F), 0.0F, 1.0F));
    }

    /// Where that line leaves the parent, found by regula falsi.
    static std::optional<SurfacePoint> findExit(const TubeSurface& branch, const TubeSurface& parent, float angle) {
        const auto sample = [&](const SurfacePoint& point) {
            return std::pair(point, parent.signedDistanceTo(point.position));
        };
        auto inside = sample(branch.at(0, angle));
        auto outside = inside;
        for (std::size_t ring = 1; outside.second <= 0; ++ring) {
            if (ring == branch.size())
                return std::nullopt;
            inside = std::exchange(outside, sample(branch.at(ring, angle)));
        }
        auto middle = outside;
        for (int round = 0; round < 3 && inside.second < 0; ++round) {
            middle = sample(blendPoints(inside.first, outside.first, inside.second / (inside.second - outside.second)));
            (middle.second > 0 ? outside : inside) = middle;
        }
        return middle.first;
    }

    /// Each column is a quadratic Bézier curve that is tangent to the parent at one end and to the branch at the other.
    Points collar(Fork fork, float width) const {
        const float radius = poses_[fork.base].size;
        const float reach = 5 * poses_[fork.parent].size;
        Rings parentRings{fork.parent};
        // A drawn limb starts some way below the parent's tip.
        follow(parentRings, below_,
               0.6F * reach + glm::distance(poses_[fork.base].position, poses_[fork.parent].position));
        std::ranges::reverse(parentRings);
        follow(parentRings, above_, reach);
        Rings branchRings{fork.base};
        follow(branchRings, above_, 1.5F * reach);
        if (parentRings.size() < 2 || branchRings.size() < 2)
            return {};

        const TubeSurface parent(mesh_, poses_, shaped_, parentRings);
        const TubeSurface branch(mesh_, poses_, shaped_, branchRings);
        const PatchLayout& layout = layoutOf(Kind::Collar);
        Points points(layout.vertices());
        for (std::uint32_t side = 0; side < layout.sides; ++side) {
            const float angle = angleOfSide(side, layout.sides);
            const std::optional<SurfacePoint> exit = findExit(branch, parent, angle);
            if (!exit)
                return {};
            const glm::vec3 normal = parent.project(exit->position).first.normal;
            const float cosine = glm::dot(normal, exit->normal);
            // Where the surfaces are already tangent, the collar needs no width on the parent.
            const glm::vec3 away = exit->normal - cosine * normal;
            const float leg = width * radius * (1 + 0.3F * cosine);
            const SurfacePoint first =
                parent.project(exit->position + leg * away / std::max(glm::length(away), 0.5F)).first;
            const SurfacePoint last = onTube(branch, angle, exit->along + leg);
            // The first row is on the parent, and the two at the seam are in one place.
            std::pair<SurfacePoint, float> onParent(first, 0);
            for (std::uint32_t row = 0; row < layout.rows; ++row) {
                const float t =
                    static_cast<float>(row - (row < layout.seam ? 0 : 1)) / static_cast<float>(layout.rows - 2);
                SurfacePoint& point = points[row * layout.sides + side] = blendPoints(first, last, t);
                point.position = glm::mix(glm::mix(first.position, exit->position, t),
                                          glm::mix(exit->position, last.position, t), t);
                if (row > 0 && row != layout.seam)
                    onParent = parent.project(point.position);
                const auto& [nearest, distance] = onParent;
                // The edges lie just under the tubes, and the rest just over them, so that no gap shows.
                point.position += nearest.normal * std::max(-distance, 0.0F) +
                                  point.normal * radius * width * (t == 0 || t == 1 ? -0.015F : 0.03F);
                point.u = row < layout.seam ? nearest.u : last.u;
                point.along =
                    row < layout.seam ? nearest.along : last.along - glm::distance(point.position, last.position);
                point.colour *= row + 1 == layout.seam || row == layout.seam ? 1 - 0.25F * std::min(width, 1.0F) : 1;
            }
        }
        return points;
    }

    Points dome(std::uint32_t ring, float height) const {
        const PatchLayout& layout = layoutOf(Kind::Dome);
        const TubeSurface surface(mesh_, poses_, shaped_, {&ring, 1});
        const JointPose end = poses_[ring].unpacked();
        const glm::vec3 heading = headingOf(end.rotation);
        Points points;
        for (std::uint32_t row = 0; row < layout.rows; ++row) {
            const float latitude = angleOfSide(row, std::size_t{4} * (layout.rows - 1));
            for (std::uint32_t side = 0; side < layout.sides; ++side) {
                SurfacePoint& point = points.emplace_back(surface.at(0, angleOfSide(side, layout.sides)));
                point.position = glm::mix(end.position, point.position, std::cos(latitude)) +
                                 heading * end.size * height * std::sin(latitude);
                point.normal = glm::normalize(point.normal * std::cos(latitude) + heading * std::sin(latitude));
                point.along += end.size * latitude;
            }
        }
        return points;
    }

    /// The bark's u runs from the pith to the rim, so that its furrows become growth rings.
    Points endGrain(std::uint32_t ring, float share) const {
        const PatchLayout& layout = layoutOf(Kind::EndGrain);
        const TubeSurface surface(mesh_, poses_, shaped_, {&ring, 1});
        const JointPose end = poses_[ring].unpacked();
        Points points;
        for (const float rim : {0.88F * share, 0.0F}) {
            for (std::uint32_t side = 0; side < layout.sides; ++side) {
                SurfacePoint& point = points.emplace_back(surface.at(0, angleOfSide(side, layout.sides)));
                point.normal = headingOf(end.rotation);
                point.position = glm::mix(end.position, point.position, rim) + 0.01F * end.size * point.normal;
                point.colour = rim > 0 ? sapwood : heartwood;
                point.u = (0.1F + 3 * rim) * end.size;
            }
        }
        return points;
    }

    const PlantMesh& mesh_;
    const PackedPose* poses_;
    std::vector<SurfacePoint> shaped_;
    Rings above_;
    Rings below_;
    std::vector<float> childRadii_; ///< Per ring: that of the thickest branch that starts there.
};

void Collars::link(std::uint32_t lower, std::uint32_t upper) {
    above_[lower] = upper;
    below_[upper] = lower;
}

void Collars::addPatch(Patch patch, std::size_t& jointCount) {
    patch.firstJoint = static_cast<std::uint32_t>(jointCount);
    jointCount += layoutOf(patch.kind).vertices();
    patches_.push_back(patch);
}

void Collars::build(PlantMesh& mesh) const {
    static const std::array triangles{gridTriangles(layoutOf(Kind::Collar)), gridTriangles(layoutOf(Kind::Dome)),
                                      gridTriangles(layoutOf(Kind::EndGrain))};
    const auto trianglesOf = [](const Patch& patch) {
        return std::span(triangles[static_cast<std::size_t>(patch.kind)]);
    };
    // By patch, then keyframe.
    std::vector<std::bitset<maxTriangles>> isShown(patches_.size() * mesh.keyframeCount);
    parallelFor(patches_.empty() ? 0 : mesh.keyframeCount, [&](std::size_t keyframe) {
        const Poser poser(*this, mesh, keyframe);
        PackedPose* const poses = &mesh.poses[keyframe * mesh.jointCount];
        parallelFor(patches_.size(), [&](std::size_t index) {
            const Patch& patch = patches_[index];
            const PatchLayout& layout = layoutOf(patch.kind);
            PackedPose hidden = poses[patch.rings.base];
            hidden.size = 0;
            std::fill_n(&poses[patch.firstJoint], layout.vertices(), hidden);
            const Poser::Points points = poser.pointsOf(patch);
            if (points.empty())
                return;
            const glm::quat rotation = hidden.unpacked().rotation;
            for (std::uint32_t side = 0; side < layout.sides; ++side) {
                const glm::vec3 radial = radialAt(angleOfSide(side, layout.sides));
                for (std::uint32_t vertex = side; vertex < points.size(); vertex += layout.sides) {
                    PackedPose& joint = poses[patch.firstJoint + vertex] =
                        jointFacing(points[vertex], rotation, radial, maxRoundness);
                    joint.size = points[vertex].u / glm::pi<float>();
                }
            }
            for (std::size_t triangle = 0; const auto [a, b, c] : trianglesOf(patch)) {
                if (facesOutward(points[a], points[b], points[c]))
                    isShown[index * mesh.keyframeCount + keyframe].set(triangle);
                ++triangle;
            }
        });
    });
    for (auto shown = isShown.begin(); const Patch& patch : patches_) {
        std::bitset<maxTriangles> isEverShown;
        for (std::size_t keyframe = 0; keyframe < mesh.keyframeCount; ++keyframe)
            isEverShown |= *shown++;
        std::fill_n(&mesh.jointNodes[patch.firstJoint], layoutOf(patch.kind).vertices(),
                    mesh.jointNodes[patch.rings.base]);
        appendPatch(*patch.geometry, layoutOf(patch.kind), patch.firstJoint, trianglesOf(patch), isEverShown);
    }
}

} // namespace sward
