#include "ui/util/field.h"

#include "ui/util/qt_text.h"
#include "ui/util/widgets.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QMouseEvent>
#include <QPushButton>
#include <QScrollArea>
#include <QWheelEvent>
#include <cmath>
#include <utility>

namespace sward::ui {
namespace {

/// A spin box with a unit suffix and no trailing zeros. Accepts a decimal point or comma in any locale.
class NumberBox : public QDoubleSpinBox {
public:
    /// True for vectors, whose boxes share a row and have no room for the unit.
    static bool hasUnitInLabel(const PropertyInfo& info) {
        return (info.kind == PropertyKind::Vec2 || info.kind == PropertyKind::Vec3) && !info.unit.empty() &&
               info.unit != "°";
    }

    explicit NumberBox(const PropertyInfo& info) {
        setLocale(QLocale::c());
        setDecimals(info.kind == PropertyKind::Integer ? 0 : 4);
        setRange(info.range.min - (info.unsetLabel.empty() ? 0 : 1), info.range.max);
        setSpecialValueText(toQt(info.unsetLabel));
        setSingleStep(info.step);
        if (!info.unit.empty() && !hasUnitInLabel(info))
            setSuffix((info.unit == "°" ? "" : " ") + toQt(info.unit));
        setButtonSymbols(NoButtons);
        setKeyboardTracking(false);
        setCorrectionMode(CorrectToPreviousValue);
        setFocusPolicy(Qt::StrongFocus);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    }

    QSize minimumSizeHint() const override {
        // Qt would size the box for its maximum value, which may have ten digits.
        return {fontMetrics().horizontalAdvance(prefix() + "00000") + 14, QDoubleSpinBox::minimumSizeHint().height()};
    }

    QSize sizeHint() const override { return minimumSizeHint(); }

    /// Emits no signal, because the box rounds its value and the rounded value must not be written back.
    void showValue(double shown) {
        const QSignalBlocker blocker(this);
        // Setting the same value again would discard text being typed.
        if (std::abs(value() - shown) >= 0.5e-4)
            setValue(shown);
    }

protected:
    QString textFromValue(double value) const override {
        return usesGroupSeparator() ? QLocale(QLocale::English).toString(value, 'f', 0)
                                    : QString::number(value, 'f', QLocale::FloatingPointShortest);
    }

    // A number out of range is accepted and then clamped. Qt would drop the offending digit, and keep the others.
    QValidator::State validate(QString& text, int& position) const override {
        if (decimals() > 0 && !usesGroupSeparator())
            text.replace(',', '.');
        return parse(text) ? QValidator::Acceptable : QDoubleSpinBox::validate(text, position);
    }

    double valueFromText(const QString& text) const override {
        const std::optional<double> typed = parse(text);
        return typed ? std::clamp(*typed, minimum(), maximum()) : QDoubleSpinBox::valueFromText(text);
    }

    void wheelEvent(QWheelEvent* event) override {
        // Scrolling past a field must not change it.
        if (hasFocus())
            QDoubleSpinBox::wheelEvent(event);
        else
            event->ignore();
    }

private:
    std::optional<double> parse(QString text) const {
        bool isNumber = false;
        const double number = text.remove(prefix()).remove(suffix().trimmed()).remove(',').toDouble(&isNumber);
        return isNumber && std::isfinite(number) && (decimals() > 0 || number == std::round(number))
                   ? std::optional(number)
                   : std::nullopt;
    }

    /// Large counts are shown with thousands separators.
    bool usesGroupSeparator() const { return singleStep() >= 1000; }
};

/// A label that changes its number when dragged horizontally. Shift gives finer control, and Esc cancels.
class ScrubLabel : public QLabel {
public:
    ScrubLabel(const Binding& binding, Range range)
        : QLabel(toQt(binding.info->label)), binding_(binding), range_(range) {
        setCursor(Qt::SizeHorCursor);
        setFocusPolicy(Qt::ClickFocus);
    }

protected:
    void mousePressEvent(QMouseEvent* event) override {
        if (event->button() == Qt::LeftButton)
            drag_ = {std::get<double>(binding_.get()), event->globalPosition().x(), 0, false};
    }

