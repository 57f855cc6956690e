#pragma once

#include "ui/widgets/labels.h"

#include <QFrame>
#include <QHBoxLayout>
#include <QPushButton>

namespace sward::ui {

/// A message that stays above a pane without stopping the work, with one button.
class Banner : public QFrame {
public:
    explicit Banner(const QString& action) : button_(new QPushButton(action)) {
        setObjectName("banner");
        label_->setWordWrap(true);
        label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
        auto* row = new QHBoxLayout(this);
        row->addWidget(label_, 1);
        row->addWidget(button_);
        hide();
    }

    QPushButton* button() const { return button_; }

    /// With no text, it hides.
    void say(const QString& text) {
        label_->setText(text);
        setVisible(!text.isEmpty());
    }

private:
    QLabel* label_ = plainLabel();
    QPushButton* button_;
};

} // namespace sward::ui
