#pragma once

#include "core/grass/grass_field.h"

namespace sward {

/// Something worked out for the tiles of a layer, which is kept until an edit touches that tile.
template <class Value>
class TileCache {
public:
    /// Forgets what differs in `field` from the field before.
    void follow(const GrassField& field) {
        const std::vector<Rectangle> changes = field_ ? field.changesSince(*field_) : std::vector<Rectangle>();
        for (const Rectangle& change : changes) {
            const auto end = values.upper_bound(TileIndex::at(change.max));
            for (auto entry = values.lower_bound(TileIndex::at(change.min)); !change.empty() && entry != end;)
                entry = entry->first.extent().overlaps(change) ? values.erase(entry) : std::next(entry);
        }
        field_ = field;
    }

    std::map<TileIndex, Value> values;

private:
    std::optional<GrassField> field_;
};

} // namespace sward
