#include "ui/properties/number_box.h"

#include "ui/qt_text.h"

#include <QWheelEvent>

namespace sward::ui {

bool NumberBox::hasUnitInLabel(const PropertyInfo& info) {
    return (info.kind == PropertyKind::Pair || info.kind == PropertyKind::Triple) && !info.unit.empty() &&
           info.unit != "°";
}

NumberBox::NumberBox(const PropertyInfo& info) {
    setLocale(QLocale::c());
    setDecimals(info.kind == PropertyKind::Whole ? 0 : 4);
    setRange(info.range.least - (info.unset.empty() ? 0 : 1), info.range.most);
    setSpecialValueText(toQt(info.unset));
    setSingleStep(info.step);
    if (!info.unit.empty() && !hasUnitInLabel(info))
        setSuffix((info.unit == "°" ? "" : " ") + toQt(info.unit));
    setButtonSymbols(NoButtons);
    setKeyboardTracking(false);
    setCorrectionMode(CorrectToPreviousValue);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

QSize NumberBox::minimumSizeHint() const {
    // Qt would leave room for the largest value, which may have ten digits.
    return {fontMetrics().horizontalAdvance("00000") + 14, QDoubleSpinBox::minimumSizeHint().height()};
}

QString NumberBox::textFromValue(double value) const {
    return isGrouped() ? QLocale(QLocale::English).toString(value, 'f', 0)
                       : QString::number(value, 'f', QLocale::FloatingPointShortest);
}

double NumberBox::valueFromText(const QString& text) const {
    return QDoubleSpinBox::valueFromText(isGrouped() ? QString(text).remove(',') : text);
}

QValidator::State NumberBox::validate(QString& text, int& position) const {
    if (QString digits = text; isGrouped() && digits.contains(',')) {
        int end = 0;
        return QDoubleSpinBox::validate(digits.remove(','), end);
    }
    if (decimals() > 0)
        text.replace(',', '.');
    return QDoubleSpinBox::validate(text, position);
}

void NumberBox::wheelEvent(QWheelEvent* event) {
    // Scrolling past a field must not change it.
    if (hasFocus())
        QDoubleSpinBox::wheelEvent(event);
    else
        event->ignore();
}

} // namespace sward::ui
