#pragma once

#include <QPainterPath>
#include <QString>

namespace sward::ui {

/// Reads the part of SVG's path data that the icons use: the absolute commands M, L, H, V, C and Z, and A for circles.
QPainterPath parseSvgPath(const QString& data);

} // namespace sward::ui
