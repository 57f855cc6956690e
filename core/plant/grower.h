#pragma once

#include "core/lsystem/derivation.h"
#include "core/model/schedule.h"
#include "core/plant/mesher.h"
#include "core/plant/transition.h"

#include <map>
#include <memory>

namespace sward {

struct Segment {
    glm::vec3 from;
    glm::vec3 to;
    float width;
};

/// One plant, at whatever age is asked for. It keeps checkpoints, so later questions do not start from the axiom.
class Grower {
public:
    /// With no `stages`, the rules' own `steps:` holds.
    static Result<Grower> create(std::shared_ptr<const lsys::Program> program, lsys::Conditions conditions,
                                 const StageGraph& stages, lsys::Budget budget);

    const lsys::Program& program() const { return *program_; }
    const std::shared_ptr<const lsys::Program>& sharedProgram() const { return program_; }
    const Schedule& schedule() const { return schedule_; }
    int ownSteps() const { return ownSteps_; }
    const lsys::Budget& budget() const { return budget_; }
    void stopWith(std::stop_token stop) { budget_.stop = std::move(stop); }

    /// Without these, the files that the rules name show as placeholders.
    void useFiles(LinkedLooks files);
    const LinkedLooks& files() const { return wardrobe_->files(); }
    /// With its cards baked.
    Wardrobe& wardrobe();

    /// From now on, stills and morphs come with levels of detail and impostors.
    void growForCrowds() { forCrowds_ = true; }

    /// The step at which the plant counts as grown: the schedule's last, unless `endAt` gave an earlier one.
    int lastStep() const { return lastStep_; }
    void endAt(int step);
    /// The step of the word that was derived last; -1 before the first.
    int latestStep() const { return latest_ ? latest_->generation : -1; }

    Result<std::shared_ptr<const lsys::Derivation>> derivation(int step);

    /// Derives a word anew from the one before, to tell how it came about. The axiom comes from a word of one module.
    Result<std::shared_ptr<const lsys::Derivation>> retrace(int step, lsys::Lineage* lineage,
                                                            lsys::Chronicle* chronicle);
    /// With its tables of modules.
    Result<Skeleton> drawing(int step, lsys::Chronicle* chronicle = nullptr);

    /// Of the module that a card shows.
    Result<Skeleton> drawingOnCard(const lsys::Organ& card, lsys::Chronicle* chronicle = nullptr) const;

    /// The stems as the turtle draws them, before `height:`.
    Result<std::vector<Segment>> segments(double age);

    /// From `step` to the next. Step -1 is nothing at all.
    Result<Transition> transition(int step, CornerLoss loss = CornerLoss::Tuck, bool curved = true);

    Result<PlantMesh> still(int step);
    Result<PlantMesh> morph(int step);

    /// Meshes any poses of this plant, at its `height:`.
    Result<PlantMesh> mesh(std::span<const Part> parts, std::span<const Spans> keys);

private:
    Grower() = default;

    lsys::Conditions conditionsFor(int step) const;
    std::shared_ptr<const lsys::Derivation> keep(lsys::Derivation derivation);
    Skeleton draw(const lsys::Derivation& derivation, bool byModule, lsys::Chronicle* chronicle = nullptr) const;
    lsys::Environment environmentOf(int generation) const;
    Figure figureOf(const lsys::Derivation& derivation, bool byModule, bool curved = true) const;
    PlantMesh unscaledMesh(std::span<const Part> parts, std::span<const Spans> keys, int coarseness = 0);
    PlantMesh scaledMesh(std::span<const Part> parts, std::span<const Spans> keys, int coarseness);
    /// From `step` to the next, or at `step` alone if there is one key.
    PlantMesh meshOfStep(int step, std::span<const Part> parts, std::span<const Spans> keys);
    double heightFactor();
    void scaleQueries();

    std::shared_ptr<const lsys::Program> program_;
    lsys::Conditions conditions_;
    Schedule schedule_;
    lsys::Budget budget_;
    int ownSteps_ = 0;
    int lastStep_ = -1;
    std::optional<double> height_;
    std::optional<double> heightFactor_;
    bool queriesAwaitScale_ = false;
    std::shared_ptr<Wardrobe> wardrobe_;
    bool cardsAreBaked_ = false;
    bool forCrowds_ = false;
    std::map<int, std::weak_ptr<const Impostor>> impostors_; ///< By step: neighbouring morphs share theirs.

    std::map<int, std::shared_ptr<const lsys::Derivation>> checkpoints_;
    std::size_t checkpointBytes_ = 0;
    std::shared_ptr<const lsys::Derivation> latest_;
};

/// An age as a whole step and the progress toward the next.
struct Age {
    int step;
    float progress;

    explicit Age(double age) : step(static_cast<int>(std::floor(age))), progress(static_cast<float>(age - step)) {}
    bool whole() const { return progress == 0; }
};

} // namespace sward
