#include "core/lsystem/organs.h"

namespace sward::lsys {

std::span<const Organ> builtInOrgans() {
    static const std::vector<Organ> organs{
        {.name = "fruit", .form = OrganForm::Ball, .width = 1},
        {.name = "leaf"},
        {.name = "petal", .width = 0.6, .fold = 10, .droop = 15},
        {.name = "needle", .width = 0.05, .fold = 30, .droop = 0},
    };
    return organs;
}

} // namespace sward::lsys