    void mouseMoveEvent(QMouseEvent* event) override {
        if (!drag_)
            return;
        const double pixelsPerStep = event->modifiers().testFlag(Qt::ShiftModifier) ? 60 : 6;
        const double x = event->globalPosition().x();
        drag_->steps += (x - std::exchange(drag_->lastX, x)) / pixelsPerStep;
        apply(drag_->steps);
    }

    void mouseReleaseEvent(QMouseEvent* /*event*/) override { drag_.reset(); }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Escape || !drag_)
            return event->ignore();
        apply(0);
        drag_.reset();
    }

private:
    struct Drag {
        double from;
        double lastX;
        double steps;
        bool moved;
    };

    void apply(double steps) {
        // `resetForm` blocks the signals of a field whose object may no longer exist.
        if (signalsBlocked())
            return;
        const double rounding = binding_.info->kind == PropertyKind::Integer ? 1 : 1000;
        const double value =
            steps == 0 ? drag_->from : std::round((drag_->from + steps * binding_.info->step) * rounding) / rounding;
        if (const PropertyValue wanted = std::clamp(value, range_.min, range_.max); wanted != binding_.get())
            binding_.set(wanted, std::exchange(drag_->moved, true));
    }

    Binding binding_;
    Range range_;
    std::optional<Drag> drag_;
};

Field numberField(const Binding& binding) {
    auto* box = new NumberBox(*binding.info);
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [binding](double value) { binding.set(value, false); });
    return {new ScrubLabel(binding, {box->minimum(), box->maximum()}), box,
            [=] { box->showValue(std::get<double>(binding.get())); }};
}

/// Prefixes for a pair of numbers, which is a range, the size of an image, or else a vector on the ground.
QStringList pairPrefixes(const PropertyInfo& info) {
    if (info.key == "range" || info.key == "maturity" || info.key == "scale")
        return {"Min ", "Max "};
    return info.unit == "px" ? QStringList{"W ", "H "} : QStringList{"X ", "Z "};
}

template <class Vector>
Field vectorField(const Binding& binding) {
    auto* editor = new QWidget;
    QBoxLayout* row = setGaps(new QHBoxLayout(editor), {}, 4);
    std::vector<NumberBox*> boxes;
    for (int axis = 0; axis < Vector::length(); ++axis) {
        NumberBox* box = boxes.emplace_back(new NumberBox(*binding.info));
        if (Vector::length() == 2) // Three boxes leave no room for prefixes.
            box->setPrefix(pairPrefixes(*binding.info)[axis]);
        row->addWidget(box, 1);
        QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [binding, axis](double value) {
            auto vector = std::get<Vector>(binding.get());
            vector[axis] = value;
            binding.set(vector, false);
        });
    }
    return {nullptr, editor, [=] {
                for (int axis = 0; NumberBox * box : boxes)
                    box->showValue(std::get<Vector>(binding.get())[axis++]);
            }};
}

Field choiceField(const Binding& binding) {
    auto* box = new QComboBox;
    const PropertyInfo& info = *binding.info;
    for (std::size_t index = 0; index < info.choices.size(); ++index)
        box->addItem(index < info.choiceLabels.size() ? toQt(info.choiceLabels[index])
                                                      : capitalised(info.choices[index]));
    QObject::connect(box, &QComboBox::activated, box,
                     [binding](int index) { binding.set(static_cast<double>(index), false); });
    return {nullptr, box, [=] { box->setCurrentIndex(static_cast<int>(std::get<double>(binding.get()))); }};
}

Field checkBoxField(const Binding& binding) {
    auto* box = new QCheckBox;
    QObject::connect(box, &QCheckBox::clicked, box, [binding](bool on) { binding.set(on ? 1.0 : 0.0, false); });
    return {nullptr, box, [=] { box->setChecked(std::get<double>(binding.get()) != 0); }};
}

Field textField(const Binding& binding) {
    auto* edit = new QLineEdit;
    edit->setProperty(textFieldProperty, true);
    QObject::connect(edit, &QLineEdit::editingFinished, edit, [=] {
        if (!edit->isModified())
            return;
        edit->setModified(false);
        binding.set(edit->text().trimmed().toStdString(), false);
    });
    return {nullptr, edit, [=] {
                if (const QString text = toQt(std::get<std::string>(binding.get()));
                    !edit->isModified() && text != edit->text()) {
                    edit->setText(text);
                    // Shows the start of a long name.
                    edit->setCursorPosition(0);
                }
            }};
}

