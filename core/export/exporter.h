#pragma once

#include "core/export/common/export_options.h"

namespace sward {

/// Writes all files or none, within the budget. If the preset's subject is one plant, `project` must come from
/// `isolateSpecies`.
Result<ExportSummary> exportProject(const Project& project, const std::filesystem::path& path,
                                    const ExportOptions& options);

/// Dry run: does the same work, but writes nothing.
Result<ExportSummary> estimateExport(const Project& project, const ExportOptions& options);

/// Whether `folder` has a kit that an export with this preset would replace.
bool holdsKit(const std::filesystem::path& folder, const ExportPreset& preset);

/// Returns a project with one plant of `species` at the origin on flat ground, and no grass. Any species that it
/// changes into follow it in the list.
Project isolateSpecies(const Project& project, int species);

/// The plant that a single-plant preset names, or else the first of its species, or else one with the rules' seed.
Plant plantOfPreset(const Project& project, const ExportPreset& preset);

/// Like `isolateSpecies`, and the one plant has the shape and size that `plant` has where it stands.
Project isolatePlant(const Project& project, const Plant& plant);

/// A preset that names no plant is for the species. It gets the first plant's seed, edits and cuts, but not its size or
/// site.
Project isolatePlantOfPreset(const Project& project, const ExportPreset& preset);

/// Returns the project without its plants. The grass keeps their shade and clearings.
Project isolateGrass(Project project);

} // namespace sward
