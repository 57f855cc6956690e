#pragma once

#include "core/model/schedule.h"
#include "core/plant/plant_mesh.h"
#include "core/scene/pool.h"

namespace sward {

using MeshPointer = std::shared_ptr<const PlantMesh>;

/// A mesh, and how far through its keys it is.
struct PosedMesh {
    MeshPointer mesh;
    float progress = 0;

    /// The step that it shows, or grows toward.
    int step() const { return mesh->step + (progress > 0 ? 1 : 0); }
};

/// The meshes that have been grown so far for one species and seed.
struct Growth {
    int ownSteps = 0;
    int lastStep = 0;
    std::map<int, MeshPointer> stills; ///< By step. The last step's is always there.
    std::map<int, MeshPointer> morphs; ///< By the step that they start from.
    std::size_t modules = 0;           ///< At the last step.

    bool cutShort = false; ///< The next step is past the preview's budget, so later ages show the last.

    double reachable(double age) const { return cutShort ? std::min<double>(age, lastStep) : age; }
    const PlantMesh& adult() const { return *stills.at(lastStep); }

    /// Nothing if that age has not been grown yet.
    std::optional<PosedMesh> exactly(double age) const;
    PosedMesh nearest(double age) const;
};

/// What is wrong with one version of a species' rules.
struct RuleReport {
    std::string rules;
    Diagnostics diagnostics;
    std::vector<std::filesystem::path> files; ///< That they name, there or not.

    bool operator==(const RuleReport&) const = default;
};

/// A moment on the ruler. If there is an `age`, all plants have it, whatever their timelines say.
struct Moment {
    double time = 0;
    std::optional<double> age;
};

/// All that has been grown for a project. While a species' rules are broken, its last good growth stays.
struct Garden {
    std::map<Specimen, Growth> growths;
    std::map<int, RuleReport> reports; ///< By species.

    /// Any growth of the species; null if it has never grown.
    const Growth* growthOf(int species) const;

    Schedule scheduleOf(const Species& species) const;
    /// By species.
    std::map<int, Schedule> schedulesOf(const Project& project) const;
    double ageOf(const Plant& plant, const Project& project, const Moment& moment) const;

    /// When the last plant is grown, and the last trampler has arrived.
    double duration(const Project& project) const;
};

} // namespace sward
