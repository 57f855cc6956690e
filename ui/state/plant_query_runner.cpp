#include "ui/state/plant_query_runner.h"

#include "core/scene/growth_cache.h"
#include "ui/state/document.h"

namespace sward::ui {

PlantQueryRunner::PlantQueryRunner(const Document& document) {
    QObject::connect(&document, &Document::opened, &task_, [this] { cache_ = std::make_shared<Cache>(); });
}

void PlantQueryRunner::submit(const PlantQuery& query, Job job, std::function<void(const Diagnostic&)> onError) {
    task_.start(
        [cache = cache_, query, job = std::move(job), onError = std::move(onError)](const std::stop_token& stop) {
            return [onError, callback = catchErrors([&] { return runJob(*cache, query, job, stop); })] {
                if (callback)
                    (*callback)();
                else if (onError)
                    onError(callback.error());
            };
        });
}

PlantQueryRunner::Callback PlantQueryRunner::runJob(Cache& cache, const PlantQuery& query, const Job& job,
                                                    const std::stop_token& stop) {
    if (!cache || cache->first != query) {
        Checked<PlantModel> model = createPlantModel(query.spec, query.options);
        if (!model.value)
            throw Error("the rules have errors");
        PlantBuilder& builder = model.value->builder();
        builder.setLastStep(std::min(query.lastStep.value_or(lsys::maxSteps), builder.lastStep()));
        cache.emplace(query, std::move(*model.value));
    }
    PlantModel& model = cache->second;
    if (query.speciesIndex >= model.builders().size())
        throw Error("the plant has changed; try again");
    model.setStopToken(stop);
    return job(model.builder(query.speciesIndex));
}

} // namespace sward::ui
