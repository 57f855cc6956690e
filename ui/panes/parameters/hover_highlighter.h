#pragma once

#include "ui/state/rule_inspector.h"

#include <QEvent>
#include <QTimer>
#include <QWidget>
#include <utility>

namespace sward::ui {

/// Highlights what a param affects while the pointer rests on one of its widgets.
class HoverHighlighter : public QObject {
public:
    explicit HoverHighlighter(RuleInspector& inspector) : inspector_(inspector) {
        // Without a delay, the plant would flash as the pointer crosses the pane.
        delay_.setInterval(400);
        delay_.setSingleShot(true);
        delay_.callOnTimeout([this] { inspector_.highlightParam(hovered_); });
    }

    void watch(QWidget& widget, const std::string& param) {
        widget.setProperty("param", QString::fromStdString(param));
        widget.setAttribute(Qt::WA_Hover);
        widget.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        // Enter is not enough: Qt also sends it, with no Leave, to a widget that a layout moves past a resting pointer.
        const QEvent::Type type = event->type();
        if (type == QEvent::Enter) {
            entered_ = watched;
        } else if (type == QEvent::HoverMove && watched == entered_) {
            entered_ = nullptr;
            hovered_ = watched->property("param").toString().toStdString();
            delay_.start();
        } else if (type == QEvent::Leave || type == QEvent::MouseButtonPress || type == QEvent::Wheel ||
                   (type == QEvent::Hide && watched->property("param").toString().toStdString() == hovered_)) {
            entered_ = nullptr;
            delay_.stop();
            if (!std::exchange(hovered_, {}).empty())
                inspector_.highlightParam("");
        }
        return false;
    }

private:
    RuleInspector& inspector_;
    const QObject* entered_ = nullptr;
    std::string hovered_;
    QTimer delay_;
};

} // namespace sward::ui
