#include "core/scene/gardener.h"

#include <utility>

namespace sward {

Gardener::Gardener(Listener listener) : listener_(std::move(listener)), nursery_({.budget = {.isPreview = true}}) {}

void Gardener::request(const Snapshot& project, double time, const PreviewBudget& budget) {
    // A moving playhead cancels nothing, or a slow transition would be started again for ever.
    if (requested_ && requested_ != project &&
        (requested_->species != project->species || Pool(*requested_).specimens() != Pool(*project).specimens()))
        worker_.cancel();
    requested_ = project;
    worker_.submit([this, project, time, budget, request = ++requests_](const std::stop_token& stop) {
        for (const Species& species : project->species)
            nursery_.setBudget(species.id, budget.of(species.id));
        const bool changed = nursery_.tend(*project, {time}, stop, [this](Garden early) {
            listener_(std::make_shared<const Garden>(std::move(early)));
            unpublished_ = true;
        });
        unpublished_ |= changed;
        while (!stop.stop_requested()) {
            if (std::exchange(unpublished_, false))
                listener_(std::make_shared<const Garden>(nursery_.garden()));
            if (request != requests_ || !nursery_.growAhead(stop))
                return;
            unpublished_ = true;
        }
    });
}

} // namespace sward
