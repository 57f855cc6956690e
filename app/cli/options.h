#pragma once

#include "app/cli/subcommand.h"

namespace sward::cli {

/// Stands, in a subcommand's list, for all the options that steer growth.
inline const std::string growthOptions = "growth";

struct Option {
    enum Count { Optional, Required, Repeated, List };
    using Reader = std::function<void(const std::string& text, Arguments& arguments)>;

    std::string name;
    std::string value; ///< What the help calls its value; empty for a flag.
    std::string help;

    /// Throws a `UsageError`.
    Reader read;
    Count count = Optional;
    bool grows = false;
};

const std::vector<Option>& options();

} // namespace sward::cli
