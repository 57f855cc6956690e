#pragma once

#include "core/edit/brush.h"
#include "core/grass/grass_field.h"

namespace sward {

/// The maps that a brush paints.
std::span<const Channel> channelsOf(BrushKind kind);

class PaintStroke : public Stroke {
public:
    PaintStroke(const GrassLayer& layer, const GroundPointer& ground, const Brush& brush)
        : Stroke(brush), before_(layer, ground), result_(layer) {}

    const GrassLayer& result() const { return result_; }

protected:
    void apply(const Sweep& sweep) override;

private:
    void paintTile(TileIndex tile, const Sweep& sweep);
    /// Signed where the channel is. For `Sown` it is what paint and areas give together.
    float valueBefore(Channel channel, glm::vec2 point);
    /// Nothing if the texel is to stay as it is.
    std::optional<float> painted(Channel channel, float before, glm::vec2 point, float touch, const Sweep& sweep);

    GrassField before_;
    GrassLayer result_;
    std::map<TileIndex, PaintTile> strongest_;
    std::map<TileIndex, std::optional<Patch>> sketches_;
};

/// Paints one of the maps of a site. Erasing gives back all the water or light.
class SiteStroke : public Stroke {
public:
    SiteStroke(const PaintMap& lacks, const Rectangle& ground, const Brush& brush)
        : Stroke(brush), before_(lacks), result_(lacks), ground_(ground) {}

    const PaintMap& result() const { return result_; }

protected:
    void apply(const Sweep& sweep) override;

private:
    PaintMap before_;
    PaintMap result_;
    Rectangle ground_;
    std::map<TileIndex, PaintTile> strongest_;
};

/// Raises, lowers, smooths or flattens a height field.
class SculptStroke : public Stroke {
public:
    SculptStroke(GroundPointer ground, const Brush& brush)
        : Stroke(brush), before_(std::move(ground)), result_(before_->terrain().sculpt) {}

    const SculptMap& result() const { return result_; }

protected:
    void apply(const Sweep& sweep) override;

private:
    /// In metres, at full touch.
    float changeAt(glm::vec2 point) const;

    GroundPointer before_;
    SculptMap result_;
    std::map<TileIndex, std::array<float, std::tuple_size_v<SculptTile>>> strongest_;
    std::optional<float> level_; ///< Where the stroke began.
};

/// What the brush paints at full touch. A comb leans toward `heading`.
float targetOf(const Brush& brush, Channel channel, glm::vec2 heading);

} // namespace sward
