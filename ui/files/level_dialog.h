#pragma once

#include "core/model/world.h"

class QWidget;

namespace sward::ui {

/// Asks what a level counts in and which of its axes is up, and shows how large that makes it. False if the user
/// cancels.
bool askAboutLevel(QWidget& window, Terrain& terrain);

} // namespace sward::ui