Field colourField(const Binding& binding, bool labelled = false) {
    auto* button = new QPushButton;
    const auto current = [binding] { return QColor(toQt(std::get<Colour>(binding.get()).hex())); };
    QObject::connect(button, &QPushButton::clicked, button, [=] {
        const Binding bindingCopy = binding; // The button may be deleted while the dialog is open.
        const PropertyValue before = binding.get();
        bool changed = false;
        QColorDialog dialog(current(), button->window());
        dialog.setWindowTitle(toQt(binding.info->label));
        QObject::connect(&dialog, &QColorDialog::currentColorChanged, button, [&](const QColor& colour) {
            binding.set(Colour::parse(colour.name().toStdString()).value_or(Colour()), std::exchange(changed, true));
        });
        if (dialog.exec() == QDialog::Rejected && changed)
            bindingCopy.set(before, true);
    });
    return {nullptr, button, [=] {
                const QColor colour = current();
                if (button->property("shown") == colour)
                    return;
                button->setProperty("shown", colour);
                button->setText(labelled ? toQt(binding.info->label) : colour.name());
                button->setStyleSheet(QString("QPushButton { background: %1; color: %2; }")
                                          .arg(colour.name(), qGray(colour.rgb()) > 140 ? "black" : "white"));
            }};
}

Field makeFieldForKind(const Binding& binding) {
    switch (binding.info->kind) {
    case PropertyKind::Boolean: return checkBoxField(binding);
    case PropertyKind::Choice: return choiceField(binding);
    case PropertyKind::Text: return textField(binding);
    case PropertyKind::Colour: return colourField(binding);
    case PropertyKind::Vec2: return vectorField<glm::dvec2>(binding);
    case PropertyKind::Vec3: return vectorField<glm::dvec3>(binding);
    default: return numberField(binding);
    }
}

} // namespace

QFormLayout& makeForm(QWidget& page, const QMargins& margins) {
    auto* form = new QFormLayout(&page);
    form->setContentsMargins(margins);
    form->setRowWrapPolicy(QFormLayout::WrapLongRows);
    form->setHorizontalSpacing(12);
    form->setVerticalSpacing(5);
    return *form;
}

QFormLayout& resetForm(QScrollArea& area, const QMargins& margins) {
    if (QWidget* old = area.takeWidget()) {
        // On losing focus, a field would write to an object that may no longer exist.
        for (QObject* child : old->findChildren<QObject*>())
            child->blockSignals(true);
        old->deleteLater();
    }
    auto* page = new QWidget;
    QFormLayout& form = makeForm(*page, margins);
    // The scroll area resizes the page a frame after the rows are laid out, which would show them squashed.
    form.setSizeConstraint(QLayout::SetMinimumSize);
    area.setWidget(page);
    return form;
}

Field makeSwatch(const Binding& binding) {
    Field field = colourField(binding, true);
    field.editor->setObjectName(toQt(binding.info->key) + "Swatch");
    field.refresh();
    return field;
}

Field makeField(const Binding& binding) {
    const PropertyInfo& info = *binding.info;
    Field field = makeFieldForKind(binding);
    if (!field.label)
        field.label =
            new QLabel(toQt(info.label) + (NumberBox::hasUnitInLabel(info) ? " (" + toQt(info.unit) + ")" : ""));
    field.label->setProperty("role", "quiet");
    field.label->setObjectName(toQt(info.key) + "Label");
    field.editor->setObjectName(toQt(info.key));
    field.editor->setAccessibleName(toQt(info.label));
    for (QWidget* widget : {static_cast<QWidget*>(field.label), field.editor})
        widget->setToolTip(asRichText(toQt(info.tooltip)));
    field.refresh();
    return field;
}

Field addField(QFormLayout& form, const Binding& binding) {
    Field field = makeField(binding);
    form.addRow(field.label, field.editor);
    return field;
}

} // namespace sward::ui
