#pragma once

#include <QLabel>

namespace sward::ui {

/// Shows its text as it is, never as markup. style.qss knows the roles "heading" and "quiet".
inline QLabel* plainLabel(const char* role = "", const QString& text = {}) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setProperty("role", role);
    label->setText(text);
    return label;
}

} // namespace sward::ui
