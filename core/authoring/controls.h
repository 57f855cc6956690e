#pragma once

#include "core/authoring/reading.h"
#include "core/lsystem/organs.h"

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

/// The declaration of a material or an organ.
template <class Declared>
struct LookControl {
    Declared declared;
    std::uint32_t end = 0; ///< Of its last option, of its opening parenthesis, or of an organ's bare kind.
    char last = '(';       ///< The character before that.
    bool bare = false;

    /// Rewrites the option's value, or adds the option. An empty text takes it out.
    TextEdit setTo(const PropertyInfo& option, const PropertyValue& value, std::string_view rules) const;
};

using MaterialControl = LookControl<lsys::Material>;
using OrganControl = LookControl<lsys::Organ>;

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
    std::vector<OrganControl> organs;
    std::vector<CurveControl> curves;
};

/// In the order of the text. A declaration with an error has none. The usual `most` is for a pane of widgets.
Controls controlsOf(const Reading& reading, std::size_t most = 200);

} // namespace sward::authoring
