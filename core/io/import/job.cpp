#include "core/io/import/job.h"

#include "core/base/text.h"
#include "core/io/files.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::importing {
namespace {

constexpr std::size_t mostSourceBytes = std::size_t{2} << 20U;

} // namespace

std::string readSource(const std::filesystem::path& path, Diagnostics& warnings) {
    const std::string bytes = orThrow(readFile(path, mostSourceBytes, "2 MB"));
    std::string text;
    // DOS ends a text with Ctrl+Z.
    for (char before = 0; const char c : withoutByteOrderMark(bytes)) {
        if (c != '\x1a' && (c != '\n' || before != '\r'))
            text += c == '\r' ? '\n' : c;
        before = c;
    }
    if (const Result<> utf8 = requireUtf8(text); !utf8)
        warnings.push_back({"this is not UTF-8, so its letters beyond ASCII are lost; save it as UTF-8 to keep them",
                            {path.string(), {}, utf8.error().place.line, utf8.error().place.column},
                            Severity::Warning});
    text = validUtf8(text);
    for (std::size_t at = 0; (at = text.find("\u00A0", at)) != std::string::npos; at += 2)
        text[at] = text[at + 1] = ' ';
    return text;
}

std::optional<std::uint32_t> Job::open(const std::filesystem::path& path, Spot naming, std::string_view consequence) {
    constexpr std::size_t mostFiles = 256;
    if (sources.size() == mostFiles)
        throw fault(naming, fmt::format("the model reads more files than the limit of {}", mostFiles));
    // A pipe or a device might never end.
    std::error_code ignored;
    const Result<std::string> text = std::filesystem::is_regular_file(path, ignored)
                                         ? attempt([&] { return readSource(path, warnings); })
                                         : failure("there is no such file");
    if (!text) {
        warn(naming, fmt::format("{}: {}; {}", path.filename().string(), text.error().message, consequence));
        return std::nullopt;
    }
    sources.push_back({path, *text});
    return static_cast<std::uint32_t>(sources.size() - 1);
}

Fault Job::fault(Spot spot, const std::string& message) const {
    return Fault(validUtf8(message), {sources[spot.file].path.string(), {}, spot.line, spot.column});
}

void Job::warn(Spot spot, const std::string& message) {
    constexpr std::size_t mostWarnings = 200;
    Diagnostic warning = fault(spot, message).diagnostic();
    warning.severity = Severity::Warning;
    if (warnings.size() < mostWarnings && std::ranges::count(warnings, warning.message, &Diagnostic::message) == 0)
        warnings.push_back(std::move(warning));
}

} // namespace sward::importing
