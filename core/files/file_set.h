#pragma once

#include "core/files/input_files.h"
#include "core/files/temporary_files.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string_view>
#include <vector>

namespace sward {

/// Writes a group of files as one transaction. Each goes to a hidden temporary file that `commit` renames. The
/// destructor removes uncommitted files and the folders created for them. Temporary files that a killed process left in
/// the same folders are removed too. Throws `Error`.
class FileSet {
public:
    enum Mode { Write, DryRun };

    /// Overwriting one of `inputs` is an error. A dry run only counts files and bytes.
    explicit FileSet(InputFiles inputs = {}, Mode mode = Write) : inputs_(std::move(inputs)), mode_(mode) {}
    ~FileSet();
    FileSet(const FileSet&) = delete;
    FileSet& operator=(const FileSet&) = delete;

    void makeFolder(const std::filesystem::path& folder);
    void add(const std::filesystem::path& path, std::string_view bytes) { addParts(path, {&bytes, 1}); }
    /// Adds one file, which is the parts in order.
    void addParts(const std::filesystem::path& path, std::span<const std::string_view> parts);
    /// Like `add`, but keeps the previous version with `~` appended to its name.
    void addWithBackup(const std::filesystem::path& path, std::string_view bytes);
    /// Adds a copy of an older file, which does not count toward `bytes`.
    void addBackup(const std::filesystem::path& path, std::string_view bytes);
    /// Counts an output file that does not need writing.
    void countSkipped(std::size_t bytes);
    /// Adds a file that another program will write. Returns the path that it must write to.
    std::filesystem::path reserve(const std::filesystem::path& path);
    void remove(const std::filesystem::path& path) { pendingRemovals_.push_back(path); }
    /// Renames the files in the order added. If a rename itself fails, the earlier files stay replaced.
    void commit();

    /// Records a warning about files that already existed.
    void warn(std::string text) { warnings_.push_back(std::move(text)); }
    const std::vector<std::string>& warnings() const { return warnings_; }

    const InputFiles& inputs() const { return inputs_; }
    bool isDryRun() const { return mode_ == DryRun; }
    std::uint64_t bytes() const { return bytes_; }
    std::size_t count() const { return count_; }

private:
    struct PendingFile {
        std::filesystem::path temporary;
        std::filesystem::path target;
    };

    std::filesystem::path allocateTemporary(const std::filesystem::path& target, const std::filesystem::path& path);

    InputFiles inputs_;
    Mode mode_;
    std::map<std::filesystem::path, TemporaryNames> temporaryNames_; ///< Keyed by folder.
    std::vector<std::string> warnings_;
    std::vector<PendingFile> pending_;
    std::vector<std::filesystem::path> createdFolders_;
    std::vector<std::filesystem::path> pendingRemovals_;
    std::uint64_t bytes_ = 0;
    std::size_t count_ = 0;
};

} // namespace sward
