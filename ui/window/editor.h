#pragma once

#include "core/base/result.h"

namespace sward::ui {

/// Sets the OpenGL format and application attributes. Call before creating the QApplication.
void prepareQt();

/// Runs the editor on `file`, or on the riverside sample if it is empty. Returns when the window is closed.
Result<> runEditor(char* programName, const std::string& file);

} // namespace sward::ui
