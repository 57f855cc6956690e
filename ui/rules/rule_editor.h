#pragma once

#include "core/authoring/reading.h"
#include "core/base/diagnostic.h"

#include <Qsci/qsciscintilla.h>

namespace sward::ui {

/// A text editor that knows the rule language. It keeps no undo of its own: the document's covers the text too.
/// Positions are bytes of UTF-8, as in the core.
class RuleEditor : public QsciScintilla {
    Q_OBJECT

public:
    enum Indicator { ErrorLine = INDIC_CONTAINER, WarningLine, Found, Paired, Unpaired };

    RuleEditor();

    std::string rules() const;
    const authoring::Reading& reading() const;
    std::uint32_t caret() const;
    TextRange selection() const;
    void select(TextRange range);
    /// The byte under a point of the viewport, if there is one.
    std::optional<std::uint32_t> positionAt(QPoint point) const;
    /// In the viewport: the left edge of the character, from the top of its line to the bottom.
    QRect placeOf(std::uint32_t position) const;

    /// Replaces only what differs. This does not count as typing.
    void showRules(std::string_view rules);
    /// This does.
    void type(const TextEdit& edit);
    void showProblems(const Diagnostics& problems);
    /// By line, from 0.
    void showFirings(const std::map<int, std::uint64_t>& firings);
    void mark(Indicator indicator, const std::vector<TextRange>& ranges);

Q_SIGNALS:
    /// `continues` is false for the first change after a pause, a new line or a move of the cursor.
    void typed(bool continues);
    /// The user has put the cursor on the statement that starts there, or on none.
    void pointed(std::optional<std::uint32_t> statement);
    /// A key has changed the text, by adding to it or by erasing.
    void keyTyped(bool adds);
    /// The text has changed, and not by typing.
    void rulesShown();

protected:
    bool event(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;

private:
    void setUpLook();
    void setUpMargins();
    void fitMargin();
    void highlight();
    void markBrackets();

    void point();
    void noteChange(int position, int kind, const char* text, int length, int linesAdded);
    QString helpAt(QPoint point) const;

    mutable std::optional<authoring::Reading> reading_;
    Diagnostics problems_;
    std::map<int, std::uint64_t> firings_;
    std::optional<std::uint32_t> bracketsMarkedAt_;
    std::uint64_t revision_ = 0;
    bool showing_ = false;
    int runEnd_ = -1;
    qint64 lastTyped_ = 0;
};

} // namespace sward::ui
