#pragma once

#include <QLabel>
#include <optional>

namespace sward::ui {

/// The label of a number, which changes it when dragged sideways. Shift makes the drag finer, and Esc takes it back.
class ScrubLabel : public QLabel {
    Q_OBJECT

public:
    explicit ScrubLabel(const QString& text);

Q_SIGNALS:
    void started();
    /// In steps of the number, from where the drag began.
    void scrubbed(double steps);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<double> lastX_;
    double steps_ = 0;
};

} // namespace sward::ui
