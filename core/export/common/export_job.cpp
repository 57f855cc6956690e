#include "core/export/common/export_job.h"

#include "core/export/common/formats.h"
#include "core/scene/scatter_cache.h"
#include "core/system/heap.h"

#include <fmt/format.h>

#include <bit>
#include <numeric>

namespace sward {
namespace {

Project withScatteredPlants(Project project, const Scatter& scatter, const ExportPreset& preset) {
    if (!project.scatter.empty() && !preset.isGrassOnly())
        placeScatteredPlants(project, scatter);
    return project;
}

std::vector<std::size_t> ascendingOrder(std::span<const double> values) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return values[index]; });
    return order;
}

} // namespace

std::vector<double> allocateFairShares(std::vector<double> demands) {
    const std::vector<std::size_t> order = ascendingOrder(demands);
    double remaining = 1;
    for (std::size_t served = 0; served < order.size(); ++served) {
        double& demand = demands[order[served]];
        remaining -= demand = std::min(demand, remaining / static_cast<double>(order.size() - served));
    }
    return demands;
}

void shareBudget(const ExportBudget& budget, std::vector<ExportBudget> costs,
                 const std::function<ExportBudget(std::size_t, const ExportBudget&)>& fit) {
    const auto total = [&] { return std::accumulate(costs.begin(), costs.end(), ExportBudget{0}); };
    std::vector<double> demands(costs.size());
    std::ranges::transform(costs, demands.begin(), [&](const ExportBudget& cost) { return budget.ratioOf(cost); });
    const std::vector<double> grants = allocateFairShares(demands);
    std::vector<std::size_t> reduced = ascendingOrder(demands);
    std::erase_if(reduced, [&](std::size_t part) { return grants[part] >= demands[part]; });
    for (const std::size_t part : reduced)
        costs[part] = fit(part, budget * grants[part]);
    // Detail comes in steps, and a part is short of either triangles or bytes, so much of each share is left over.
    for (const std::size_t part : reduced)
        if (budget.ratioOf(total()) < 1)
            costs[part] = fit(part, budget - total() + costs[part]);
}

ProgressReporter sliceOf(const ProgressReporter& whole, std::size_t part, std::size_t count) {
    return {[=](double fraction, std::string_view activity) {
                whole.progress((static_cast<double>(part) + fraction) / static_cast<double>(count), activity);
            },
            whole.warning};
}

ExportJob::ExportJob(const Project& source, std::filesystem::path target, const ExportOptions& exportOptions,
                     FileSet& output, ExportBudget scale)
    : inputs(buildMaskInputs(source, exportOptions.growth)),
      project(withScatteredPlants(source, inputs.scatter(), exportOptions.preset)), options(exportOptions),
      preset(exportOptions.preset), ground(inputs.ground()), path(std::move(target)), files(output), scale_(scale) {}

double ExportJob::maxBytes() const {
    constexpr double bytesPerTriangle = 50;
    // The CSV of roots has no detail to reduce.
    if (preset.budget == 0 || preset.isSinglePlant() || preset.format == ExportFormat::Roots)
        return std::numeric_limits<double>::infinity();
    return preset.budget * bytesPerTriangle * (preset.isAnimated() && preset.isGltf() ? 4 : 1);
}

ExportBudget ExportJob::meshBudget() const {
    if (std::isinf(maxBytes()))
        return {};
    // The rest of the 50 bytes per triangle is for textures and text.
    constexpr double bytesPerTriangle = 40;
    const double bytes = preset.budget * bytesPerTriangle * scale_.bytes;
    // OBJ has no instancing, so every drawn triangle costs bytes. Text glTF is base64-encoded.
    if (preset.format == ExportFormat::Obj)
        return {bytes / objBytesPerTriangle * scale_.triangles, bytes};
    return {preset.budget * scale_.triangles, preset.format == ExportFormat::Gltf ? bytes * 3 / 4 : bytes};
}

int ExportJob::maxSide(double bytesPerTexel) const {
    const double side = isRetry() ? std::sqrt(meshBudget().bytes / bytesPerTexel) : maxImageSide;
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::clamp<double>(side, 64, maxImageSide))));
}

Image ExportJob::fitTexture(const Image& texture, ColourSpace space) {
    // 16 bytes per texel leaves room for several textures.
    const int side = maxSide(16);
    const auto fits = [side](const Image& image) { return std::max(image.width, image.height) <= side; };
    if (fits(texture))
        return texture;
    warn(fmt::format("To fit the budget, textures were reduced to at most {} pixels per side.", side));
    if (space == ColourSpace::Data)
        return limitSize(texture, side, space);
    std::vector<Image> mipmaps = buildAlphaTestedMipmaps(texture);
    return std::move(*std::ranges::find_if(mipmaps.begin(), mipmaps.end() - 1, fits));
}

int ExportJob::fitMapSide(int side) {
    // A height map has one more sample than quads per side.
    const int fitted = maxSide(4);
    if (side <= fitted + 1)
        return side;
    warn("To fit the budget, maps have a lower resolution.");
    return fitted;
}

void ExportJob::releaseGround() {
    inputs = ground = nullptr;
    returnFreedMemory();
}

void ExportJob::reportProgress(double fraction, std::string_view activity) {
    throwIfStopped(stop());
    progress_ = std::max(progress_, glm::mix(phase_.x, phase_.y, fraction));
    options.reporter.progress(progress_, activity);
}

ProgressReporter ExportJob::subReporter(std::size_t part, std::size_t count) {
    return sliceOf({[this](double fraction, std::string_view activity) { reportProgress(fraction, activity); },
                    [this](const std::string& text) { warn(text); }},
                   part, count);
}

void ExportJob::warn(const std::string& text) {
    if (std::ranges::count(summary.warnings, text) == 0)
        summary.warnings.push_back(text);
}

void ExportJob::summariseLod(const std::string& species, std::string lod, std::span<const ExportMeshPointer> meshes) {
    LodSummary row{species, std::move(lod)};
    MaterialList materials;
    for (const ExportMeshPointer& mesh : meshes) {
        row.triangles += mesh->triangles();
        row.bytes += mesh->bytes();
        row.drawCalls += mesh->primitives.size();
        for (const ExportPrimitive& primitive : mesh->primitives)
            row.materials = std::max(row.materials, materials.findOrAdd(primitive) + 1);
    }
    summary.lods.push_back(std::move(row));
}

void ExportJob::runForSpecies(const Species& species, const std::function<void()>& work) const {
    if (const Result<> done = catchErrors(work); !done)
        throw Error(options.locateError(done.error(), species));
}

void throwNothingToExport() {
    throw Error("there is nothing to export: no grass is painted, and no plant has geometry at this age");
}

} // namespace sward
