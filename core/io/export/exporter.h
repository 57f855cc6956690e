#pragma once

#include "core/scene/nursery.h"

namespace sward {

inline constexpr std::size_t mostMorphTargets = 256;

struct ExportOptions {
    bool animate = false;
    bool ground = true;
    bool roots = false;         ///< The grass roots as CSV, in place of meshes.
    std::optional<double> age;  ///< Of every plant; with `animate`, where the growth ends.
    std::optional<double> time; ///< A moment on the ruler, for stills. With neither, plants are full-grown.
    std::size_t keys = 32;      ///< Morph targets for each plant. Every whole age has one, so there may be more.
    GrowthOptions growth;

    /// Says where a fault of a species lies.
    std::function<Diagnostic(Diagnostic, const Species&)> place = [](Diagnostic diagnostic,
                                                                     const Species& /*species*/) { return diagnostic; };
};

/// Whether `path` has the extension of a format that meshes can be exported to.
bool isMeshFormat(const std::filesystem::path& path);

/// Writes the whole file or nothing.
Result<> exportProject(const Project& project, const std::filesystem::path& path, const ExportOptions& options);

/// The project with one plant of one species, at the origin on flat ground, and no grass. Species that it turns into
/// come after it.
Project speciesAlone(const Project& project, int species);

} // namespace sward
