#pragma once

#include "core/io/json_text.h"
#include "core/model/property.h"

#include <nlohmann/json.hpp>

namespace sward {

/// A value in a project file, with its path for messages.
struct JsonNode {
    const Json& json;
    std::string path;
    Diagnostics& diagnostics;
    double unitsPerMetre = 1;

    void report(std::string message, Severity severity = Severity::Error) const;

    /// Reports that the value is not `wanted`, and says what it is.
    void reportNot(std::string_view wanted) const;

    /// Reports anything but a list.
    std::vector<JsonNode> items() const;

    /// These report what does not fit, and then give nothing.
    std::optional<double> number(Range range, bool whole = false) const;
    std::optional<std::vector<double>> numbers(std::size_t count, Range range, bool whole = false) const;
    std::optional<std::string> text() const;
    std::optional<PropertyValue> value(const PropertyInfo& info) const;
};

/// Reads the members of an object, and knows which were not asked for.
class ObjectReader {
public:
    /// Reports anything but an object.
    explicit ObjectReader(JsonNode node);

    std::optional<JsonNode> member(std::string_view key);

    /// For the members that are asked for from now on.
    void countIn(double unitsPerMetre) { node_.unitsPerMetre = unitsPerMetre; }
    /// The items of a member that is a list, or none if it is missing.
    std::vector<JsonNode> items(std::string_view key);

    template <class Owner>
    void readProperties(Owner& owner) {
        for (const Property<Owner>& property : Owner::properties())
            if (const std::optional<JsonNode> node = member(property.info.key))
                if (const std::optional<PropertyValue> value = node->value(property.info))
                    property.set(owner, scaled(*value, property.info.isInMetres() ? 1 / node_.unitsPerMetre : 1));
    }

    /// Warns of the members that were not asked for, and returns them.
    UnknownKeys rest() const;

private:
    JsonNode node_;
    std::vector<std::string> asked_;
};

/// Of something that has nothing but its properties.
template <class Owner>
Owner readPlain(const JsonNode& node) {
    Owner owner;
    ObjectReader object(node);
    object.readProperties(owner);
    owner.unknown = object.rest();
    return owner;
}

/// Leaves out what is unset or empty.
void writeProperty(Json& object, const PropertyInfo& info, const PropertyValue& value, const PropertyValue& standard);
void writeUnknown(Json& object, const UnknownKeys& unknown);

/// `object`, followed by the owner's properties, what `addRest` adds, and the keys that Sward does not know.
template <class Owner>
Json objectOf(const Owner& owner, double unitsPerMetre, const std::function<void(Json&)>& addRest = {},
              Json object = Json::object()) {
    const Owner standard;
    for (const Property<Owner>& property : Owner::properties())
        if ((!property.info.sparse && (!property.applies || property.applies(owner))) ||
            property.get(owner) != property.get(standard))
            writeProperty(object, property.info,
                          scaled(property.get(owner), property.info.isInMetres() ? unitsPerMetre : 1),
                          property.get(standard));
    if (addRest)
        addRest(object);
    writeUnknown(object, owner.unknown);
    return object;
}

} // namespace sward
