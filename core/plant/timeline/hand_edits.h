#pragma once

#include "core/base/copy_on_write.h"
#include "core/base/property.h"

// Lengths are in metres from the plant's root, before the plant's own rotation and scale.

namespace sward {

struct MeshAsset;

using Polyline = std::vector<glm::dvec3>;

/// Bends, twists, lengthens or thickens a limb, from its base up to the point that was grabbed.
struct Bend {
    std::uint64_t key = 0; ///< Of the grabbed axis (see `Axes`), or of an added node.
    double along = 1;
    double falloff = 1;
    glm::dvec3 turn{0}; ///< A rotation vector, in degrees.
    double twist = 0;
    double length = 1;
    double thickness = 1;
    bool regrows = false;
    bool enabled = true;
    UnknownKeys unknown;

    static const PropertyTable<Bend>& properties();
    bool operator==(const Bend&) const = default;
};

/// The place on a stem that bears a drawn limb, as it was when the limb's points were set.
struct LimbHost {
    std::uint64_t key = 0; ///< As in `Bend`.
    double arc = 0;        ///< Along the axis, in skeleton units.
    glm::dvec3 turn{0};    ///< What other edits had done to the stem: a rotation vector, in degrees.
    UnknownKeys unknown;

    static const PropertyTable<LimbHost>& properties();
    bool operator==(const LimbHost&) const = default;
};

/// A limb, trunk or root that grows along a spline.
struct Limb {
    Polyline points;
    bool fromGround = false;
    bool followsHost = true;
    double shoots = 1;
    double shootLength = 1;
    double thickness = 1;
    bool regrows = false;
    bool enabled = true;
    std::optional<LimbHost> host; ///< Without one, it starts at the nearest stem.
    std::uint64_t key = 0;        ///< Keeps `identity` the same when the points move.
    UnknownKeys unknown;

    /// What the keys of its nodes derive from: `key`, or else a hash of the points.
    std::uint64_t identity() const;

    static const PropertyTable<Limb>& properties();
    bool operator==(const Limb&) const = default;
};

/// Where a drawn limb has come to be on the full-grown plant.
struct LimbFit {
    Limb drawn;
    Limb anchored;   ///< The same limb, with a key, the host that it has now, and points that have moved with that.
    Polyline points; ///< Those points after the limb's own bends.
};

/// Turns the stems as they grow: toward a point, or with a prevailing wind.
struct Force {
    enum Kind { Attractor, Wind };

    Kind kind = Attractor;
    glm::dvec3 position{0};
    double radius = 5;
    double direction = 0;
    double strength = 0.5;
    bool enabled = true;
    UnknownKeys unknown;

    static const PropertyTable<Force>& properties();
    bool operator==(const Force&) const = default;
};

/// The spheres that a brush has left in a crown.
struct CrownStroke {
    enum Kind { AddSpace, RemoveSpace, ThinLeaves };

    Kind kind = AddSpace;
    Polyline points;
    double radius = 1;
    double amount = 0.6;
    bool enabled = true;
    UnknownKeys unknown;

    static const PropertyTable<CrownStroke>& properties();
    bool operator==(const CrownStroke&) const = default;
};

/// The volume that a plant's foliage fills.
struct Crown {
    enum Shape { Sphere, Box, Cone, Dome, Cylinder, Outline, Hedge };
    enum Section { Square, Rounded, Tapered };

    Shape shape = Sphere;
    std::string mesh; ///< If set, it replaces `shape`, and `centre` and `size` are its translation and scale.
    std::shared_ptr<const MeshAsset> meshAsset;
    glm::dvec3 centre{0};
    glm::dvec3 size{1};
    double rotation = 0;
    /// An outline's corners in XY, from -0.5 to 0.5; or the control points of a hedge, on the ground.
    Polyline points;
    Section section = Square;
    double width = 0.8;
    double height = 1.4;
    double unevenness = 0;
    bool clipped = false;
    bool enabled = true;
    UnknownKeys unknown;

    bool isHedge() const { return shape == Hedge && mesh.empty(); }

    static const PropertyTable<Crown>& properties();
    bool operator==(const Crown&) const = default;
};

/// What an artist has done to the shape of one plant.
struct HandEdits {
    static constexpr std::size_t maxCount = 256;  ///< Of each kind.
    static constexpr std::size_t maxPoints = 256; ///< Of each edit.
    static constexpr Range coordinates{-1e4, 1e4};

    std::vector<Bend> bends;
    std::vector<Force> forces;
    std::optional<Crown> crown;
    std::vector<CrownStroke> strokes;
    std::vector<Limb> limbs;

    std::size_t count() const { return bends.size() + forces.size() + (crown ? 1 : 0) + strokes.size() + limbs.size(); }
    bool empty() const { return count() == 0; }
    /// `index` counts through the members in their order, as for `visitEdit`.
    void erase(std::size_t index);
    /// Brings every number into the range that files allow. Tools derive them from the plant, which may be any size.
    void clampToLimits();

    bool operator==(const HandEdits&) const = default;
};

/// Calls `visit(edit)` for each one, in the order in which they apply.
template <class MaybeConstEdits, class Visit>
void forEachEdit(MaybeConstEdits& edits, const Visit& visit) {
    std::ranges::for_each(edits.bends, visit);
    std::ranges::for_each(edits.forces, visit);
    if (edits.crown)
        visit(*edits.crown);
    std::ranges::for_each(edits.strokes, visit);
    std::ranges::for_each(edits.limbs, visit);
}

/// Calls `visit(edit)` for the one at `index` in that order.
template <class MaybeConstEdits, class Visit>
void visitEdit(MaybeConstEdits& edits, std::size_t index, const Visit& visit) {
    std::size_t next = 0;
    forEachEdit(edits, [&](auto& edit) {
        if (next++ == index)
            visit(edit);
    });
}

/// The index in that order of `edit`, which must be one of `edits`.
std::size_t indexOfEdit(const HandEdits& edits, const void* edit);

} // namespace sward
