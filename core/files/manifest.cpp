#include "core/files/manifest.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/files/files.h"
#include "core/system/native_file.h"

#include <fmt/format.h>

#include <set>

namespace sward {
namespace {

// Placeholders for a hash. Sward 1 recorded no hash for the files that it always replaced.
constexpr std::string_view noHash = "own";
constexpr std::string_view editedHash = "edited";

std::string hashText(std::string_view bytes) {
    return fmt::format("{:016x}", hashName(bytes));
}

/// Ignores CRLF line endings, which Git on Windows adds at checkout.
bool matchesHash(std::string bytes, std::string_view hash) {
    return hashText(bytes) == hash || (std::erase(bytes, '\r') > 0 && hashText(bytes) == hash);
}

std::optional<std::string> readIfRegular(const std::filesystem::path& path) {
    std::error_code missing;
    Result<std::string> bytes = is_regular_file(path, missing) ? readFile(path, 4'000'000'000, "4 GB") : failure({});
    return bytes ? std::optional(std::move(*bytes)) : std::nullopt;
}

/// Also true for a dangling symlink.
bool pathExists(const std::filesystem::path& path) {
    std::error_code missing;
    return exists(symlink_status(path, missing));
}

/// Manifest entries are untrusted, and a symlink in the folder may point anywhere.
bool isInsideFolder(const std::filesystem::path& folder, const std::string& name) {
    std::error_code error;
    const std::filesystem::path relativePath =
        weakly_canonical(folder / "." / name, error).lexically_relative(weakly_canonical(folder / ".", error));
    return !relativePath.empty() && *relativePath.begin() != "..";
}

/// For example, `leaf.png.import` is a sidecar of `leaf.png`.
bool isSidecarOf(const std::string& sidecar, const std::string& name) {
    return sidecar.starts_with(name + '.');
}

bool refersTo(std::string_view text, const std::string& name) {
    const std::string file = std::filesystem::path(name).filename().string();
    return std::ranges::any_of(std::string_view("/ \""),
                               [&](char before) { return text.find(before + file) != std::string_view::npos; });
}

} // namespace

Manifest::Manifest(FileSet& files, std::filesystem::path path)
    : files_(files), path_(std::move(path)), folder_(path_.parent_path()) {
    const std::string text = files.isDryRun() ? "" : readIfRegular(path_).value_or("");
    for (std::string_view line : split(text, '\n')) {
        line = line.substr(0, line.find('\r'));
        if (const std::size_t space = line.find(' '); space != std::string::npos && !line.starts_with('#'))
            if (const std::string name(line.substr(space + 1)); pathExists(folder_ / name))
                previous_.emplace(name, line.substr(0, space));
    }
    detectEditsByDate();
}

// The manifest is written last, so a newer file without a hash has been edited. But if an unchanged file is newer too,
// the timestamps come from a copy or a checkout and mean nothing.
void Manifest::detectEditsByDate() {
    std::vector<std::string> newer;
    if (std::ranges::none_of(previous_, [](const auto& entry) { return entry.second == noHash; }))
        return;
    for (const auto& [name, hash] : previous_) {
        if (modificationTime(folder_ / name) <= modificationTime(path_))
            continue;
        if (hash == noHash)
            newer.push_back(name);
        else if (inspect(name).state == State::Unchanged)
            return;
    }
    for (const std::string& name : newer)
        previous_[name] = editedHash;
}

Manifest::ExistingFile Manifest::inspect(const std::string& name) const {
    if (files_.isDryRun() || !pathExists(folder_ / name))
        return {};
    ExistingFile file{State::Foreign, readIfRegular(folder_ / name)};
    if (const auto entry = previous_.find(name); entry != previous_.end())
        file.state = !file.bytes                               ? State::Edited
                     : entry->second == noHash                 ? State::Unverified
                     : matchesHash(*file.bytes, entry->second) ? State::Unchanged
                                                               : State::Edited;
    return file;
}

bool Manifest::isForeign(const std::string& name) const {
    return !files_.isDryRun() && !previous_.contains(name) && pathExists(folder_ / name);
}

std::string Manifest::add(const std::string& name, std::string_view bytes, OnConflict onConflict) {
    if (onConflict == OnConflict::Rename)
        return addUnderFreeName(name, bytes);
    const ExistingFile existing = inspect(name);
    const bool isExternallyOwned = onConflict == OnConflict::KeepSilently && existing.state != State::Missing;
    if (existing.bytes == bytes ||
        (!isExternallyOwned && existing.state != State::Edited && existing.state != State::Foreign)) {
        write(name, bytes, existing);
        return name;
    }
    if (existing.state == State::Foreign && onConflict == OnConflict::KeepIfOurs)
        throw Error("Sward did not write this file, and will not replace it; move it, or export to another folder",
                    {(folder_ / name).string()});
    if (existing.state != State::Foreign)
        current_[name] = existing.state == State::Unverified ? std::string(editedHash) : previous_.at(name);
    if (!isExternallyOwned) {
        const bool isCurrent = existing.state == State::Edited && previous_.at(name) == hashText(bytes);
        files_.warn(fmt::format("{} {}, so it was not replaced. {}", name,
                                existing.state == State::Foreign ? "was not written by Sward" : "has been edited",
                                isCurrent ? "This export has no changes for it."
                                          : "It lacks this export's changes; delete it and export again to get them."));
    }
    files_.countSkipped(bytes.size());
    return name;
}

std::string Manifest::addUnderFreeName(const std::string& name, std::string_view bytes) {
    const std::filesystem::path preferred = name;
    std::string_view reason;
    for (int number = 1;; ++number) {
        std::string candidate =
            number == 1 ? name
                        : fmt::format("{}_{}{}", preferred.stem().string(), number, preferred.extension().string());
        if (current_.contains(candidate))
            continue;
        const ExistingFile existing = inspect(candidate);
        const bool isInput = existing.state != State::Missing && files_.inputs().contains(folder_ / candidate);
        if (existing.bytes == bytes || existing.state == State::Missing ||
            (existing.state == State::Unchanged && !isInput)) {
            if (!reason.empty())
                files_.warn(fmt::format("{} {}, so it was not replaced. The new file is {}.", name, reason, candidate));
            write(candidate, bytes, existing);
            return candidate;
        }
        if (number == 1)
            reason = isInput                            ? "is one of the inputs"
                     : existing.state == State::Foreign ? "was not written by Sward"
                                                        : "has been edited";
    }
}

void Manifest::write(const std::string& name, std::string_view bytes, const ExistingFile& existing) {
    current_[name] = hashText(bytes);
    // Skip identical files, since engines reimport a file when its timestamp changes.
    if (existing.bytes == bytes)
        return files_.countSkipped(bytes.size());
    if (existing.state == State::Unverified)
        backUp(name, existing.bytes.value_or(""));
    files_.makeFolder((folder_ / name).parent_path());
    files_.add(folder_ / name, bytes);
}

void Manifest::backUp(const std::string& name, std::string_view bytes) {
    // A file that has only moved needs no backup.
    if (std::ranges::any_of(current_, [hash = hashText(bytes)](const auto& entry) { return entry.second == hash; }))
        return;
    if (backupFolder_.empty()) {
        // Godot and Unity do not import hidden folders.
        backupFolder_ = folder_ / ".sward-backup";
        for (int number = 2; pathExists(backupFolder_); ++number)
            backupFolder_ = folder_ / fmt::format(".sward-backup-{}", number);
        files_.warn(fmt::format("An older Sward exported here, and its files cannot be checked for edits. Those that "
                                "were replaced or removed are in {}, which you may delete.",
                                backupFolder_.filename().string()));
    }
    files_.makeFolder((backupFolder_ / name).parent_path());
    files_.addBackup(backupFolder_ / name, bytes);
}

void Manifest::removeStale() {
    std::set<std::string> stale;
    for (const auto& [name, hash] : previous_)
        if (!current_.contains(name) && isInsideFolder(folder_, name))
            stale.insert(name);
    std::vector<std::string> needed;
    for (const auto& [name, hash] : previous_) {
        const bool mayBeEdited = stale.contains(name) || (current_.contains(name) && current_.at(name) == hash);
        if (!stale.empty() && mayBeEdited &&
            (inspect(name).state == State::Edited || files_.inputs().contains(folder_ / name)))
            needed.push_back(name);
    }
    for (const std::string& name : needed)
        stale.erase(name);
    while (!needed.empty() && !stale.empty()) {
        const std::string referrer = std::move(needed.back());
        needed.pop_back();
        const std::string text = readIfRegular(folder_ / referrer).value_or("");
        const bool isText = text.find('\0') == std::string::npos;
        std::erase_if(stale, [&](const std::string& name) {
            const bool isUsed =
                isSidecarOf(name, referrer) || (isText && !isSidecarOf(referrer, name) && refersTo(text, name));
            if (isUsed)
                needed.push_back(name);
            return isUsed;
        });
    }
    for (const std::string& name : stale) {
        if (previous_.at(name) == noHash)
            backUp(name, inspect(name).bytes.value_or(""));
        files_.remove(folder_ / name);
        previous_.erase(name);
    }
}

void Manifest::finish() {
    // Keep tracking files from earlier runs, so that they can be updated or removed later.
    current_.insert(previous_.begin(), previous_.end());
    std::string text =
        "# The files that Sward wrote. It replaces or removes only these, and only if they are unchanged.\n";
    std::set<std::filesystem::path> subfolders;
    for (const auto& [name, hash] : current_) {
        text += fmt::format("{} {}\n", hash, name);
        if (const std::size_t slash = name.find('/'); slash != std::string::npos && isInsideFolder(folder_, name))
            subfolders.insert(folder_ / name.substr(0, slash));
    }
    files_.add(path_, text);

    // A killed run may have left temporary files in folders that this run did not write to.
    for (const std::filesystem::path& subfolder : files_.isDryRun() ? decltype(subfolders)() : subfolders) {
        removeAbandonedTemporaries(subfolder);
        std::error_code error;
        for (std::filesystem::recursive_directory_iterator entry(subfolder, error), end; !error && entry != end;
             entry.increment(error))
            if (std::error_code unknown; entry->is_directory(unknown))
                removeAbandonedTemporaries(entry->path());
    }
}

} // namespace sward
