#include "ui/rules/number_scrubber.h"

#include "ui/rules/rule_editor.h"
#include "ui/state/workspace.h"

#include <QMouseEvent>
#include <utility>

namespace sward::ui {

NumberScrubber::NumberScrubber(RuleEditor& editor, Workspace& workspace)
    : QObject(&editor), editor_(editor), workspace_(workspace) {
    editor.installEventFilter(this);
    editor.viewport()->installEventFilter(this);
}

bool NumberScrubber::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    const bool onText = watched != &editor_;
    if (!drag_)
        return onText && (type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick) &&
               begin(*static_cast<QMouseEvent*>(event));

    if (type == QEvent::MouseMove && onText)
        follow(*static_cast<QMouseEvent*>(event));
    if (type == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        show({});
        drag_->cancelled = true;
    }
    if (type == QEvent::MouseButtonRelease || type == QEvent::FocusOut) {
        drag_.reset();
        editor_.viewport()->setCursor(Qt::IBeamCursor);
    }
    // No other edit may come between, since each move starts again from the text as it was.
    event->setAccepted(event->isAccepted() || type == QEvent::ShortcutOverride);
    return type == QEvent::MouseMove || type == QEvent::MouseButtonRelease || type == QEvent::KeyPress ||
           type == QEvent::ShortcutOverride;
}

bool NumberScrubber::begin(const QMouseEvent& event) {
    const std::optional<std::uint32_t> position = editor_.positionAt(event.pos());
    if (event.button() != Qt::LeftButton || !event.modifiers().testFlag(Qt::AltModifier) || !position)
        return false;
    const std::optional<authoring::Numeral> numeral = authoring::numeralAt(editor_.reading(), *position);
    if (!numeral)
        return false;
    editor_.setFocus();
    editor_.viewport()->setCursor(Qt::SizeHorCursor);
    drag_ = {*numeral, editor_.rules(), workspace_.document.newRun(), event.position().x()};
    return true;
}

void NumberScrubber::follow(const QMouseEvent& event) {
    constexpr double pixelsPerNotch = 6;
    if (drag_->cancelled)
        return;
    const bool fine = event.modifiers().testFlag(Qt::ShiftModifier);
    const double x = event.position().x();
    drag_->notches += (x - std::exchange(drag_->lastX, x)) / pixelsPerNotch / (fine ? 10 : 1);
    const double notches = fine ? std::round(drag_->notches * 10) / 10 : std::round(drag_->notches);
    show(notches == 0 ? TextEdit() : drag_->numeral.turned(notches));
}

void NumberScrubber::show(const TextEdit& edit) {
    workspace_.setRules("Change number", edit.appliedTo(drag_->rules), drag_->run);
}

} // namespace sward::ui
