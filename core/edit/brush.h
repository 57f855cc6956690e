#pragma once

#include "core/model/paint_map.h"
#include "core/model/property.h"

#include <optional>

namespace sward {

enum class BrushKind { Density, Height, Tint, Comb, Sculpt, Moisture, Light };
/// To sculpt, `Apply` raises and `Erase` lowers. Only the ground can be flattened.
enum class BrushMode { Apply, Erase, Smooth, Flatten };

struct Brush {
    BrushKind kind = BrushKind::Density;
    BrushMode mode = BrushMode::Apply;
    double radius = 1;
    double strength = 1;
    double softness = 0.5;
    double height = 1.8; ///< What the height brush multiplies by.
    Colour tint{0xd8, 0xb8, 0x50};

    double level = 0.3; ///< What the moisture and light brushes leave.

    bool paintsGrass() const { return kind < BrushKind::Sculpt; }
    bool paintsSite() const { return kind > BrushKind::Sculpt; }

    static const PropertyTable<Brush>& properties();
};

inline constexpr Range brushRadii{0.1, 50};

/// The brush on its way from one place of the hand to the next. It covers the whole line between, as dabs would if
/// there were no end of them, so the speed of the hand leaves no mark.
struct Sweep {
    const Brush& brush;
    glm::vec2 from;
    glm::vec2 to;
    glm::vec2 pressures; ///< At either end, from 0 to 1.

    /// From 0 to 1.
    float touchAt(glm::vec2 point) const;
    std::vector<TileIndex> tilesWithin(const Rectangle& ground) const;
};

/// One drag of a brush. Each spot takes the strongest touch of the whole stroke, however often it crosses itself.
class Stroke {
public:
    explicit Stroke(const Brush& brush) : brush_(brush) {}
    Stroke(const Stroke&) = delete;
    Stroke& operator=(const Stroke&) = delete;
    virtual ~Stroke() = default;

    /// Sweeps the brush from the last point, if there is one, to `point`.
    void moveTo(glm::vec2 point, float pressure = 1);
    /// The next point starts a new line.
    void lift() { last_.reset(); }

protected:
    const Brush& brush() const { return brush_; }
    virtual void apply(const Sweep& sweep) = 0;

    /// The mean of `valueAt` around `point`, over a share of the brush's radius and no less than `leastReach`.
    template <class ValueAt>
    float blurred(glm::vec2 point, float leastReach, ValueAt valueAt) const {
        const float reach = std::max(static_cast<float>(brush_.radius) / 6, leastReach);
        float sum = 0;
        for (int z = -2; z <= 2; ++z)
            for (int x = -2; x <= 2; ++x)
                sum += static_cast<float>((3 - std::abs(x)) * (3 - std::abs(z))) *
                       valueAt(point + glm::vec2(x, z) * reach);
        return sum / 81;
    }

private:
    Brush brush_;
    std::optional<std::pair<glm::vec2, float>> last_;
};

} // namespace sward
