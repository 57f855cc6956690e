#include "app/cli/subcommand.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/project_io/project_json.h"
#include "core/system/heap.h"
#include "core/system/terminal.h"
#include "ui/window/editor.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace sward::cli {
namespace {

void printSchema(const Arguments& /*arguments*/) {
    print(projectSchema());
}

constexpr std::string_view outputFailed = "cannot write to standard output";

void addOption(CLI::App& parser, const Option& option, Arguments& arguments) {
    if (option.valueName.empty()) {
        parser.add_flag_callback(
            option.name, [&] { option.read("", arguments); }, option.help);
        return;
    }
    const auto readAll = [&](const std::vector<std::string>& values) {
        try {
            for (const std::string& value : values)
                option.read(value, arguments);
        } catch (const UsageError& error) {
            throw CLI::ValidationError(option.name, error.what());
        }
    };
    CLI::Option* added = parser.add_option_function<std::vector<std::string>>(option.name, readAll, option.help)
                             ->type_name(option.valueName);
    added->required(option.arity == Option::Required || option.arity == Option::List);
    if (option.arity != Option::List)
        added->expected(1)->allow_extra_args(false);
    if (option.arity == Option::Repeated)
        added->take_all();
}

/// Options that share a name are distinguished by their value name, as in `--from T`.
bool acceptsOption(const Subcommand& subcommand, const Option& option) {
    const auto lists = [&](std::string_view name) { return std::ranges::count(subcommand.options, name) > 0; };
    return option.name == "--threads" || lists(option.name) || lists(option.name + " " + option.valueName) ||
           (option.isGrowthOption && lists(growthOptions));
}

int wrongUsage(std::string_view message) {
    report({fmt::format("{}; see 'sward --help'", message)});
    return WrongUsage;
}

int runSubcommand(const Subcommand& subcommand, const Arguments& arguments) {
    const std::shared_ptr<void> threads = arguments.threads ? limitThreads(*arguments.threads) : nullptr;
    try {
        Result<> done = catchErrors([&] {
            subcommand.run(arguments);
            if (std::fflush(stdout) != 0)
                throw Error(std::string(outputFailed));
        });
        if (done)
            return Success;
        if (done.error().location.file.empty() && !arguments.files.empty())
            done.error().location.file = arguments.files[0];
        report(done.error());
    } catch (const UsageError& error) {
        return wrongUsage(error.what());
    } catch (const AlreadyReported&) {
    }
    return Failure;
}

/// Runs a subcommand, or the editor, and returns the exit status.
int run(int argc, char** argv) {
    const Subcommand schema{"schema", "Print the JSON Schema of the project file", {}, printSchema};
    const std::vector subcommands{checkCommand(),  deriveCommand(), infoCommand(),  renderCommand(),
                                  exportCommand(), importCommand(), breedCommand(), schema};
    CLI::App parser("Paint grass and grow L-system plants. With no subcommand, opens the editor.", "sward");
    // A path may start with a slash on Windows too.
    parser.allow_windows_style_options(false);
    parser.set_version_flag("--version", "sward " SWARD_VERSION);
    parser.require_subcommand(0, 1);
    std::string file;
    parser.add_option("FILE", file, "A project (.sward.json) or a rule file (.lsys) to edit");

    Arguments arguments;
    std::vector<std::string> names;
    for (const Subcommand& subcommand : subcommands) {
        CLI::App* subparser = parser.add_subcommand(names.emplace_back(subcommand.name), subcommand.description);
        for (const Option& option : options())
            if (acceptsOption(subcommand, option))
                addOption(*subparser, option, arguments);
    }
    if (const std::string first = argc > 1 ? argv[1] : "-"; first.find_first_of("-./\\") == std::string::npos &&
                                                            std::ranges::count(names, first) == 0 &&
                                                            !std::filesystem::exists(first))
        return wrongUsage(fmt::format("'{}' is neither a subcommand nor a file{}", first, didYouMean(first, names)));

    try {
        parser.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return parser.exit(request);
    } catch (const CLI::ParseError& error) {
        return wrongUsage(error.what());
    }
    for (const Subcommand& subcommand : subcommands)
        if (parser.got_subcommand(subcommand.name))
            return runSubcommand(subcommand, arguments);
    closeOwnConsole();
    const Result<> edited = ui::runEditor(argv[0], file);
    if (!edited)
        report(edited.error());
    return edited ? Success : Failure;
}

} // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
        throw Error(std::string(outputFailed));
}

void report(const Diagnostic& diagnostic) {
    std::fputs((describe(diagnostic) + "\n").c_str(), stderr);
}

} // namespace sward::cli

int main(int argc, char** argv) {
    sward::prepareStandardStreams();
    sward::keepFreedMemory();
    try {
        return sward::cli::run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "sward: error: %s\n", error.what());
        return sward::cli::Failure;
    }
}
