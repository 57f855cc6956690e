#pragma once

#include "core/model/world.h"

namespace sward::ui {

// Where the viewport's camera was when a project was last closed. It is a user setting, so that orbiting never changes
// the project. The key is the file's hash, which survives a move.

void rememberView(std::uint64_t fileHash, const Camera& camera);
std::optional<Camera> rememberedView(std::uint64_t fileHash);

} // namespace sward::ui
