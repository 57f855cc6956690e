#pragma once

namespace sward::cli {

/// Runs a subcommand, or the editor, and returns the exit status.
int run(int argc, char** argv);

} // namespace sward::cli
