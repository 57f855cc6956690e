#include "ui/rules/completion_list.h"

#include "ui/qt_text.h"
#include "ui/rules/rule_editor.h"
#include "ui/theme/theme.h"

#include <QKeyEvent>

namespace sward::ui {

CompletionList::CompletionList(RuleEditor& editor) : QTreeWidget(&editor), editor_(editor) {
    setObjectName("completions");
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    hide();
    editor.installEventFilter(this);
    connect(&editor, &RuleEditor::keyTyped, this, [this](bool adds) {
        if (adds || isVisible())
            offer();
    });
    connect(&editor, &RuleEditor::pointed, this, &QWidget::hide);
    connect(&editor, &RuleEditor::rulesShown, this, &QWidget::hide);
    connect(this, &QTreeWidget::itemClicked, this, &CompletionList::accept);
}

void CompletionList::ask() {
    editor_.setFocus();
    askedAt_ = authoring::complete(editor_.reading(), editor_.caret()).typed.begin;
    offer();
}

void CompletionList::hideEvent(QHideEvent* /*event*/) {
    askedAt_.reset();
}

void CompletionList::offer() {
    completion_ = authoring::complete(editor_.reading(), editor_.caret());
    if (completion_.candidates.empty() || !(completion_.likely || askedAt_ == completion_.typed.begin)) {
        askedAt_.reset();
        return hide();
    }
    clear();
    for (const auto& [text, meaning] : completion_.candidates) {
        auto* item = new QTreeWidgetItem(this, {toQt(text), toQt(meaning).simplified()});
        item->setFont(0, theme::codeFont());
        item->setForeground(1, theme::dim);
    }
    setCurrentItem(topLevelItem(0));
    place();
    show();
}

void CompletionList::place() {
    constexpr int mostRows = 8;
    resizeColumnToContents(0);
    const QRect room = editor_.viewport()->geometry();
    const QRect line = editor_.placeOf(completion_.typed.begin);
    const QSize size(std::min(columnWidth(0) + sizeHintForColumn(1) + 16, room.width() - 8),
                     std::min(topLevelItemCount(), mostRows) * sizeHintForRow(0) + 2 * frameWidth());
    const bool above = line.bottom() + size.height() > room.bottom() && line.top() > room.center().y();
    setGeometry({QPoint(std::clamp(line.x() - 8, 0, std::max(room.right() - size.width() - 4, 0)),
                        above ? line.top() - size.height() : line.bottom() + 2),
                 size});
}

bool CompletionList::eventFilter(QObject* watched, QEvent* event) {
    if (watched != &editor_ || !isVisible())
        return QTreeWidget::eventFilter(watched, event);
    if (event->type() == QEvent::FocusOut)
        hide();
    // The list of problems comes and goes while a name is half typed.
    if (event->type() == QEvent::Resize)
        QMetaObject::invokeMethod(this, &CompletionList::place, Qt::QueuedConnection);
    return event->type() == QEvent::KeyPress && takeKey(*static_cast<QKeyEvent*>(event));
}

bool CompletionList::takeKey(const QKeyEvent& event) {
    const int rows = topLevelItemCount();
    switch (event.key()) {
    case Qt::Key_Up:
    case Qt::Key_Down:
        setCurrentItem(topLevelItem((currentIndex().row() + (event.key() == Qt::Key_Up ? rows - 1 : 1)) % rows));
        return true;
    case Qt::Key_Tab:
    case Qt::Key_Enter:
    case Qt::Key_Return: accept(); return true;
    case Qt::Key_Escape: hide(); return true;
    default: return false;
    }
}

void CompletionList::accept() {
    hide();
    editor_.type({completion_.typed, completion_.candidates[static_cast<std::size_t>(currentIndex().row())].text});
}

} // namespace sward::ui
