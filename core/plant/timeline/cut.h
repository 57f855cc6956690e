#pragma once

#include "core/base/property.h"

namespace sward {

/// A manually pruned branch. Identified by module key, so that it survives edits to numbers in the rules.
struct Cut {
    double age = 0;
    double time = 0;       ///< In the plant's local time. Used only while its age is constant.
    std::uint64_t key = 0; ///< Key of the branch's first module, in the word at or being grown toward at `age`.
    double buds = 2;
    bool regrows = false; ///< A picked organ starts again as the bud that it grew from.
    bool played = false;  ///< Made in a run of Play Mode, and not with the Prune tool.
    UnknownKeys unknown;

    static const PropertyTable<Cut>& properties();
    bool operator==(const Cut&) const = default;
};

} // namespace sward
