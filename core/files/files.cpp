#include "core/files/files.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/files/file_set.h"
#include "core/system/native_file.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

namespace sward {
namespace {

namespace fs = std::filesystem;

tl::unexpected<Diagnostic> readFailure(const fs::path& path, int error) {
    return failure(fmt::format("cannot read this file: {}", std::generic_category().message(error)), {path.string()});
}

tl::unexpected<Diagnostic> tooLarge(const fs::path& path, std::string_view limitName) {
    return failure(fmt::format("this file is larger than the limit of {}", limitName), {path.string()});
}

Result<File> openToRead(const fs::path& path, std::size_t limit, std::string_view limitName) {
    if (std::error_code missing; is_directory(path, missing))
        return readFailure(path, EISDIR);
    File file = openFile(path, FileAccess::Read);
    if (!file)
        return readFailure(path, errno);
    std::error_code unknownSize;
    if (fs::file_size(path, unknownSize) > limit && !unknownSize)
        return tooLarge(path, limitName);
    return file;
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
        return readFailure(path, errno);
    return bytes;
}

Result<> checkReadable(const fs::path& path, std::size_t limit, std::string_view limitName) {
    return openToRead(path, limit, limitName).map([](const File& /*file*/) {});
}

Result<> writeFile(const fs::path& path, std::string_view bytes) {
    return catchErrors([&] {
        FileSet files;
        files.add(path, bytes);
        files.commit();
    });
}

Result<> writeFileWithBackup(const fs::path& path, std::string_view bytes) {
    return catchErrors([&] {
        FileSet files;
        files.addWithBackup(path, bytes);
        files.commit();
    });
}

std::uint64_t hashFile(const fs::path& path) {
    std::error_code unknown;
    return is_regular_file(path, unknown) ? readFile(path, std::size_t{2} << 30U, "2 GB").map(hashName).value_or(0) : 0;
}

std::string rebaseLink(const std::string& link, const std::filesystem::path& from, const std::filesystem::path& to) {
    std::error_code ignored;
    const auto canonicalise = [&](const std::filesystem::path& folder) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(folder / "." / "", ignored), ignored);
    };
    if (link.empty() || !std::filesystem::path(link).is_relative() || canonicalise(from) == canonicalise(to))
        return link;
    const fs::path target = (canonicalise(from) / link).lexically_normal();
    // No relative path leads from one Windows drive to another.
    const fs::path relative = target.lexically_relative(canonicalise(to));
    return (relative.empty() ? target : relative).generic_string();
}

std::string extensionOf(const fs::path& path) {
    return lowerCase(path.extension().string());
}

} // namespace sward
