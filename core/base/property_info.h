#pragma once

#include "core/base/property.h"

namespace sward {

inline PropertyInfo numberInfo(std::string_view label, std::string_view tooltip, Range range, double step = 1) {
    return {.label = label, .range = range, .step = step, .tooltip = tooltip};
}

inline PropertyInfo quantityInfo(std::string_view label, std::string_view tooltip, std::string_view unit, Range range,
                                 double step = 1) {
    return {.label = label, .unit = unit, .range = range, .step = step, .tooltip = tooltip};
}

/// Clamps a number or a vector to the property's range, and NaN to its minimum. Other values, and "unset", stay.
inline PropertyValue clampedToRange(PropertyValue value, const PropertyInfo& info) {
    const auto clamp = [&](double& number) {
        number = number >= info.range.min ? std::min(number, info.range.max) : info.range.min;
    };
    if (info.kind == PropertyKind::Boolean || info.kind == PropertyKind::Choice ||
        (!info.unsetLabel.empty() && std::get<double>(value) < info.range.min))
        return value;
    std::visit(
        [&]<class Kind>(Kind& each) {
            if constexpr (std::is_same_v<Kind, double>)
                clamp(each);
            else if constexpr (std::is_same_v<Kind, glm::dvec2> || std::is_same_v<Kind, glm::dvec3>)
                for (int axis = 0; axis < Kind::length(); ++axis)
                    clamp(each[axis]);
        },
        value);
    return value;
}

inline PropertyInfo inGroup(std::string_view group, PropertyInfo info) {
    info.group = group;
    return info;
}

/// The same for a property that is saved only if it is not the default.
inline PropertyInfo optionIn(std::string_view group, PropertyInfo info) {
    info.sparse = true;
    return inGroup(group, std::move(info));
}

} // namespace sward
