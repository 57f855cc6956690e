#pragma once

#include "core/io/export/export_job.h"

namespace sward {

/// The terrain as one mesh or the level's objects, and the obstacles. Empty if the preset leaves the ground out.
Model groundOf(const ExportJob& job);

/// The soil, as the grass tints it. The first row lies at the lowest z.
Image groundPictureOf(const ExportJob& job);

} // namespace sward
