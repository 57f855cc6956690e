#include "core/plant/thinning.h"

#include "core/plant/bearing.h"

namespace sward {
namespace {

/// As shares of the plant's size: what organs are enlarged to, and the radius that stems are.
struct Fineness {
    float organ;
    float stem;
    float leastKept;
    float widening;          ///< A tube of fewer sides looks narrower.
    float fewestParts = 300; ///< Among few parts, the loss of one would show.
};

constexpr std::array<Fineness, coarsestLevel> finenesses{{{0.018F, 0.0009F, 1 / 6.0F, 1.04F},
                                                          {0.062F, 0.0024F, 1 / 24.0F, 1.15F},
                                                          {0.11F, 0.005F, 1 / 64.0F, 1.15F, 120},
                                                          {0.17F, 0.009F, 1 / 160.0F, 1.15F, 50}}};

/// 1 for a lot that is kept. It fades, so that a part does not pop as the share changes with age.
float presence(std::uint8_t lot, float kept) {
    return std::clamp((1.1F * kept - (static_cast<float>(lot) + 0.5F) / 256) / (0.1F * kept), 0.0F, 1.0F);
}

} // namespace

Spans thinned(std::span<const Part> parts, const Spans& key, std::span<const ShapePointer> shapes, int level) {
    const Fineness& fineness = finenesses[static_cast<std::size_t>(level - 1)];
    const float size = sizeOf(key);
    const float leastKept =
        std::clamp(fineness.fewestParts / static_cast<float>(parts.size()), fineness.leastKept, 1.0F);

    Spans spans = key;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const Part& part = parts[index];
        Span& span = spans[index];
        if (part.kind == PieceKind::Stem) {
            for (Pose* ring : {&span.base, &span.tip}) {
                const float kept = std::clamp(ring->size / (fineness.stem * size), leastKept, 1.0F);
                ring->size *= fineness.widening * presence(part.lot, kept) / kept;
            }
        } else if (part.kind == PieceKind::Organ) {
            const Shape& shape = *shapes[part.shape];
            const float share = span.tip.size * shape.radius / (fineness.organ * size);
            const float kept = std::clamp(share * share, leastKept, 1.0F);
            const float enlarged = span.tip.size * presence(part.lot, kept) / std::sqrt(kept);
            span.tip.position -= span.tip.rotation * shape.centre * (enlarged - span.tip.size);
            span.tip.size = enlarged;
            span.base = span.tip;
        }
    }
    return spans;
}

} // namespace sward
