#include "core/plant/mesher.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/plant/bearing.h"
#include "core/plant/triangulation.h"
#include "core/plant/tube.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

namespace sward {
namespace {

constexpr std::uint32_t mostBends = 8;
/// How far a tube may stray from its curve, as a share of the plant's size.
constexpr float allowedStray = 0.0005F;

/// What has the same of these is drawn together.
struct BatchKey {
    Batch::Kind kind;
    std::uint32_t organ;
    std::uint16_t material;
    std::uint16_t earlierMaterial;

    auto operator<=>(const BatchKey&) const = default;
};

struct Gathering {
    std::shared_ptr<Shape> built = std::make_shared<Shape>(); ///< Of tubes or polygons.
    std::size_t vertices = 0;
    std::size_t indices = 0;
    std::vector<std::uint32_t> parts; ///< That have one joint each.
    std::uint32_t firstJoint = 0;
};

/// Where a stem goes in the mesh.
struct Slot {
    Tube tube;
    Shape* shape = nullptr; ///< Null if it is no tube.
    bool drawn = false;
    bool welded = false; ///< Its base is on the joint at its parent's tip.
    std::uint8_t bends = 1;
    std::uint8_t knots = 0; ///< A bit for each knot of the flare.
};

class Mesher {
public:
    Mesher(std::span<const Part> parts, std::span<const Spans> keys, Wardrobe& wardrobe, int coarseness)
        : parts_(parts), keys_(keys), wardrobe_(wardrobe), coarseness_(coarseness),
          shapes_(organShapesOf(parts, wardrobe, coarseness)), bearings_(keys.size()), slots_(parts.size()) {
        parallelFor(keys.size(),
                    [&](std::size_t key) { bearings_[key] = std::make_unique<Bearing>(parts, keys[key], shapes_); });
    }

    PlantMesh run(std::size_t triangleLimit) && {
        forEachPart([this](std::size_t part) { plan(part); });
        for (const Part& part : parts_) {
            mesh_.segments += part.kind == PieceKind::Stem ? 1 : 0;
            mesh_.organs += part.kind == PieceKind::Organ ? 1 : 0;
        }
        weld();
        for (std::uint32_t part = 1; part < parts_.size(); ++part)
            if (slots_[part].drawn)
                gather(part);
        for (const std::vector<std::uint32_t>& corners : cornersByPolygon(parts_))
            addPolygon(corners);
        allocate(triangleLimit);

        forEachPart([this](std::size_t part) {
            if (slots_[part].shape)
                writeTube(part);
        });
        for (const auto& [key, gathering] : gatherings_)
            writeJoints(key.kind, gathering.firstJoint, gathering.parts);
        measureReach();
        return std::move(mesh_);
    }

private:
    void forEachPart(const std::function<void(std::size_t)>& work) const {
        parallelRanges(parts_.size(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t part = begin; part < end; ++part)
                work(part);
        });
    }

    float detailOf(const Part& part) const {
        return static_cast<float>(wardrobe_.material(part.material).detail) /
               static_cast<float>(1 << (2 * coarseness_));
    }

    bool isTube(const Part& part) const {
        return part.kind == PieceKind::Stem && wardrobe_.material(part.material).mesh.empty();
    }

