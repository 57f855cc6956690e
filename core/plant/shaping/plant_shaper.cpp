#include "core/plant/shaping/plant_shaper.h"

#include "core/plant/shaping/crown_filling.h"
#include "core/plant/shaping/drawn_limbs.h"
#include "core/plant/shaping/limb_hosts.h"

#include <set>

namespace sward {
namespace {

/// A node's share of the factor that keeps the trunk's girth. Where that thickens the trunk, twigs must not follow.
float girthFactorAt(const UneditedPlant& unedited, std::size_t node, float factor) {
    const float carried = node < unedited.loads.size() ? unedited.loads[node] / std::max(unedited.loads[0], 1e-30F) : 0;
    return factor > 1 ? 1 + (factor - 1) * std::cbrt(carried) : factor;
}

constexpr std::size_t maxFittedClippings = 8;
/// The leaves of a clipped surface grow during this many steps before the cut.
constexpr int clippingSteps = 3;
/// The steps are sampled to find when each added branch can sprout.
constexpr int maxSampledSteps = 16;
/// An added part that is picked or grazed is back after this many steps.
constexpr int pickedSteps = 3;

UneditedPlant measurePlant(const Checkpoint& word, Skeleton& skeleton) {
    std::vector<float> loads = computeLoads(skeleton);
    const glm::vec2 reference = skeleton.pipeReference.emplace(measurePipeReference(skeleton, loads));
    return {word.generation, Axes(word, skeleton), std::move(loads), reference.x, measureOrgans(skeleton)};
}

CutSteps findEarlierCuts(const GrowthPlan& plan, int step) {
    CutSteps cuts;
    for (auto entry = plan.pruneOps.begin(); entry != plan.pruneOps.lower_bound(step); ++entry)
        for (const PruneOp& op : entry->second)
            if (op.kind == PruneOp::Branch && (!op.regrows || step <= entry->first + pickedSteps))
                cuts.emplace(op.key, entry->first);
    return cuts;
}

/// One sphere for each grid cell from which foliage has moved away.
void addVacatedSpace(std::vector<CrownStroke>& spaces, const Skeleton& before, const Skeleton& after, float radius,
                     float metres) {
    std::set<std::array<int, 3>> cells;
    for (std::size_t index = 0; index < before.nodes.size() && spaces.size() < HandEdits::maxCount; ++index) {
        const Node& node = before.nodes[index];
        const glm::ivec3 cell(glm::floor(node.tip / radius));
        if (node.kind != NodeKind::Stem && glm::distance(node.tip, after.nodes[index].tip) > radius &&
            cells.insert({cell.x, cell.y, cell.z}).second)
            spaces.push_back({.points = {node.tip * metres}, .radius = radius * metres});
    }
}

/// The volume that a prune op leaves of the foliage, in metres.
Crown volumeAfter(const PruneOp& op, const Skeleton& skeleton, float metres) {
    // Stems are cut by their middles, so their ends stand out a little.
    const glm::vec2 size = 1.06F * pruneShapeSize(skeleton, op);
    const float lowest = foliageBounds(skeleton).min.y;
    float base = lowest < 0.3F * size.y ? 0 : std::min(lowest, 0.7F * size.y);
    float radius = size.x;
    Crown crown{.clipped = true};
    switch (op.shape) {
    case PruneShape::Dome: crown.shape = Crown::Dome; break;
    case PruneShape::Box:
        crown.shape = Crown::Box;
        radius *= 0.8F;
        break;
    case PruneShape::Cone:
        crown.shape = Crown::Cone;
        radius *= 1.25F * (1 - base / size.y);
        break;
    case PruneShape::Top:
        // The sides are not cut, so only a slab under the top is filled.
        crown.shape = Crown::Cylinder;
        base = 0.85F * size.y;
        radius = 0;
        for (const Node& node : skeleton.nodes)
            if (node.tip.y > base && node.tip.y < size.y)
                radius = std::max(radius, 0.85F * glm::length(xz(node.tip)));
        break;
    }
    crown.centre = {0, metres * (base + size.y) / 2, 0};
    crown.size = glm::max(glm::vec3(2 * radius, size.y - base, 2 * radius) * metres, 1e-6F);
    return crown;
}

/// Finds the step, from `firstStep` on, at which each branch can sprout.
AddedBranches scheduleBranches(BranchBuilder built, DerivationCache& words, int firstStep) {
    AddedBranches branches(std::move(built), firstStep);
    const int stride = (branches.fullGrownStep() - firstStep) / maxSampledSteps + 1;
    for (int step = std::max(firstStep + 1, 0); step < branches.fullGrownStep(); step += stride) {
        const DerivationCache::Pointer word = words.derivation(step);
        if (!branches.findSprouts(step, Axes(*word, words.buildSkeleton(*word, true))))
            break;
    }
    return branches;
}

} // namespace

/// The plant at the step to which edits are fitted.
class PlantShaper::Adult {
public:
    Adult(DerivationCache& words, int step) : Adult(words, *words.derivation(step)) {}
    Adult(const Adult&) = delete;
    Adult& operator=(const Adult&) = delete;
    ~Adult() = default;

