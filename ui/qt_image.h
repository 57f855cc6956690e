#pragma once

#include "core/base/image.h"

#include <QImage>

namespace sward::ui {

inline QImage toQt(const Image& picture, double pixelRatio) {
    QImage image = QImage(&picture.values[0].x, picture.width, picture.height, QImage::Format_RGBA8888).copy();
    image.setDevicePixelRatio(pixelRatio);
    return image;
}

} // namespace sward::ui
