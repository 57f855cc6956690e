#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/plant/growth/posed_skeleton.h"

#include <bit>

namespace sward {
namespace {

float sizeOfSkeleton(const Skeleton& skeleton) {
    const auto squaredAt = [&](std::size_t node) {
        return glm::dot(skeleton.nodes[node].tip, skeleton.nodes[node].tip);
    };
    return std::sqrt(parallelMax(skeleton.nodes.size(), 1e-30F, squaredAt));
}

std::vector<float> sumLoads(const Skeleton& skeleton, const std::vector<std::uint32_t>& originals) {
    std::vector<float> loads(originals.size());
    for (const auto& [node, length] : skeleton.prunedWood)
        loads[node] += length;
    for (std::size_t index = loads.size(); index-- > 1;) {
        const bool repeats = originals[index] < index;
        loads[index] += originals[index] == index ? skeleton.nodes[index].length : 0;
        loads[repeats ? originals[index] : skeleton.nodes[index].parent] += loads[index];
    }
    return loads;
}

/// The pipe model (Shinozaki et al. 1964, "A quantitative analysis of plant form: the pipe model theory"), with the
/// total stem length that a stem supports as its load.
std::vector<float> pipeRadii(const Skeleton& skeleton, const std::vector<std::uint32_t>& originals,
                             lsys::PipeModel pipe) {
    std::vector<float> loads = sumLoads(skeleton, originals);
    const glm::vec2 reference =
        skeleton.pipeReference ? *skeleton.pipeReference : measurePipeReference(skeleton, loads);
    // Length-to-width ratio runs from 80 for a single stalk to 20 for a large tree, independent of scale.
    const float size = reference.x;
    const float total = std::max(reference.y, 1e-30F);
    const float trunk =
        static_cast<float>(pipe.girth) * size * std::min(0.006F * std::pow(total / size, 0.28F), 0.026F);
    parallelEach(loads.size(), [&](std::size_t index) {
        loads[index] =
            originals[index] == index
                ? trunk * std::max(std::pow(loads[index] / total, 0.45F * static_cast<float>(pipe.taper)), 0.002F)
                : 0;
    });
    for (std::size_t index = 0; index < skeleton.girths.size(); ++index)
        loads[index] *= skeleton.girths[index];
    return loads;
}

} // namespace

std::vector<std::uint32_t> findDuplicateStems(const Skeleton& skeleton) {
    const std::vector<Node>& nodes = skeleton.nodes;
    const float size = sizeOfSkeleton(skeleton);
    // Spatial hash. The offset keeps cell boundaries away from the round coordinates of lattice-like plants.
    const auto cellOf = [perMetre = 9973 / size](glm::vec3 point) {
        const glm::u64vec3 cell(point * perMetre + 10'000.37F);
        return mix64(cell.x | cell.y << 16U | cell.z << 32U);
    };
    const auto coincide = [&](const Node& a, const Node& b) {
        const auto gap = [&](glm::vec3 base, glm::vec3 tip) {
            return glm::distance(skeleton.baseOf(a), base) + glm::distance(a.tip, tip);
        };
        return std::min(gap(skeleton.baseOf(b), b.tip), gap(b.tip, skeleton.baseOf(b))) <
               std::min(0.01F * a.length, 1e-4F * size);
    };

    std::vector<std::uint32_t> originals(nodes.size(), noNode);
    using HashedStem = std::pair<std::uint32_t, std::uint32_t>;
    const auto addStem = [&](std::size_t index, std::vector<HashedStem>& stems) {
        if (const Node& node = nodes[index];
            index > 0 && node.kind == NodeKind::Stem && node.width > 0 && node.length > 1e-6F * glm::length(node.tip))
            stems.emplace_back(index, cellOf(skeleton.baseOf(node)) + cellOf(node.tip));
    };
    std::vector<std::uint32_t> table(std::bit_ceil(2 * nodes.size()));
    for (const auto& [index, hash] : parallelCollect<HashedStem>(nodes.size(), parallelGrainSize, addStem)) {
        const Node& node = nodes[index];
        // Linear probing is bounded, or many tiny stems in one cell would take quadratic time.
        std::size_t slot = hash & (table.size() - 1);
        int tries = 32;
        while (table[slot] != 0 && !coincide(node, nodes[table[slot]]) && --tries > 0)
            slot = (slot + 1) & (table.size() - 1);
        if (table[slot] == 0 || tries == 0)
            table[slot] = index;
        originals[index] = table[slot];
    }
    return originals;
}

std::vector<float> computeLoads(const Skeleton& skeleton) {
    return sumLoads(skeleton, findDuplicateStems(skeleton));
}

glm::vec2 measurePipeReference(const Skeleton& skeleton, std::span<const float> loads) {
    return {std::max(sizeOfSkeleton(skeleton), skeleton.prunedRadius), loads[0]};
}

std::vector<float> computeRadii(const Skeleton& skeleton, const std::optional<lsys::PipeModel>& pipe) {
    const std::vector<std::uint32_t> originals = findDuplicateStems(skeleton);
    if (pipe)
        return pipeRadii(skeleton, originals, *pipe);
    std::vector<float> radii(originals.size());
    for (std::size_t index = 0; index < radii.size(); ++index)
        if (const std::uint32_t original = originals[index]; original != noNode)
            radii[original] = std::max(radii[original], skeleton.nodes[index].width / 2);
    return radii;
}

} // namespace sward
