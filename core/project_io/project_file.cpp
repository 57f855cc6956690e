#include "core/project_io/project_file.h"

#include "core/assets/external_assets.h"
#include "core/files/files.h"
#include "core/files/plain_text.h"
#include "core/import/importer.h"
#include "core/lsystem/syntax/limits.h"
#include "core/project_io/assets.h"
#include "core/project_io/project_json.h"

#include <fmt/format.h>

#include <set>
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
                .plants = {{.species = 1, .id = 1}},
                .folder = path.parent_path()}};
}

/// Scripts on Windows write links with backslashes, which elsewhere would be part of a file's name.
void normaliseSeparators(Project& project) {
    const auto normalise = [&](std::string& link) {
        std::string portable = link;
        std::ranges::replace(portable, '\\', '/');
        if (std::error_code unknown; portable != link && exists(project.folder / portable, unknown))
            link = portable;
    };
    forEachAssetPath(project, normalise);
    for (Species& species : project.species)
        normalise(species.file);
}

constexpr std::string_view flatFallback = "flat ground is shown";
constexpr std::string_view placeholderFallback = "a placeholder is shown";

/// What the editor does without the file.
std::string_view fallbackFor(const AssetLink& link) {
    const std::string_view place = link.jsonPath;
    return place.starts_with("terrain")                      ? flatFallback
           : place.starts_with("sky")                        ? "the procedural sky is shown"
           : place.starts_with("plants")                     ? "the plant is shown without its crown shape"
           : place.find("filters") != std::string_view::npos ? "the filter reads it as white"
                                                             : placeholderFallback;
}

void readLinkedFiles(Project& project, Diagnostics& diagnostics, MissingFiles missing) {
    const auto report = [&](const Diagnostic& cause, const std::string& file, std::string jsonPath, MissingFiles policy,
                            std::string_view fallback) {
        Diagnostic& added = diagnostics.emplace_back(Diagnostic{
            fmt::format("{}: {}", (project.folder / file).lexically_normal().generic_string(), cause.message),
            {.jsonPath = std::move(jsonPath)}});
        if (policy == MissingFiles::Warn) {
            added.severity = Severity::Warning;
            added.message += fmt::format("; {}", fallback);
        }
    };
    std::set<std::tuple<AssetKind, std::string, std::string_view>> seen;
    for (const AssetLink& link : collectAssetLinks(project)) {
        const std::string_view fallback = fallbackFor(link);
        if (!seen.emplace(link.kind, link.path, fallback).second)
            continue;
        const Result<Asset> asset = readAsset(link.kind, project.folder / link.path, link.raw);
        // A missing texture is obvious in the result. Anything else would silently change it.
        const bool isTexture = link.kind == AssetKind::Image && fallback == placeholderFallback;
        if (!asset)
            report(asset.error(), link.path, link.jsonPath, isTexture ? MissingFiles::Warn : missing, fallback);
        if (asset || isTexture)
            setAsset(project, link.path, asset ? *asset : std::make_shared<const Image>(placeholderImage()));
    }
    if (const Result<> fits = checkLevelSize(project.terrain); !fits) {
        report(fits.error(), project.terrain.mesh, "terrain.mesh", missing, flatFallback);
        project.terrain.meshAsset.reset();
    }
    if (project.terrain.meshAsset)
        for (const std::string& warning : project.terrain.meshAsset->warnings)
            diagnostics.push_back({fmt::format("{}: {}", project.terrain.mesh, warning),
                                   {.jsonPath = "terrain.mesh"},
                                   Severity::Warning});
    std::ranges::move(checkRoles(project), std::back_inserter(diagnostics));
    for (Species& species : project.species) {
        if (species.file.empty())
            continue;
        if (Result<std::string> rules = readRuleFile(project.folder / species.file))
            species.rules = std::move(*rules);
        else
            report(rules.error(), species.file, fmt::format("species[{}].file", species.id - 1), missing,
                   "its plants are hidden until the file is restored");
    }
}

} // namespace

