#pragma once

#include "core/plant/grower.h"

namespace sward::test {

/// Fails with the first error in the rules.
Result<Grower> tryGrower(std::string_view rules, lsys::Conditions conditions = {});

/// For rules that are known to be sound.
Grower growerOf(std::string_view rules, lsys::Conditions conditions = {});

/// The names of the files in samples/species, without their extension.
std::vector<std::string> librarySpecies();
std::string libraryRules(const std::string& name);

Result<std::string> wordAt(Grower& grower, int step);

/// The printed word at the rules' last step, or the first error as the user reads it.
std::string wordOf(std::string_view rules, lsys::Conditions conditions = {});

} // namespace sward::test
