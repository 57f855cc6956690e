#include "core/plant/growth/derivation_cache.h"

#include "core/base/text.h"
#include "core/lsystem/rewrite/light_grid.h"
#include "core/lsystem/rewrite/skeleton_builder.h"
#include "core/plant/growth/volume_surroundings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace sward {
namespace {

constexpr std::size_t maxCheckpointBytes = std::size_t{64} << 20U;
/// Without `shed:`, a branch is shed if its light, counting only the shade of neighbouring plants, is below this
/// fraction of the plant's mean.
constexpr double defaultShedRatio = 0.85;

/// `lightGrid` is that of the plant and its neighbours, or null if it is not known yet.
CutRanges findShedBranches(const PruneTarget& target, double minimum, std::span<const lsys::ShadowCaster> neighbours,
                           std::shared_ptr<const lsys::LightGrid> lightGrid) {
    const std::vector<lsys::ShadowCaster> own = lsys::computeShadowCasters(target.skeleton, target.program);
    if (!lightGrid || minimum <= 0)
        lightGrid = std::make_shared<const lsys::LightGrid>(own, neighbours,
                                                            lsys::LightGrid::Options{.selfShadowing = minimum > 0});
    std::vector<float> light;
    glm::dvec2 sum(0, 1e-30);
    for (const lsys::ShadowCaster& each : own)
        sum += glm::dvec2(light.emplace_back(lightGrid->lightAt(each.position)) * each.area, each.area);
    return target.findShadedBranches(light, own, minimum > 0 ? minimum : defaultShedRatio * sum.x / sum.y);
}

/// Adds the keys of the brackets around the branches that `ops` cut by hand.
void addStumps(std::vector<std::uint64_t>& stumps, const lsys::Word& word, std::span<const PruneOp> ops) {
    for (const PruneOp& op : ops) {
        auto module = static_cast<std::size_t>(std::ranges::find(word.keys, op.key) - word.keys.begin());
        if (op.kind != PruneOp::Branch || op.regrows || module == word.keys.size())
            continue;
        int depth = 1;
        while (depth > 0 && module-- > 0)
            depth += word.symbols[module] == lsys::closeBracket  ? 1
                     : word.symbols[module] == lsys::openBracket ? -1
                                                                 : 0;
        stumps.push_back(depth == 0 ? word.keys[module] : 0);
    }
}

bool wordsCanShrink(const lsys::Program& program) {
    const auto shortens = [](const lsys::Rule& rule) {
        return rule.phase <= lsys::Phase::Decompose && rule.successor.symbols.size() < rule.predecessor.size();
    };
    return program.shed || std::ranges::count(program.symbols, "%", &lsys::Symbol::name) > 0 ||
           std::ranges::any_of(program.rules, shortens);
}

} // namespace

DerivationCache::DerivationCache(std::shared_ptr<const lsys::Program> program, lsys::StepParameters stepParameters,
                                 GrowthPlan plan, SurroundingsProvider surroundings, lsys::Budget budget)
    : program_(std::move(program)), stepParameters_(std::move(stepParameters)), plan_(std::move(plan)),
      surroundings_(std::move(surroundings)), budget_(std::move(budget)) {
    stepParameters_.forceKeys =
        stepParameters_.forceKeys || plan_.firstStepWith(PruneOp::Branch) || !plan_.clippings().empty();
}

bool DerivationCache::needsScale() const {
    return program_->hasQueries() || surroundings_ || plan_.firstStepWith(PruneOp::Graze) ||
           plan_.firstStepWith(PruneOp::InsideVolume) || plan_.firstStepWith(PruneOp::OutsideVolume) ||
           std::ranges::any_of(plan_.inputs, [](const auto& entry) { return !entry.second.volumes.empty(); });
}

void DerivationCache::setScale(double metres) {
    stepParameters_.scale = metres;
    checkpoints_.clear();
    checkpointBytes_ = 0;
    latest_.reset();
    splices_.clear();
}

std::size_t DerivationCache::cachedBytes() const {
    const std::size_t programBytes = program_->source.size() + 2 * std::span(program_->code).size_bytes() +
                                     2 * std::span(program_->rules).size_bytes() +
                                     std::span(program_->symbols).size_bytes();
    return programBytes + checkpointBytes_ +
           (latest_ && !checkpoints_.contains(latest_->generation) ? latest_->bytes() : 0);
}

void DerivationCache::eraseCheckpoints(int first, int end) {
    for (auto entry = checkpoints_.lower_bound(first); entry != checkpoints_.end() && entry->first < end;
         entry = checkpoints_.erase(entry))
        checkpointBytes_ -= entry->second->bytes();
}

void DerivationCache::dropCheckpoints() {
    eraseCheckpoints(1, std::numeric_limits<int>::max());
}

void DerivationCache::dropCheckpointsBefore(int step) {
    eraseCheckpoints(1, step);
    splices_.erase(splices_.begin(), splices_.lower_bound(step));
}

