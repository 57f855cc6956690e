#include "core/io/export/export_job.h"

#include "core/io/export/gltf.h"

#include <numeric>

namespace sward {

std::vector<double> shareOut(std::vector<double> needs) {
    std::vector<std::size_t> order(needs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return needs[index]; });
    double left = 1;
    for (std::size_t served = 0; served < order.size(); ++served) {
        double& need = needs[order[served]];
        left -= need = std::min(need, left / static_cast<double>(order.size() - served));
    }
    return needs;
}

ExportJob::ExportJob(const Project& source, std::filesystem::path target, const ExportOptions& given, FileSet& output)
    : project(source), options(given), preset(given.preset), ground(Ground::of(source)), path(std::move(target)),
      files(output) {}

Allowance ExportJob::allowance() const {
    // The rest of the 50 bytes is for textures and text.
    constexpr double bytesPerTriangle = 40;
    return preset.budget == 0 || preset.isOnePlant() ? Allowance()
                                                     : Allowance{preset.budget, preset.budget * bytesPerTriangle};
}

void ExportJob::advance(double share, std::string_view doing) {
    throwIfStopped(stop());
    reached_ = std::max(reached_, glm::mix(phase_.x, phase_.y, share));
    options.reporter.progress(reached_, doing);
}

Reporter ExportJob::reporterOf(std::size_t part, std::size_t count) {
    return {[=, this](double share, std::string_view doing) {
                advance((static_cast<double>(part) + share) / static_cast<double>(count), doing);
            },
            [this](const std::string& text) { remark(text); }};
}

void ExportJob::remark(const std::string& text) {
    if (std::ranges::count(summary.remarks, text) == 0)
        options.reporter.remark(summary.remarks.emplace_back(text));
}

void ExportJob::withSpecies(const Species& species, const std::function<void()>& work) const {
    if (const Result<> done = attempt(work); !done)
        throw Fault(options.place(done.error(), species));
}

std::string ExportJob::glbOf(const Model& model) const {
    return gltfOf(model, true, stop());
}

void throwNothingToExport() {
    throw Fault("there is nothing to export: no grass is painted, and no plant draws anything at this age");
}

} // namespace sward
