#include "core/scene/nursery.h"

#include "core/lsystem/compiler.h"

#include <algorithm>
#include <utility>

namespace sward {
namespace {

constexpr std::size_t mostMorphBytes = std::size_t{768} << 20U;
constexpr int farthestAhead = 64;

/// A species without plants is grown too, so that its rules and its timeline can be worked on.
std::set<Specimen> specimensOf(const Project& project) {
    std::set<Specimen> specimens;
    for (const Plant& plant : project.plants)
        specimens.insert(Specimen::of(plant));
    for (const Species& species : project.species)
        if (std::ranges::count(project.plants, species.id, &Plant::species) == 0)
            specimens.insert({species.id, Plant::seedOfRules});
    return specimens;
}

std::size_t morphBytes(const Growth& growth) {
    std::size_t bytes = 0;
    for (const auto& [step, mesh] : growth.morphs)
        bytes += mesh->bytes();
    return bytes;
}

MeshPointer shared(Result<PlantMesh> mesh) {
    return std::make_shared<const PlantMesh>(orThrow(std::move(mesh)));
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

Checked<Grower> sow(const Species& species, std::int64_t seed, const GrowthOptions& options) {
    auto [program, diagnostics] = lsys::compile(species.rules);
    if (!program)
        return {.diagnostics = diagnostics};
    lsys::Conditions conditions{options.seed, options.values};
    if (!conditions.seed && seed != Plant::seedOfRules)
        conditions.seed = seed;
    Result<Grower> grower = Grower::create(*program, conditions, species.stages, options.budget);
    if (grower)
        return {std::move(*grower), diagnostics};
    diagnostics.push_back(grower.error());
    return {.diagnostics = diagnostics};
}

Nursery::Bed& Nursery::bedFor(const Species& species, Specimen specimen) {
    const Schedule schedule(species.stages);
    const auto [entry, isNew] = beds_.try_emplace(specimen);
    Bed& bed = entry->second;
    if (isNew || bed.rules != species.rules || bed.hasStages == species.stages.empty() ||
        !bed.schedule.derivesLike(schedule)) {
        auto [grower, diagnostics] = sow(species, specimen.seed, options_);
        bed = {species.rules, schedule, !species.stages.empty(), std::move(grower), std::move(diagnostics)};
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
        bed.grower.reset();
    }
    return done.has_value();
}

bool Nursery::tendBed(Bed& bed, const Project& project, Specimen specimen, const Moment& moment,
                      const std::stop_token& stop) {
    bool changed = false;
    const bool done = work(bed, stop, [&](Grower& grower) {
        Growth growth =
            bed.grown ? garden_.growths.at(specimen) : Growth{grower.ownSteps(), grower.schedule().lastStep()};
        if (!bed.grown) {
            growth.stills[growth.lastStep] = shared(grower.still(growth.lastStep));
            growth.modules = orThrow(grower.derivation(growth.lastStep))->word.size();
            changed = true;
        }
        const Schedule schedule(project.findSpecies(specimen.species)->stages, growth.ownSteps);
        for (const Plant& plant : project.plants) {
            const double age = moment.age.value_or(schedule.ageAt(plant.ownTime(moment.time)));
            if (Specimen::of(plant) != specimen || growth.exactly(age))
                continue;
            // In the preview the playhead is about to move on, and the morph serves the whole age too.
            if (const Age at(age); at.whole() && !options_.budget.isPreview)
                growth.stills[at.step] = shared(grower.still(at.step));
            else
                growth.morphs[at.step] = shared(grower.morph(at.step));
            if (options_.budget.isPreview)
                makeRoom(growth, Age(age).step);
            changed = true;
        }
        garden_.growths[specimen] = std::move(growth);
        bed.grown = true;
    });
    return done && changed;
}

bool Nursery::updateReports() {
    std::map<int, RuleReport> reports;
    for (const auto& [specimen, bed] : beds_)
        if (!hasErrors(reports[specimen.species].diagnostics))
            reports[specimen.species] = {bed.rules, bed.diagnostics};
    return std::exchange(garden_.reports, reports) != reports;
}

bool Nursery::tend(const Project& project, const Moment& moment, const std::stop_token& stop) {
    const std::set<Specimen> wanted = specimensOf(project);
    std::erase_if(beds_, [&](const auto& entry) { return !wanted.contains(entry.first); });
    bool changed = std::erase_if(garden_.growths, [&](const auto& entry) { return !wanted.contains(entry.first); }) > 0;
    for (const Specimen specimen : wanted)
        changed |= tendBed(bedFor(*project.findSpecies(specimen.species), specimen), project, specimen, moment, stop);
    return (!stop.stop_requested() && updateReports()) || changed;
}

bool Nursery::growAhead(const Project& project, const Moment& moment, const std::stop_token& stop) {
    std::size_t bytes = 0;
    for (const auto& [specimen, growth] : garden_.growths)
        bytes += morphBytes(growth);
    for (int distance = 0; distance <= farthestAhead && bytes < mostMorphBytes / 2; ++distance) {
        for (const Plant& plant : project.plants) {
            Bed& bed = beds_.at(Specimen::of(plant));
            if (!bed.grown || !bed.grower)
                continue;
            Growth& growth = garden_.growths.at(Specimen::of(plant));
            const int now = Age(garden_.ageOf(plant, project, moment)).step;
            for (const int step : {now + distance, now - distance}) {
                if (step < -1 || step >= growth.lastStep || growth.morphs.contains(step))
                    continue;
                work(bed, stop, [&](Grower& grower) { growth.morphs.emplace(step, shared(grower.morph(step))); });
                makeRoom(growth, now);
                updateReports();
                return !stop.stop_requested();
            }
        }
    }
    return false;
}

} // namespace sward
