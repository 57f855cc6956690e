#pragma once

#include "core/base/colour.h"

#include <glm/glm.hpp>

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace sward {

enum class PropertyKind { Whole, Number, Switch, Choice, Text, Colour, Pair, Triple };

/// Whole numbers, switches and the indices of choices travel as doubles.
using PropertyValue = std::variant<double, std::string, Colour, glm::dvec2, glm::dvec3>;

struct Range {
    double least = 0;
    double most = 0;
};

/// All that is known of a property. Its JSON, its validation, its schema and its widget come from this.
struct PropertyInfo {
    std::string_view label; ///< Empty for one that has no widget.
    std::string_view unit;
    Range range;
    double step = 1; ///< Of a widget's arrows.
    std::vector<std::string_view> choices;
    std::string_view unset; ///< If given, what the value just below the range stands for. It is not saved.
    std::string_view tooltip;
    std::string_view group;                   ///< The heading that it stands under.
    bool sparse = false;                      ///< It is saved only if it was changed.
    std::string_view key;                     ///< Filled in by `Property`.
    PropertyKind kind = PropertyKind::Number; ///< Likewise.

    /// A room counts these in pixels.
    bool isInMetres() const { return unit == "m" || unit == "m/s"; }
};

/// A row of a property table. The default is the member's own.
template <class Owner>
struct Property {
    PropertyInfo info;
    std::function<PropertyValue(const Owner&)> get;
    std::function<void(Owner&, const PropertyValue&)> set;

    /// Null if it always does. One that does not apply has no widget, and is saved only if it was changed.
    bool (*applies)(const Owner&);

    template <class Member>
    Property(std::string_view key, Member Owner::*member, PropertyInfo details,
             std::type_identity_t<bool (*)(const Owner&)> condition = nullptr)
        : info(std::move(details)), applies(condition) {
        constexpr bool numeric = std::is_arithmetic_v<Member> || std::is_enum_v<Member>;
        using Carried = std::conditional_t<numeric, double, Member>;
        info.key = key;
        info.kind = kindOf<Member>();
        get = [member](const Owner& owner) { return PropertyValue(static_cast<Carried>(owner.*member)); };
        set = [member](Owner& owner, const PropertyValue& value) {
            owner.*member = static_cast<Member>(std::get<Carried>(value));
        };
    }

private:
    template <class Member>
    static constexpr PropertyKind kindOf() {
        using enum PropertyKind;
        if (std::is_same_v<Member, bool>)
            return Switch;
        if (std::is_arithmetic_v<Member>)
            return std::is_integral_v<Member> ? Whole : Number;
        if (std::is_enum_v<Member>)
            return Choice;
        if (std::is_same_v<Member, std::string>)
            return Text;
        if (std::is_same_v<Member, sward::Colour>)
            return Colour;
        return std::is_same_v<Member, glm::dvec2> ? Pair : Triple;
    }
};

template <class Owner>
using PropertyTable = std::vector<Property<Owner>>;

/// Keys of a JSON object that Sward does not know, each with its value as JSON text. They are saved as they came.
using UnknownKeys = std::vector<std::pair<std::string, std::string>>;

/// Of a number or a vector; anything else stays as it is.
inline PropertyValue scaled(PropertyValue value, double factor) {
    std::visit(
        [factor]<class Kind>(Kind& each) {
            if constexpr (!std::is_same_v<Kind, std::string> && !std::is_same_v<Kind, Colour>)
                each *= factor;
        },
        value);
    return value;
}

inline constexpr double maxSeed = 4'294'967'295;

} // namespace sward
