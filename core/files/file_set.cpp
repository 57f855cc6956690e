#include "core/files/file_set.h"

#include "core/base/result.h"
#include "core/files/files.h"
#include "core/system/native_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdio>
#include <utility>

namespace sward {
namespace {

Error writeError(const std::filesystem::path& path, std::error_code error) {
    return Error(fmt::format("cannot write this file: {}", error.message()), {path.string()});
}

/// `path` is the final name, for error messages.
void writeAndSync(const std::filesystem::path& destination, const std::filesystem::path& path,
                  std::span<const std::string_view> parts) {
    const File file = openFile(destination, FileAccess::Write);
    const auto write = [&](std::string_view bytes) {
        return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
    };
    // Devices and pipes cannot be synced.
    if (!file || !std::ranges::all_of(parts, write) || std::fflush(file.get()) != 0 ||
        (destination != path && !syncFile(file.get())))
        throw writeError(path, {errno, std::generic_category()});
}

} // namespace

FileSet::~FileSet() {
    std::error_code ignored;
    for (const PendingFile& file : pending_)
        std::filesystem::remove(file.temporary, ignored);
    temporaryNames_.clear();
    std::for_each(createdFolders_.rbegin(), createdFolders_.rend(),
                  [&](const std::filesystem::path& folder) { std::filesystem::remove(folder, ignored); });
}

void FileSet::makeFolder(const std::filesystem::path& folder) {
    std::error_code error;
    if (isDryRun() || !folder.has_relative_path() || is_directory(folder, error))
        return;
    makeFolder(folder.parent_path());
    if (create_directory(folder, error))
        createdFolders_.push_back(folder);
    else if (error)
        throw Error(fmt::format("cannot make this folder: {}", error.message()), {folder.string()});
}

std::filesystem::path FileSet::allocateTemporary(const std::filesystem::path& target,
                                                 const std::filesystem::path& path) {
    const std::filesystem::path folder = target.parent_path();
    if (!temporaryNames_.contains(folder))
        removeAbandonedTemporaries(folder);
    std::error_code error;
    const auto names = temporaryNames_.try_emplace(folder, folder, error).first;
    if (error) {
        temporaryNames_.erase(names);
        throw writeError(path, error);
    }
    return names->second.next();
}

std::filesystem::path FileSet::reserve(const std::filesystem::path& path) {
    assert(!isDryRun());
    orThrow(inputs_.checkOutput(path));
    ++count_;
    std::error_code ignored;
    const std::filesystem::file_status old = std::filesystem::status(path, ignored);
    if (is_directory(old))
        throw writeError(path, std::make_error_code(std::errc::is_a_directory));
    // A device or a pipe must be written to, not replaced.
    if (exists(old) && !is_regular_file(old))
        return path;
    if (const std::error_code error = exists(old) ? checkWritable(path) : std::error_code())
        throw writeError(path, error);
    const std::filesystem::path target =
        exists(old) && is_symlink(path, ignored) ? std::filesystem::canonical(path, ignored) : path;
    const PendingFile& file = pending_.emplace_back(PendingFile{allocateTemporary(target, path), target});
    writeAndSync(file.temporary, path, {});
    if (exists(old))
        std::filesystem::permissions(file.temporary, old.permissions(), ignored);
    return file.temporary;
}

void FileSet::addParts(const std::filesystem::path& path, std::span<const std::string_view> parts) {
    for (const std::string_view part : parts)
        bytes_ += part.size();
    if (isDryRun())
        ++count_;
    else
        writeAndSync(reserve(path), path, parts);
}

void FileSet::addBackup(const std::filesystem::path& path, std::string_view bytes) {
    writeAndSync(reserve(path), path, {&bytes, 1});
}

void FileSet::countSkipped(std::size_t bytes) {
    bytes_ += bytes;
    ++count_;
}

void FileSet::addWithBackup(const std::filesystem::path& path, std::string_view bytes) {
    std::error_code ignored;
    // Saving the same contents twice must not replace the backup.
    if (is_regular_file(path, ignored)) {
        if (const std::string old = orThrow(readFile(path, 4'000'000'000, "4 GB")); old != bytes) {
            const std::filesystem::path backup = path.string() + '~';
            const std::filesystem::path destination = reserve(backup);
            permissions(destination, status(path, ignored).permissions() | std::filesystem::perms::owner_write,
                        ignored);
            writeAndSync(destination, backup, std::array{std::string_view(old)});
        }
    }
    add(path, bytes);
}

void FileSet::commit() {
    for (const PendingFile& file : pending_)
        if (const std::error_code error = replaceFile(file.temporary, file.target))
            throw writeError(file.target, error);
    if (!pending_.empty())
        syncFolder(pending_.back().target.parent_path());
    pending_.clear();
    temporaryNames_.clear();
    createdFolders_.clear();
    std::error_code ignored;
    for (const std::filesystem::path& path : std::exchange(pendingRemovals_, {}))
        if (!isDryRun())
            std::filesystem::remove(path, ignored);
}

} // namespace sward
