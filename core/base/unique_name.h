#pragma once

#include <set>
#include <string>
#include <vector>

namespace sward {

/// "Lawn" gives "Lawn 2", and that gives "Lawn 3".
std::string withNextNumber(const std::string& name);

/// Returns `baseName`, with the next free number if an item other than `except` already has that name.
template <class Named>
std::string uniqueName(const std::vector<Named>& items, const std::string& baseName, const Named* except = nullptr) {
    std::set<std::string_view> taken;
    for (const Named& item : items)
        if (&item != except)
            taken.insert(item.name);
    std::string name = baseName;
    while (taken.contains(name))
        name = withNextNumber(name);
    return name;
}

} // namespace sward
