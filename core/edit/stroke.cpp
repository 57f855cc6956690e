#include "core/edit/stroke.h"

#include <algorithm>

namespace sward {
namespace {

float decoded(Channel channel, std::uint8_t texel) {
    return isSigned(channel) ? static_cast<float>(static_cast<std::int8_t>(texel)) : static_cast<float>(texel);
}

} // namespace

std::span<const Channel> channelsOf(BrushKind kind) {
    static const std::array<std::vector<Channel>, 7> channels{
        {{Sown, Erased}, {Taller}, {TintRed, TintGreen, TintBlue, TintAmount}, {LeanX, LeanZ}, {}}};
    return channels[static_cast<std::size_t>(kind)];
}

float targetOf(const Brush& brush, Channel channel, glm::vec2 heading) {
    switch (channel) {
    case Taller: return static_cast<float>(std::log2(brush.height)) / doublingsPerTaller;
    case LeanX: return 127 * heading.x;
    case LeanZ: return 127 * heading.y;
    case TintRed: return brush.tint.red;
    case TintGreen: return brush.tint.green;
    case TintBlue: return brush.tint.blue;
    default: return 255;
    }
}

void PaintStroke::apply(const Sweep& sweep) {
    if (brush().kind == BrushKind::Comb && brush().mode == BrushMode::Apply && sweep.from == sweep.to)
        return;
    for (const TileIndex tile : sweep.tilesWithin(before_.ground().extent()))
        paintTile(tile, sweep);
}

void PaintStroke::paintTile(TileIndex tile, const Sweep& sweep) {
    PaintTile& strongest = strongest_[tile];
    std::vector<std::size_t> touched;
    for (std::size_t texel = 0; texel < strongest.size(); ++texel) {
        const auto touch = static_cast<std::uint8_t>(std::lround(255 * sweep.touchAt(centreOf(tile, texel))));
        // A comb that comes by again turns the grass its new way.
        if (touch > strongest[texel] || (touch > 0 && touch == strongest[texel] && brush().kind == BrushKind::Comb)) {
            strongest[texel] = touch;
            touched.push_back(texel);
        }
    }
    const bool nearAreas = before_.areas().touches(tile.extent());
    for (const Channel channel : channelsOf(brush().kind)) {
        if (touched.empty() || (channel == Erased && !nearAreas))
            continue;
        const PaintTile before = before_.layer().paint[channel].texels(tile);
        PaintTile texels = result_.paint[channel].texels(tile);
        for (const std::size_t texel : touched)
            if (const auto value = painted(channel, decoded(channel, before[texel]), centreOf(tile, texel),
                                           static_cast<float>(strongest[texel]) / 255, sweep))
                texels[texel] = static_cast<std::uint8_t>(std::lround(
                    isSigned(channel) ? std::clamp(*value, -127.0F, 127.0F) : std::clamp(*value, 0.0F, 255.0F)));
        result_.paint[channel].set(tile, texels);
    }
}

float PaintStroke::valueBefore(Channel channel, glm::vec2 point) {
    // Beyond the ground's edge there is no paint, and smoothing must not thin the grass toward it.
    const Rectangle ground = before_.ground().extent().grown(-texelMetres / 2);
    point = glm::min(glm::max(point, ground.min), ground.max);
    const TileIndex tile = TileIndex::at(point);
    if (channel != Sown) {
        const PaintMap::TilePointer& texels = before_.layer().paint[channel].find(tile);
        return texels ? decoded(channel, (*texels)[texelAt(point)]) : 0;
    }
    const auto [sketch, isNew] = sketches_.try_emplace(tile);
    if (isNew)
        sketch->second = before_.sketchAt(tile);
    return sketch->second ? static_cast<float>(before_.sownAt(*sketch->second, point, texelAt(point))) : 0;
}

std::optional<float> PaintStroke::painted(Channel channel, float before, glm::vec2 point, float touch,
                                          const Sweep& sweep) {
    if (brush().mode == BrushMode::Smooth) {
        // Paint and erasure together give any density, within an area or without.
        const Channel read = channel == Erased ? Sown : channel;
        const float value =
            glm::mix(valueBefore(read, point),
                     blurred(point, texelMetres, [&](glm::vec2 at) { return valueBefore(read, at); }), touch);
        if (std::abs(value - valueBefore(read, point)) < 0.5F)
            return std::nullopt;
        return channel == Erased ? 255 - value : value;
    }
    const bool erases = brush().mode == BrushMode::Erase;
    if (channel == Sown)
        return before + (erases ? -255 : 255) * touch;
    if (channel == Erased)
        return erases ? before + 255 * touch : before;
    return glm::mix(before,
                    erases ? 0
                           : targetOf(brush(), channel,
                                      (sweep.to - sweep.from) / std::max(glm::distance(sweep.from, sweep.to), 1e-9F)),
                    touch);
}

void SiteStroke::apply(const Sweep& sweep) {
    const auto lackBefore = [this](glm::vec2 point) {
        const PaintMap::TilePointer& texels = before_.find(TileIndex::at(point));
        return texels ? static_cast<float>((*texels)[texelAt(point)]) : 0;
    };
    for (const TileIndex tile : sweep.tilesWithin(ground_)) {
        PaintTile& strongest = strongest_[tile];
        PaintTile texels = result_.texels(tile);
        for (std::size_t texel = 0; texel < texels.size(); ++texel) {
            const glm::vec2 point = centreOf(tile, texel);
            const auto touch = static_cast<std::uint8_t>(std::lround(255 * sweep.touchAt(point)));
            if (touch <= strongest[texel])
                continue;
            strongest[texel] = touch;
            const float wanted = brush().mode == BrushMode::Smooth  ? blurred(point, texelMetres, lackBefore)
                                 : brush().mode == BrushMode::Erase ? 0
                                                                    : static_cast<float>(255 * (1 - brush().level));
            texels[texel] = static_cast<std::uint8_t>(
                std::lround(glm::mix(lackBefore(point), wanted, static_cast<float>(touch) / 255)));
        }
        result_.set(tile, texels);
    }
}

void SculptStroke::apply(const Sweep& sweep) {
    level_ = level_.value_or(before_->heightAt(sweep.from));
    // The samples on the far edges belong to the tiles beyond.
    for (const TileIndex tile : sweep.tilesWithin(before_->extent().grown(sculptMetres))) {
        auto& strongest = strongest_[tile];
        const SculptTile before = before_->terrain().sculpt.texels(tile);
        SculptTile samples = result_.texels(tile);
        for (std::size_t index = 0; index < samples.size(); ++index) {
            const glm::vec2 point =
                tile.extent().min + glm::vec2(index % sculptSamples, index / sculptSamples) * sculptMetres;
            if (const float touch = sweep.touchAt(point); touch > strongest[index]) {
                strongest[index] = touch;
                samples[index] =
                    std::clamp(before[index] + static_cast<int>(std::lround(1000 * touch * changeAt(point))),
                               -mostSculptMillimetres, mostSculptMillimetres);
            }
        }
        result_.set(tile, samples);
    }
}

float SculptStroke::changeAt(glm::vec2 point) const {
    // In proportion to the brush, so that a stroke has the same shape at any size.
    const auto rise = static_cast<float>(brush().radius / 4);
    switch (brush().mode) {
    case BrushMode::Apply: return rise;
    case BrushMode::Erase: return -rise;
    case BrushMode::Smooth:
        return blurred(point, sculptMetres, [this](glm::vec2 at) { return before_->heightAt(at); }) -
               before_->heightAt(point);
    case BrushMode::Flatten: break;
    }
    return *level_ - before_->heightAt(point);
}

} // namespace sward
