#pragma once

#include "render/background_renderer.h"
#include "render/frame/dynamic_resolution.h"
#include "ui/panes/viewport/gesture.h"

#include <QElapsedTimer>
#include <QOpenGLWidget>
#include <QTimer>

namespace sward::ui {

/// OpenGL widget that hosts a `Renderer` and redraws the scene only when it changes. A still view is refined with
/// jittered frames: one for each repaint on a GPU, and on another thread with a software renderer.
class RenderWidget : public QOpenGLWidget {
    Q_OBJECT

public:
    RenderWidget();
    ~RenderWidget() override;

    /// Whether the wind animates while playback is paused. Defaults to off with software rendering.
    bool windWhilePaused() const { return windWhilePaused_.value_or(renderer_ && !renderer_->isSoftware()); }
    void setWindWhilePaused(bool enabled);

    /// Null until the widget is shown, while it is released, or if OpenGL initialisation failed.
    const Renderer* renderer() const { return renderer_.get(); }

    /// How many of the jittered frames of the current view are shown. 0 while that is only a preview.
    int refinement() const { return refinement_; }

Q_SIGNALS:
    void ready();
    void windWhilePausedChanged(bool enabled);
    /// While a software renderer draws the full quality in the background.
    void refiningChanged(bool isRefining);
    void failed(const QString& reason);
    /// Emitted after each frame whose `DisplayOptions` requests statistics.
    void frameStatsReady(const FrameStats& stats);

protected:
    /// Describes the frame at idle quality. `windOffset` is how far wind time is ahead of the playhead, in seconds.
    virtual Frame buildFrame(double windOffset) const = 0;
    /// A software renderer does not refine such a frame, which would take the cores from the plants.
    virtual bool arePlantsGrowing() const { return false; }

    View makeView(const Camera& camera) const;
    PointerState makePointer(const Ground& ground, const View& view, QPointF position, float pressure = 1) const;

    /// For a view that is seldom shown: frees its renderer, and the meshes that it last drew, once it has stayed
    /// hidden.
    void releaseWhenHidden();

    void initializeGL() override;
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void paintGL() override;

private:
    Result<> renderFrame();
    Result<> drawChanged(const Frame& frame);
    void refineInBackground(const Frame& frame);
    void createRenderer();
    void releaseRenderer();

    std::unique_ptr<Renderer> renderer_;
    std::optional<bool> windWhilePaused_;
    QElapsedTimer windClock_;
    Scene lastScene_;
    Frame::Settings lastSettings_;
    int refinement_ = 0;
    std::uint64_t viewNumber_ = 0; ///< Counts the changes, to tell a picture that comes too late.
    bool awaitsWindow_ = false;    ///< Set until a new window is on the screen.
    bool isReleased_ = false;      ///< The next frame needs a new renderer.
    bool awaitsRefining_ = false;
    std::optional<Image> refined_; ///< From `background_`, and not shown yet.
    DynamicResolution dynamicResolution_;
    QElapsedTimer frameTimer_; ///< Times an interactive-quality frame up to the buffer swap.
    QTimer refineTimer_;
    QTimer* idleTimer_ = nullptr;
    std::string lastError_;
    std::optional<BackgroundRenderer> background_;
};

} // namespace sward::ui
