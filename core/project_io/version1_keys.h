#pragma once

#include "core/model/project.h"
#include "core/project_io/property_json.h"

namespace sward {

// Version 1 preserved unknown keys, so a user's key may clash with one that version 2 defines. It gets the prefix
// `v1_`.

/// Renames the keys that would change the project if they were read.
void renameKeysOfVersion1(Json& file);
/// Renames the other keys that version 2 added, for a file that cannot be read with them.
void renameRemainingKeysOfVersion1(Json& file);

// Readers of the keys that project files of version 1 have, and that are no longer written.

/// A range of slopes or of altitudes, which selects the same ground as a hard-edged filter.
void readRangeAsFilter(ObjectReader& object, std::string_view key, FilterKind kind, std::vector<MaskFilter>& filters);

/// The mix of species for the planting tools, which becomes a scatter layer with nothing painted.
void readPlanting(ObjectReader& project, const std::vector<ScatterShare>& shares, std::vector<ScatterLayer>& layers);

} // namespace sward
