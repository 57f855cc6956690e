#pragma once

#include "core/authoring/reading.h"
#include "core/base/colour.h"

#include <glm/glm.hpp>

namespace sward::authoring {

// The declarations that can be changed by hand. Each change is an edit that leaves the rest of the text as it is.

struct ParamControl {
    std::string name;
    std::string remark;
    TextRange text; ///< Of the value.
    double value = 0;
    double least = 0;
    double most = 0;
    bool bounded = false; ///< If not, the range is a guess from the value.
    bool whole = false;   ///< It counts something, to judge by how it is written or used.

    /// Enough for a few hundred positions of a slider.
    int decimals() const;
    TextEdit setTo(double number) const;
};

struct MaterialControl {
    std::string name;
    Colour colour;
    TextRange text; ///< Of the colour; empty, where it would go, if the material gives none.
    bool hasOtherOptions = false;

    TextEdit setTo(Colour wanted) const;
};

struct CurveControl {
    std::string name;
    std::vector<glm::dvec2> points;
    std::vector<TextRange> texts; ///< Of each point.

    /// `wanted` must not be empty.
    TextEdit setTo(const std::vector<glm::dvec2>& wanted) const;
};

struct Controls {
    std::vector<ParamControl> params;
    std::vector<MaterialControl> materials;
    std::vector<CurveControl> curves;
};

/// In the order of the text. A declaration with an error has none.
Controls controlsOf(const Reading& reading);

} // namespace sward::authoring
