#pragma once

#include "core/base/result.h"

#include <memory>

namespace sward::gl {

/// What to tell someone whose system has no OpenGL 4.5.
inline constexpr std::string_view noOpenGlMessage =
    "Sward needs OpenGL 4.5, which this system does not support. Update the graphics driver; or, to render without a "
    "GPU on Linux, install Mesa (on Debian, libgl1-mesa-dri and libegl-mesa0) and set LIBGL_ALWAYS_SOFTWARE=1. macOS "
    "supports "
    "only OpenGL 4.1, so Sward cannot render there.";

/// Creates a windowless OpenGL 4.5 context (EGL or WGL), current on this thread until the result is destroyed.
[[nodiscard]] Result<std::shared_ptr<void>> openHeadlessContext();

} // namespace sward::gl
