#include "core/plant/mesher.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/plant/organ_mesh.h"
#include "core/plant/triangulation.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward {
namespace {

/// By branching order, which unlike the radius stays as a stem grows, unless a rule moves it into a side branch.
constexpr std::array<std::uint32_t, 4> sidesByOrder{10, 7, 5, 4};

std::size_t sidesClass(const Part& part) {
    return std::min<std::size_t>(part.order, sidesByOrder.size() - 1);
}

/// Where a part goes in the mesh. A stem's tip ring comes first, then its own base ring and its cap, if it has them.
struct Slot {
    bool drawn = false;
    bool welded = false; ///< Its base is its parent's tip ring.
    bool capped = true;
    std::uint32_t joint = 0;
    std::uint32_t vertex = 0;
    std::uint32_t index = 0; ///< Among the solid indices, or among the sheets'.
};

class Mesher {
public:
    Mesher(std::span<const Part> parts, std::span<const Spans> keys, std::span<const lsys::Organ> organs)
        : parts_(parts), keys_(keys), slots_(parts.size()) {
        std::ranges::transform(organs, std::back_inserter(organs_), buildOrgan);
        for (std::size_t index = 0; index < rings_.size(); ++index) {
            for (std::uint32_t side = 0; side < sidesByOrder[index]; ++side) {
                const float angle =
                    glm::two_pi<float>() * static_cast<float>(side) / static_cast<float>(sidesByOrder[index]);
                rings_[index].emplace_back(std::sin(angle), 0, std::cos(angle));
            }
        }
    }

    PlantMesh run(std::size_t triangleLimit) && {
        for (std::size_t part = 1; part < parts_.size(); ++part)
            classify(part);
        for (const std::vector<std::uint32_t>& corners : cornersByPolygon(parts_))
            addPolygon(corners);
        allocate(triangleLimit);
        parallelRanges(parts_.size(), [this](std::size_t begin, std::size_t end) {
            for (std::size_t part = begin; part < end; ++part)
                if (slots_[part].drawn)
                    write(part);
        });
        std::ranges::transform(polygonCorners_, mesh_.indices.end() - std::ssize(polygonCorners_),
                               [this](std::uint32_t part) { return slots_[part].vertex; });
        measureReach();
        return std::move(mesh_);
    }

private:
    void classify(std::size_t index) {
        const Part& part = parts_[index];
        Slot& slot = slots_[index];
        slot.drawn = (part.kind == PieceKind::Stem || part.kind == PieceKind::Organ) &&
                     std::ranges::any_of(
                         keys_, [&](const Spans& key) { return key[index].base.size + key[index].tip.size > 0; });
        mesh_.segments += part.kind == PieceKind::Stem ? 1 : 0;
        mesh_.organs += part.kind == PieceKind::Organ ? 1 : 0;

        // A ring of no size is the same ring however it is turned.
        const auto sharesRing = [&](const Spans& key) {
            const Pose& base = key[index].base;
            const Pose& below = key[part.parent].tip;
            return base.size == 0 && below.size == 0 ? base.position == below.position : base == below;
        };
        const Part& parent = parts_[part.parent];
        slot.welded = slot.drawn && part.kind == PieceKind::Stem && parent.kind == PieceKind::Stem &&
                      slots_[part.parent].drawn && sidesClass(part) == sidesClass(parent) &&
                      std::ranges::all_of(keys_, sharesRing);
        if (slot.welded)
            slots_[part.parent].capped = false;
    }

    void addPolygon(const std::vector<std::uint32_t>& corners) {
        if (corners.size() < 3)
            return;
        if (corners.size() > maxPolygonCorners)
            throw Fault(fmt::format("a polygon has {} corners, and the limit is {}; use fewer steps",
                                    withCommas(corners.size()), withCommas(maxPolygonCorners)));
        std::vector<Outline> outlines(keys_.size());
        for (std::size_t key = 0; key < keys_.size(); ++key)
            for (const std::uint32_t corner : corners)
                outlines[key].push_back(keys_[key][corner].tip.position);
        if (outlines.size() > 1)
            outlines = {
                std::ranges::max(outlines, {}, [](const Outline& outline) { return glm::length(vectorArea(outline)); }),
                outlines.front(), outlines.back()};
        for (const Triangle& triangle : triangulate(outlines)) {
            for (const std::uint32_t corner : triangle) {
                polygonCorners_.push_back(corners[corner]);
                slots_[corners[corner]].drawn = true;
            }
        }
        ++mesh_.organs;
    }

