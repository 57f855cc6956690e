#pragma once

#include "core/plant/mesh/plant_mesh.h"
#include "core/plant/timeline/stage_schedule.h"
#include "core/scene/variant_table.h"

namespace sward {

using MeshPointer = std::shared_ptr<const PlantMesh>;

/// A mesh and its progress through its keyframes, from 0 to 1.
struct PosedMesh {
    MeshPointer mesh;
    float progress = 0;

    FlatArray<PosedVertex> vertices() const { return mesh->posedVertices(mesh->keyframeAt(progress)); }
    /// The derivation step that is shown, or being grown toward.
    int step() const { return mesh->step + (mesh->stepProgressAt(progress) > 0 ? 1 : 0); }
};

/// A time on the scene timeline. If `age` is set, it overrides the age of every plant.
struct SceneTime {
    double seconds = 0;
    std::optional<double> age;

    /// The plant's position on its growth timeline.
    double positionOf(const Plant& plant, const GrowthTimeline& timeline) const {
        return age ? timeline.positionOfAge(*age)
                   : timeline.positionAt(plant.growthTime(seconds, timeline.schedule().duration()));
    }
    /// The plant's time on its growth timeline, in seconds.
    double growthTimeOf(const Plant& plant, const GrowthTimeline& timeline) const {
        return age ? timeline.timeAtPosition(positionOf(plant, timeline))
                   : plant.growthTime(seconds, timeline.schedule().duration());
    }
    /// The plant's displacement by transplanting.
    glm::dvec3 transplantOffset(const Plant& plant, const GrowthTimeline& timeline) const {
        return timeline.schedule().transplantOffsetAt(growthTimeOf(plant, timeline));
    }
};

/// The meshes built so far for one variant, keyed by position on its growth timeline.
struct VariantMeshes {
    std::shared_ptr<const GrowthTimeline> timeline;
    int ruleSteps = 0;
    int lastPosition = 0;                    ///< Timeline position of the adult.
    int lastStep = 0;                        ///< Derivation step of the adult.
    std::map<int, MeshPointer> staticMeshes; ///< Always contains `lastPosition`.
    std::map<int, MeshPointer> morphMeshes;  ///< Keyed by start position.
    std::size_t moduleCount = 0;             ///< Length of the adult's word.
    /// Growth past `lastPosition` exceeds the preview budget, so later positions show the last mesh.
    bool isTruncated = false;

    double clampPosition(double position) const {
        return isTruncated ? std::min<double>(position, lastPosition) : position;
    }
    const PlantMesh& adult() const { return *staticMeshes.at(lastPosition); }
    /// Returns nullopt if the mesh for that timeline position has not been built.
    std::optional<PosedMesh> findExact(double position) const;
    PosedMesh findNearest(double position) const;
    /// Maps a scatter instance's growth (0 to 1) to a timeline position.
    double positionOfFraction(double fraction) const { return fraction * (lastPosition + 1) - 1; }

    bool operator==(const VariantMeshes&) const = default;
};

/// The diagnostics for one version of a species' rules.
struct RuleReport {
    std::string rules;
    Diagnostics diagnostics;
    std::vector<std::filesystem::path> files; ///< Files that the rules name, including missing ones.

    bool operator==(const RuleReport&) const = default;
};

/// All meshes and diagnostics built for a project. While a species' rules have errors, its last good meshes remain.
struct GrowthSnapshot {
    std::map<VariantKey, VariantMeshes> meshes;
    std::shared_ptr<const VariantTable> variants = std::make_shared<const VariantTable>();
    ScatterPointer scatter;            ///< Null if nothing depends on it.
    std::map<int, RuleReport> reports; ///< By species id.

    std::size_t variantsDone = 0; ///< Progress of the running update, with `variantsToDo`.
    std::size_t variantsToDo = 0;

    std::set<VariantKey> rejected; ///< Variants that exceed the memory budget and are not shown.
    std::string rejectionMessage;  ///< Names the rejected species.
    bool isReduced = false;        ///< Some visible meshes lost their finest LODs to fit the memory budget.

    /// Returns the meshes of any variant of the species, or null if there are none.
    const VariantMeshes* findMeshes(int species) const;

    /// Falls back to another variant of the species while this one is being built, to avoid flicker.
    const VariantMeshes* findMeshes(const VariantKey& variant) const;
    /// Looks up the plant at `index`; the project may be newer than this snapshot. Returns null if it is not shown.
    const VariantMeshes* findMeshes(const Plant& plant, std::size_t index) const;
    StageSchedule scheduleOf(const Species& species, std::span<const PlantEvent> events = {}) const;

    /// Length of the scene timeline: until all growth, all tramplers and the shot have finished.
    double duration(const Project& project) const;
};

} // namespace sward
