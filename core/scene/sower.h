#pragma once

#include "core/scene/pool.h"
#include "core/scene/sowing.h"

namespace sward {

using Sowings = std::map<Specimen, Sowing>;

/// Works out what each specimen of a project is grown from. What has not changed since the last time stays the very
/// same, so that the sowings compare equal.
class Sower {
public:
    using OptionsOf = std::function<GrowthOptions(int species)>;

    Sowings sowingsOf(const Project& project, const Pool& pool, const OptionsOf& optionsOf);
    Sowings sowingsOf(const Project& project, const Pool& pool, const GrowthOptions& options) {
        return sowingsOf(project, pool, [&](int /*species*/) { return options; });
    }

private:
    const std::shared_ptr<const Scenery>& sceneryOf(const Project& project);

    std::shared_ptr<const Scenery> scenery_;
    std::shared_ptr<Stand> stand_;
};

} // namespace sward
