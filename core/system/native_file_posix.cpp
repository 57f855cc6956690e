#include "core/system/native_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace sward {
namespace {

std::error_code errorUnlessZero(int result) {
    return {result == 0 ? 0 : errno, std::generic_category()};
}

} // namespace

File openFile(const std::filesystem::path& path, FileAccess access) {
    return {std::fopen(path.c_str(), access == FileAccess::Read ? "rbe" : "wbe"), std::fclose};
}

bool syncFile(std::FILE* file) {
    return fsync(fileno(file)) == 0;
}

void syncFolder(const std::filesystem::path& folder) {
    if (const int descriptor = open((folder / ".").c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

std::error_code checkWritable(const std::filesystem::path& path) {
    return errorUnlessZero(access(path.c_str(), W_OK));
}

std::error_code replaceFile(const std::filesystem::path& source, const std::filesystem::path& target) {
    return errorUnlessZero(std::rename(source.c_str(), target.c_str()));
}

std::chrono::nanoseconds modificationTime(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::file_time_type time = last_write_time(path, error);
    return error ? std::chrono::nanoseconds() : std::chrono::file_clock::to_sys(time).time_since_epoch();
}

std::shared_ptr<void> lockFile(const std::filesystem::path& path, LockMode mode, std::error_code& error) {
    const bool isNew = mode == LockMode::CreateNew;
    const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC | (isNew ? O_CREAT | O_EXCL : 0), S_IRUSR | S_IWUSR);
    if (descriptor < 0) {
        error = {errno, std::generic_category()};
        return nullptr;
    }
    const std::shared_ptr<std::FILE> file(fdopen(descriptor, "r+"), std::fclose);
    // A file system without locks can still be written to.
    const int result = flock(descriptor, isNew ? LOCK_EX : LOCK_EX | LOCK_NB);
    error = errorUnlessZero(isNew ? 0 : result);
    return error ? nullptr : file;
}

} // namespace sward