    /// Call it once `shaped` has its final shape. What is cut by hand still bears branches, which fall with it.
    BranchBuilder& startBranches() { return builder.emplace(std::move(shaped), unedited, prunedNodes); }
    LimbHosts hosts(float metres) const {
        return {natural, builder ? builder->skeleton() : shaped, unedited.axes, metres};
    }
    /// Nullopt unless the limb has a host, and that is there.
    std::optional<StemPoint> findHost(const Limb& limb) const {
        const std::optional<StemPoint> host = limb.host && !limb.fromGround ? hosts(1).find(*limb.host) : std::nullopt;
        return host && (!builder || builder->isShown(host->node)) ? host : std::nullopt;
    }

    Skeleton natural;
    UneditedPlant unedited;
    ShootLibrary shoots;
    Skeleton shaped;
    CutIds prunedNodes;
    CutIds handCutNodes;
    float taper = 1;
    std::optional<BranchBuilder> builder;

private:
    Adult(const DerivationCache& words, const Checkpoint& word)
        : natural(words.buildSkeleton(word, true)), unedited(measurePlant(word, natural)),
          shoots(natural, *words.program()), shaped(natural), prunedNodes(natural.nodes.size()),
          handCutNodes(prunedNodes) {
        const std::span<const PruneOp> ops = words.plan().pruneOpsAt(word.generation);
        for (std::size_t op = 0; const CutRanges& cuts : words.findCutRanges(word, natural))
            markCuts(cuts, natural, ops[op++].kind == PruneOp::Branch ? handCutNodes : prunedNodes);
        if (const std::optional<lsys::PipeModel> pipe = words.environmentOf(word).pipe)
            taper = static_cast<float>(pipe->taper);
    }
};

std::vector<CrownStroke> PlantShaper::fitBends(Adult& adult) {
    const UneditedPlant& unedited = adult.unedited;
    std::vector<CrownStroke> vacated;
    for (std::size_t index = 0; index < edits_->bends.size(); ++index) {
        const Bend& bend = edits_->bends[index];
        const std::optional<StemPoint> grabbed = unedited.axes.find(bend.key, static_cast<float>(bend.along));
        if (!grabbed)
            lostBends_.push_back(index);
        if (!grabbed || !bend.enabled)
            continue;
        const std::vector<JointBend> joints =
            spreadBend(adult.shaped, findLimb(adult.shaped, unedited.loads, grabbed->node), grabbed->fraction, bend);
        const Skeleton before = bend.regrows ? adult.shaped : Skeleton();
        applyBend(adult.shaped, bends_.emplace_back(unedited.axes, joints).jointsIn(unedited.axes));
        if (bend.regrows)
            addVacatedSpace(vacated, before, adult.shaped, 0.08F * unedited.size, metres_);
    }
    return vacated;
}

void PlantShaper::fitCrown(Adult& adult, std::vector<CrownStroke> strokes) {
    std::ranges::copy_if(edits_->strokes, std::back_inserter(strokes), [](const CrownStroke& stroke) {
        return stroke.enabled && stroke.kind != CrownStroke::ThinLeaves;
    });
    const auto needsSpace = [](const Limb& limb) { return limb.enabled && limb.regrows && limb.points.size() > 1; };
    const std::optional<Crown> crown = edits_->crown && edits_->crown->enabled ? edits_->crown : std::nullopt;
    if (!crown && strokes.empty() && std::ranges::none_of(edits_->limbs, needsSpace))
        return;
    CrownVolume& volume = volume_.emplace(crown, strokes);
    if (volume.crown() && !volume.crown()->isHedge() && volume.shapeBounds().max.y > 0)
        warp_.emplace(adult.shaped, adult.unedited.loads, volume.shapeBounds(), metres_).apply(adult.shaped, metres_);
    for (const Limb& limb : edits_->limbs)
        if (const std::optional<StemPoint> host = adult.findHost(limb); needsSpace(limb))
            volume.addStroke(spaceAround(host ? adult.hosts(metres_).carry(limb, *host) : limb));
    clipToVolume(adult.shaped, volume, metres_, 0);
}

void PlantShaper::bendAddedBranches(BranchBuilder& builder) {
    std::vector<std::size_t> stillLost;
    for (const std::size_t index : lostBends_)
        if (!builder.bend(edits_->bends[index]))
            stillLost.push_back(index);
    lostBends_ = std::move(stillLost);
}

std::unique_ptr<PlantShaper::Adult> PlantShaper::fitLimbs(Adult& adult, DerivationCache& words) {
    std::unique_ptr<Adult> uncut;
    const GrowthPlan uncutPlan = words.plan().without(PruneOp::Branch);
    for (const Limb& limb : edits_->limbs) {
        if (!limb.enabled || limb.points.size() < 2)
            continue;
        // A limb whose host was cut off earlier grows until then, and falls with it.
        if (!uncut && limb.host && !limb.fromGround && !adult.findHost(limb) && uncutPlan != words.plan()) {
            DerivationCache uncutWords = words;
            uncutWords.setPlan(uncutPlan);
            uncut = std::make_unique<Adult>(uncutWords, adultStep_);
            reshape(uncut->shaped, uncut->unedited);
            uncut->startBranches();
        }
        Adult& bearer = uncut && !adult.findHost(limb) && uncut->findHost(limb) ? *uncut : adult;
        BranchBuilder& builder = *bearer.builder;
        LimbFit& fit = limbFits_.emplace_back(LimbFit{limb, limb});
        fit.anchored.key = limb.identity();
        std::optional<StemPoint> host = bearer.findHost(limb);
        if (host)
            fit.anchored = bearer.hosts(metres_).carry(limb, *host);
        else if (!limb.fromGround)
            host = findNearestStem(builder, bearer.handCutNodes, glm::vec3(limb.points.front()) / metres_);
        if (host && !bearer.findHost(limb))
            fit.anchored = bearer.hosts(metres_).anchor(limb, *host);
        const std::vector<std::uint32_t> controlNodes =
            addDrawnLimb(builder, bearer.shoots, fit.anchored, host, metres_, bearer.taper);
        bendAddedBranches(builder);
        for (const std::uint32_t node : controlNodes)
            fit.points.emplace_back(builder.skeleton().nodes[node].tip * metres_);
    }
    return uncut;
}

void PlantShaper::fitEdits(const CopyOnWrite<HandEdits>& edits, DerivationCache& words, int lastStep) {
    edits_ = edits;
    Adult adult(words, lastStep);
    adultStep_ = lastStep;
    adultSize_ = adult.unedited.size;

    std::vector<CrownStroke> vacated = fitBends(adult);
    applyForces(adult.shaped, adult.unedited);
    fitCrown(adult, std::move(vacated));
    BranchBuilder& builder = adult.startBranches();
    if (volume_)
        fillCrown(builder, adult.shoots, *program_, *volume_, metres_);
    bendAddedBranches(builder);
    const float ownLoad = adult.unedited.loads[0];
    if (const float load = warp_ ? computeLoads(builder.skeleton())[0] : 0; load > 0 && ownLoad > 0)
        crownGirth_ = std::min(std::pow(ownLoad / load, 0.45F * adult.taper), 2.0F);
    // Drawn limbs take their girth from their hosts'.
    for (std::uint32_t node = 0; crownGirth_ > 1 && node < adult.unedited.loads.size(); ++node)
        builder.setGirth(node, builder.skeleton().girths[node] * girthFactorAt(adult.unedited, node, crownGirth_));
    const std::unique_ptr<Adult> uncut = fitLimbs(adult, words);
    for (Adult* each : {&adult, uncut.get()})
        if (each && !each->builder->skeleton().addedKeys.empty())
            branches_.push_back(scheduleBranches(std::move(*each->builder), words, lastStep / 8));
}

void PlantShaper::setClippings(const GrowthPlan& plan, int lastStep, int lastCommonStep) {
    const std::map<int, std::vector<PruneOp>> before = std::exchange(clippings_, {});
    for (const auto& [step, op] : plan.clippings())
        if (step <= lastStep && !clippings_.contains(step))
            std::ranges::copy_if(plan.pruneOpsAt(step), std::back_inserter(clippings_[step]),
                                 [](const PruneOp& each) { return each.kind != PruneOp::Branch; });
    std::erase_if(fittedClippings_, [&](const auto& entry) {
        const int step = entry.first;
        return step > lastCommonStep || !clippings_.contains(step) || clippings_.at(step) != before.at(step);
    });
}

std::vector<int> PlantShaper::clippingsShownAt(int step) const {
    auto entry = clippings_.upper_bound(step);
    if (entry != clippings_.begin())
        --entry;
    std::vector<int> shown;
    for (; entry != clippings_.end() && entry->first <= step + clippingSteps; ++entry)
        shown.push_back(entry->first);
    return shown;
}

// A transition shows two steps at once.
void PlantShaper::keepClippingsAround(int step) {
    std::set<int> shown;
    for (int nearby = step - 1; nearby <= step + 1; ++nearby)
        std::ranges::copy(clippingsShownAt(nearby), std::inserter(shown, shown.end()));
    std::erase_if(fittedClippings_, [&](const auto& entry) { return !shown.contains(entry.first); });
}

void PlantShaper::fitClippings(DerivationCache& words, int step) {
    for (const int cutStep : clippingsShownAt(step)) {
        if (fittedClippings_.contains(cutStep))
            continue;
        if (fittedClippings_.size() >= maxFittedClippings)
            keepClippingsAround(step);
        const std::vector<PruneOp>& ops = clippings_.at(cutStep);
        const PruneOp& op = *std::ranges::find(ops.rbegin(), ops.rend(), true, &PruneOp::dense);
        Adult adult(words, cutStep);
        reshape(adult.shaped, adult.unedited);
        BranchBuilder& builder = adult.startBranches();
        fillCrown(builder, adult.shoots, *program_, {volumeAfter(op, adult.natural, metres_), {}}, metres_);
        fittedClippings_.emplace(cutStep, scheduleBranches(std::move(builder), words, cutStep - clippingSteps));
    }
}

float PlantShaper::metresInCrown(const UneditedPlant& unedited) const {
    return metres_ / (unedited.step >= adultStep_ ? 1 : std::clamp(unedited.size / adultSize_, 1e-3F, 1.0F));
}

void PlantShaper::applyForces(Skeleton& skeleton, const UneditedPlant& unedited) const {
    for (const Force& force : edits_->forces)
        if (force.enabled)
            applyForce(skeleton, force, unedited.loads, unedited.size, metresInCrown(unedited));
}

void PlantShaper::applyCrown(Skeleton& skeleton, const UneditedPlant& unedited) const {
    const float metres = metresInCrown(unedited);
    if (warp_)
        warp_->apply(skeleton, metres);
    if (!volume_)
        return;
    // A seedling is too sparse to have the crown's shape, and would lose its few leaves to it.
    const float youth = 1 - metres_ / metres;
    const bool isFree = !warp_;
    clipToVolume(skeleton, *volume_, metres,
                 isFree ? 0 : 0.6F * youth * youth * youth * volume_->shapeBounds().radius());
}

void PlantShaper::reshape(Skeleton& skeleton, const UneditedPlant& unedited) const {
    for (const FittedBend& bend : bends_)
        applyBend(skeleton, bend.jointsIn(unedited.axes));
    applyForces(skeleton, unedited);
    applyCrown(skeleton, unedited);
}

void PlantShaper::appendBranches(Skeleton& skeleton, const UneditedPlant& unedited, const CutSteps& cuts) const {
    for (std::uint64_t group = 0; const AddedBranches& branches : branches_)
        branches.appendTo(skeleton, unedited, cuts, group++);
    for (const int cutStep : clippingsShownAt(unedited.step))
        fittedClippings_.at(cutStep).appendTo(skeleton, unedited, cuts,
                                              branches_.size() + static_cast<std::size_t>(cutStep));
}

// The earlier skeletons may be gone, so each bite is taken from this one, and is shorter with each step since.
void PlantShaper::addRecentBites(const Checkpoint& word, const GrowthPlan& plan, const Skeleton& reshaped,
                                 const UneditedPlant& unedited, CutSteps& cuts) const {
    std::optional<Skeleton> whole;
    for (int step = word.generation - pickedSteps; step < word.generation; ++step) {
        for (PruneOp op : plan.pruneOpsAt(step)) {
            if (op.kind != PruneOp::Graze)
                continue;
            if (!whole)
                appendBranches(whole.emplace(reshaped), unedited, cuts);
            op.bite *= 1 - (word.generation - step) / (pickedSteps + 1.0);
            for (const CutRange& cut : PruneTarget{*program_, word.word, *whole, {}}.findAddedCuts(op, metres_))
                cuts.emplace(whole->keyOfAdded(cut.nodes.begin), step);
        }
    }
}

void PlantShaper::shape(const Checkpoint& word, const GrowthPlan& plan, Skeleton& skeleton) const {
    const UneditedPlant unedited = measurePlant(word, skeleton);
    reshape(skeleton, unedited);
    CutSteps earlierCuts = findEarlierCuts(plan, word.generation);
    addRecentBites(word, plan, skeleton, unedited, earlierCuts);
    appendBranches(skeleton, unedited, earlierCuts);
    const float factor = std::pow(crownGirth_, metres_ / metresInCrown(unedited));
    for (std::size_t index = 0; index < skeleton.girths.size(); ++index)
        skeleton.girths[index] *= girthFactorAt(unedited, index, factor);
    for (std::uint32_t salt = 0; const CrownStroke& stroke : edits_->strokes)
        if (++salt; stroke.enabled && stroke.kind == CrownStroke::ThinLeaves)
            thinLeaves(skeleton, stroke, salt, metresInCrown(unedited));
}

void PlantShaper::apply(const Checkpoint& word, DerivationCache& words, StepSkeleton& step) {
    fitClippings(words, word.generation);
    const GrowthPlan& plan = words.plan();
    shape(word, plan, step.skeleton);
    const PruneTarget target{*program_, word.word, step.skeleton, {}};
    for (std::size_t index = 0; const PruneOp& op : plan.pruneOpsAt(word.generation))
        std::ranges::copy(target.findAddedCuts(op, metres_), std::back_inserter(step.cuts[index++]));
}

} // namespace sward
