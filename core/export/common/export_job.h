#pragma once

#include "core/assets/mipmaps.h"
#include "core/export/common/export_options.h"
#include "core/export/common/export_scene.h"
#include "core/files/file_set.h"
#include "core/mask/mask_inputs.h"
#include "core/scene/growth_snapshot.h"

namespace sward {

/// A triangle and byte count, used both as a limit and as a cost. Unlimited by default.
struct ExportBudget {
    double triangles = std::numeric_limits<double>::infinity();
    double bytes = triangles;

    ExportBudget operator*(double fraction) const { return {triangles * fraction, bytes * fraction}; }
    ExportBudget operator+(const ExportBudget& other) const {
        return {triangles + other.triangles, bytes + other.bytes};
    }
    ExportBudget operator-(const ExportBudget& other) const { return *this + other * -1; }
    /// The fraction of this budget that `demand` uses, in triangles or bytes, whichever is larger.
    double ratioOf(const ExportBudget& demand) const {
        return std::max(demand.triangles / triangles, demand.bytes / bytes);
    }
};

/// Max-min fair allocation of a total of 1: small demands are met in full, and the others split the rest equally.
std::vector<double> allocateFairShares(std::vector<double> demands);

/// Shares `budget` fairly among parts with these full costs. `fit` lowers the detail of one part until it is within a
/// budget, and returns its cost. It may be called again with a larger one.
void shareBudget(const ExportBudget& budget, std::vector<ExportBudget> costs,
                 const std::function<ExportBudget(std::size_t, const ExportBudget&)>& fit);

/// Returns a reporter for one of `count` equal parts of the work of `whole`.
ProgressReporter sliceOf(const ProgressReporter& whole, std::size_t part, std::size_t count);

/// The state of one running export. Functions that take a job report failure by throwing `Error`.
class ExportJob {
public:
    /// `scale` multiplies the budget. It is below 1 on a retry, after the previous run exceeded the budget.
    ExportJob(const Project& source, std::filesystem::path target, const ExportOptions& exportOptions, FileSet& output,
              ExportBudget scale = {1, 1});

    MaskInputs inputs;
    /// The scatter layers' plants are among its placed ones, if the format has plants.
    const Project project;
    const ExportOptions& options;
    const ExportPreset& preset;
    GroundPointer ground;
    const std::filesystem::path path;
    FileSet& files;
    ExportSummary summary;

    const std::stop_token& stop() const { return options.growth.budget.stop; }
    /// The scene time to export. Returns nullopt if the plants are full-grown or animated.
    std::optional<double> seconds() const { return preset.isAnimated() ? std::nullopt : options.time; }
    SceneTime sceneTime() const { return {seconds().value_or(std::numeric_limits<double>::max()), options.age}; }
    /// Limit on the total size of all files; infinite without a budget.
    double maxBytes() const;
    /// Budget for all meshes of the scene. Bytes are measured as binary glTF, whatever the format.
    ExportBudget meshBudget() const;
    /// Only a retry reduces textures, maps and a single plant.
    bool isRetry() const { return scale_.bytes < 1; }
    Image fitTexture(const Image& texture, ColourSpace space = ColourSpace::Srgb);
    /// Returns `side`, or less if the budget requires it, for a ground or wind map.
    int fitMapSide(int side);

    /// Frees `ground` and `inputs` once all that stands on them is placed. A level's can be half as large as the file.
    void releaseGround();

    /// Starts a progress phase that finishes at fraction `end` of the export.
    void beginPhase(double end) { phase_ = {phase_.y, end}; }
    /// `fraction` is relative to the current phase. Throws if the job was cancelled.
    void reportProgress(double fraction, std::string_view activity);
    void reportProgress(std::size_t done, std::size_t count, std::string_view activity) {
        reportProgress(static_cast<double>(done) / static_cast<double>(count), activity);
    }
    /// A reporter for one of `count` equal parts of the current phase.
    ProgressReporter subReporter(std::size_t part, std::size_t count);
    void warn(const std::string& text);
    /// Adds a row to the summary for one LOD, which is all of `meshes` together.
    void summariseLod(const std::string& species, std::string lod, std::span<const ExportMeshPointer> meshes);

    /// Runs `work`, and rethrows any error with its location in the species' rules.
    void runForSpecies(const Species& species, const std::function<void()>& work) const;

private:
    int maxSide(double bytesPerTexel) const;

    ExportBudget scale_;
    glm::dvec2 phase_{0};
    double progress_ = 0;
};

[[noreturn]] void throwNothingToExport();

} // namespace sward
