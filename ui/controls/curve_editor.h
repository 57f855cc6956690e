#pragma once

#include <glm/glm.hpp>

#include <QWidget>

namespace sward::ui {

/// Plots a `curve`. Its points can be dragged; a click beside them adds one, and a right click removes one.
class CurveEditor : public QWidget {
    Q_OBJECT

public:
    using Points = std::vector<glm::dvec2>;

    CurveEditor();

    void showPoints(const Points& points);
    QPointF placeOf(glm::dvec2 point) const;

Q_SIGNALS:
    /// `continues` is true within one drag.
    void changed(const sward::ui::CurveEditor::Points& points, bool continues);
    void cancelled();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QRectF plot() const;
    void fitView();
    /// The powers of ten that dragged values are rounded to.
    glm::dvec2 grain() const;
    glm::dvec2 pointAt(QPointF place) const;
    std::optional<std::size_t> pointNear(QPointF place) const;

    Points points_{glm::dvec2(0)};
    glm::dvec2 least_{0};
    glm::dvec2 most_{1};
    std::optional<std::size_t> dragged_;
    bool changedInDrag_ = false;
};

} // namespace sward::ui
