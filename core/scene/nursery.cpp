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

/// Finds the last position that fits the budget, which is the end outside the preview. `overrun` tells of the next.
void growAdult(Life& life, Growth& growth, std::optional<Diagnostic>& overrun) {
    const Course& course = life.course();
    growth.last = -1;
    int tooLarge = course.end() + 1;
    // Down in growing strides until one fits, and then by halves.
    for (int stride = 1; growth.last + 1 < tooLarge; stride *= overrun ? 2 : 1) {
        const int position =
            growth.stills.empty() ? std::max(tooLarge - std::max(stride / 2, 1), 0) : (growth.last + tooLarge) / 2;
        life.endAt(position);
        Result<PlantMesh> mesh = life.still(position);
        if (mesh || mesh.error().excess == 0 || !life.grower().budget().isPreview) {
            growth.stills = {{position, shared(std::move(mesh))}};
            growth.last = position;
            continue;
        }
        overrun = mesh.error();
        if (overrun->place.line == 0)
            overrun->message = fmt::format("at step {} {}", life.momentAt(position).step + 1, overrun->message);
        const int derived = life.growers().size() == 1 ? life.grower().latestStep() : -1;
        tooLarge = derived < 0 ? position : std::min(position, static_cast<int>(course.positionOf(derived)) + 1);
    }
    if (growth.stills.empty())
        throw Fault(*overrun);
    life.endAt(growth.last);
}

/// With its adult, and with all that it can inherit from an earlier life and its growth.
Growth startGrowth(Life& life, Life* earlier, const Growth* before, std::optional<Diagnostic>& overrun) {
    Growth growth{life.sharedCourse(), life.grower().ownSteps(), life.course().end()};
    MeshPointer adult;
    // A fault here may be one of the budget, which growing the adult knows how to deal with.
    if (earlier && before && !before->cutShort && attempt([&] { life.takeOver(*earlier); }) &&
        before->last == growth.last)
        adult = attempt([&] {
                    return life.inherited(*earlier, growth.last - 1, before->stills.at(growth.last));
                }).value_or(nullptr);
    if (adult)
        growth.stills[growth.last] = adult;
    else
        growAdult(life, growth, overrun);
    for (const auto& [position, mesh] : earlier&& before && !overrun ? before->morphs : std::map<int, MeshPointer>())
        if (const MeshPointer kept = position < growth.last ? life.inherited(*earlier, position, mesh) : nullptr)
            growth.morphs[position] = kept;

    const Deriver::Pointer word = orThrow(life.derivationAt(growth.last));
    growth.lastStep = word->generation;
    growth.modules = word->word.size();
    growth.cutShort = overrun.has_value();
    if (overrun) {
        overrun->severity = Severity::Warning;
        overrun->message += fmt::format(", so step {} is shown", growth.lastStep);
    }
    return growth;
}

/// One in each beat that some root of the layer is in at that time.
std::vector<double> positionsIn(const GrassLayer& layer, const Growth& growth, double time, bool heldBack) {
    std::vector<double> positions;
    const double latest = growth.positionOfShare(layer.grownAt(time, 0));
    for (auto position = static_cast<int>(std::floor(growth.positionOfShare(heldBack ? 0 : layer.grownAt(time, 1))));
         position < latest; ++position)
        positions.push_back(position + 0.5);
    return positions;
}

