#pragma once

#include "core/plant/plant_builder.h"
#include "core/scene/plant_spec.h"
#include "ui/state/background_task.h"

namespace sward::ui {

class Document;

/// All inputs that determine the derivation of one previewed plant.
struct PlantQuery {
    int species;
    PlantSpec spec;
    GrowthOptions options;
    std::optional<int> lastStep;  ///< Set if the preview stopped early.
    std::size_t speciesIndex = 0; ///< The number of species changes before the builder that jobs are given.

    bool operator==(const PlantQuery&) const = default;
};

/// Runs jobs against a plant's `PlantBuilder` on a worker thread. Only the latest job delivers its result.
class PlantQueryRunner {
public:
    using Callback = BackgroundTask::Callback;
    /// Runs on the worker thread and may throw `Error`.
    using Job = std::function<Callback(PlantBuilder&)>;

    /// Frees its model when `document` opens another project.
    explicit PlantQueryRunner(const Document& document);

    void submit(const PlantQuery& query, Job job, std::function<void(const Diagnostic&)> onError = {});
    void cancel() { task_.cancel(); }
    bool isPending() const { return task_.isPending(); }

private:
    using Cache = std::optional<std::pair<PlantQuery, PlantModel>>;

    static Callback runJob(Cache& cache, const PlantQuery& query, const Job& job, const std::stop_token& stop);

    std::shared_ptr<Cache> cache_ = std::make_shared<Cache>(); ///< Only the worker thread uses its contents.
    BackgroundTask task_;
};

} // namespace sward::ui