    /// Finds the most sides and rings that any key needs.
    void plan(std::size_t index) {
        const Part& part = parts_[index];
        Slot& slot = slots_[index];
        slot.drawn =
            (part.kind == PieceKind::Stem || part.kind == PieceKind::Organ) &&
            std::ranges::any_of(keys_, [&](auto& key) { return key[index].base.size + key[index].tip.size > 0; });
        if (!slot.drawn || !isTube(part))
            return;

        const float detail = detailOf(part);
        float roundness = 0;
        float bends = 1;
        for (std::size_t key = 0; key < keys_.size(); ++key) {
            const Span& span = keys_[key][index];
            const Bearing& bearing = *bearings_[key];
            if (span.base.position == span.tip.position)
                continue;
            roundness = std::max(roundness, bearing.roundnessOf(std::max(span.base.size, span.tip.size), detail));
            bends = std::max(bends, std::sqrt(span.bulge() * detail / (allowedStray * bearing.size())));
            for (std::size_t knot = 0; knot < Bearing::flareKnots.size() && coarseness_ == 0; ++knot)
                if (std::abs(bearing.knotOn(index, Bearing::flareKnots[knot]) - 0.5F) < 0.499F)
                    slot.knots |= static_cast<std::uint8_t>(1U << knot);
        }
        slot.bends = static_cast<std::uint8_t>(std::min<float>(std::ceil(bends), mostBends));
        slot.tube.intervals = slot.bends + static_cast<std::uint32_t>(std::popcount(slot.knots));
        slot.tube.sides = slot.tube.baseSides = slot.tube.tipSides = 3U << static_cast<unsigned>(std::ceil(roundness));
    }

    void weld() {
        for (std::size_t index = 1; index < parts_.size(); ++index) {
            const std::uint32_t parent = parts_[index].parent;
            Slot& slot = slots_[index];
            // A ring of no size is the same ring however it is turned.
            const auto sharesRing = [&](const Spans& key) {
                const Pose& base = key[index].base;
                const Pose& below = key[parent].tip;
                return base.size == 0 && below.size == 0 ? base.position == below.position : base == below;
            };
            slot.welded = slot.drawn && slots_[parent].drawn && slots_[parent].tube.closedTip &&
                          isTube(parts_[index]) && isTube(parts_[parent]) && std::ranges::all_of(keys_, sharesRing);
            if (!slot.welded)
                continue;
            Tube& below = slots_[parent].tube;
            below.closedTip = slot.tube.closedBase = false;
            below.tipSides = slot.tube.baseSides = std::max(below.tipSides, slot.tube.sides);
            slot.tube.ownsBase = parts_[index].material != parts_[parent].material ||
                                 parts_[index].earlierMaterial != parts_[parent].earlierMaterial;
        }
    }

    void gather(std::uint32_t index) {
        const Part& part = parts_[index];
        if (!isTube(part)) {
            const bool isOrgan = part.kind == PieceKind::Organ;
            return gatherings_[{isOrgan ? Batch::Organs : Batch::StretchedStems, isOrgan ? part.shape : 0,
                                part.material, part.earlierMaterial}]
                .parts.push_back(index);
        }
        Gathering& gathering = gatherings_[{Batch::Tubes, 0, part.material, part.earlierMaterial}];
        Slot& slot = slots_[index];
        Tube& tube = slot.tube;
        const Tube& below = slots_[part.parent].tube;
        slot.shape = gathering.built.get();
        tube.baseJoint = slot.welded ? below.tipJoint() : static_cast<std::uint32_t>(mesh_.joints++);
        tube.baseVertex = below.firstVertex;
        tube.nextJoint = static_cast<std::uint32_t>(mesh_.joints);
        tube.firstVertex = static_cast<std::uint32_t>(gathering.vertices);
        tube.firstIndex = static_cast<std::uint32_t>(gathering.indices);
        mesh_.joints += tube.intervals;
        gathering.vertices += tube.vertices();
        gathering.indices += tube.indices();
    }

    void addPolygon(const std::vector<std::uint32_t>& corners) {
        if (corners.size() < 3)
            return;
        if (corners.size() > maxPolygonCorners)
            throw Fault(fmt::format("a polygon has {} corners, and the limit is {}; use fewer steps",
                                    withCommas(corners.size()), withCommas(maxPolygonCorners)));
        ++mesh_.organs;

        std::vector<Outline> outlines(keys_.size());
        for (std::size_t key = 0; key < keys_.size(); ++key)
            for (const std::uint32_t corner : corners)
                outlines[key].push_back(keys_[key][corner].tip.position);
        if (outlines.size() > 1)
            outlines = {
                std::ranges::max(outlines, {}, [](const Outline& outline) { return glm::length(vectorArea(outline)); }),
                outlines.front(), outlines.back()};

        std::vector<std::uint32_t> vertexOf(corners.size(), noPiece);
        for (const Triangle& triangle : triangulate(outlines)) {
            Gathering& gathering =
                gatherings_[{Batch::Polygons, 0, parts_[corners[0]].material, parts_[corners[0]].earlierMaterial}];
            for (const std::uint32_t corner : triangle) {
                if (vertexOf[corner] == noPiece) {
                    vertexOf[corner] = static_cast<std::uint32_t>(gathering.vertices++);
                    gathering.built->vertices.push_back({glm::vec3(0), vertexOf[corner], axisZ, noTint, {0, 0}});
                    gathering.parts.push_back(corners[corner]);
                }
                gathering.built->indices.push_back(vertexOf[corner]);
                ++gathering.indices;
            }
        }
    }

