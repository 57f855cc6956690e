#include "core/authoring/controls.h"
#include "core/base/text.h"
#include "core/io/import/importer.h"
#include "core/io/project_json.h"
#include "core/lsystem/compiler.h"
#include "core/scene/sowing.h"

#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <map>

// One program for libFuzzer, whose reader is chosen by SWARD_FUZZ. Each may refuse a text, but must not crash on it.

namespace sward {
namespace {

void readRules(const std::string& text) {
    if (!requireUtf8(text))
        return;
    authoring::controlsOf(authoring::Reading(text));
    std::ignore = attempt([&] {
        Life life = sown({Species{.rules = text}, {}}, {.budget = {.modules = 2000, .work = 20'000}}, Files::Skip);
        std::ignore = life.grower().segments(std::min(life.grower().lastStep(), 3));
    });
}

void readForeign(const std::string& text) {
    static const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("sward-fuzz-" + std::to_string(getpid()) + ".l");
    std::ofstream(path, std::ios::binary) << text;
    const Result<ForeignFile> file = readForeignFile(path);
    std::filesystem::remove(path);
    if (file)
        translate(*file, 0);
}

/// What was read must be written in a form that reads back the same.
void readProject(const std::string& text) {
    if (const std::optional<Project> project = projectFromJson(text).value) {
        const std::string saved = projectToJson(*project);
        if (projectToJson(projectFromJson(saved).value.value()) != saved)
            std::abort();
    }
}

} // namespace
} // namespace sward

extern "C" int fuzzWith(const char* data, std::size_t size) asm("LLVMFuzzerTestOneInput");

int fuzzWith(const char* data, std::size_t size) {
    static const std::map<std::string, void (*)(const std::string&)> readers{
        {"rules", sward::readRules}, {"import", sward::readForeign}, {"project", sward::readProject}};
    static const auto read = readers.at(std::getenv("SWARD_FUZZ"));
    read({data, size});
    return 0;
}
