#pragma once

#include "core/export/common/export_job.h"

namespace sward {

/// The cost of one mesh (a variant at one age) at each LOD, and how often it is drawn.
struct MeshCost {
    std::size_t instances = 1;
    std::vector<ExportBudget> lods; ///< Cost of one instance, finest LOD first.
};

/// The LODs and the card resolution chosen for a species.
struct LodChoice {
    std::vector<int> lods; ///< Per mesh. One past the last of `MeshCost::lods` means cards.
    int cardSide = 256;    ///< In texels.
};

inline constexpr int minCardSide = 32;

/// The cost of a crossed-card impostor with `side` texels per card edge.
ExportBudget cardCost(int side);

/// The cost of all instances at their chosen LODs.
ExportBudget totalCost(std::span<const MeshCost> meshes, const LodChoice& choice);

/// Simplifies the largest meshes first, so that a sapling keeps its detail beside a tree. No mesh is ever substituted
/// for another. Returns the coarsest LODs if even those do not fit.
LodChoice chooseLods(std::span<const MeshCost> meshes, const ExportBudget& budget, bool allowsCards);

} // namespace sward
