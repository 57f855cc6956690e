#pragma once

#include "core/scene/plant_spec.h"
#include "runtime/format/plant_file.h"

namespace sward {

/// Gathers a plant's species for the runtime, with its linked files and the species that it changes into, and the
/// plant's own seed, hand edits and cuts. Throws `Error`.
runtime::PlantFile buildPlantFile(const Plant& plant, const Project& project, const GrowthOptions& options = {});

} // namespace sward
