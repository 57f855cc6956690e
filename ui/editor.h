#pragma once

#include "core/base/result.h"

namespace sward::ui {

/// Sets what must be set before there is a QApplication.
void prepareQt();

/// Opens the editor on `file`, or on the meadow sample if that is empty, and returns when its window is closed.
Result<> runEditor(char* programName, const std::string& file);

} // namespace sward::ui
