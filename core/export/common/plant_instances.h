#pragma once

#include "core/export/common/export_job.h"
#include "core/export/common/morph_clip.h"

namespace sward {

/// The placed plants of a project as instances of shared meshes.
struct PlantInstances {
    /// The geometry of one variant at one age: a static mesh or morph clips.
    struct Mesh {
        std::string name;
        int species = 0;
        ExportMeshPointer still; ///< Null if growth is animated.
        std::vector<MorphClip> clips;

        std::uint64_t bytes() const;
    };

    /// One placed plant. `plant` indexes `Project::plants`, and `mesh` indexes `meshes`.
    struct Instance {
        std::string name;
        std::size_t plant = 0;
        std::size_t mesh = 0;
        NodeTransform transform;
        std::vector<MorphTrack> tracks; ///< One per clip.
        TranslationTrack translations;
    };

    VariantTable variants;
    std::vector<Mesh> meshes;
    std::vector<Instance> instances;

    ExportScene buildScene() const;
};

/// A stable name such as "Oak seed 3", which does not depend on other plants.
std::string variantName(const Species& species, const VariantKey& variant);

/// The name of a variant's mesh at a timeline position. It is stable when other plants are added or removed.
std::string stillName(const Species& species, const VariantKey& variant, const GrowthTimeline& timeline,
                      double position);

/// The node of a placed plant, without a mesh.
ExportNode placePlant(const ExportJob& job, const Plant& plant, const GrowthTimeline& timeline);

/// Fails before anything is grown: each variant needs a mesh of its own, however coarse.
void checkVariantCount(const Project& project, const VariantTable& variants, const ExportBudget& budget);

class SpeciesExporter;

/// Chooses the LODs of a project's plants, and then builds them. Every plant keeps its own variant and age.
class PlantExporter {
public:
    explicit PlantExporter(ExportJob& job);
    ~PlantExporter();
    PlantExporter(const PlantExporter&) = delete;
    PlantExporter& operator=(const PlantExporter&) = delete;

    /// Gives coarser LODs to the species that exceed `budget`, in place of any earlier choice.
    void fitToBudget(const ExportBudget& budget);
    /// An estimate, at the chosen LODs.
    ExportBudget cost();
    PlantInstances build() &&;

private:
    ExportJob& job_;
    VariantTable variants_;
    std::vector<SpeciesExporter> species_;
};

/// Adds a node for each clip with a non-empty track, which becomes a channel of `growthAnimation`.
void addGrowthNodes(ExportScene& scene, const std::string& name, std::span<const MorphClip> clips,
                    std::span<const MorphTrack> tracks, const NodeTransform& transform = {},
                    const TranslationTrack& translations = {});

} // namespace sward
