#pragma once

#include "core/scene/comparison.h"
#include "core/scene/gardener.h"
#include "ui/viewport/canvas.h"
#include "ui/viewport/gesture.h"

#include <QPushButton>

namespace sward::ui {

struct Workspace;

/// Grows each way through the active species' stages, side by side. The button under a plant makes its way the active
/// one.
class CompareView : public Canvas {
public:
    explicit CompareView(Workspace& workspace);

    const Scene& scene() const { return scene_; }

protected:
    Frame frame(double breeze) const override;
    bool event(QEvent* event) override;

private:
    View view() const { return viewThrough(camera_); }
    Pointer pointerAt(QPointF position) const { return pointerOn(*scene_.ground, view(), position); }
    void request();
    void recompose();
    void renewButtons();
    void placeButtons();

    Workspace& workspace_;
    std::optional<Comparison> comparison_;
    Snapshot project_;
    std::shared_ptr<const Garden> garden_ = std::make_shared<const Garden>();
    Scene scene_;
    double spacing_ = 0;
    Camera camera_ = Comparison::camera();
    bool userPlaced_ = false;
    std::unique_ptr<Gesture> gesture_;
    std::vector<QPushButton*> buttons_;
    std::unique_ptr<Gardener> gardener_; ///< Only while it is shown.
};

} // namespace sward::ui
