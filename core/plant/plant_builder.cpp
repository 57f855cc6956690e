#include "core/plant/plant_builder.h"

#include "core/plant/bake/cards.h"
#include "core/plant/mesh/nearest_vertex.h"
#include "core/plant/mesh/thinning.h"

namespace sward {

namespace {

/// Removes the command line's `water`, `light` and `season`, unless the rules declare params with those names.
std::map<std::string, double> withoutSupply(std::map<std::string, double> values, const lsys::Program& program) {
    for (const char* name : {"water", "light", "season"})
        if (!program.declares(name))
            values.erase(name);
    return values;
}

} // namespace

PlantBuilder::PlantBuilder(DerivationCache cache, GrowthPlan idealPlan, ExternalAssets assets,
                           std::optional<float> maxSlope, CopyOnWrite<HandEdits> edits)
    : cache_(std::move(cache)), organs_(cache_.program(), std::move(assets)), idealPlan_(std::move(idealPlan)),
      maxSlope_(maxSlope), edits_(std::move(edits)) {
    const lsys::StepParameters& parameters = cache_.stepParameters();
    const lsys::Environment environment = orThrow(lsys::bindEnvironment(program(), parameters, 0));
    std::map<std::string, double> given = parameters.values;
    if (!program().declares("season"))
        given.erase("season");
    isIdeal_ = idealPlan_ == plan() && !cache_.hasSurroundings() && withoutSupply(given, program()) == given &&
               (environment.season == lsys::summer || !program().readsSeason());
    ruleSteps_ = environment.steps;
    seed_ = environment.seed;
    height_ = environment.height;
    if (environment.triangles)
        organs_.setTriangleBudget(*environment.triangles);
    setLastStep(plan().lastStep);
}

void PlantBuilder::setLastStep(int step) {
    if (std::exchange(lastStep_, step) == step)
        return;
    heightFactor_.reset();
    shaper_.reset();
    grazedShape_ = {};
    impostors_.clear();
    isScalePending_ = height_ && cache_.needsScale();
}

void PlantBuilder::setPlan(GrowthPlan plan) {
    const bool neededScale = cache_.needsScale();
    isIdeal_ = isIdeal_ && plan == idealPlan_;
    lastStep_ = plan.lastStep;
    if (shaper_)
        shaper_->setClippings(plan, lastStep_, cache_.lastCommonStep(plan));
    cache_.setPlan(std::move(plan));
    isScalePending_ = isScalePending_ || (height_ && !neededScale && cache_.needsScale());
}

void PlantBuilder::shareOrgans(const OrganLibrary& organs) {
    if (!std::exchange(sharesOrgans_, true))
        organs_ = organs;
    cardsAreBaked_ = true;
}

PlantBuilder PlantBuilder::idealBuilder() const {
    GrowthPlan plan = idealPlan_;
    plan.lastStep = lastIdealStep();
    const lsys::StepParameters& own = cache_.stepParameters();
    const lsys::StepParameters alone{.seed = own.seed,
                                     .values = withoutSupply(own.values, program()),
                                     .forceKeys = !edits_->empty(),
                                     .deadline = own.deadline};
    PlantBuilder ideal(DerivationCache(cache_.program(), alone, plan, {}, budget()), plan, organs_.assets());
    if (sharesOrgans_)
        ideal.shareOrgans(organs_);
    return ideal;
}

double PlantBuilder::heightFactor() {
    if (!heightFactor_ && height_ && (!isIdeal_ || isGrazedAsShaped())) {
        heightFactor_ = idealBuilder().heightFactor();
    } else if (!heightFactor_ && height_) {
        const PosedSkeleton adult =
            posesWith(nullptr).ignoreSeason().buildStepState(*derivations().derivation(lastStep_), false).posed;
        const Bounds bounds = boundsOf(LodBuilder(organLibrary(), budget())
                                           .buildLod(nodeInfosOf(adult.skeleton), {&adult.poses, 1})
                                           .posedVertices(0));
        heightFactor_ = bounds.max.y > 1e-12F ? *height_ / bounds.max.y : 1;
    }
    return heightFactor_.value_or(1);
}

// The scale depends on the ideal plant, whose queries depend on the scale. That need not converge, so iterate once.
// A plant on open ground queries at the ideal plant's scale, so that an event does not change its past.
DerivationCache& PlantBuilder::derivations() {
    if (isScalePending_ && (isIdeal_ || (program().hasQueries() && !cache_.hasSurroundings()))) {
        PlantBuilder unscaled = idealBuilder();
        unscaled.isScalePending_ = false;
        cache_.setScale(unscaled.heightFactor());
    } else if (isScalePending_) {
        cache_.setScale(heightFactor());
    }
    isScalePending_ = false;
    if (!cache_.hasGrazedShape() && isGrazedAsShaped())
        cache_.setGrazedShape(grazedShape());
    return cache_;
}

// Edits are fitted to the adult, which depends on what is grazed. So grazing sees them on the ideal, ungrazed plant.
const SkeletonShaper& PlantBuilder::grazedShape() {
    if (grazedShape_)
        return grazedShape_;
    PlantBuilder ideal = idealBuilder();
    const auto shaper = std::make_shared<PlantShaper>(cache_.program(), static_cast<float>(ideal.heightFactor()));
    DerivationCache& words = ideal.derivations();
    words.setPlan(words.plan().without(PruneOp::Graze));
    shaper->fitEdits(edits_, words, ideal.lastStep());
    grazedShape_ = [shaper](const Checkpoint& word, Skeleton& skeleton) { shaper->shape(word, {}, skeleton); };
    return grazedShape_;
}

PlantShaper* PlantBuilder::shaper() {
    if (shaper_ || !isShaped())
        return shaper_ ? &*shaper_ : nullptr;
    PlantShaper shaper(cache_.program(), static_cast<float>(heightFactor()));
    if (editPlan_) {
        PlantBuilder unplayed = idealBuilder();
        unplayed.setPlan(*editPlan_);
        if (editPlan_->firstStepWith(PruneOp::Graze))
            unplayed.derivations().setGrazedShape(grazedShape());
        const bool isTruncated = lastStep_ < plan().lastStep;
        shaper.fitEdits(edits_, unplayed.derivations(),
                        isTruncated ? std::min(lastStep_, editPlan_->lastStep) : editPlan_->lastStep);
    } else if (!edits_->empty()) {
        shaper.fitEdits(edits_, derivations(), lastStep_);
    }
    shaper.setClippings(plan(), lastStep_);
    return &shaper_.emplace(std::move(shaper));
}

PoseBuilder PlantBuilder::posesWith(PlantShaper* shaper) {
    // Collected here, since the library's cache is not thread-safe.
    std::vector<GeometryPointer> organGeometry(program().triangles ? program().organs.size() : 0);
    for (const lsys::Symbol& symbol : program().triangles ? program().symbols : std::span<const lsys::Symbol>())
        if (const std::uint32_t organ = symbol.organ.value_or(lsys::sphereOrgan); !organGeometry[organ])
            organGeometry[organ] = organLibrary().organGeometry(organ);
    return {derivations(), [this] { return isIdeal_ ? 1 : heightFactor(); },
            [this, organGeometry](PosedSkeleton& posed, double triangles) {
                thinToBudget(nodeInfosOf(posed.skeleton), posed.poses, organGeometry, organs_, triangles);
            },
            shaper};
}

lsys::StepParameters PlantBuilder::cardParameters() const {
    lsys::StepParameters parameters{.values = idealPlan_.inputsAt(0).values,
                                    .season = cache_.stepParameters().season,
                                    .table = idealPlan_.inputsAt(0).table,
                                    .deadline = cache_.stepParameters().deadline};
    parameters.values.insert(cache_.stepParameters().values.begin(), cache_.stepParameters().values.end());
    return parameters;
}

Skeleton PlantBuilder::buildCardSkeleton(const lsys::OrganDecl& card, lsys::DerivationTrace* trace) const {
    return sward::buildCardSkeleton(program(), card, cardParameters(), budget(), trace);
}

OrganLibrary& PlantBuilder::organLibrary() {
    if (!cardsAreBaked_)
        bakeCards(organs_, cardParameters(), budget());
    cardsAreBaked_ = true;
    return organs_;
}

LodBuilder PlantBuilder::lods() {
    return {organLibrary(), budget(), static_cast<float>(heightFactor()), maxSlope_, cache_.hasSurroundings()};
}

int PlantBuilder::reuseFrom(const PlantBuilder& previous) {
    const bool looksTheSame = program().source == previous.program().source;
    if (looksTheSame && idealPlan_ == previous.idealPlan_ && lastIdealStep() == previous.lastIdealStep() &&
        !heightFactor_)
        heightFactor_ = previous.heightFactor_;
    if (derivations().stepParameters().scale != previous.cache_.stepParameters().scale && cache_.needsScale() &&
        previous.cache_.needsScale())
        return -1;
    cache_.reuseFrom(previous.cache_);
    return looksTheSame ? cache_.lastCommonStep(previous.plan()) : -1;
}

Result<PlantMesh> PlantBuilder::buildStaticMesh(const Interval& interval, LodOptions options) {
    if (!interval.startsAtIntegerAge())
        return buildMorphMesh(interval.frozenAt(0), options);
    return catchErrors([&] {
        const PosedSkeleton posed = poses().buildPosedSkeleton(interval, true);
        PlantMesh built = lods().buildAll(interval.frozenAt(0), {nodeInfosOf(posed.skeleton), {&posed.poses, 1}},
                                          options, impostors_);
        built.step += static_cast<int>(interval.progress.x);
        built.progressRange = {0, 0};
        return built;
    });
}

Result<PlantMesh> PlantBuilder::buildMorphMesh(const Interval& interval, LodOptions options) {
    return catchErrors([&] {
        const StepTransition transition =
            poses().buildTransition(interval.step, CornerLoss::Tuck, true, interval.morphing);
        const Correspondence& correspondence = transition.correspondence();
        std::vector<Keyframe> keyframes = transition.sampleKeyframes(interval);
        std::vector<MorphRole> roles;
        if (interval.morphing == Morphing::Nearest) {
            const PoseInterpolator interpolator = transition.interpolatorFor(0);
            keyframes.insert(keyframes.end(), {interpolator.at(0), interpolator.at(1)});
            roles = morphRolesOf(correspondence);
        }

        return lods().buildAll(interval, {transition.nodesIn(interval), keyframes, roles, &correspondence}, options,
                               impostors_);
    });
}

} // namespace sward
