#pragma once

#include "core/model/grass_layer.h"

namespace sward {

struct Brush {
    double radius = 1;
    double strength = 1;
    double softness = 0.5;

    static const PropertyTable<Brush>& properties();
};

inline constexpr Range brushRadii{0.1, 50};

/// One drag of the brush over a layer. Each texel takes the strongest touch of the whole stroke, so the result follows
/// the path alone, however fast the hand moves and however often it crosses itself.
class Stroke {
public:
    Stroke(const GrassLayer& layer, const Rectangle& ground, const Brush& brush, bool erases);

    /// Sweeps the brush from the last point, if there is one, to `point`.
    void moveTo(glm::vec2 point);

    /// The next point starts a new line.
    void lift() { last_.reset(); }

    const GrassLayer& result() const { return result_; }

private:
    PaintTile touchOf(TileIndex tile, glm::vec2 from, glm::vec2 to) const;

    GrassLayer before_;
    GrassLayer result_;
    Rectangle ground_;
    Brush brush_;
    bool erases_;
    std::optional<glm::vec2> last_;
};

} // namespace sward
