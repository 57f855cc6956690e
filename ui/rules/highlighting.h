#pragma once

#include "core/authoring/reading.h"

#include <QColor>

namespace sward::ui {

/// Scintilla's style for a role is its number, plus this within a condition. Scintilla keeps 32 to 39 for itself.
inline constexpr int conditionStyles = 64;

QColor colourOf(authoring::Role role);

/// A style for each byte of the text.
std::string stylesOf(const authoring::Reading& reading);

} // namespace sward::ui
