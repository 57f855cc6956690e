#pragma once

#include "core/model/project.h"

#include <QString>

namespace sward::ui {

/// Of a file under samples/ that is built into the program.
std::string sampleText(const QString& path);

/// With the rules that it links to copied into it.
Project sampleProject(const QString& path);

} // namespace sward::ui
