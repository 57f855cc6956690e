#pragma once

#include "core/edit/stroke.h"

#include <QObject>

namespace sward::ui {

enum class Tool { Move, Paint, Erase };

/// What the left button does in the viewport. It belongs to the user, not to the project.
class Toolbox : public QObject {
    Q_OBJECT

public:
    Tool tool() const { return tool_; }
    const Brush& brush() const { return brush_; }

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
};

} // namespace sward::ui
