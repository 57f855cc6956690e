#include "core/io/kits/kit.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "core/io/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sward {
namespace {

const std::string ownMark = "own";

std::string markOf(std::string_view bytes) {
    return fmt::format("{:016x}", hashName(bytes));
}

Result<std::string> contentsOf(const std::filesystem::path& path) {
    return readFile(path, 4'000'000'000, "4 GB");
}

/// A manifest is only a file, and a link in the folder may lead anywhere.
bool staysWithin(const std::filesystem::path& folder, const std::string& name) {
    std::error_code error;
    const std::filesystem::path way =
        weakly_canonical(folder / name, error).lexically_relative(weakly_canonical(folder / ".", error));
    return !way.empty() && *way.begin() != "..";
}

} // namespace

Kit::Kit(ExportJob& job) : job_(job) {
    job.files.makeFolder(job.path);
    const std::string text = job.files.rehearses() ? "" : contentsOf(manifest()).value_or("");
    for (std::string_view line : split(text, '\n')) {
        line = line.substr(0, line.find('\r'));
        if (const std::size_t gap = line.find(' '); gap != std::string::npos && !line.starts_with('#'))
            before_.emplace(line.substr(gap + 1), line.substr(0, gap));
    }
}

std::filesystem::path Kit::manifest() const {
    return job_.path / fmt::format(".sward-{}", job_.preset.kind().key);
}

bool Kit::isForeign(const std::string& name) const {
    std::error_code unknown;
    return !job_.files.rehearses() && !before_.contains(name) && exists(job_.path / name, unknown);
}

void Kit::add(const std::string& name, std::string_view bytes, Keeping keeping) {
    throwIfStopped(job_.stop());
    enforceExportLimits(0, bytes.size(), "set a triangle budget");
    const std::filesystem::path path = job_.path / name;
    const Result<std::string> old = job_.files.rehearses() ? failure({}) : contentsOf(path);
    const bool differs = old && *old != bytes;
    if (differs && keeping == Own && isForeign(name))
        throw Fault("Sward did not write this file, and will not replace it; move it, or export to another folder",
                    {path.string()});
    const bool edited = differs && keeping == Editable && (isForeign(name) || before_.at(name) != markOf(*old));
    if (!edited || !isForeign(name))
        now_[name] = keeping != Editable ? ownMark : edited ? before_.at(name) : markOf(bytes);
    if (edited)
        job_.remark(fmt::format("{} has been edited, so it was left as it is. Delete it to get Sward's again.", name));
    // An engine imports a file again when its date changes.
    if (old && (!differs || edited || keeping == Sidecar)) {
        job_.summary.bytes += old->size();
        ++job_.summary.files;
        return;
    }
    job_.files.makeFolder(path.parent_path());
    job_.files.add(path, bytes);
}

void Kit::addJson(const std::string& name, const Json& json) {
    add(name, formatJson(json));
}

void Kit::addReadme() {
    add(isForeign("README.md") ? "README-sward.md" : "README.md",
        kitSource(fmt::format("{}/README.md", job_.preset.kind().key)), Editable);
}

void Kit::finish() {
    for (const auto& [name, mark] : before_)
        if (!now_.contains(name) && staysWithin(job_.path, name) &&
            (mark == ownMark || contentsOf(job_.path / name).map(markOf) == mark))
            job_.files.remove(job_.path / name);
    std::string text = "# The files that Sward exported. The next export replaces or removes these, and no others.\n";
    for (const auto& [name, mark] : now_)
        text += fmt::format("{} {}\n", mark, name);
    job_.files.add(manifest(), text);
}

double rounded(double value) {
    return std::round(value * 1e4) / 1e4 + 0.0;
}

Json jsonOf(glm::dvec3 vector) {
    return {rounded(vector.x), rounded(vector.y), rounded(vector.z)};
}

} // namespace sward
