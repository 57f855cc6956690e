#include "core/export/common/plant_budget.h"

#include <algorithm>

namespace sward {
namespace {

/// For each mesh, the finest LOD with at most `maxTriangles`.
std::vector<int> lodsWithin(std::span<const MeshCost> meshes, double maxTriangles, bool allowsCards) {
    std::vector<int> chosen;
    for (const MeshCost& mesh : meshes) {
        const auto lod = std::ranges::find_if(mesh.lods.begin(), mesh.lods.end() - (allowsCards ? 0 : 1),
                                              [&](const ExportBudget& cost) { return cost.triangles <= maxTriangles; });
        chosen.push_back(static_cast<int>(lod - mesh.lods.begin()));
    }
    return chosen;
}

} // namespace

ExportBudget cardCost(int side) {
    constexpr double overheadBytes = 3000;
    return {16, 3.0 * side * side + overheadBytes};
}

ExportBudget totalCost(std::span<const MeshCost> meshes, const LodChoice& choice) {
    ExportBudget sum{0, 0};
    for (std::size_t index = 0; index < meshes.size(); ++index) {
        const std::vector<ExportBudget>& lods = meshes[index].lods;
        const auto lod = static_cast<std::size_t>(choice.lods[index]);
        const ExportBudget cost = lod < lods.size() ? lods[lod] : cardCost(choice.cardSide);
        sum.triangles += cost.triangles * static_cast<double>(meshes[index].instances);
        sum.bytes += cost.bytes;
    }
    return sum;
}

LodChoice chooseLods(std::span<const MeshCost> meshes, const ExportBudget& budget, bool allowsCards) {
    LodChoice choice;
    // Cards may use half of the bytes.
    while (choice.cardSide > minCardSide &&
           cardCost(choice.cardSide).bytes * static_cast<double>(meshes.size()) > budget.bytes / 2)
        choice.cardSide /= 2;

    // Binary search for the highest per-mesh triangle limit at which the total fits.
    const double minTriangles = cardCost(choice.cardSide).triangles;
    std::vector<double> limits{minTriangles};
    for (const MeshCost& mesh : meshes)
        for (const ExportBudget& cost : mesh.lods)
            limits.push_back(std::max(cost.triangles, minTriangles));
    std::ranges::sort(limits);
    const auto tooHigh = std::ranges::partition_point(limits.begin() + 1, limits.end(), [&](double limit) {
        choice.lods = lodsWithin(meshes, limit, allowsCards);
        return budget.ratioOf(totalCost(meshes, choice)) <= 1 + 1e-9;
    });
    choice.lods = lodsWithin(meshes, tooHigh[-1], allowsCards);
    return choice;
}

} // namespace sward
