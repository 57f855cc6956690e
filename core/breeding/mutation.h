#pragma once

#include <cstdint>
#include <string>

namespace sward::breeding {

// Breeding works on the text, so that offspring keep their parent's names, comments and layout. Each result is a
// function of its key. It need not compile or grow: see selection.h.

/// `strength` runs from 0 to 1.
std::string mutated(const std::string& rules, double strength, std::uint64_t key);

/// The first's rules, with about half of the numbers that the two have in common taken from the second.
std::string crossed(const std::string& first, const std::string& second, std::uint64_t key);

} // namespace sward::breeding
