#include "runtime/plant/live_plant.h"

#include "core/base/text.h"
#include "core/plant/mesh/mesher.h"

#include <fmt/format.h>

namespace sward::runtime {
namespace {

/// A smaller change of water or light makes no event yet, so that a game can set them in every frame.
constexpr double minSiteChange = 0.02;
constexpr std::size_t maxVolumes = 256;

void requireInRange(std::string_view what, double value, Range range) {
    if (!(value >= range.min && value <= range.max))
        throw Error(fmt::format("{} must be from {:g} to {:g}, not {}", what, range.min, range.max, value));
}

PlantEvent volumeEvent(PlantEvent::Kind kind, const Volume& volume, double value) {
    const auto rangeOf = [](std::string_view key) { return propertyOf<PlantEvent>(key).info.range; };
    for (int axis = 0; axis < 3; ++axis) {
        requireInRange("a volume's centre", volume.centre[axis], rangeOf("centre"));
        requireInRange("a volume's size", volume.size[axis], rangeOf("size"));
    }
    requireInRange("a volume's rotation", volume.rotation, rangeOf("rotation"));
    requireInRange("a volume's leaf area", volume.leafArea, {0, 1e6});
    return {.kind = kind,
            .value = value,
            .shape = volume.shape,
            .centre = volume.centre,
            .size = volume.size,
            .rotation = volume.rotation};
}

} // namespace

struct LivePlant::Target : PruneTarget {
    const Lineage& lineage;
    double metres;         ///< In a unit of the skeleton.
    CutRanges earlierCuts; ///< Of this step.

    std::uint32_t partWithId(std::uint64_t id) const {
        if (const std::uint32_t added = skeleton.findAdded(id); added != noNode)
            return partToCut(added);
        const std::optional<std::uint32_t> module = lineage.findId(id);
        if (!module || word.isBracket(*module))
            throw Error("the plant has no such part any more");
        return *module;
    }

