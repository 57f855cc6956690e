#pragma once

#include "core/model/property.h"

#include <QString>
#include <functional>
#include <vector>

namespace sward::ui {

/// A row of a property table, tied to the thing that has the property.
struct Binding {
    const PropertyInfo* info;
    std::function<PropertyValue()> get;
    /// `continues` is true when the value belongs to the same drag as the one before.
    std::function<void(const PropertyValue& value, bool continues)> set;
};

/// The same with its lengths in the units of a project, which in a room are pixels.
inline Binding inUnits(const Binding& binding, double unitsPerMetre) {
    if (unitsPerMetre == 1 || (!binding.info->isInMetres() && binding.info->unit != "per m²"))
        return binding;
    const double factor = binding.info->isInMetres() ? unitsPerMetre : 1;
    const auto info = std::make_shared<PropertyInfo>(*binding.info);
    info->unit = info->unit == "m" ? "px" : info->unit == "m/s" ? "px/s" : "per 16×16";
    info->range = {info->range.least * factor, info->range.most * factor};
    info->step = 1;
    return {info.get(), [info, factor, get = binding.get] { return scaled(get(), factor); },
            [factor, set = binding.set](const PropertyValue& value, bool continues) {
                set(scaled(value, 1 / factor), continues);
            }};
}

/// A binding for each labelled row that applies to whatever `read` returns. `write` gets the changed copy, the row and
/// `continues`.
template <class Read, class Write>
std::vector<Binding> bindProperties(Read read, Write write) {
    using Owner = std::remove_cvref_t<std::invoke_result_t<Read>>;
    std::vector<Binding> bindings;
    for (const Property<Owner>& row : Owner::properties()) {
        if (row.info.label.empty() || (row.applies && !row.applies(read())))
            continue;
        bindings.push_back({&row.info, [&row, read] { return row.get(read()); },
                            [&row, read, write](const PropertyValue& value, bool continues) {
                                Owner changed = read();
                                row.set(changed, value);
                                write(changed, row.info, continues);
                            }});
    }
    return bindings;
}

} // namespace sward::ui
