#pragma once

#include "core/io/export/model.h"
#include "core/io/file_set.h"

#include <stop_token>

namespace sward {

/// With its `.mtl` and its textures beside it. Throws a `Fault`.
void addObj(FileSet& files, const std::filesystem::path& path, const Model& model, const std::stop_token& stop);

} // namespace sward
