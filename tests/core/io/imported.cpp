#include "tests/core/io/imported.h"

#include "core/io/files.h"
#include "core/io/import/importer.h"
#include "tests/support/growing.h"

#include <fmt/format.h>

#include <QTemporaryDir>
#include <algorithm>

namespace sward::test {

Imported::Imported(std::string_view text, const std::map<std::string, std::string>& beside, std::size_t entry) {
    const QTemporaryDir temporary;
    const std::filesystem::path folder = temporary.path().toStdString();
    orThrow(writeFile(folder / "plant.l", text));
    for (const auto& [name, contents] : beside)
        orThrow(writeFile(folder / name, contents));
    const Result<ForeignFile> file = readForeignFile(folder / "plant.l");
    const Checked<std::string> translation =
        file ? translate(*file, entry) : Checked<std::string>{.diagnostics = {file.error()}};
    rules = translation.value.value_or("");
    diagnostics = translation.diagnostics;
}

std::string Imported::word() const {
    if (rules.empty())
        return describe(diagnostics.back());
    std::string word = wordOf(rules);
    std::erase(word, ' ');
    return word;
}

std::vector<Segment> Imported::segments(const lsys::Conditions& conditions) const {
    if (rules.empty())
        throw Fault(word());
    Grower grower = growerOf(rules, conditions);
    return orThrow(grower.segments(grower.ownSteps()));
}

std::string Imported::path(const lsys::Conditions& conditions) const {
    const auto rounded = [](float value) { return std::round(value * 100) / 100 + 0.0F; };
    std::string text;
    for (const Segment& segment : segments(conditions))
        text += fmt::format("{}{},{}", text.empty() ? "" : " ", rounded(segment.to.x), rounded(segment.to.y));
    return text;
}

bool Imported::says(int line, std::string_view part) const {
    return std::ranges::any_of(diagnostics, [&](const Diagnostic& each) {
        return each.place.line == line && each.message.find(part) != std::string::npos;
    });
}

} // namespace sward::test
