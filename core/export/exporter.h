#pragma once

#include "core/export/common/export_options.h"

namespace sward {

/// Writes all files or none, within the budget. If the preset's subject is one plant, `project` must come from
/// `isolateSpecies`.
Result<ExportSummary> exportProject(const Project& project, const std::filesystem::path& path,
                                    const ExportOptions& options);

/// Dry run: does the same work, but writes nothing.
Result<ExportSummary> estimateExport(const Project& project, const ExportOptions& options);

/// Returns a project with one plant of `species` at the origin on flat ground, and no grass. Any species that it
/// changes into follow it in the list.
Project isolateSpecies(const Project& project, int species);

/// The plant that a single-plant preset names, or else the first of its species, or else one with the rules' seed.
Plant plantOfPreset(const Project& project, const ExportPreset& preset);

/// Like `isolateSpecies`, and the one plant has the seed, hand edits, cuts and events of `plant`.
Project isolatePlant(const Project& project, const Plant& plant);

/// Returns the project without its placed plants.
Project isolateGrass(Project project);

} // namespace sward
