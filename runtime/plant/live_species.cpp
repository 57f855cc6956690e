#include "runtime/plant/live_species.h"

#include "core/base/hash.h"
#include "core/lsystem/syntax/compiler.h"

#include <fmt/format.h>

namespace sward::runtime {
namespace {

TimelinePlanner compileFile(const PlantFile& file, const Limits& limits, std::shared_ptr<TextureCache> textures) {
    textures = textures ? textures : std::make_shared<TextureCache>();
    std::vector<CompiledSpecies> compiled;
    for (const PlantFile::Entry& species : file.species) {
        const auto [program, diagnostics] = lsys::compile(species.rules);
        if (!program)
            throw Error(*std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity));
        compiled.push_back({.program = *program,
                            .stages = species.stages,
                            .assets = species.assets,
                            .id = species.id,
                            .edits = file.edits});
        compiled.back().assets.textures = textures;
    }
    const Deadline deadline(limits.seconds);
    return {std::move(compiled), {.seed = file.seed, .values = file.values, .deadline = &deadline}, {}};
}

void addOnce(std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::count(names, name) == 0)
        names.push_back(name);
}

} // namespace

LiveSpecies::LiveSpecies(PlantFile file, const Limits& limits, std::shared_ptr<TextureCache> textures)
    : file_(std::move(file)), planner_(compileFile(file_, limits, std::move(textures))),
      stages_(file_.species[0].stages.empty() ? StageGraph::standard(planner_.ruleSteps()) : file_.species[0].stages) {
    for (const CompiledSpecies& species : compiled()) {
        for (const lsys::Global& global : species.program->globals)
            if (global.isSettable && species.program->declares(global.name))
                addOnce(params_, global.name);
        for (const lsys::Symbol& symbol : species.program->symbols)
            if (symbol.organ || symbol.name == "@O")
                addOnce(organs_, species.program->organs[symbol.organ.value_or(lsys::sphereOrgan)].name);
    }
}

std::uint64_t LiveSpecies::structureHash() const {
    std::uint64_t hash = 0;
    const auto add = [&hash](const lsys::Successor& successor) {
        for (const std::uint64_t salt : successor.salts)
            hash = combine64(hash, salt);
        hash = combine64(hash, 0);
    };
    add(program().axiom);
    for (const lsys::Rule& rule : program().rules)
        if (rule.phase <= lsys::Phase::Decompose)
            add(rule.successor);
    return hash;
}

const SpeciesMaterials& LiveSpecies::materials(const Limits& limits) const {
    const std::lock_guard lock(mutex_);
    return materials_ ? *materials_ : materials_.emplace(planner_, limits.budget(), Deadline(limits.seconds));
}

std::size_t LiveSpecies::measure(const Limits& limits) const {
    const Deadline deadline(limits.seconds);
    const GrowthPlan& plan = planner_.idealPlanOf(0);
    DerivationCache words(compiled()[0].program, {.seed = file_.seed, .values = file_.values, .deadline = &deadline},
                          plan, {}, limits.budget());
    const Skeleton skeleton = words.buildSkeleton(plan.lastStep);
    const bool draws =
        std::ranges::any_of(skeleton.nodes, [](const Node& node) { return node.kind != NodeKind::Move; });
    return draws ? std::max(skeleton.nodes.size(), words.derivation(plan.lastStep)->word.size()) : 0;
}

SpeciesPointer LiveSpecies::breed(const std::function<std::string(std::uint64_t)>& makeRules, std::uint64_t key,
                                  const Limits& limits) const {
    constexpr std::uint64_t tries = 12;
    constexpr std::size_t maxSizeRatio = 4;
    const std::size_t size = measure(limits);
    // Interpretation takes several modules for each node.
    Limits tight = limits;
    tight.modules = std::min(limits.modules, 10 * maxSizeRatio * (size + 100));
    for (std::uint64_t trial = 0; trial < tries; ++trial) {
        PlantFile file = file_;
        file.species[0].rules = makeRules(combine64(key, trial));
        SpeciesPointer child;
        const Result<std::size_t> childSize = catchErrors([&] {
            child = std::make_shared<const LiveSpecies>(std::move(file), tight, compiled()[0].assets.textures);
            return child->measure(tight);
        });
        if (childSize && *childSize * maxSizeRatio >= size && *childSize <= maxSizeRatio * (size + 100))
            return child;
    }
    throw Error(fmt::format("none of {} offspring grew into a plant; use a lower strength or another seed", tries));
}

} // namespace sward::runtime
