#include "core/io/export/reels.h"

#include "core/base/text.h"
#include "core/io/export/plant_model.h"
#include "core/model/export_preset.h"
#include "core/plant/life_story.h"

#include <fmt/format.h>

namespace sward {
namespace {

/// Past this, a mesh for each step is worth its further nodes.
constexpr std::uint64_t mostBytesInAReel = 200'000'000;
constexpr std::string_view lessGrowth = "use fewer steps, or fewer keys with --keys";

struct Stretch {
    int first;
    double last;
    Reel::Edge before;
    Reel::Edge after;
};

void addMorphTarget(ModelMesh& model, std::span<const PosedVertex> moved) {
    for (auto vertex = moved.begin(); ModelSurface & surface : model.surfaces) {
        MorphTarget& target = surface.targets.emplace_back();
        for (const ModelVertex& own : surface.vertices) {
            target.positions.push_back(vertex->position - own.position);
            target.normals.push_back(vertex->normal - own.normal);
            target.colours.push_back(shownColour(*vertex++, surface.finish) - own.colour);
        }
    }
}

/// Colours add half to a target's size, so they stay only where they change a lot, as when fruit ripens.
void dropSteadyColours(ModelSurface& surface) {
    const auto changes = [](const MorphTarget& target) {
        return std::ranges::any_of(target.colours, [](glm::vec3 change) { return glm::length(change) > 0.15F; });
    };
    if (std::ranges::none_of(surface.targets, changes))
        for (MorphTarget& target : surface.targets)
            target.colours = {};
}

std::optional<Reel> reelOf(Life& life, const Stretch& stretch, const std::string& name, const ReelOptions& options) {
    const bool moves = stretch.last > stretch.first;
    const Beat start = moves ? life.course().beat(stretch.first).frozenAt(0) : life.momentAt(stretch.first);
    const Beat end = life.momentAt(stretch.last);
    Grower& grower = life.grower(end.phase);
    std::vector<Passage> passages;
    for (int step = start.step; step <= end.step; ++step)
        passages.push_back(orThrow(grower.passage(step, CornerLoss::Replace)));
    const auto within = [&](Beat beat) {
        beat.step -= start.step;
        return beat;
    };
    std::vector<Beat> beats;
    for (int position = stretch.first; position < stretch.last; ++position)
        beats.push_back(within(life.course().beat(position)));

    const bool hides = options.hides || stretch.before != Reel::Stays || stretch.after != Reel::Stays;
    const std::size_t spare = hides ? 1 : 0;
    Reel reel{.positions = chooseKeyPlaces(passages, beats, options.keys - spare, mostMorphTargets - spare),
              .before = stretch.before,
              .after = stretch.after};
    for (double& position : reel.positions)
        position += stretch.first;
    std::erase_if(reel.positions, [&](double position) { return position >= stretch.last; });
    reel.positions.push_back(stretch.last);
    std::vector<Beat> moments{within(start)};
    for (const double position : std::span(reel.positions).subspan(1))
        moments.push_back(within(life.momentAt(position)));
    enforceExportLimits(0, countLifeParts(passages) * sizeof(Span) * moments.size(), lessGrowth);

    // Tools strip triangles that are collapsed in the base mesh, so the base is the key with everything at full size.
    const LifeStory story = tellLifeStory(passages, moments);
    const PlantMesh mesh = orThrow(grower.mesh(story.parts, story.keys));
    if (mesh.triangles() == 0)
        return std::nullopt;
    const std::uint64_t bytes = mesh.vertices() * (84 + 24 * moments.size());
    enforceExportLimits(0, bytes, lessGrowth);
    const std::string doing = fmt::format("Baking {}: {}, {}", name, counted(moments.size(), "key"), inBytes(bytes));
    const FlatArray<PosedVertex> base = mesh.posed(static_cast<float>(moments.size()));
    ModelMesh model = modelOf(options.species, mesh, base, moments.size());
    model.name = name;
    for (std::size_t key = 0; key < moments.size(); ++key) {
        options.reporter.progress(static_cast<double>(key) / static_cast<double>(moments.size()), doing);
        addMorphTarget(model, mesh.posed(static_cast<float>(key)));
    }
    if (hides) {
        FlatArray<PosedVertex> gone = base;
        for (PosedVertex& vertex : gone)
            vertex.position = glm::vec3(0);
        addMorphTarget(model, gone);
    }
    std::ranges::for_each(model.surfaces, dropSteadyColours);
    reel.mesh = std::make_shared<const ModelMesh>(std::move(model));
    return reel;
}

std::vector<Stretch> stretchesOf(const Course& course, int first, double last, bool split) {
    std::vector<Stretch> stretches{{first, last, Reel::Stays, Reel::Stays}};
    for (int position = first; position < last; ++position) {
        const bool turns = course.beat(position).turns;
        if (!turns && !(split && position > stretches.back().first &&
                        course.beat(position).step != course.beat(position - 1).step))
            continue;
        const Reel::Edge edge = turns ? Reel::Shrinks : Reel::Swaps;
        const int next = position + (turns ? 1 : 0);
        stretches.back().last = position;
        stretches.back().after = edge;
        stretches.push_back({next, std::max<double>(last, next), edge, Reel::Stays});
    }
    return stretches;
}

/// Keys in the order of their times, on a clock that has no time before 0.
class TrackWriter {
public:
    explicit TrackWriter(const Timing& timing) : timing_(timing) {}

