#include "core/io/rescue.h"

#include "core/base/hash.h"
#include "core/io/files.h"
#include "core/io/project_file.h"
#include "core/io/project_json.h"

#include <fstream>
#include <iomanip>
#include <iterator>
#include <sstream>

// A rescue is a line of quoted fields, which may hold any bytes that a path can, and then a project file.

namespace sward {
namespace {

constexpr std::string_view signature = "sward-rescue-1";

struct RuleFile {
    std::string link;
    std::uint64_t hash = 0; ///< Of the rules that it held.
};

struct Heading {
    Origin origin;
    std::filesystem::path folder;
    std::vector<RuleFile> ruleFiles; ///< By species.
};

Result<Heading> readHeading(std::istream& stream, const std::filesystem::path& file) {
    Heading heading;
    std::string word;
    std::size_t count = 0;
    stream >> word >> heading.origin.path >> std::quoted(heading.origin.title) >> heading.origin.fingerprint >>
        heading.folder >> count;
    while (heading.ruleFiles.size() < count && stream) {
        RuleFile& rules = heading.ruleFiles.emplace_back();
        stream >> std::quoted(rules.link) >> rules.hash;
    }
    if (!stream || word != signature)
        return failure("this is no autosave that this version of Sward can read", {file.string()});
    return heading;
}

/// The file may have gone on without Sward. It is followed, unless that would lose edits.
void linkAgain(Species& species, const RuleFile& file, const std::filesystem::path& folder, Diagnostics& diagnostics) {
    species.file = file.link;
    if (file.link.empty())
        return;
    const Result<std::string> now = readRuleFile(folder / file.link);
    if (!now || hashName(*now) == file.hash || *now == species.rules)
        return;
    if (hashName(species.rules) == file.hash)
        species.rules = *now;
    else
        diagnostics.push_back({"this file has changed since your edits to it were put aside; Save replaces it, and "
                               "keeps its text as a backup",
                               {(folder / file.link).string()},
                               Severity::Warning});
}

} // namespace

Result<> writeRescue(const Rescue& rescue, const std::filesystem::path& file) {
    return attempt([&] {
        Project project = rescue.project;
        std::ostringstream heading;
        heading << signature << ' ' << rescue.origin.path << ' ' << std::quoted(rescue.origin.title) << ' '
                << rescue.origin.fingerprint << ' ' << absolute(project.folder / "x").parent_path() << ' '
                << project.species.size();
        for (Species& species : project.species) {
            const std::string link = std::exchange(species.file, "");
            heading << ' ' << std::quoted(link) << ' '
                    << (link.empty() ? 0 : readRuleFile(project.folder / link).map(hashName).value_or(0));
        }
        orThrow(writeFile(file, heading.str() + '\n' + projectToJson(project)));
    });
}

Result<Origin> originOfRescue(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return readHeading(stream, file).map([](const Heading& heading) { return heading.origin; });
}

Checked<Rescue> readRescue(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    const Result<Heading> heading = readHeading(stream, file);
    if (!heading)
        return {.diagnostics = {heading.error()}};

    auto [project, diagnostics] = projectFromText(std::string(std::istreambuf_iterator(stream), {}),
                                                  heading->folder / file.filename(), MissingFiles::Warn);
    if (!project)
        return {.diagnostics = diagnostics};
    project->folder = heading->folder;
    for (std::size_t index = 0; index < std::min(project->species.size(), heading->ruleFiles.size()); ++index)
        linkAgain(project->species[index], heading->ruleFiles[index], project->folder, diagnostics);
    return {Rescue{std::move(*project), heading->origin}, diagnostics};
}

} // namespace sward
