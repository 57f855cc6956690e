#include "core/system/native_file.h"
#include "core/system/windows_api.h"

#include <io.h>

#include <thread>

namespace sward {
namespace {

WindowsHandle openHandle(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD creation) {
    return ownHandle(CreateFileW(path.c_str(), access, sharing, nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr));
}

/// Virus scanners, indexers and game engines open a file for a moment whenever it changes, so this tries for a second.
template <typename Operation>
std::error_code retryWhileInUse(const Operation& operation) {
    for (int triesLeft = 20; !operation(); --triesLeft) {
        const std::error_code error = lastWindowsError();
        if (triesLeft == 0 || (error.value() != ERROR_SHARING_VIOLATION && error.value() != ERROR_ACCESS_DENIED))
            return error;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return {};
}

} // namespace

File openFile(const std::filesystem::path& path, FileAccess access) {
    return {_wfopen(path.c_str(), access == FileAccess::Read ? L"rbN" : L"wbN"), std::fclose};
}

bool syncFile(std::FILE* file) {
    return _commit(_fileno(file)) == 0;
}

// `replaceFile` has written the rename through.
void syncFolder(const std::filesystem::path& /*folder*/) {}

// Asking for the right to delete shows that `replaceFile` will work, before any file of a set has been replaced.
std::error_code checkWritable(const std::filesystem::path& path) {
    constexpr DWORD shareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    if (const DWORD attributes = GetFileAttributesW(path.c_str());
        attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
        return std::make_error_code(std::errc::permission_denied);
    return retryWhileInUse([&] { return openHandle(path, DELETE, shareAll, OPEN_EXISTING) != nullptr; });
}

std::error_code replaceFile(const std::filesystem::path& source, const std::filesystem::path& target) {
    return retryWhileInUse([&] {
        return MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0;
    });
}

std::chrono::nanoseconds modificationTime(const std::filesystem::path& path) {
    WIN32_FILE_ATTRIBUTE_DATA file{};
    if (!GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file))
        return {};
    // Windows counts 100 ns from the year 1601, which would overflow as nanoseconds.
    constexpr std::int64_t unixEpoch = 116'444'736'000'000'000;
    const std::int64_t ticks =
        std::int64_t{file.ftLastWriteTime.dwHighDateTime} << 32U | file.ftLastWriteTime.dwLowDateTime;
    return std::chrono::nanoseconds((ticks - unixEpoch) * 100);
}

std::shared_ptr<void> lockFile(const std::filesystem::path& path, LockMode mode, std::error_code& error) {
    WindowsHandle file = openHandle(path, GENERIC_WRITE, 0, mode == LockMode::CreateNew ? CREATE_NEW : OPEN_EXISTING);
    error = file ? std::error_code() : lastWindowsError();
    return file;
}

} // namespace sward