    std::vector<Garment> garmentsOf(const BatchKey& key, const Gathering& gathering) {
        switch (key.kind) {
        case Batch::Tubes: return {{gathering.built, wardrobe_.finishOfTubes(key.material)}};
        case Batch::Polygons: return {{gathering.built, wardrobe_.finishOfPolygons(key.material)}};
        case Batch::Organs: return wardrobe_.garmentsOfOrgan(key.organ, key.material, coarseness_);
        case Batch::StretchedStems: break;
        }
        return wardrobe_.garmentsOfStems(key.material);
    }

    void allocate(std::size_t triangleLimit) {
        std::size_t triangles = 0;
        for (auto& [key, gathering] : gatherings_) {
            gathering.firstJoint = key.kind == Batch::Tubes ? 0 : static_cast<std::uint32_t>(mesh_.joints);
            mesh_.joints += gathering.parts.size();
            const std::vector<Garment> earlier = garmentsOf({key.kind, key.organ, key.earlierMaterial}, gathering);
            for (std::size_t index = 0; const auto& [shape, finish] : garmentsOf(key, gathering)) {
                Batch& batch = mesh_.batches.emplace_back(
                    Batch{key.kind, shape, finish, static_cast<float>(wardrobe_.material(key.material).tile),
                          gathering.firstJoint});
                if (const Finish& was = earlier[std::min(index++, earlier.size() - 1)].finish; !was.looksLike(finish))
                    batch.earlier = {was, static_cast<float>(wardrobe_.material(key.earlierMaterial).tile)};
                batch.copies = batch.isCopied() ? static_cast<std::uint32_t>(gathering.parts.size()) : 1;
                triangles += key.kind == Batch::Tubes ? gathering.indices / 3 : batch.triangles();
            }
        }
        if (triangles > triangleLimit)
            throw Fault(Diagnostic{.message = fmt::format("the plant has {} triangles, and the limit is {}",
                                                          withCommas(triangles), withCommas(triangleLimit)),
                                   .excess = static_cast<double>(triangles) / static_cast<double>(triangleLimit)});

        for (const auto& [key, gathering] : gatherings_) {
            gathering.built->vertices.resize(gathering.vertices);
            gathering.built->indices.resize(gathering.indices);
        }
        mesh_.keys = keys_.size();
        mesh_.poses.resize(mesh_.joints * mesh_.keys);
        mesh_.pieces.resize(mesh_.joints);
    }

    void writeTube(std::size_t index) {
        const Slot& slot = slots_[index];
        const Tube& tube = slot.tube;
        tube.write(*slot.shape);
        std::fill(&mesh_.pieces[slot.welded ? tube.nextJoint : tube.baseJoint], &mesh_.pieces[tube.tipJoint()] + 1,
                  std::array{static_cast<std::uint32_t>(index), noPiece});

        const float detail = detailOf(parts_[index]);
        for (std::size_t key = 0; key < keys_.size(); ++key) {
            const Bearing& bearing = *bearings_[key];
            std::array<float, mostBends + Bearing::flareKnots.size()> stops{};
            float* end = stops.data();
            for (int bend = 1; bend <= slot.bends; ++bend)
                *end++ = static_cast<float>(bend) / static_cast<float>(slot.bends);
            for (std::size_t knot = 0; knot < Bearing::flareKnots.size(); ++knot)
                if ((slot.knots >> knot) % 2 == 1)
                    *end++ = std::clamp(bearing.knotOn(index, Bearing::flareKnots[knot]), 0.0F, 1.0F);
            std::partial_sort(stops.data(), end, end);

            PackedPose* poses = &mesh_.poses[key * mesh_.joints];
            if (!slot.welded)
                poses[tube.baseJoint] = bearing.jointOn(index, 0, detail);
            for (std::uint32_t ring = 0; ring < tube.intervals; ++ring)
                poses[tube.nextJoint + ring] = bearing.jointOn(index, stops[ring], detail);
        }
    }

