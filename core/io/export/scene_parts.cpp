#include "core/io/export/scene_parts.h"

#include "core/io/export/ground_model.h"

namespace sward {

SceneParts::SceneParts(ExportJob& job, Allowance allowance, Detail detail, Turfing turfing, double end)
    : ground(groundOf(job)) {
    // However large the rest is, some plants and some grass still leave.
    const auto spend = [&, least = allowance * 0.1](const Allowance& cost) {
        allowance = allowance - cost;
        allowance = {std::max(allowance.triangles, least.triangles), std::max(allowance.bytes, least.bytes)};
    };
    for (const ModelNode& node : ground)
        spend({static_cast<double>(node.mesh->triangles()), 0.7 * static_cast<double>(node.mesh->bytes())});

    const bool hasGrass = std::ranges::count(job.project.grass, false, &GrassLayer::hidden) > 0;
    job.beginPhase(hasGrass ? 0.7 * end : end);
    cast = castOf(job, allowance * (hasGrass ? plantsShare : 1), detail);
    // Plants that switch their levels are fitted to their share later, by the distances.
    const double share = turfing == Turfing::Ranked ? allowance.triangles * plantsShare : 0;
    const Allowance cost = cast.cost();
    spend({detail == Detail::Fixed ? cost.triangles : std::min(cost.triangles, share), cost.bytes});
    job.beginPhase(end);
    turfs = turfOf(job, allowance, turfing);
    if (ground.empty() && cast.members.empty() && turfs.empty())
        throwNothingToExport();
}

} // namespace sward
