#pragma once

#include "core/plant/grower.h"

namespace sward::test {

/// Runs `check` on some awkward rule sets and 400 seeded random ones. A `Fault` fails the test, with the simplest rules
/// that gave one. `settings` stand before each.
void checkEveryPlant(const std::function<void(Grower&)>& check, std::string_view settings = "");

} // namespace sward::test
