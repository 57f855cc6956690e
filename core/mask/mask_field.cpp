#include "core/mask/mask_field.h"

namespace sward {
namespace {

std::uint8_t toCoverTexel(float fraction) {
    return fraction == 0 ? 0 : static_cast<std::uint8_t>(std::lround(fraction * fullCover));
}

/// Returns null if every texel is 0.
template <class ValueAt>
PaintMap::TilePointer bakePaintTile(ValueAt valueAt) {
    PaintTile tile;
    for (std::size_t texel = 0; texel < tile.size(); ++texel)
        tile[texel] = valueAt(texel);
    return PaintMap::makeTile(tile);
}

bool isAdding(const MaskFilter& filter) {
    return filter.mode == FilterMode::Add;
}

} // namespace

MaskField::MaskField(Mask mask, MaskInputs inputs, std::optional<GrowthLimits> limits)
    : mask_(std::move(mask)), inputs_(std::move(inputs)), limits_(std::move(limits)), areas_(mask_.areas),
      addsByFilter_(std::ranges::any_of(mask_.filters, isAdding)),
      extent_(addsByFilter_ ? ground().extent()
                            : mask_.paint[Painted].extent().united(areas_.bounds()).intersected(ground().extent())) {}

std::vector<Rectangle> MaskField::changesSince(const MaskField& earlier) const {
    const auto depthOf = [](const MaskField& field) { return field.limits_ ? field.limits_->waterDepth : -1; };
    if (mask_.filters != earlier.mask_.filters || depthOf(*this) != depthOf(earlier))
        return {extent_, earlier.extent_};
    std::vector<Rectangle> changes = inputs_.changesSince(earlier.inputs_, mask_.filters);
    addChangedBounds(
        mask_.areas, earlier.mask_.areas, [](const Area& area) { return boundsOf(area); }, changes);
    if (limits_ && earlier.limits_)
        appendAll(changes, limits_->exclusion.changesSince(earlier.limits_->exclusion));
    for (std::size_t channel = 0; channel < ChannelCount; ++channel)
        for (const TileIndex tile : mask_.paint[channel].changedSince(earlier.mask_.paint[channel]))
            changes.push_back(tile.extent());
    return changes;
}

std::optional<MaskTile> MaskField::unbakedTile(TileIndex tile) const {
    const Rectangle region = tile.extent();
    if (!region.overlaps(extent_))
        return std::nullopt;
    MaskTile maskTile{tile};
    maskTile.areas = areas_.encloses(region)      ? AreaCover::All
                     : areas_.touchesHard(region) ? AreaCover::Some
                                                  : AreaCover::None;
    maskTile.mayHaveSoftCover = maskTile.areas != AreaCover::All && (addsByFilter_ || areas_.touchesSoft(region));
    if (maskTile.areas == AreaCover::None && !maskTile.mayHaveSoftCover && !mask_.paint[Painted].find(tile))
        return std::nullopt;
    for (std::size_t channel = 0; channel < ChannelCount; ++channel)
        maskTile.paint[channel] = mask_.paint[channel].find(tile);
    if (limits_) {
        maskTile.exclusion = limits_->exclusion.clippedTo(region);
        maskTile.mayBeFlooded = ground().water().mayReach(region);
    }
    maskTile.mayBeBlocked = !maskTile.exclusion.empty() || maskTile.mayBeFlooded ||
                            (limits_ && ground().mayBlock(region)) || !std::ranges::all_of(mask_.filters, isAdding);
    return maskTile;
}

std::optional<MaskTile> MaskField::bakeTile(TileIndex tile) const {
    std::optional<MaskTile> maskTile = unbakedTile(tile);
    if (maskTile && maskTile->mayHaveSoftCover)
        maskTile->softCover = bakePaintTile([&](std::size_t texel) { return softCoverAt(*maskTile, texel); });
    if (maskTile && maskTile->mayBeBlocked)
        maskTile->blocked = bakePaintTile([&, excluded = maskTile->exclusion.bakeTile(tile)](std::size_t texel) {
            return computeBlocked(*maskTile, centreOf(tile, texel), excluded[texel]);
        });
    if (maskTile)
        maskTile->mayHaveSoftCover = maskTile->mayBeBlocked = false;
    return maskTile;
}

std::uint8_t MaskField::softCoverAt(const MaskTile& maskTile, std::size_t texel) const {
    if (!maskTile.mayHaveSoftCover)
        return maskTile.softCover ? (*maskTile.softCover)[texel] : 0;
    const glm::vec2 point = centreOf(maskTile.index, texel);
    float cover = areas_.softCoverAt(point);
    for (const MaskFilter& filter : mask_.filters)
        if (isAdding(filter) && cover < 1)
            cover = std::max(cover, inputs_.weightAt(filter, point));
    return toCoverTexel(cover);
}

std::uint8_t MaskField::blockedAt(const MaskTile& maskTile, std::size_t texel) const {
    if (!maskTile.mayBeBlocked)
        return maskTile.blocked ? (*maskTile.blocked)[texel] : 0;
    const glm::vec2 point = centreOf(maskTile.index, texel);
    return computeBlocked(maskTile, point, maskTile.exclusion.at(point));
}

std::uint8_t MaskField::computeBlocked(const MaskTile& maskTile, glm::vec2 point, float excluded) const {
    // Plants thin out over the last few centimetres down to their limit.
    constexpr float shoreHeight = 0.08F;
    float blocked = limits_ && ground().isBlocked(point) ? 1 : excluded;
    if (maskTile.mayBeFlooded && limits_)
        blocked = std::max(blocked, glm::smoothstep(-shoreHeight, 0.0F,
                                                    std::max(ground().waterDepthAt(point), -1.0F) -
                                                        static_cast<float>(limits_->waterDepth)));
    for (const MaskFilter& filter : mask_.filters) {
        if (isAdding(filter) || blocked >= 1)
            continue;
        const float weight = inputs_.weightAt(filter, point);
        blocked +=
            (1 - blocked) * (filter.mode == FilterMode::Keep ? static_cast<float>(filter.strength) - weight : weight);
    }
    return toCoverTexel(blocked);
}

std::uint32_t MaskField::paintedCoverAt(const MaskTile& maskTile, glm::vec2 point, std::size_t texel) const {
    const bool inArea =
        maskTile.areas == AreaCover::All || (maskTile.areas == AreaCover::Some && areas_.contains(point));
    const std::uint32_t areaCover = inArea ? fullCover : softCoverAt(maskTile, texel);
    return std::max<std::uint32_t>(maskTile.at(Painted, texel),
                                   areaCover * (fullCover - maskTile.at(Erased, texel)) / fullCover);
}

std::uint32_t MaskField::coverAt(const MaskTile& maskTile, glm::vec2 point, std::size_t texel) const {
    const std::uint32_t painted = paintedCoverAt(maskTile, point, texel);
    return painted == 0 || !(maskTile.isFullyOnGround || ground().contains(point))
               ? 0
               : painted * (fullCover - blockedAt(maskTile, texel)) / fullCover;
}

} // namespace sward
