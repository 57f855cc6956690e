#pragma once

#include "ui/files/exports.h"
#include "ui/state/workspace.h"

class QStatusBar;

namespace sward::ui {

class Viewport;

/// Tells what the mouse does now, and shows notices, counts and an export's progress.
QStatusBar* makeStatusBar(Workspace& workspace, Viewport& viewport, Exports& exports);

} // namespace sward::ui
