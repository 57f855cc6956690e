#include "core/files/temporary_files.h"

#include "core/system/native_file.h"
#include "core/system/process.h"

#include <fmt/format.h>

#include <charconv>
#include <map>
#include <random>
#include <vector>

// An owner is `.sward-PID-RANDOM`. Its lock is `OWNER.lock`, and its files are `OWNER-N.tmp`. Sward 1 had `.sward-PID`
// as the owner, and no lock.

namespace sward {
namespace {

constexpr std::string_view temporaryPrefix = ".sward-";
constexpr std::string_view lockSuffix = ".lock";

/// Returns 0 if `owner` is not a valid owner name.
int processOfOwner(std::string_view owner) {
    int process = 0;
    if (!owner.starts_with(temporaryPrefix))
        return 0;
    const char* end = std::from_chars(owner.begin() + temporaryPrefix.size(), owner.end(), process).ptr;
    return end == owner.end() || *end == '-' ? process : 0;
}

bool isAbandoned(const std::filesystem::path& folder, const std::string& owner) {
    std::error_code error;
    return lockFile((folder / owner).concat(lockSuffix), LockMode::OpenExisting, error) ||
           (error == std::errc::no_such_file_or_directory && !mayBeRunning(processOfOwner(owner)));
}

} // namespace

TemporaryNames::TemporaryNames(const std::filesystem::path& folder, std::error_code& error)
    : lockPath_(folder /
                fmt::format("{}{}-{:08x}{}", temporaryPrefix, currentProcessId(), std::random_device()(), lockSuffix)),
      lock_(lockFile(lockPath_, LockMode::CreateNew, error)) {}

TemporaryNames::~TemporaryNames() {
    if (lock_) {
        lock_.reset();
        std::error_code ignored;
        std::filesystem::remove(lockPath_, ignored);
    }
}

std::filesystem::path TemporaryNames::next() {
    return lockPath_.parent_path() / fmt::format("{}-{}.tmp", lockPath_.stem().string(), count_++);
}

void removeAbandonedTemporaries(const std::filesystem::path& folder) {
    std::map<std::string, std::vector<std::filesystem::path>> filesByOwner;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder / ".", error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().filename().string();
        const std::string owner = name.ends_with(".tmp")       ? name.substr(0, name.rfind('-'))
                                  : name.ends_with(lockSuffix) ? name.substr(0, name.rfind('.'))
                                                               : "";
        if (processOfOwner(owner) > 0)
            filesByOwner[owner].push_back(entry->path());
    }
    for (const auto& [owner, files] : filesByOwner)
        if (isAbandoned(folder, owner))
            for (const std::filesystem::path& file : files)
                std::filesystem::remove(file, error);
}

} // namespace sward
