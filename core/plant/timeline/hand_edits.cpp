#include "core/plant/timeline/hand_edits.h"

#include "core/base/hash.h"
#include "core/base/property_info.h"

#include <bit>

namespace sward {
namespace {

template <class Edit>
Property<Edit> enabledProperty() {
    return {"enabled", &Edit::enabled, {.label = "Enabled", .tooltip = "Switches the edit on or off.", .sparse = true}};
}

PropertyInfo sparse(PropertyInfo info) {
    info.sparse = true;
    return info;
}

PropertyInfo thicknessInfo() {
    return sparse(numberInfo("Thickness", "Multiplies the limb's girth.", {0.1, 10}, 0.1));
}

} // namespace

const PropertyTable<Bend>& Bend::properties() {
    static const PropertyTable<Bend> table{
        {"along", &Bend::along, fractionInfo("Grabbed at", "Where the bend ends, as a fraction of its shoot.")},
        {"falloff", &Bend::falloff,
         sparse(fractionInfo("Falloff", "The share of the limb below that point that bends.", {0.02, 1}))},
        {"turn", &Bend::turn, angleInfo("Turn", "The rotation of the grabbed point, as an axis times an angle.")},
        {"twist", &Bend::twist, sparse(angleInfo("Twist", "The rotation about the limb's own axis."))},
        {"length", &Bend::length, sparse(numberInfo("Length", "Multiplies the bent part's length.", {0.1, 10}, 0.05))},
        {"thickness", &Bend::thickness, thicknessInfo()},
        {"regrows",
         &Bend::regrows,
         {.label = "Regrow around it", .tooltip = "New shoots fill the space that the limb has left.", .sparse = true}},
        enabledProperty<Bend>(),
    };
    return table;
}

const PropertyTable<LimbHost>& LimbHost::properties() {
    static const PropertyTable<LimbHost> table{
        {"arc", &LimbHost::arc, {.range = {0, 1e30}, .tooltip = "The distance along the shoot, in the rules' units."}},
        {"turn", &LimbHost::turn, sparse(angleInfo("", "How far other edits had turned the shoot there."))},
    };
    return table;
}

std::uint64_t Limb::identity() const {
    std::uint64_t hash = 1;
    for (const glm::dvec3 point : points)
        for (int axis = 0; axis < 3; ++axis)
            hash = combine64(hash, std::bit_cast<std::uint64_t>(point[axis] + 0.0));
    return key != 0 ? key : hash;
}

const PropertyTable<Limb>& Limb::properties() {
    static const PropertyTable<Limb> table{
        {"fromGround",
         &Limb::fromGround,
         {.label = "From the ground",
          .tooltip = "It is a trunk of its own, in place of starting at the nearest stem.",
          .sparse = true}},
        {"followsHost",
         &Limb::followsHost,
         {.label = "Moves with its stem",
          .tooltip = "It is carried along when the stem that bears it bends. Otherwise it stays where it was drawn.",
          .sparse = true},
         [](const Limb& limb) { return !limb.fromGround; }},
        {"shoots", &Limb::shoots,
         sparse(numberInfo("Side shoots", "Multiplies their number. At 0 it is bare, as a root is.", {0, 4}, 0.25))},
        {"shootLength", &Limb::shootLength,
         sparse(numberInfo("Shoot length", "Multiplies their length.", {0.05, 4}, 0.1))},
        {"thickness", &Limb::thickness, thicknessInfo()},
        {"regrows",
         &Limb::regrows,
         {.label = "Regrow around it", .tooltip = "Other shoots give way to its foliage.", .sparse = true}},
        enabledProperty<Limb>(),
    };
    return table;
}

const PropertyTable<Force>& Force::properties() {
    constexpr auto isAttractor = [](const Force& force) { return force.kind == Attractor; };
    static const PropertyTable<Force> table{
        {"kind", &Force::kind, {.choices = {"attractor", "wind"}, .tooltip = "An attractor, or a prevailing wind."}},
        {"position", &Force::position,
         quantityInfo("Position", "The point that stems turn toward.", "m", HandEdits::coordinates, 0.25), isAttractor},
        {"radius", &Force::radius,
         quantityInfo("Radius", "The distance at which the pull has halved.", "m", {0.01, 1e4}, 0.25), isAttractor},
        {"direction", &Force::direction, angleInfo("Direction", "Where the wind blows to, from +X toward +Z."),
         [](const Force& force) { return force.kind == Wind; }},
        {"strength", &Force::strength, fractionInfo("Strength", "Below 0, stems turn away.", {-2, 2})},
        enabledProperty<Force>(),
    };
    return table;
}

const PropertyTable<CrownStroke>& CrownStroke::properties() {
    static const PropertyTable<CrownStroke> table{
        {"kind",
         &CrownStroke::kind,
         {.label = "Effect",
          .choices = {"add", "remove", "thin"},
          .choiceLabels = {"Add space", "Remove space", "Thin leaves"},
          .tooltip = "Foliage grows into the stroke, keeps out of it, or loses leaves in it."}},
        {"radius", &CrownStroke::radius, quantityInfo("Radius", "The brush's radius.", "m", {0.001, 1000}, 0.1)},
        {"amount", &CrownStroke::amount, fractionInfo("Amount", "The share of the leaves that go."),
         [](const CrownStroke& stroke) { return stroke.kind == ThinLeaves; }},
        enabledProperty<CrownStroke>(),
    };
    return table;
}

const PropertyTable<Crown>& Crown::properties() {
    constexpr auto isHedge = [](const Crown& crown) { return crown.isHedge(); };
    constexpr auto isPlaced = [](const Crown& crown) { return !crown.isHedge(); };
    static const PropertyTable<Crown> table{
        {"shape",
         &Crown::shape,
         {.label = "Shape",
          .choices = {"sphere", "box", "cone", "dome", "cylinder", "outline", "hedge"},
          .tooltip = "The volume that the foliage fills. An outline and a hedge need points."},
         [](const Crown& crown) { return crown.mesh.empty(); }},
        {"mesh",
         &Crown::mesh,
         {.tooltip = "A mesh file, relative to the project, in place of a shape.", .sparse = true}},
        {"centre", &Crown::centre,
         quantityInfo("Centre", "From the plant's root. A mesh is moved by it.", "m", HandEdits::coordinates, 0.25),
         isPlaced},
        {"size", &Crown::size,
         numberInfo("Size", "The full extent in metres. A mesh is scaled by it.", {0.001, 1e4}, 0.25), isPlaced},
        {"rotation", &Crown::rotation, sparse(angleInfo("Rotation", "About the vertical axis.")), isPlaced},
        {"section",
         &Crown::section,
         {.label = "Cross-section", .choices = {"square", "rounded", "tapered"}, .tooltip = "The hedge's profile."},
         isHedge},
        {"width", &Crown::width, quantityInfo("Width", "The hedge's width.", "m", {0.05, 50}, 0.1), isHedge},
        {"height", &Crown::height, quantityInfo("Height", "The hedge's height.", "m", {0.05, 50}, 0.1), isHedge},
        {"unevenness", &Crown::unevenness,
         sparse(fractionInfo("Unevenness", "Hollows in the surface, which make the foliage look grown, and not cut.")),
         [](const Crown& crown) { return !crown.clipped; }},
        {"clipped",
         &Crown::clipped,
         {.label = "Clipped", .tooltip = "A dense, even surface of leaves, as on a hedge or topiary.", .sparse = true}},
        enabledProperty<Crown>(),
    };
    return table;
}

void HandEdits::erase(std::size_t index) {
    const void* target = nullptr;
    visitEdit(*this, index, [&](const auto& edit) { target = &edit; });
    const auto isTarget = [target](const auto& edit) { return &edit == target; };
    if (crown && isTarget(*crown))
        crown.reset();
    std::erase_if(bends, isTarget);
    std::erase_if(forces, isTarget);
    std::erase_if(strokes, isTarget);
    std::erase_if(limbs, isTarget);
}

void HandEdits::clampToLimits() {
    forEachEdit(*this, []<class Edit>(Edit& edit) {
        for (const Property<Edit>& property : Edit::properties())
            property.set(edit, clampedToRange(property.get(edit), property.info));
        if constexpr (requires { edit.points; })
            for (glm::dvec3& point : edit.points)
                point = glm::clamp(point, coordinates.min, coordinates.max);
    });
}

std::size_t indexOfEdit(const HandEdits& edits, const void* edit) {
    std::size_t next = 0;
    std::size_t found = 0;
    forEachEdit(edits, [&](const auto& each) {
        found = &each == edit ? next : found;
        ++next;
    });
    return found;
}

} // namespace sward
