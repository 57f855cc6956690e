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

/// A binding for each labelled row of the table of whatever `read` returns. `write` gets the changed copy, the row and
/// `continues`.
template <class Read, class Write>
std::vector<Binding> bindProperties(Read read, Write write) {
    using Owner = std::remove_cvref_t<std::invoke_result_t<Read>>;
    std::vector<Binding> bindings;
    for (const Property<Owner>& row : Owner::properties()) {
        if (row.info.label.empty())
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
