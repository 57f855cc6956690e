#pragma once

// The file operations that the standard library lacks, or gets wrong on some system.

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace sward {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

enum class FileAccess { Read, Write };

/// Opens in binary mode, and so that child processes do not inherit it. On failure, returns null and sets `errno`.
File openFile(const std::filesystem::path& path, FileAccess access);

/// Waits until what was flushed is on the disk. On failure, returns false and sets `errno`.
bool syncFile(std::FILE* file);

/// Makes a rename survive a power loss. Failure is ignored: some file systems lack this, and the file stays intact.
void syncFolder(const std::filesystem::path& folder);

/// Why the existing file may not be written, if it may not.
std::error_code checkWritable(const std::filesystem::path& path);

/// Renames `source` to `target` atomically, in place of any file of that name.
std::error_code replaceFile(const std::filesystem::path& source, const std::filesystem::path& target);

/// Since an epoch that depends on the system, or zero on failure. MinGW's `last_write_time` has only whole seconds.
std::chrono::nanoseconds modificationTime(const std::filesystem::path& path);

enum class LockMode { CreateNew, OpenExisting };

/// Takes an exclusive lock, which ends with the result or with the process. Returns null and sets `error` on failure,
/// as when another process holds the lock.
std::shared_ptr<void> lockFile(const std::filesystem::path& path, LockMode mode, std::error_code& error);

} // namespace sward
