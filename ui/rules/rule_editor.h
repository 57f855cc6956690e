#pragma once

#include "core/base/diagnostic.h"

#include <Qsci/qsciscintilla.h>

namespace sward::ui {

/// A text editor that knows the rule language. It keeps no undo of its own: the document's covers the text too.
/// Positions are bytes of UTF-8, as in the core.
class RuleEditor : public QsciScintilla {
    Q_OBJECT

public:
    enum Indicator { ErrorLine = INDIC_CONTAINER, WarningLine };

    RuleEditor();

    std::string rules() const;
    /// Replaces only what differs, and leaves the cursor there. This does not count as typing.
    void showRules(std::string_view rules);
    void showProblems(const Diagnostics& problems);
    void goTo(const Place& place);

Q_SIGNALS:
    /// `continues` is false for the first change after a pause, a new line or a move of the cursor.
    void typed(bool continues);

protected:
    bool event(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;

private:
    void setUpLook();
    void fitMargin();
    void highlight();
    void noteChange(int position, int kind, const char* text, int length, int linesAdded);
    void explainAt(int position, int x, int y);

    Diagnostics problems_;
    bool showing_ = false;
    int runEnd_ = -1;
    qint64 lastTyped_ = 0;
};

} // namespace sward::ui
