#pragma once

#include <filesystem>
#include <memory>

namespace sward {

/// Generates temporary file names in one folder. A lock file there tells other processes that the files are in use,
/// even across containers and network shares, where a process id is meaningless.
class TemporaryNames {
public:
    /// Sets `error` if the folder is not writable.
    TemporaryNames(const std::filesystem::path& folder, std::error_code& error);
    ~TemporaryNames();
    TemporaryNames(const TemporaryNames&) = delete;
    TemporaryNames& operator=(const TemporaryNames&) = delete;

    std::filesystem::path next();

private:
    std::filesystem::path lockPath_;
    std::shared_ptr<void> lock_;
    unsigned count_ = 0;
};

/// Removes the temporary files in `folder` whose process has ended.
void removeAbandonedTemporaries(const std::filesystem::path& folder);

} // namespace sward
