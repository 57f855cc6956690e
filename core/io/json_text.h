#pragma once

#include "core/base/result.h"

#include <nlohmann/json_fwd.hpp>

namespace sward {

using Json = nlohmann::ordered_json;

/// Refuses what is ambiguous or dangerous: a key given twice, and nesting past the limit.
Result<Json> parseJson(std::string_view text);

/// JSON for people and for git: what is small stays on one line, and each item of a list has its own.
std::string formatJson(const Json& json);

} // namespace sward