    bool isRemoved(std::uint32_t part) const {
        if (part < word.size())
            return std::ranges::any_of(earlierCuts, [part](const CutRange& cut) {
                return part >= cut.modules.begin && part < cut.modules.end;
            });
        CutIds cutIds(skeleton.nodes.size());
        markCuts(earlierCuts, skeleton, cutIds);
        return cutIds[skeleton.findAdded(keyOf(part))] > 0;
    }
};

template <class Work>
auto LivePlant::withWord(const Work& work) const {
    return grower_->withModel(life_, [&](PlantModel& model) {
        const Interval instant = life_.instant();
        const int step = std::max(instant.step + (instant.progress.x > 0 ? 1 : 0), 0);
        PlantBuilder& builder = model.builder(instant.speciesIndex);
        deriveWords(builder.derivations(), step, step - 1);
        return work(model, builder, step);
    });
}

LivePlant::LivePlant(Life life, bool keepsPlantMesh)
    : life_(std::move(life)), grower_(std::make_shared<Grower>(life_.limits())), meshes_(grower_, keepsPlantMesh) {}

LivePlant::LivePlant(SpeciesPointer species, std::int64_t seed, const Limits& limits, bool keepsPlantMesh)
    : LivePlant(Life(std::move(species), limits, {.seed = seed}), keepsPlantMesh) {}

LivePlant LivePlant::restore(SpeciesPointer species, std::string_view bytes, const Limits& limits,
                             bool keepsPlantMesh) {
    SaveFile state = decodeSaveFile(bytes);
    if (state.species != species->structureHash())
        throw Error("the plant was saved from another species, or from rules that grow other modules");
    LivePlant plant(Life(std::move(species), limits, std::move(state)), keepsPlantMesh);
    plant.withWord([](PlantModel&, PlantBuilder&, int) {});
    while (plant.life_.time() > 0 && plant.pollStage()) {
    }
    return plant;
}

void LivePlant::setScheduler(std::shared_ptr<Scheduler> scheduler) {
    meshes_.setScheduler(std::move(scheduler));
    meshes_.update(life_);
}

void LivePlant::setLod(int lod) {
    requireInRange("the LOD", lod, {0, viewportLods});
    meshes_.setLod(lod);
}

void LivePlant::change(const std::function<void()>& work) {
    Life before = life_;
    try {
        work();
    } catch (...) {
        life_ = std::move(before);
        throw;
    }
    if (meshes_.hasScheduler())
        meshes_.update(life_);
}

void LivePlant::addEvents(std::span<const PlantEvent> events) {
    change([&] {
        life_.add(events);
        meshes_.clearFailure();
    });
}

void LivePlant::advance(double seconds) {
    if (!(seconds >= 0) || !std::isfinite(seconds))
        throw Error(fmt::format("a plant cannot advance by {} seconds", seconds));
    meshes_.throwIfFailed();
    change([&] {
        life_.advanceTo(std::min(life_.time() + seconds, PlantEvent::maxTime), [this](const Stage& wait) {
            const double value = get(wait.quantity);
            return wait.until == WaitEnd::AtLeast ? value >= wait.threshold : value <= wait.threshold;
        });
        if (!meshes_.hasScheduler())
            withWord([](PlantModel&, PlantBuilder&, int) {});
    });
}

void LivePlant::set(const std::string& name, double value) {
    const std::vector<std::string>& params = life_.species().paramNames();
    if (std::ranges::count(params, name) > 0) {
        requireInRange(name, value, propertyOf<PlantEvent>("value").info.range);
        if (value != life_.paramValue(name))
            addEvents(std::array{PlantEvent{.kind = PlantEvent::Param, .name = name, .value = value}});
        return;
    }
    if (name != "water" && name != "light")
        throw Error(fmt::format("'{}' is not water, light or a param of the rules{}", name, didYouMean(name, params)));
    requireInRange(name, value, {0, 1});
    const PlantEvent::Kind kind = name == "water" ? PlantEvent::Water : PlantEvent::Light;
    const PlantEvent last = life_.lastSetting(kind);
    const bool isExact = value == 0 || value == 1 || life_.time() == last.time;
    const bool applies = isExact ? value != last.value : std::abs(value - last.value) >= minSiteChange;
    if (applies)
        addEvents(std::array{PlantEvent{.kind = kind, .value = value}});
    pendingChanges_[name] = applies ? 0 : value - last.value;
}

double LivePlant::get(const std::string& name) {
    const LiveSpecies& species = life_.species();
    if (std::ranges::count(species.paramNames(), name) > 0)
        return life_.paramValue(name);
    if (const Site site = life_.timeline().siteAt(life_.time()); name == "water" || name == "light")
        return std::clamp((name == "water" ? site.water : site.light) + pendingChanges_[name], 0.0, 1.0);
    if (name == "water setting")
        return life_.lastSetting(PlantEvent::Water).value + pendingChanges_["water"];
    if (name == "light setting")
        return life_.lastSetting(PlantEvent::Light).value + pendingChanges_["light"];
    if (name == "age")
        return life_.age();
    if (std::ranges::count(species.organNames(), name) == 0)
        throw Error(fmt::format("'{}' is not water, light, age, a param or an organ of the rules{}", name,
                                didYouMean(name, species.organNames())));
    const MeshStream::View& view = currentView();
    return static_cast<double>(view.mesh->countOrgans(name, view.fraction));
}

void LivePlant::setSurroundings(std::span<const Volume> volumes) {
    if (volumes.size() > maxVolumes)
        throw Error(fmt::format("a plant can have at most {} obstacles and neighbours", maxVolumes));
    std::vector<PlantEvent> events{{.kind = PlantEvent::Clear}};
    for (const Volume& volume : volumes)
        events.push_back(
            volumeEvent(volume.leafArea > 0 ? PlantEvent::Neighbour : PlantEvent::Obstacle, volume, volume.leafArea));
    std::vector<Volume> present;
    for (const PlantEvent& event : life_.events().timed) {
        if (event.kind == PlantEvent::Clear)
            present.clear();
        else if (event.kind == PlantEvent::Obstacle || event.kind == PlantEvent::Neighbour)
            present.push_back(event.volume());
    }
    if (!std::ranges::equal(present, volumes))
        addEvents(events);
}

std::optional<std::string> LivePlant::awaitedSignal() const {
    const StageSchedule::Entry& entry = life_.stage();
    return entry.isHeld && entry.stage.until == WaitEnd::Signal ? std::optional(entry.stage.signal) : std::nullopt;
}

void LivePlant::signal(const std::string& name) {
    if (awaitedSignal() != name)
        throw Error(fmt::format("the stage '{}' does not wait for the signal '{}'", life_.stage().stage.name, name));
    addEvents(std::array{PlantEvent{.kind = PlantEvent::Resume}});
}

void LivePlant::go(const std::string& stage) {
    std::vector<std::string> names;
    for (const Stage& node : life_.species().stages().nodes) {
        if (node.kind == StageKind::Seed)
            continue;
        if (node.name == stage)
            return addEvents(std::array{PlantEvent{.kind = PlantEvent::Go, .stage = node.id}});
        names.push_back(node.name);
    }
    throw Error(fmt::format("no stage after the seed is named '{}'{}", stage, didYouMean(stage, names)));
}

std::optional<StageEvent> LivePlant::pollStage() {
    const std::vector<StageSchedule::Entry>& entries = life_.timeline().schedule().entries();
    while (stageCursor_ / 2 < entries.size()) {
        const StageSchedule::Entry& entry = entries[stageCursor_ / 2];
        const bool isEnd = stageCursor_ % 2 == 1;
        // A rest that has just begun may yet be replaced by a stage.
        const bool isRest = entry.stage.id == StageSchedule::Entry::restId;
        if ((isEnd || isRest ? entry.end() : entry.start) > life_.time())
            break;
        ++stageCursor_;
        if (!isRest)
            return StageEvent{entry.stage.name, isEnd};
    }
    return std::nullopt;
}

void LivePlant::addCuts(const Cut& cut,
                        const std::function<std::vector<std::uint32_t>(PlantModel&, const Target&)>& find) {
    requireInRange("the number of buds", cut.buds, propertyOf<Cut>("buds").info.range);
    std::vector<std::uint64_t> keys;
    withWord([&](PlantModel& model, PlantBuilder& builder, int step) {
        const DerivationCache::Pointer word = builder.derivations().derivation(step);
        const auto [skeleton, cuts] = builder.poses().buildSkeleton(*word);
        Target target{{builder.program(), word->word, skeleton}, word->lineage, builder.heightFactor()};
        const std::vector<glm::vec2> progress = life_.instant().cutProgress;
        for (std::size_t op = 0; op < std::min(cuts.size(), progress.size()); ++op)
            if (progress[op].x > 0)
                std::ranges::copy(cuts[op], std::back_inserter(target.earlierCuts));
        for (const std::uint32_t part : find(model, target))
            keys.push_back(target.keyOf(part));
    });
    change([&] {
        life_.add(cut, keys);
        meshes_.clearFailure();
    });
}

void LivePlant::addCut(const Cut& cut, const std::function<std::uint32_t(PlantModel&, const Target&)>& find) {
    addCuts(cut, [&](PlantModel& model, const Target& target) {
        const std::uint32_t part = find(model, target);
        if (target.isRemoved(part))
            throw Error("the plant has no such part any more");
        if (cut.regrows && !target.canPick(part))
            throw Error("this part belongs to a shoot or a growing tip, which can be cut but not picked");
        return std::vector{part};
    });
}

void LivePlant::cut(std::uint64_t id, double buds) {
    addCut({.buds = buds}, [id](PlantModel&, const Target& target) { return target.partWithId(id); });
}

void LivePlant::pick(std::uint64_t id) {
    addCut({.regrows = true}, [id](PlantModel&, const Target& target) { return target.partWithId(id); });
}

void LivePlant::cutAt(glm::vec3 point) {
    if (!std::isfinite(point.x + point.y + point.z))
        throw Error("the point to cut at is not finite");
    addCut({}, [&](PlantModel& model, const Target& target) {
        std::vector<StemSegment> stems = orThrow(model.segments(model.timeline().positionAt(life_.time())));
        std::erase_if(stems, [&](const StemSegment& stem) { return stem.node >= target.skeleton.nodes.size(); });
        if (stems.empty())
            throw Error("the plant has no stem to cut");
        return target.partToCut(std::ranges::min(stems, {}, [&](const StemSegment& stem) {
                                    return distanceToSegment(point, stem.from, stem.to);
                                }).node);
    });
}

void LivePlant::requireOrgan(const std::string& name) const {
    if (const std::vector<std::string>& known = life_.species().organNames(); std::ranges::count(known, name) == 0)
        throw Error(fmt::format("'{}' is not an organ of the rules{}", name, didYouMean(name, known)));
}

void LivePlant::harvest(const std::string& organs) {
    const std::vector<std::string> names = splitOrganNames(organs);
    for (const std::string& name : names.empty() ? std::vector{organs} : names)
        requireOrgan(name);
    addEvents(std::array{PlantEvent{.kind = PlantEvent::Harvest, .name = organs}});
}

void LivePlant::trim(const Volume& volume, bool keepsInside, double buds) {
    requireInRange("the number of buds", buds, propertyOf<Cut>("buds").info.range);
    const PlantEvent event = volumeEvent(keepsInside ? PlantEvent::Clip : PlantEvent::Trim, volume, buds);
    if (!life_.isShaped())
        return addEvents(std::array{event});
    // The derivation does not know where hand edits have put the parts, so each is cut by its key.
    addCuts({.buds = buds}, [&](PlantModel&, const Target& target) {
        return target.findPartsToTrim(
            {.kind = keepsInside ? PruneOp::OutsideVolume : PruneOp::InsideVolume, .volume = volume}, target.metres,
            target.earlierCuts);
    });
}

std::vector<StemSegment> LivePlant::segments() const {
    return withWord([&](PlantModel& model, PlantBuilder&, int) {
        return orThrow(model.segments(model.timeline().positionAt(life_.time())));
    });
}

double LivePlant::scale() const {
    return withWord([](PlantModel&, PlantBuilder& builder, int) { return builder.heightFactor(); });
}

std::string LivePlant::word() const {
    return withWord([](PlantModel&, PlantBuilder& builder, int step) {
        std::string text;
        lsys::printWord(builder.derivations().derivation(step)->word, builder.program(),
                        [&](std::string_view chunk) { text += chunk; });
        return text;
    });
}

const MeshStream::View& LivePlant::view() {
    if (!meshes_.hasScheduler())
        return currentView();
    meshes_.update(life_);
    return meshes_.view();
}

std::optional<Part> LivePlant::raycast(Ray ray, float stemMargin) {
    const float length = glm::length(ray.direction);
    if (!(length > 0) || !std::isfinite(length + glm::length(ray.origin) + stemMargin))
        throw Error("a ray needs a finite origin and direction");
    ray.direction /= length;
    const MeshStream::View& shown = drawnView();
    return shown.mesh ? shown.mesh->raycast(ray, stemMargin, shown.fraction, life_.species().materials(life_.limits()))
                      : std::nullopt;
}

} // namespace sward::runtime
