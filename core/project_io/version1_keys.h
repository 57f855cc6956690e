#pragma once

#include "core/model/project.h"
#include "core/project_io/property_json.h"

namespace sward {

// Readers of the keys that project files of version 1 have, and that are no longer written.

/// A range of slopes or of altitudes, which selects the same ground as a hard-edged filter.
void readRangeAsFilter(ObjectReader& object, std::string_view key, FilterKind kind, std::vector<MaskFilter>& filters);

/// The mix of species for the planting tools, which becomes a scatter layer with nothing painted.
void readPlanting(ObjectReader& project, const std::vector<ScatterShare>& shares, std::vector<ScatterLayer>& layers);

} // namespace sward
