#pragma once

#include "core/model/world.h"

namespace sward {

/// The wind repeats over this distance, so that one small texture serves any field.
inline constexpr float windTileMetres = 64;

/// One wave of the wind's Fourier sum. shaders/grass/wind.comp mirrors it.
struct WindMode {
    glm::vec2 waves;     ///< Whole numbers across the tile.
    glm::vec2 amplitude; ///< Metres a second.
    float cycles;        ///< A whole number in each loop.
    float phase;         ///< In turns.
};

/// A whole number, so that the flutter of single plants loops with the wind.
float flutterCyclesOf(const Wind& wind);

/// A mean flow, and gusts that it carries along.
class WindField {
public:
    /// `strength` multiplies every velocity. Gusts keep their pace, so it can change without a jump.
    explicit WindField(const Wind& wind, double strength = 1);

    glm::vec2 mean() const { return mean_; }
    const std::vector<WindMode>& modes() const { return modes_; }

    /// How far through its loop the wind is, from 0 to 1.
    float phaseAt(double time) const;

    glm::vec2 velocityAt(glm::vec2 point, double time) const;

private:
    double loop_;
    glm::vec2 mean_{0};
    std::vector<WindMode> modes_;
};

} // namespace sward
