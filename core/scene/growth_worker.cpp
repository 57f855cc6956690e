#include "core/scene/growth_worker.h"

#include <chrono>
#include <utility>

namespace sward {
namespace {

std::set<std::pair<int, std::int64_t>> seedsOf(const Project& project) {
    std::set<std::pair<int, std::int64_t>> seeds;
    for (const Plant& plant : project.plants)
        seeds.emplace(plant.species, plant.seed);
    return seeds;
}

/// Moving a plant or obstacle does not count; otherwise a drag would cancel every job until it ended.
bool invalidatesWork(const Project& before, const Project& after) {
    return before.species != after.species || before.site != after.site || before.season != after.season ||
           before.plants.size() > after.plants.size() || seedsOf(before) != seedsOf(after);
}

} // namespace

GrowthWorker::GrowthWorker(Listener listener, Worker::FailureHandler onFailure)
    : listener_(std::move(listener)), growthCache_({.budget = {.isPreview = true}}), worker_(std::move(onFailure)) {}

void GrowthWorker::request(const ProjectSnapshot& project, double time, const PreviewBudget& budget, int lod) {
    // A time change alone cancels nothing; otherwise playback would restart a slow transition forever.
    if (requested_ && requested_ != project && invalidatesWork(*requested_, *project))
        worker_.cancel();
    requested_ = project;
    // A landscape has many meshes for each step, and most of its users never leave the timeline's end.
    const bool prefetches = project->scatter.empty() || time < std::numeric_limits<double>::max();
    worker_.submit([this, project, time, budget, lod, prefetches,
                    request = ++lastRequest_](const std::stop_token& stop) {
        for (const Species& species : project->species)
            growthCache_.setBudget(species.id, budget.forSpecies(species.id));
        growthCache_.setLod(lod);
        // Showing a snapshot takes time for each plant, so a crowd gets fewer partial ones.
        const auto interval = std::chrono::microseconds(10 * project->plants.size());
        auto due = std::chrono::steady_clock::now();
        const auto isDue = [&] { return project->plants.size() <= 1000 || std::chrono::steady_clock::now() >= due; };
        const bool changed = growthCache_.update(*project, {time}, stop, [&](GrowthSnapshot partial) {
            if (!isDue())
                return;
            listener_(std::make_shared<const GrowthSnapshot>(std::move(partial)));
            hasUnpublished_ = true;
            due = std::chrono::steady_clock::now() + interval;
        });
        hasUnpublished_ |= changed;
        const auto publish = [&] {
            if (stop.stop_requested())
                return;
            if (std::exchange(hasUnpublished_, false))
                listener_(std::make_shared<const GrowthSnapshot>(growthCache_.snapshot()));
            lastAnswered_ = request;
            due = std::chrono::steady_clock::now() + interval;
        };
        publish();
        while (prefetches && request == lastRequest_ && !stop.stop_requested() && growthCache_.prefetch(stop)) {
            hasUnpublished_ = true;
            if (isDue())
                publish();
        }
        publish();
    });
}

} // namespace sward
