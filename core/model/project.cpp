#include "core/model/project.h"

#include <algorithm>

namespace sward {

const Species* Project::findSpecies(int id) const {
    const auto found = std::ranges::find(species, id, &Species::id);
    return found == species.end() ? nullptr : &*found;
}

Species* Project::findSpecies(int id) {
    const auto found = std::ranges::find(species, id, &Species::id);
    return found == species.end() ? nullptr : &*found;
}

} // namespace sward
