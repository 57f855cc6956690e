#include "core/plant/timeline/cut.h"

namespace sward {

const PropertyTable<Cut>& Cut::properties() {
    static const PropertyTable<Cut> table{
        {"age", &Cut::age, {.range = {-1, 1e5}, .tooltip = "The plant's age when the branch is cut off."}},
        {"time",
         &Cut::time,
         {.range = {0, 1e10},
          .tooltip = "The time of the cut on the plant's own timeline, used while its age is constant."}},
        {"buds",
         &Cut::buds,
         {.range = {0, 8}, .tooltip = "The number of buds that sprout below the cut.", .sparse = true}},
        {"regrows",
         &Cut::regrows,
         {.tooltip = "A removed organ starts again as the bud that it grew from.", .sparse = true}},
        {"played", &Cut::played, {.tooltip = "The cut belongs to a run that was kept from Play Mode.", .sparse = true}},
    };
    return table;
}

} // namespace sward