void DerivationCache::setPlan(GrowthPlan plan) {
    assert(stepParameters_.forceKeys);
    const int last = lastCommonStep(plan);
    plan_ = std::move(plan);
    eraseCheckpoints(last + 1, std::numeric_limits<int>::max());
    splices_.erase(splices_.lower_bound(last), splices_.end());
    if (latestStep() > last)
        latest_ = checkpoints_.empty() ? nullptr : checkpoints_.rbegin()->second;
}

int DerivationCache::lastCommonStep(const GrowthPlan& other) const {
    if (plan_.inputsAt(0) != other.inputsAt(0))
        return -1;
    // Plans differ only at their entries, which are far fewer than their steps.
    int last = std::min(plan_.lastStep, other.lastStep);
    const auto lowerToFirstDifference = [&last](const auto& entries, const auto& differs) {
        for (auto entry = entries.begin(); entry != entries.end() && entry->first < last; ++entry)
            last = differs(entry->first) ? entry->first : last;
    };
    for (const GrowthPlan* plan : {&plan_, &other}) {
        lowerToFirstDifference(plan->inputs, [&](int step) { return plan_.inputsAt(step) != other.inputsAt(step); });
        lowerToFirstDifference(plan->pruneOps, [&](int step) {
            return !std::ranges::equal(plan_.pruneOpsAt(step), other.pruneOpsAt(step));
        });
    }
    return last;
}

void DerivationCache::reuseFrom(const DerivationCache& other) {
    const bool isCompatible = stepParameters_ == other.stepParameters_ && (other.tracksLineage() || !tracksLineage());
    int last = isCompatible ? lastCommonStep(other.plan_) : -1;
    if (grazedShape_ || other.grazedShape_)
        last = std::min(last, plan_.firstStepWith(PruneOp::Graze).value_or(last));
    for (const auto& [step, derivation] : other.checkpoints_) {
        if (step <= last && checkpoints_.emplace(step, derivation).second) {
            checkpointBytes_ += derivation->bytes();
            latest_ = derivation;
        }
    }
    splices_.insert(other.splices_.begin(), other.splices_.lower_bound(last));
}

lsys::StepParameters DerivationCache::stepParametersFor(int step) const {
    const StepInputs& inputs = plan_.inputsAt(step);
    lsys::StepParameters stepParameters = stepParameters_;
    stepParameters.table = inputs.table;
    stepParameters.water *= inputs.site.water;
    stepParameters.light *= inputs.site.light;
    for (const auto& [name, value] : inputs.values)
        stepParameters.values[name] = value;
    if (surroundings_)
        stepParameters.surroundings = surroundings_(step, inputs, stepParameters.scale, budget_.stop);
    if (!inputs.volumes.empty())
        stepParameters.surroundings = withVolumes(stepParameters.surroundings, inputs.volumes, stepParameters.scale);
    return stepParameters;
}

lsys::Environment DerivationCache::environmentOf(const lsys::Derivation& derivation) const {
    const int step = derivation.generation;
    return orThrow(
        lsys::bindEnvironment(*program_, stepParametersFor(std::max(step - 1, 0)), step, &derivation.variables));
}

Skeleton DerivationCache::buildSkeleton(const Checkpoint& derivation, bool withModuleTables,
                                        lsys::DerivationTrace* trace) const {
    const auto build = [&](bool withTables) {
        return orThrow(lsys::buildSkeleton(derivation.word, environmentOf(derivation), budget_, withTables, trace));
    };
    if (!keepsSkeletons_ || trace)
        return build(withModuleTables);
    if (!derivation.skeleton)
        derivation.skeleton = build(true);
    return *derivation.skeleton;
}

DerivationCache::Pointer DerivationCache::store(Checkpoint checkpoint) {
    latest_ = std::make_shared<const Checkpoint>(std::move(checkpoint));
    if (checkpointBytes_ + latest_->bytes() <= maxCheckpointBytes &&
        checkpoints_.emplace(latest_->generation, latest_).second)
        checkpointBytes_ += latest_->bytes();
    return latest_;
}

DerivationCache::Pointer DerivationCache::start(lsys::DerivationTrace* trace) {
    Checkpoint axiom{orThrow(lsys::startDerivation(*program_, stepParametersFor(0), budget_, trace))};
    if (tracksLineage())
        axiom.lineage = Lineage(axiom.word, *program_);
    return store(std::move(axiom));
}

DerivationCache::Pointer DerivationCache::advance(const Checkpoint& before, lsys::ModuleMap* moduleMap,
                                                  lsys::DerivationTrace* trace) {
    if (stepParameters_.deadline)
        stepParameters_.deadline->check();
    std::optional<lsys::TurtleQueries> queries;
    const std::vector<lsys::Splice> splices = computeSplices(before, queries);
    lsys::ModuleMap ownMap;
    lsys::ModuleMap* map = moduleMap || !tracksLineage() ? moduleMap : &ownMap;
    Checkpoint after{orThrow(lsys::deriveStep(before, *program_, stepParametersFor(before.generation), budget_, splices,
                                              map, trace, queries ? &*queries : nullptr))};
    if (tracksLineage())
        after.lineage = before.lineage.advance(before.word, splices, *map, after.word, *program_);
    after.stumps = before.stumps;
    addStumps(after.stumps, before.word, plan_.pruneOpsAt(before.generation));
    return store(std::move(after));
}

