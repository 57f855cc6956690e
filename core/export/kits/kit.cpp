#include "core/export/kits/kit.h"

#include "core/export/common/formats.h"
#include "core/files/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sward {

std::filesystem::path Kit::manifestIn(const std::filesystem::path& folder, const ExportPreset& preset) {
    return folder / fmt::format(".sward-{}", preset.formatInfo().key);
}

Kit::Kit(ExportJob& job) : job_(job), manifest_(job.files, manifestIn(job.path, job.preset)) {
    job.files.makeFolder(job.path);
}

void Kit::add(const std::string& name, std::string_view bytes, Ownership ownership) {
    using enum Manifest::OnConflict;
    throwIfStopped(job_.stop());
    enforceExportLimits(0, bytes.size(), "set a triangle budget");
    manifest_.add(name, bytes, ownership == Owned ? KeepIfOurs : ownership == Editable ? Keep : KeepSilently);
}

void Kit::addJson(const std::string& name, const Json& json) {
    add(name, formatJson(json));
}

void Kit::addGlb(const std::string& name, const ExportScene& scene) {
    add(name, encodeGltf(job_, scene, {.isForKitShaders = job_.preset.isSceneKit()}));
}

void Kit::addReadme() {
    add(isForeign("README.md") ? "README-sward.md" : "README.md",
        kitSource(fmt::format("{}/README.md", job_.preset.formatInfo().key)), Editable);
    add("LICENSE-sward.txt", kitSource("LICENSE"), Editable);
}

void Kit::finish() {
    manifest_.removeStale();
    manifest_.finish();
}

double roundForJson(double value) {
    return std::round(value * 1e4) / 1e4 + 0.0;
}

Json toJson(glm::dvec3 vector) {
    return {roundForJson(vector.x), roundForJson(vector.y), roundForJson(vector.z)};
}

} // namespace sward
