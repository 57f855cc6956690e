#include "core/scene/nursery.h"

#include "core/base/parallel.h"
#include "core/lsystem/compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sward {
namespace {

constexpr std::size_t mostMorphBytes = std::size_t{768} << 20U;
constexpr int farthestAhead = 64;

std::size_t morphBytes(const Growth& growth) {
    std::size_t bytes = 0;
    for (const auto& [step, mesh] : growth.morphs)
        bytes += mesh->bytes();
    return bytes;
}

MeshPointer shared(Result<PlantMesh> mesh) {
    return std::make_shared<const PlantMesh>(orThrow(std::move(mesh)));
}

/// The plant at its last step. In the preview that is the last one that fits, and `overrun` then tells of the next.
Growth growAdult(Grower& grower, std::optional<Diagnostic>& overrun) {
    Growth growth{.ownSteps = grower.ownSteps(), .lastStep = -1};
    int tooLarge = grower.schedule().lastStep() + 1;
    // Down in growing strides until one fits, and then by halves.
    for (int stride = 1; growth.lastStep + 1 < tooLarge; stride *= overrun ? 2 : 1) {
        const int step =
            growth.stills.empty() ? std::max(tooLarge - std::max(stride / 2, 1), 0) : (growth.lastStep + tooLarge) / 2;
        grower.endAt(step);
        Result<PlantMesh> mesh = grower.still(step);
        if (mesh || mesh.error().excess == 0 || !grower.budget().isPreview) {
            growth.stills = {{step, shared(std::move(mesh))}};
            growth.lastStep = step;
        } else {
            overrun = mesh.error();
            if (overrun->place.line == 0)
                overrun->message = fmt::format("at step {} {}", step, overrun->message);
            tooLarge = grower.latestStep() < 0 ? step : std::min(step, grower.latestStep() + 1);
        }
    }
    if (growth.stills.empty())
        throw Fault(*overrun);
    grower.endAt(growth.lastStep);
    growth.modules = orThrow(grower.derivation(growth.lastStep))->word.size();
    growth.cutShort = overrun.has_value();
    if (overrun) {
        overrun->severity = Severity::Warning;
        overrun->message += fmt::format(", so step {} is shown", growth.lastStep);
    }
    return growth;
}

/// Drops the morphs that are farthest from `step` until the rest fit.
void makeRoom(Growth& growth, int step) {
    while (growth.morphs.size() > 1 &&
           (morphBytes(growth) > mostMorphBytes || growth.morphs.size() > 4 * std::size_t{farthestAhead})) {
        const int first = growth.morphs.begin()->first;
        const int last = growth.morphs.rbegin()->first;
        growth.morphs.erase(step - first > last - step ? first : last);
    }
}

} // namespace

Checked<Grower> sow(const Species& species, std::int64_t seed, const GrowthOptions& options,
                    const std::optional<std::filesystem::path>& folder) {
    auto [program, diagnostics] = lsys::compile(species.rules);
    if (!program)
        return {.diagnostics = diagnostics};
    lsys::Conditions conditions{options.seed, options.values};
    if (!conditions.seed && seed != Plant::seedOfRules)
        conditions.seed = seed;
    Result<Grower> grower = Grower::create(*program, conditions, species.stages, options.budget);
    if (grower && folder) {
        grower->useFiles(LinkedLooks::read(**program, species.folderWithin(*folder)));
        std::ranges::copy(grower->files().warnings, std::back_inserter(diagnostics));
    }
    if (grower)
        return {std::move(*grower), diagnostics};
    diagnostics.push_back(grower.error());
    return {.diagnostics = diagnostics};
}

Nursery::Bed& Nursery::bedFor(const Project& project, Specimen specimen, bool crowded) {
    const Species& species = *project.findSpecies(specimen.species);
    const Schedule schedule(species.stages);
    const auto [entry, isNew] = beds_.try_emplace(specimen);
    Bed& bed = entry->second;
    GrowthOptions options = options_;
    if (budgets_.contains(species.id))
        options.budget = budgets_[species.id];
    const auto hasChanged = [](const FileStamp& file) { return file != FileStamp::of(file.path); };
    if (isNew || bed.budget != options.budget || bed.rules != species.rules || (crowded && !bed.crowded) ||
        bed.hasStages == species.stages.empty() || !bed.schedule.derivesLike(schedule) ||
        std::ranges::any_of(bed.files, hasChanged)) {
        auto [grower, diagnostics] = sow(species, specimen.seed, options, project.folder);
        if (grower && crowded)
            grower->growForCrowds();
        std::vector<FileStamp> files = grower ? grower->files().stamps : std::vector<FileStamp>();
        bed = {species.rules,          schedule, !species.stages.empty(), options.budget, std::move(grower),
               std::move(diagnostics), crowded,  std::move(files)};
    }
    return bed;
}

