#include "core/io/project_file.h"

#include "core/base/text.h"
#include "core/io/assets.h"
#include "core/io/files.h"
#include "core/io/project_json.h"
#include "core/lsystem/limits.h"

#include <fmt/format.h>

#include <utility>

namespace sward {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxProjectBytes = std::size_t{2} << 30U;

Checked<Project> loadRuleFile(const fs::path& path) {
    const Result<std::string> rules = readRuleFile(path);
    if (!rules)
        return {.diagnostics = {rules.error()}};
    return {
        Project{.species = {{.id = 1, .name = path.stem().string(), .file = path.filename().string(), .rules = *rules}},
                .plants = {{.species = 1}},
                .folder = path.parent_path()}};
}

void readLinkedFiles(Project& project, Diagnostics& diagnostics) {
    const auto report = [&](const Diagnostic& cause, const std::string& file, std::string jsonPath) {
        diagnostics.push_back({fmt::format("{}: {}", (project.folder / file).string(), cause.message),
                               {.jsonPath = std::move(jsonPath)}});
    };
    for (const AssetLink& link : assetLinksOf(project)) {
        if (const Result<Asset> asset = readAsset(link.kind, project.folder / link.path))
            setAsset(project, link.path, *asset);
        else
            report(asset.error(), link.path, link.jsonPath);
    }
    if (const Result<> fits = checkLevelSize(project.terrain); !fits)
        report(fits.error(), project.terrain.mesh, "terrain.mesh");
    for (Species& species : project.species) {
        if (species.file.empty())
            continue;
        if (Result<std::string> rules = readRuleFile(project.folder / species.file))
            species.rules = std::move(*rules);
        else
            report(rules.error(), species.file, fmt::format("species[{}].file", species.id - 1));
    }
}

void relink(std::string& link, const fs::path& from, const fs::path& to) {
    std::error_code ignored;
    const auto real = [&](const fs::path& folder) {
        return fs::weakly_canonical(fs::absolute(folder / "", ignored), ignored);
    };
    if (!link.empty() && fs::path(link).is_relative() && real(from / ".") != real(to / "."))
        link = (real(from / ".") / link).lexically_normal().lexically_relative(real(to / ".")).generic_string();
}

} // namespace

Result<std::string> readRuleFile(const fs::path& path) {
    return readFile(path, lsys::maxRuleBytes, "16 MB").and_then([&](const std::string& bytes) -> Result<std::string> {
        if (Result<> utf8 = requireUtf8(bytes); !utf8) {
            utf8.error().place.file = path.string();
            return tl::unexpected(utf8.error());
        }
        std::string text;
        for (std::size_t at = bytes.size() - withoutByteOrderMark(bytes).size(); at < bytes.size(); ++at)
            if (bytes.compare(at, 2, "\r\n") != 0)
                text += bytes[at] == '\r' ? '\n' : bytes[at];
        return text;
    });
}

bool isRuleFile(const fs::path& path) {
    return extensionOf(path) != ".json" && extensionOf(path) != ".sward";
}

Checked<Project> loadProject(const fs::path& path) {
    if (isRuleFile(path))
        return loadRuleFile(path);
    const Result<std::string> text = readFile(path, maxProjectBytes, "2 GB");
    if (!text)
        return {.diagnostics = {text.error()}};
    Checked<Project> loaded = projectFromJson(*text);
    if (loaded.value) {
        loaded.value->folder = path.parent_path();
        readLinkedFiles(*loaded.value, loaded.diagnostics);
    }
    for (Diagnostic& diagnostic : loaded.diagnostics)
        diagnostic.place.file = path.string();
    if (hasErrors(loaded.diagnostics))
        loaded.value.reset();
    return loaded;
}

Result<> saveProject(Project project, const fs::path& path) {
    std::vector<std::string*> links{&project.terrain.heightmap, &project.terrain.mesh};
    if (project.room)
        links.push_back(&project.room->image);
    for (GrassLayer& layer : project.grass)
        links.push_back(&layer.image);
    for (Species& species : project.species)
        links.push_back(&species.file);
    for (std::string* link : links)
        relink(*link, project.folder, path.parent_path());
    return writeFile(path, projectToJson(project));
}

Diagnostic placeInFile(Diagnostic diagnostic, const Project& project, const Species& species, const fs::path& path) {
    Place& place = diagnostic.place;
    if (!species.file.empty()) {
        place.file = (project.folder / species.file).string();
        return diagnostic;
    }
    place.file = path.string();
    place.jsonPath = fmt::format("species[{}]", project.findSpecies(species.id) - project.species.data());
    if (place.line > 0)
        place.jsonPath += fmt::format(".rules[{}]", std::exchange(place.line, 0) - 1);
    return diagnostic;
}

} // namespace sward
