#pragma once

#include "core/model/property.h"

#include <QDoubleSpinBox>

namespace sward::ui {

/// A number with its unit and no trailing zeros. It takes a point or a comma, whatever the locale.
class NumberBox : public QDoubleSpinBox {
public:
    /// Boxes that share a row have no room for it.
    static bool hasUnitInLabel(const PropertyInfo& info);

    explicit NumberBox(const PropertyInfo& info);

    QSize minimumSizeHint() const override;
    QSize sizeHint() const override { return minimumSizeHint(); }

protected:
    QString textFromValue(double value) const override;
    QValidator::State validate(QString& text, int& position) const override;
    double valueFromText(const QString& text) const override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// A count that runs to millions is shown with commas.
    bool isGrouped() const { return singleStep() >= 1000; }
};

} // namespace sward::ui