    PackedPose stretchedJoint(std::size_t key, std::uint32_t part) const {
        const Span& span = keys_[key][part];
        PackedPose joint = bearings_[key]->jointOn(part, 0, 1);
        const glm::vec3 heading = normalisedOr(span.tip.position - span.base.position, headingOf(span.base.rotation));
        const PackedPose aimed =
            PackedPose::of({.rotation = aim(span.base.rotation, heading), .colour = span.tip.colour});
        joint.rotation = aimed.rotation;
        joint.colour = aimed.colour;
        joint.size = span.base.size + span.tip.size;
        joint.along = span.length();
        return joint;
    }

    void writeJoints(Batch::Kind kind, std::uint32_t firstJoint, const std::vector<std::uint32_t>& parts) {
        parallelRanges(parts.size(), [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                const std::size_t joint = firstJoint + index;
                mesh_.pieces[joint] = {parts[index], noPiece};
                for (std::size_t key = 0; key < keys_.size(); ++key)
                    mesh_.poses[key * mesh_.joints + joint] = kind == Batch::StretchedStems
                                                                  ? stretchedJoint(key, parts[index])
                                                                  : bearings_[key]->jointOn(parts[index], 1, 1);
            }
        });
    }

    void measureReach() {
        // A stem leaves room for the flare.
        const auto radiusOf = [&](const Part& part) {
            return part.kind == PieceKind::Organ ? shapes_[part.shape]->radius : 1.6F;
        };
        std::mutex adding;
        parallelRanges(parts_.size(), [&](std::size_t begin, std::size_t end) {
            Bounds reach;
            for (const Spans& key : keys_) {
                for (std::size_t index = begin; index < end; ++index) {
                    if (!slots_[index].drawn && parts_[index].kind != PieceKind::Corner)
                        continue;
                    for (const Pose* pose : {&key[index].base, &key[index].tip}) {
                        reach.add(pose->position - pose->size * radiusOf(parts_[index]));
                        reach.add(pose->position + pose->size * radiusOf(parts_[index]));
                    }
                }
            }
            const std::lock_guard lock(adding);
            mesh_.reach.add(reach);
        });
    }

    std::span<const Part> parts_;
    std::span<const Spans> keys_;
    Wardrobe& wardrobe_;
    int coarseness_;
    std::vector<ShapePointer> shapes_;
    std::vector<std::unique_ptr<Bearing>> bearings_;
    std::vector<Slot> slots_;
    std::map<BatchKey, Gathering> gatherings_;
    PlantMesh mesh_;
};

} // namespace

std::vector<ShapePointer> organShapesOf(std::span<const Part> parts, Wardrobe& wardrobe, int coarseness) {
    std::vector<ShapePointer> shapes;
    for (const Part& part : parts) {
        if (part.kind != PieceKind::Organ || (part.shape < shapes.size() && shapes[part.shape]))
            continue;
        shapes.resize(std::max<std::size_t>(shapes.size(), part.shape + 1));
        shapes[part.shape] = wardrobe.shapeOfOrgan(part.shape, coarseness);
    }
    return shapes;
}

Result<PlantMesh> buildMesh(std::span<const Part> parts, std::span<const Spans> keys, Wardrobe& wardrobe,
                            std::size_t triangleLimit, int coarseness) {
    return attempt([&] { return Mesher(parts, keys, wardrobe, coarseness).run(triangleLimit); });
}

} // namespace sward