    void add(double ownTime, const Blend& blend) {
        const auto time = static_cast<float>(std::max(timing_.start + ownTime / timing_.rate, 0.0));
        if (!track.times.empty() && time <= track.times.back()) {
            track.blends.back() = blend;
        } else {
            track.times.push_back(time);
            track.blends.push_back(blend);
        }
    }

    /// Too soon after `ownTime` for a frame to fall in between.
    double justAfter(double ownTime) const {
        return ownTime + timing_.rate * 1e-5 * (1 + std::abs(timing_.start + ownTime / timing_.rate));
    }

    MorphTrack track;

private:
    Timing timing_;
};

/// Weights run evenly between keys, so an eased stage needs further ones. They cost no morph targets.
void addEasing(std::set<double>& positions, const Course& course, double from, double to, int depth = 4) {
    const double start = Age(from).whole() ? course.timesOf(Age(from).step).x : course.timeOf(from);
    const double end = course.timeOf(to);
    const auto strays = [&](double share) {
        return std::abs(course.positionAt(glm::mix(start, end, share)) - glm::mix(from, to, share)) > 0.01;
    };
    if (depth == 0 || to > course.end() || !(strays(0.25) || strays(0.5)))
        return;
    const double middle = *positions.insert(course.positionAt((start + end) / 2)).first;
    addEasing(positions, course, from, middle, depth - 1);
    addEasing(positions, course, middle, to, depth - 1);
}

} // namespace

Blend Reel::blendAt(double position) const {
    const auto next = static_cast<std::size_t>(
        std::ranges::lower_bound(positions.begin(), positions.end() - 1, position) - positions.begin());
    if (next == 0 || positions[next] <= position)
        return {next};
    return {next - 1, next,
            static_cast<float>((position - positions[next - 1]) / (positions[next] - positions[next - 1]))};
}

std::vector<Reel> reelsOf(Life& life, int first, double last, const ReelOptions& options) {
    life.coarsen(options.level);
    // Explosive rules are refused before the first transition takes any memory.
    const Beat end = life.momentAt(last);
    const std::uint64_t keyBytes = orThrow(life.grower(end.phase).still(end.step + 1)).vertices() * 24;
    const auto beats = static_cast<std::size_t>(std::ceil(last) - first);
    // What is shed on the way adds about half.
    const std::uint64_t bytes = keyBytes * 3 / 2 * (std::max(beats, std::min(options.keys, 3 * beats)) + 4);
    const bool split = options.split || (bytes > mostBytesInAReel && beats > 1 && beats < mostMorphTargets);
    if (split && !options.split)
        options.reporter.remark(fmt::format("As one mesh, the growth of '{}' would take about {}, so it has a mesh for "
                                            "each step. Fewer keys make it smaller.",
                                            options.name, inBytes(bytes)));
    if (!split)
        enforceExportLimits(0, keyBytes * std::min<std::size_t>(beats + 1, mostMorphTargets), "use fewer steps");

    const std::vector<Stretch> stretches = stretchesOf(life.course(), first, last, split);
    std::vector<Reel> reels;
    std::uint64_t baked = 0;
    for (std::size_t index = 0; index < stretches.size(); ++index) {
        ReelOptions own = options;
        own.reporter.progress = [&](double share, std::string_view doing) {
            options.reporter.progress((static_cast<double>(index) + share) / static_cast<double>(stretches.size()),
                                      doing);
        };
        const std::string name =
            stretches.size() == 1 ? options.name : fmt::format("{} part {}", options.name, index + 1);
        if (std::optional<Reel> reel = reelOf(life, stretches[index], name, own))
            enforceExportLimits(0, baked += reels.emplace_back(std::move(*reel)).mesh->bytes(), lessGrowth);
    }
    return reels;
}

MorphTrack trackOf(const Reel& reel, const Course& course, const Timing& timing) {
    const double first = reel.positions.front();
    if (reel.before != Reel::Stays && timing.last <= first - (reel.before == Reel::Shrinks ? 1 : 0))
        return {};
    const double last = std::clamp(timing.last, first, reel.positions.back());
    std::set<double> positions(reel.positions.begin(), std::ranges::lower_bound(reel.positions, last));
    positions.insert({last, std::clamp(course.positionAt(-timing.start * timing.rate), first, last)});
    const std::vector<double> knots(positions.begin(), positions.end());
    for (std::size_t knot = 1; knot < knots.size(); ++knot)
        addEasing(positions, course, knots[knot - 1], knots[knot]);

    TrackWriter writer(timing);
    if (reel.before != Reel::Stays)
        writer.add(reel.before == Reel::Swaps ? course.timeOf(first) : course.timesOf(Age(first).step - 1).x,
                   reel.nothing());
    for (const double position : positions) {
        const double time = course.timeOf(position);
        writer.add(position == first && reel.before == Reel::Swaps ? writer.justAfter(time) : time,
                   reel.blendAt(position));
        // The plant may rest before its next beat.
        if (Age(position).whole() && position < timing.last && (position < last || reel.after == Reel::Shrinks))
            writer.add(course.timesOf(Age(position).step).x, reel.blendAt(position));
    }
    if (reel.after != Reel::Stays && timing.last > last)
        writer.add(reel.after == Reel::Swaps ? writer.justAfter(course.timeOf(last)) : course.timeOf(last + 1),
                   reel.nothing());
    return writer.track;
}

} // namespace sward