bool Nursery::work(Bed& bed, const std::stop_token& stop, const std::function<void(Grower&)>& job) {
    if (!bed.grower)
        return false;
    bed.grower->stopWith(stop);
    const Result<> done = attempt([&, &grower = *bed.grower] { job(grower); });
    if (!done && !stop.stop_requested()) {
        bed.diagnostics.push_back(done.error());
        // A transition is larger than either of its ends, so it may be the first not to fit.
        if (bed.grown && bed.budget.isPreview && done.error().excess > 0)
            bed.diagnostics.back().severity = Severity::Warning;
        bed.grower.reset();
    }
    return done.has_value();
}

std::optional<Growth> Nursery::tendBed(Bed& bed, const Species& species, Specimen specimen,
                                       std::span<const Plant* const> plants, const Moment& moment,
                                       const std::stop_token& stop) const {
    std::optional<Growth> changed;
    work(bed, stop, [&](Grower& grower) {
        std::optional<Diagnostic> overrun;
        Growth growth = bed.grown ? garden_.growths.at(specimen) : growAdult(grower, overrun);
        bool grew = !bed.grown;
        const Schedule schedule(species.stages, growth.ownSteps);
        bed.oldest.reset();
        for (const Plant* plant : plants) {
            const double age = growth.reachable(moment.age.value_or(schedule.ageOf(*plant, moment.time)));
            const Age at(age);
            bed.oldest = std::max(bed.oldest.value_or(at.step), at.step);
            if (growth.exactly(age))
                continue;
            // In the preview the playhead is about to move on, and the morph serves the whole age too.
            if (at.whole() && !options_.budget.isPreview)
                growth.stills[at.step] = shared(grower.still(at.step));
            else
                growth.morphs[at.step] = shared(grower.morph(at.step));
            if (options_.budget.isPreview)
                makeRoom(growth, at.step);
            grew = true;
        }
        if (grew)
            changed = std::move(growth);
        bed.grown = true;
        if (overrun)
            bed.diagnostics.push_back(*overrun);
    });
    return changed;
}

bool Nursery::updateReports() {
    std::map<int, RuleReport> reports;
    for (const auto& [specimen, bed] : beds_) {
        if (RuleReport& report = reports[specimen.species]; !hasErrors(report.diagnostics)) {
            report = {bed.rules, bed.diagnostics};
            std::ranges::transform(bed.files, std::back_inserter(report.files), &FileStamp::path);
        }
    }
    return std::exchange(garden_.reports, reports) != reports;
}

bool Nursery::tend(const Project& project, const Moment& moment, const std::stop_token& stop) {
    const Pool pool(project);
    const auto isUnwanted = [&](const auto& entry) { return !pool.specimens().contains(entry.first); };
    std::erase_if(beds_, isUnwanted);
    bool changed = std::erase_if(garden_.growths, isUnwanted) > 0;

    std::map<Specimen, std::vector<const Plant*>> plants;
    for (const Plant& plant : project.plants)
        plants[pool.specimenOf(plant)].push_back(&plant);
    std::vector<std::tuple<Specimen, Bed*, std::span<const Plant* const>>> chores;
    for (const Specimen specimen : pool.specimens())
        chores.emplace_back(specimen, &bedFor(project, specimen, pool.isCrowd(specimen.species)), plants[specimen]);

    std::vector<std::optional<Growth>> grown(chores.size());
    parallelFor(chores.size(), [&](std::size_t index) {
        const auto& [specimen, bed, own] = chores[index];
        grown[index] = tendBed(*bed, *project.findSpecies(specimen.species), specimen, own, moment, stop);
    });
    for (std::size_t index = 0; index < chores.size(); ++index) {
        if (std::optional<Growth>& growth = grown[index]) {
            garden_.growths[std::get<Specimen>(chores[index])] = std::move(*growth);
            changed = true;
        }
    }
    return (!stop.stop_requested() && updateReports()) || changed;
}

bool Nursery::growAhead(const std::stop_token& stop) {
    std::size_t bytes = 0;
    for (const auto& [specimen, growth] : garden_.growths)
        bytes += morphBytes(growth);
    for (int distance = 0; distance <= farthestAhead && bytes < mostMorphBytes / 2; ++distance) {
        for (auto& [specimen, bed] : beds_) {
            if (!bed.grown || !bed.grower || !bed.oldest)
                continue;
            Growth& growth = garden_.growths.at(specimen);
            if (growth.adult().bytes() > mostMorphBytes / 4)
                continue;
            for (const int step : {*bed.oldest + distance, *bed.oldest - distance}) {
                if (step < -1 || step >= growth.lastStep || growth.morphs.contains(step))
                    continue;
                work(bed, stop, [&](Grower& grower) { growth.morphs.emplace(step, shared(grower.morph(step))); });
                makeRoom(growth, *bed.oldest);
                updateReports();
                return !stop.stop_requested();
            }
        }
    }
    return false;
}

} // namespace sward
