#pragma once

#include "core/base/text_edit.h"

#include <QFrame>

class QLabel;
class QLineEdit;
class QToolButton;

namespace sward::ui {

class RuleEditor;
struct Workspace;

/// Finds and replaces plain text. Letter case counts unless it is told otherwise, since `F` is not `f`.
class FindBar : public QFrame {
public:
    FindBar(RuleEditor& editor, Workspace& workspace);

    void open(bool replacing);
    /// With a `direction` below 0, the one before. It goes round at the ends.
    void findNext(int direction);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QToolButton* addButton(const char* name, const QString& text, const QString& tooltip);
    void search();
    void selectFrom(std::uint32_t position, int direction);
    void count();
    void replaceOne();
    void replaceAll();

    RuleEditor& editor_;
    Workspace& workspace_;
    QLineEdit* wanted_;
    QLineEdit* replacement_;
    QLabel* count_;
    QToolButton* matchCase_;
    QToolButton* wholeWords_;
    QList<QWidget*> replacing_;
    std::vector<TextRange> matches_;
};

} // namespace sward::ui