Result<std::string> readRuleFile(const fs::path& path) {
    return readFile(path, lsys::maxRuleBytes, "16 MB").and_then([&](const std::string& bytes) -> Result<std::string> {
        if (Result<> utf8 = requireUtf8(bytes); !utf8) {
            utf8.error().location.file = path.string();
            return tl::unexpected(utf8.error());
        }
        return normaliseLineBreaks(bytes);
    });
}

bool isRuleFile(const fs::path& path) {
    return extensionOf(path) != ".json" && extensionOf(path) != ".json~" && extensionOf(path) != ".sward";
}

bool isForeignFile(const fs::path& path) {
    return extensionOf(path) == ".l";
}

Checked<Project> loadProject(const fs::path& path, MissingFiles missing) {
    // The importer refuses every L-Py file, and says why.
    if (extensionOf(path) == ".lpy")
        return {.diagnostics = {readForeignFile(path).error()}};
    if (isForeignFile(path))
        return {.diagnostics = {{"a .l file is in another program's notation; translate it with 'sward import' first",
                                 {path.string()}}}};
    if (isRuleFile(path)) {
        Checked<Project> loaded = loadRuleFile(path);
        if (std::error_code unknown; !loaded.value && formatOfFile(path) && exists(path, unknown))
            loaded.diagnostics = {{"this is neither a project (.sward.json) nor a rule file (.lsys)", {path.string()}}};
        return loaded;
    }
    const Result<std::string> text = readFile(path, maxProjectBytes, "2 GB");
    if (!text)
        return {.diagnostics = {text.error()}};
    return projectFromText(*text, path, missing);
}

Checked<Project> projectFromText(std::string_view text, const fs::path& path, MissingFiles missing) {
    Checked<Project> loaded = projectFromJson(text);
    if (loaded.value) {
        loaded.value->folder = path.parent_path();
        normaliseSeparators(*loaded.value);
        readLinkedFiles(*loaded.value, loaded.diagnostics, missing);
    }
    for (Diagnostic& diagnostic : loaded.diagnostics)
        diagnostic.location.file = path.string();
    if (hasErrors(loaded.diagnostics))
        loaded.value.reset();
    return loaded;
}

std::string rebaseRuleLinks(std::string rules, const fs::path& from, const fs::path& to) {
    std::vector<RuleLink> links = findRuleLinks(rules);
    std::ranges::reverse(links);
    for (const RuleLink& link : links)
        if (const std::string path = rebaseLink(link.path, from, to); path != link.path)
            rules = TextEdit{link.range, fmt::format("\"{}\"", path)}.appliedTo(rules);
    return rules;
}

void embedRules(Species& species, const fs::path& folder) {
    species.rules = rebaseRuleLinks(species.rules, species.assetFolder(folder), folder);
    species.file.clear();
}

void moveToFolder(Project& project, const fs::path& folder) {
    if (project.folder == folder)
        return;
    const auto rebase = [&](std::string& link) { link = rebaseLink(link, project.folder, folder); };
    forEachAssetPath(project, rebase);
    for (ExportPreset& preset : project.exports)
        rebase(preset.path);
    for (Species& species : project.species) {
        if (species.file.empty())
            species.rules = rebaseRuleLinks(species.rules, project.folder, folder);
        rebase(species.file);
    }
    project.folder = folder;
}

Result<> saveProject(Project project, const fs::path& path) {
    moveToFolder(project, path.parent_path());
    return writeFileWithBackup(path, projectToJson(project));
}

Diagnostic locateInFile(Diagnostic diagnostic, const Project& project, const Species& species, const fs::path& path) {
    SourceLocation& location = diagnostic.location;
    if (!species.file.empty()) {
        location.file = (project.folder / species.file).string();
        return diagnostic;
    }
    location.file = path.string();
    location.jsonPath = fmt::format("species[{}]", project.findSpecies(species.id) - project.species.data());
    if (location.line > 0)
        location.jsonPath += fmt::format(".rules[{}]", std::exchange(location.line, 0) - 1);
    return diagnostic;
}

} // namespace sward