    void allocate(std::size_t triangleLimit) {
        std::size_t vertices = 0;
        std::size_t sheetIndices = 0;
        for (std::size_t index = 0; index < parts_.size(); ++index) {
            const Part& part = parts_[index];
            Slot& slot = slots_[index];
            if (!slot.drawn)
                continue;
            const bool solid =
                part.kind == PieceKind::Stem || (part.kind == PieceKind::Organ && organs_[part.shape].solid);
            std::size_t& indices = solid ? mesh_.solidIndices : sheetIndices;
            slot.joint = static_cast<std::uint32_t>(mesh_.joints++);
            slot.vertex = static_cast<std::uint32_t>(vertices);
            slot.index = static_cast<std::uint32_t>(indices);
            if (part.kind == PieceKind::Stem) {
                const std::size_t sides = sidesByOrder[sidesClass(part)];
                mesh_.joints += slot.welded ? 0 : 1;
                vertices += sides + (slot.welded ? 0 : sides) + (slot.capped ? 1 : 0);
                indices += 3 * (2 * sides + (slot.welded ? 0 : sides - 2) + (slot.capped ? sides : 0));
            } else if (part.kind == PieceKind::Organ) {
                vertices += organs_[part.shape].vertices.size();
                indices += organs_[part.shape].indices.size();
            } else {
                ++vertices;
            }
        }
        const std::size_t indices = mesh_.solidIndices + sheetIndices + polygonCorners_.size();
        if (indices / 3 > triangleLimit)
            throw Fault(Diagnostic{.message = fmt::format("the plant has {} triangles, and the limit is {}",
                                                          withCommas(indices / 3), withCommas(triangleLimit)),
                                   .excess = static_cast<double>(indices) / 3 / static_cast<double>(triangleLimit)});
        mesh_.keys = keys_.size();
        mesh_.vertices.resize(vertices);
        mesh_.indices.resize(indices);
        mesh_.poses.resize(mesh_.joints * mesh_.keys);
        mesh_.pieces.resize(mesh_.joints);
    }

    void write(std::size_t index) {
        const Part& part = parts_[index];
        const Slot& slot = slots_[index];
        const bool ownsBase = part.kind == PieceKind::Stem && !slot.welded;
        std::fill_n(&mesh_.pieces[slot.joint], ownsBase ? 2 : 1,
                    std::array{static_cast<std::uint32_t>(index), noPiece});
        for (std::size_t key = 0; key < keys_.size(); ++key) {
            PackedPose* poses = &mesh_.poses[key * mesh_.joints + slot.joint];
            poses[0] = PackedPose::of(keys_[key][index].tip);
            if (ownsBase)
                poses[1] = PackedPose::of(keys_[key][index].base);
        }
        if (part.kind == PieceKind::Stem)
            writeTube(part, slot);
        else if (part.kind == PieceKind::Organ)
            writeOrgan(organs_[part.shape], slot);
        else
            mesh_.vertices[slot.vertex] = {glm::vec3(0), slot.joint, axisZ, 1};
    }

    void writeTube(const Part& part, const Slot& slot) {
        const std::vector<glm::vec3>& ring = rings_[sidesClass(part)];
        const auto sides = static_cast<std::uint32_t>(ring.size());
        PlantVertex* vertex = &mesh_.vertices[slot.vertex];
        for (std::uint32_t joint = slot.joint; joint < slot.joint + (slot.welded ? 1 : 2); ++joint)
            for (const glm::vec3 direction : ring)
                *vertex++ = {direction, joint, direction, 1};
        const auto apex = static_cast<std::uint32_t>(vertex - mesh_.vertices.data());
        if (slot.capped)
            *vertex = {glm::vec3(0), slot.joint, axisY, 1}; // Flat, so that a stem is as long as the turtle drew it.

        std::uint32_t* out = &mesh_.indices[slot.index];
        const auto triangle = [&out](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
            *out++ = a;
            *out++ = b;
            *out++ = c;
        };
        const std::uint32_t tip = slot.vertex;
        const std::uint32_t base = slot.welded ? slots_[part.parent].vertex : tip + sides;
        for (std::uint32_t side = 0; side < sides; ++side) {
            const std::uint32_t next = side + 1 == sides ? 0 : side + 1;
            triangle(base + side, base + next, tip + next);
            triangle(base + side, tip + next, tip + side);
            if (slot.capped)
                triangle(tip + side, tip + next, apex);
            if (!slot.welded && side >= 2)
                triangle(base, base + side, base + side - 1);
        }
    }

    void writeOrgan(const OrganMesh& organ, const Slot& slot) {
        std::ranges::transform(organ.vertices, &mesh_.vertices[slot.vertex], [&](PlantVertex vertex) {
            vertex.joint = slot.joint;
            return vertex;
        });
        std::ranges::transform(organ.indices, &mesh_.indices[slot.index + (organ.solid ? 0 : mesh_.solidIndices)],
                               [&](std::uint32_t index) { return slot.vertex + index; });
    }

    void measureReach() {
        float radius = 1;
        for (const OrganMesh& organ : organs_)
            radius = std::max(radius, organ.radius);
        for (const PackedPose& pose : mesh_.poses) {
            mesh_.reach.add(pose.position - pose.size * radius);
            mesh_.reach.add(pose.position + pose.size * radius);
        }
    }

    std::span<const Part> parts_;
    std::span<const Spans> keys_;
    std::vector<OrganMesh> organs_;
    std::array<std::vector<glm::vec3>, sidesByOrder.size()> rings_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> polygonCorners_; ///< Three parts for each triangle.
    PlantMesh mesh_;
};

} // namespace

Result<PlantMesh> buildMesh(std::span<const Part> parts, std::span<const Spans> keys,
                            std::span<const lsys::Organ> organs, std::size_t triangleLimit) {
    return attempt([&] { return Mesher(parts, keys, organs).run(triangleLimit); });
}

} // namespace sward
