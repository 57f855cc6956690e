#pragma once

#include "core/edit/brush.h"
#include "render/frame.h"

#include <QObject>

namespace sward::ui {

enum class Tool { Move, Paint, Rect, Circle, Polygon, Path, Trampler, Walk, Place, Plant, Grove, Prune };

/// How finely the viewport draws while nothing moves.
enum class Fineness { Low, Medium, High };

/// What the viewport shows besides the project.
struct ViewOptions {
    Style style = Style::Shaded;
    Fineness fineness = Fineness::High;
    bool wind = false;
    bool grid = false;
    bool figure = false;
    bool counts = false;
    bool shot = false;    ///< The view is the shot's, inside a frame of its shape.
    bool compare = false; ///< The ways through the stages take the place of the scene.
};

/// What the left button does in the viewport. It belongs to the user, not to the project.
class Toolbox : public QObject {
    Q_OBJECT

public:
    Tool tool() const { return tool_; }
    const Brush& brush() const { return brush_; }

    const ViewOptions& view() const { return view_; }

    void setView(const ViewOptions& view) {
        view_ = view;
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

    void takeBrush(BrushKind kind, BrushMode mode) {
        brush_.kind = kind;
        brush_.mode = mode;
        setTool(Tool::Paint);
    }

Q_SIGNALS:
    void changed();

private:
    Tool tool_ = Tool::Paint;
    Brush brush_;
    ViewOptions view_;
};

} // namespace sward::ui
