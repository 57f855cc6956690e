#pragma once

#include "core/edit/brush.h"

#include <QObject>

namespace sward::ui {

enum class Tool { Move, Paint, Rect, Circle, Polygon, Path, Trampler, Walk };

/// What the left button does in the viewport. It belongs to the user, not to the project.
class Toolbox : public QObject {
    Q_OBJECT

public:
    Tool tool() const { return tool_; }
    const Brush& brush() const { return brush_; }

    bool showsWind() const { return showsWind_; }

    void showWind(bool shown) {
        showsWind_ = shown;
        Q_EMIT changed();
    }

    void setTool(Tool tool) {
        tool_ = tool;
        Q_EMIT changed();
    }
    void setBrush(const Brush& brush) {
        brush_ = brush;
        brush_.radius = std::clamp(brush.radius, brushRadii.least, brushRadii.most);
        Q_EMIT changed();
    }

Q_SIGNALS:
    void changed();

private:
    Tool tool_ = Tool::Paint;
    Brush brush_;
    bool showsWind_ = false;
};

} // namespace sward::ui
