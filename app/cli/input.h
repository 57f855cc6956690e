#pragma once

#include "app/cli/subcommand.h"

namespace sward::cli {

/// The file that a subcommand works on. Its diagnostics are printed as they are found.
class Input {
public:
    /// Keeps only what `--species` and `--layer` name.
    Input(const std::string& path, const Arguments& arguments);

    const Project& project() const { return project_; }

    /// It is a lone plant, not a scene with a ground of its own.
    bool isSpecimen() const { return isSpecimen_; }

    /// Prints what is wrong with the rules of all its species, and checks `--set` against them.
    void checkRules() const;

    Diagnostic place(Diagnostic diagnostic, const Species& species) const;

    /// Hands `work` a grower of the species, and places any fault in the file.
    void grow(const Species& species, const std::function<void(Grower&)>& work,
              std::int64_t seed = Plant::seedOfRules) const;

private:
    std::filesystem::path path_;
    const Arguments& arguments_;
    Project whole_;
    Project project_;
    bool isSpecimen_;
};

} // namespace sward::cli
