#include "core/io/files.h"

#include "core/base/text.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <fmt/format.h>
#include <memory>
#include <unistd.h>

namespace sward {
namespace {

namespace fs = std::filesystem;

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File openFile(const fs::path& path, const char* mode) {
    return {std::fopen(path.c_str(), mode), std::fclose};
}

tl::unexpected<Diagnostic> systemFailure(const fs::path& path, std::string_view doing, int error) {
    return failure(fmt::format("cannot {} this file: {}", doing, std::generic_category().message(error)),
                   {path.string()});
}

bool writeAll(const File& file, std::string_view bytes) {
    return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
           std::fflush(file.get()) == 0;
}

tl::unexpected<Diagnostic> tooLarge(const fs::path& path, std::string_view limitName) {
    return failure(fmt::format("this file is larger than the limit of {}", limitName), {path.string()});
}

Result<File> openToRead(const fs::path& path, std::size_t limit, std::string_view limitName) {
    File file = openFile(path, "rbe");
    if (!file)
        return systemFailure(path, "read", errno);
    std::error_code unknownSize;
    if (fs::file_size(path, unknownSize) > limit && !unknownSize)
        return tooLarge(path, limitName);
    return file;
}

fs::path temporaryBeside(const fs::path& path) {
    static std::atomic<unsigned> count = 0;
    return path.parent_path() / fmt::format(".sward-{}-{}.tmp", getpid(), count++);
}

} // namespace

Result<std::string> readFile(const fs::path& path, std::size_t limit, std::string_view limitName) {
    const Result<File> file = openToRead(path, limit, limitName);
    if (!file)
        return tl::unexpected(file.error());

    std::string bytes;
    std::array<char, 65'536> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file->get())) {
        if (bytes.size() + count > limit)
            return tooLarge(path, limitName);
        bytes.append(block.data(), count);
    }
    if (std::ferror(file->get()))
        return systemFailure(path, "read", errno);
    return bytes;
}

Result<> checkReadable(const fs::path& path, std::size_t limit, std::string_view limitName) {
    return openToRead(path, limit, limitName).and_then([&](const File& file) {
        // A folder opens like a file, and fails only when it is read.
        return std::fgetc(file.get()) == EOF && std::ferror(file.get()) ? systemFailure(path, "read", errno)
                                                                        : Result<>();
    });
}

Result<> writeFile(const fs::path& path, std::string_view bytes) {
    std::error_code ignored;
    const fs::file_status old = fs::status(path, ignored);
    // A device or a pipe must be written to, not replaced.
    if (fs::exists(old) && !fs::is_regular_file(old)) {
        const File file = openFile(path, "wbe");
        return writeAll(file, bytes) ? Result<>() : systemFailure(path, "write", errno);
    }
    if (fs::exists(old) && access(path.c_str(), W_OK) != 0)
        return systemFailure(path, "write", errno);

    const fs::path target = fs::exists(old) ? fs::canonical(path, ignored) : path;
    const fs::path temporary = temporaryBeside(target);
    const File file = openFile(temporary, "wbe");
    if (file && fs::exists(old))
        fs::permissions(temporary, old.permissions(), ignored);
    if (writeAll(file, bytes) && fsync(fileno(file.get())) == 0 && std::rename(temporary.c_str(), target.c_str()) == 0)
        return {};
    const int error = errno;
    fs::remove(temporary, ignored);
    return systemFailure(path, "write", error);
}

std::string relinked(const std::string& link, const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code ignored;
    const auto real = [&](const std::filesystem::path& folder) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(folder / "." / "", ignored), ignored);
    };
    if (link.empty() || !std::filesystem::path(link).is_relative() || real(from) == real(to))
        return link;
    return (real(from) / link).lexically_normal().lexically_relative(real(to)).generic_string();
}

std::string extensionOf(const fs::path& path) {
    return lowerCase(path.extension().string());
}

} // namespace sward
