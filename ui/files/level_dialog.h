#pragma once

#include "core/model/world.h"

class QWidget;

namespace sward::ui {

/// Asks what a level counts in, which of its axes is up, and which of its objects are ground. False if the user
/// cancels.
bool askAboutLevel(QWidget& window, Terrain& terrain);

} // namespace sward::ui
