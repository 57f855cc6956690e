#pragma once

#include "core/base/colour.h"
#include "core/base/text_edit.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sward::lsys {

struct Material {
    std::string name;
    Colour colour;
    std::optional<TextRange> colourRange;
};

inline constexpr Colour barkBrown{0x6b, 0x51, 0x38};
inline constexpr Colour leafGreen{0x4f, 0x8a, 0x2b};

enum class OrganForm { Blade, Ball };

/// What `~name` draws at scale 1.
struct Organ {
    std::string name;
    OrganForm form = OrganForm::Blade;
    double length = 1;  ///< Metres.
    double width = 0.5; ///< As a share of the length.
    double fold = 18;   ///< Degrees by which each half rises from the midrib.
    double droop = 25;  ///< Degrees by which the midrib bends from stalk to tip.
    std::optional<std::size_t> material;
};

/// The organs that need no declaration. They are also the kinds that a declaration can start from.
std::span<const Organ> builtInOrgans();

/// The index of the organ that `@O` draws: a ball of unit diameter around the turtle.
inline constexpr std::uint32_t sphereOrgan = 0;

inline bool namesOrgan(std::string_view module) {
    return module.size() > 1 && module[0] == '~';
}

} // namespace sward::lsys