/// A long timelapse would otherwise keep every mesh that it has shown.
void dropPassed(Growth& growth, std::span<const double> shown) {
    if (morphBytes(growth) > mostMorphBytes / 8)
        for (std::map<int, MeshPointer>* meshes : {&growth.morphs, &growth.stills})
            std::erase_if(*meshes, [&](const auto& entry) {
                return entry.first != growth.last &&
                       std::ranges::none_of(shown, [&](double position) { return Age(position).step == entry.first; });
            });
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

GrowthOptions Nursery::optionsOf(int species) const {
    GrowthOptions options = options_;
    if (budgets_.contains(species))
        options.budget = budgets_.at(species);
    return options;
}

Nursery::Bed& Nursery::bedFor(const Specimen& specimen, const Sowing& sowing, bool crowded) {
    const GrowthOptions options = optionsOf(specimen.species);
    const auto hasChanged = [](const FileStamp& file) { return file != FileStamp::of(file.path); };
    Bed fresh{sowing, options, crowded};
    if (const auto known = beds_.find(specimen); known != beds_.end()) {
        Bed& bed = known->second;
        if (bed.options == options && (bed.crowded || !crowded) && std::ranges::none_of(bed.files, hasChanged)) {
            if (bed.sowing == sowing)
                return bed;
            if (bed.sowing.isSamePlantAs(sowing))
                fresh.earlier = std::move(bed.grown ? bed.life : bed.earlier);
        }
    }

    Checked<Life> life = sow(sowing, options);
    for (Grower& grower : life.value ? life.value->growers() : std::span<Grower>()) {
        if (crowded)
            grower.growForCrowds();
        std::ranges::copy(grower.files().stamps, std::back_inserter(fresh.files));
    }
    fresh.life = std::move(life.value);
    fresh.diagnostics = std::move(life.diagnostics);
    return beds_.insert_or_assign(specimen, std::move(fresh)).first->second;
}

bool Nursery::work(Bed& bed, const std::stop_token& stop, const std::function<void(Life&)>& job) {
    if (!bed.life)
        return false;
    bed.life->stopWith(stop);
    const Result<> done = attempt([&, &life = *bed.life] { job(life); });
    if (!done && !stop.stop_requested()) {
        bed.diagnostics.push_back(done.error());
        // A transition is larger than either of its ends, so it may be the first not to fit.
        if (bed.grown && bed.options.budget.isPreview && done.error().excess > 0)
            bed.diagnostics.back().severity = Severity::Warning;
        bed.life.reset();
    }
    return done.has_value();
}

std::optional<Growth> Nursery::glimpseOf(Bed& bed, const Specimen& specimen, const Users& users, const Moment& moment,
                                         const std::stop_token& stop) const {
    const auto before = garden_.growths.find(specimen);
    if (bed.grown || bed.earlier || bed.crowded || !bed.life || users.plants.size() != 1 || !users.layers.empty() ||
        before == garden_.growths.end())
        return std::nullopt;
    Life& life = *bed.life;
    Growth growth = before->second;
    const double position = moment.positionOf(*users.plants[0], life.course());
    const int step = Age(position).step;
    if (growth.last != life.course().end() || step >= growth.last || life.course().beat(step).turns)
        return std::nullopt;
    life.stopWith(stop);
    // Growing the rest meets the same fault, and reports it.
    Result<PlantMesh> mesh = life.frozen(position);
    if (!mesh)
        return std::nullopt;
    growth.course = life.sharedCourse();
    growth.morphs = {{step, shared(std::move(mesh))}};
    return growth;
}

std::optional<Growth> Nursery::tendBed(Bed& bed, const Specimen& specimen, const Users& users, const Moment& moment,
                                       const std::stop_token& stop) const {
    std::optional<Growth> changed;
    work(bed, stop, [&](Life& life) {
        std::optional<Diagnostic> overrun;
        const Growth* before = garden_.growths.contains(specimen) ? &garden_.growths.at(specimen) : nullptr;
        Growth growth = bed.grown ? *before : startGrowth(life, bed.earlier ? &*bed.earlier : nullptr, before, overrun);
        bool grew = !bed.grown;

        std::vector<double> positions;
        for (const Plant* plant : users.plants)
            positions.push_back(growth.reachable(moment.positionOf(*plant, life.course())));
        for (const GrassLayer* layer : users.layers)
            std::ranges::copy(positionsIn(*layer, growth, moment.time, users.heldBack), std::back_inserter(positions));

        bed.oldest.reset();
        for (const double position : positions) {
            const Age at(position);
            bed.oldest = std::max(bed.oldest.value_or(at.step), at.step);
            // A rendered frame must not depend on whether an earlier one left a morph that starts there.
            if (at.whole() && !options_.budget.isPreview ? growth.stills.contains(at.step)
                                                         : growth.exactly(position).has_value())
                continue;
            // In the preview the playhead is about to move on, and the morph serves its start too.
            if (at.whole() && !options_.budget.isPreview)
                growth.stills[at.step] = shared(life.still(at.step));
            else
                growth.morphs[at.step] = shared(life.morph(at.step));
            if (options_.budget.isPreview)
                makeRoom(growth, at.step);
            grew = true;
        }
        if (grew && !options_.budget.isPreview)
            dropPassed(growth, positions);
        if (grew)
            changed = std::move(growth);
        bed.grown = true;
        bed.earlier.reset();
        if (overrun)
            bed.diagnostics.push_back(*overrun);
    });
    return changed;
}

bool Nursery::updateReports() {
    std::map<int, RuleReport> reports;
    for (const auto& [specimen, bed] : beds_) {
        if (RuleReport& report = reports[specimen.species]; !hasErrors(report.diagnostics)) {
            report = {bed.sowing.strains[0].rules, bed.diagnostics};
            std::ranges::transform(bed.files, std::back_inserter(report.files), &FileStamp::path);
        }
    }
    return std::exchange(garden_.reports, reports) != reports;
}

bool Nursery::tend(const Project& project, const Moment& moment, const std::stop_token& stop, const Glimpse& glimpse) {
    const Pool pool(project);
    const auto isUnwanted = [&](const auto& entry) { return !pool.specimens().contains(entry.first); };
    std::erase_if(beds_, isUnwanted);
    bool changed = std::erase_if(garden_.growths, isUnwanted) > 0;

    Sowings sowings = sower_.sowingsOf(project, pool, [this](int species) { return optionsOf(species); });

    std::map<Specimen, Users> users;
    for (std::size_t index = 0; index < project.plants.size(); ++index)
        users[pool.specimenOf(index)].plants.push_back(&project.plants[index]);
    for (const GrassLayer& layer : project.grass)
        if (const Species* species = project.findSpecies(layer.species); species && !layer.hidden)
            for (const Specimen& specimen : Pool::specimensOfLayer(*species))
                users[specimen].layers.push_back(&layer);
    for (auto& [specimen, own] : users)
        own.heldBack = !project.site.empty() || std::ranges::any_of(project.tramplers, &Trampler::grazes);
    std::vector<std::tuple<Specimen, Bed*, const Users*>> chores;
    for (const auto& [specimen, sowing] : sowings)
        chores.emplace_back(specimen, &bedFor(specimen, sowing, pool.isCrowd(specimen.species)), &users[specimen]);

    for (const auto& [specimen, bed, own] : chores) {
        if (std::optional<Growth> growth = glimpse ? glimpseOf(*bed, specimen, *own, moment, stop) : std::nullopt) {
            Garden early = garden_;
            early.growths[specimen] = std::move(*growth);
            glimpse(std::move(early));
            break;
        }
    }
    std::vector<std::optional<Growth>> grown(chores.size());
    parallelFor(chores.size(), [&](std::size_t index) {
        const auto& [specimen, bed, own] = chores[index];
        grown[index] = tendBed(*bed, specimen, *own, moment, stop);
    });
    for (std::size_t index = 0; index < chores.size(); ++index) {
        if (std::optional<Growth>& growth = grown[index]) {
            garden_.growths[std::get<Specimen>(chores[index])] = std::move(*growth);
            changed = true;
        }
    }
    if (stop.stop_requested())
        return changed;
    if (sowings != *garden_.sowings) {
        garden_.sowings = std::make_shared<const Sowings>(std::move(sowings));
        changed = true;
    }
    return updateReports() || changed;
}

bool Nursery::growAhead(const std::stop_token& stop) {
    std::size_t bytes = 0;
    for (const auto& [specimen, growth] : garden_.growths)
        bytes += morphBytes(growth);
    for (int distance = 0; distance <= farthestAhead && bytes < mostMorphBytes / 2; ++distance) {
        for (auto& [specimen, bed] : beds_) {
            if (!bed.grown || !bed.life || !bed.oldest)
                continue;
            Growth& growth = garden_.growths.at(specimen);
            if (growth.adult().bytes() > mostMorphBytes / 4)
                continue;
            for (const int step : {*bed.oldest + distance, *bed.oldest - distance}) {
                if (step < -1 || step >= growth.last || growth.morphs.contains(step))
                    continue;
                work(bed, stop, [&](Life& life) { growth.morphs.emplace(step, shared(life.morph(step))); });
                makeRoom(growth, *bed.oldest);
                updateReports();
                return !stop.stop_requested();
            }
        }
    }
    return false;
}

} // namespace sward