DerivationCache::Pointer DerivationCache::derivation(int step) {
    const auto later = checkpoints_.upper_bound(step);
    Pointer current = later == checkpoints_.begin() ? start(nullptr) : std::prev(later)->second;
    if (latest_->generation <= step && latest_->generation > current->generation)
        current = latest_;
    while (current->generation < step) {
        checkWorkEstimate(*current, step);
        current = advance(*current, nullptr, nullptr);
    }
    return current;
}

// Waits until some work is done: an exploding word hits the module limit first, which is the better error.
void DerivationCache::checkWorkEstimate(const lsys::Derivation& reached, int step) const {
    const std::uint64_t minimum =
        reached.work + reached.word.size() * static_cast<std::uint64_t>(step - reached.generation);
    if (minimum <= budget_.work || reached.work < budget_.work / 8 || budget_.isPreview || surroundings_ ||
        !plan_.pruneOps.empty() || stepParameters_.deadline || wordsCanShrink(*program_))
        return;
    throw program_->errorAt(program_->axiomRange,
                            fmt::format("by step {}, more modules are rewritten than the limit of {}; use fewer steps, "
                                        "or raise the limit with --max-work",
                                        step, withCommas(budget_.work)));
}

DerivationCache::Pointer DerivationCache::rederive(int step, lsys::ModuleMap* moduleMap, lsys::DerivationTrace* trace) {
    const Pointer before = derivation(std::max(step - 1, 0));
    if (step > 0)
        return advance(*before, moduleMap, trace);
    if (moduleMap)
        *moduleMap = {{0, static_cast<std::uint32_t>(before->word.size())}};
    return start(trace);
}

std::vector<CutRanges> DerivationCache::findCutRanges(const Checkpoint& derivation, const Skeleton& skeleton) const {
    const std::span<const PruneOp> ops = plan_.pruneOpsAt(derivation.generation);
    if (ops.empty())
        return {};
    const PruneTarget target{*program_, derivation.word, skeleton};
    std::optional<Skeleton> shaped;
    if (grazedShape_ && std::ranges::count(ops, PruneOp::Graze, &PruneOp::kind) > 0)
        grazedShape_(derivation, shaped.emplace(skeleton));
    const PruneTarget grazed{*program_, derivation.word, shaped ? *shaped : skeleton, target.apices};
    std::vector<CutRanges> cuts;
    for (const PruneOp& op : ops)
        cuts.push_back((op.kind == PruneOp::Graze ? grazed : target).findCutRanges(op, stepParameters_.scale));
    return cuts;
}

std::vector<lsys::Splice> DerivationCache::computeSplices(const Checkpoint& derivation,
                                                          std::optional<lsys::TurtleQueries>& queries) {
    const int step = derivation.generation;
    if (!program_->shed && !surroundings_ && plan_.pruneOpsAt(step).empty() && plan_.inputsAt(step).volumes.empty())
        return {};
    if (splices_.contains(step))
        return splices_[step];

    const lsys::Environment environment = orThrow(lsys::bindEnvironment(*program_, stepParametersFor(step), step));
    const std::vector<lsys::ShadowCaster> neighbours = environment.surroundings->neighbourCasters();
    const bool sheds = program_->shed ? environment.shed > 0 : !neighbours.empty();
    if (!sheds && plan_.pruneOpsAt(step).empty())
        return {};

    // A word is drawn with the last step's inputs, and grows with the next one's.
    if (!surroundings_ && !derivation.skeleton && plan_.inputsAt(std::max(step - 1, 0)) == plan_.inputsAt(step))
        queries = lsys::queryTurtleWithSkeleton(derivation.word, environmentOf(derivation), budget_);
    const Skeleton skeleton =
        queries && queries->skeleton ? std::move(*queries->skeleton) : buildSkeleton(derivation, true);
    const PruneTarget target{*program_, derivation.word, skeleton};
    CutRanges cuts =
        sheds ? findShedBranches(target, environment.shed, neighbours, queries ? queries->lightGrid : nullptr)
              : CutRanges();
    for (const CutRanges& opCuts : findCutRanges(derivation, skeleton))
        cuts.insert(cuts.end(), opCuts.begin(), opCuts.end());
    cuts = outermost(std::move(cuts));
    if (cuts.empty())
        return splices_[step] = {};

    std::vector<lsys::Splice> splices;
    const ModuleIndex index(derivation.word, *program_);
    for (const CutRange& cut : cuts) {
        const std::uint32_t module = cut.modules.begin;
        const lsys::Word bud = cut.regrows    ? derivation.lineage.firstFormOf(module, *program_)
                               : cut.buds > 0 ? derivation.lineage.budOf(module, *program_)
                                              : lsys::Word();
        splices.push_back(target.buildStump(cut, cut.regrows && bud.size() == 0 ? index.extract(module) : bud));
    }
    return splices_[step] = splices;
}

} // namespace sward
