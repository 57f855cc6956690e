#include "ui/rules/rule_editor.h"

#include "core/base/text.h"
#include "ui/qt_text.h"
#include "ui/rules/highlighting.h"
#include "ui/theme/theme.h"

#include <QContextMenuEvent>
#include <QDateTime>
#include <QMenu>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QToolTip>
#include <Qsci/qscicommand.h>
#include <Qsci/qscicommandset.h>

#include <algorithm>
#include <utility>

namespace sward::ui {
namespace {

constexpr int numberMargin = 0;
constexpr int markerMargin = 1;
constexpr qint64 pauseMilliseconds = 1500;

/// At least one character, so that something missing at the end of a line shows too.
TextRange visibleRange(TextRange range, std::string_view text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    range = {std::min(range.begin, size), std::min(range.end, size)};
    if (range.begin == range.end && range.end < size && text[range.end] != '\n')
        ++range.end;
    else if (range.begin == range.end && range.begin > 0)
        --range.begin;
    return range;
}

} // namespace

RuleEditor::RuleEditor() {
    setObjectName("ruleEditor");
    setUtf8(true);
    setEolMode(EolUnix);
    setIndentationsUseTabs(false);
    setTabWidth(4);
    setAutoIndent(true);
    SendScintilla(SCI_SETUNDOCOLLECTION, 0);
    for (const auto command : {QsciCommand::Undo, QsciCommand::Redo}) {
        standardCommands()->find(command)->setKey(0);
        standardCommands()->find(command)->setAlternateKey(0);
    }
    setUpLook();

    connect(this, &QsciScintillaBase::SCN_STYLENEEDED, this, &RuleEditor::highlight);
    connect(this, &QsciScintillaBase::SCN_MODIFIED, this, &RuleEditor::noteChange);
    connect(this, &QsciScintilla::linesChanged, this, &RuleEditor::fitMargin);
    fitMargin();
    SendScintilla(SCI_SETMOUSEDWELLTIME, 400);
    connect(this, &QsciScintillaBase::SCN_DWELLSTART, this, &RuleEditor::explainAt);
}

void RuleEditor::setUpLook() {
    setFrameShape(NoFrame);
    setFont(theme::codeFont());
    setColor(theme::text);
    setPaper(theme::well);
    SendScintilla(SCI_STYLECLEARALL);
    for (int style = 0; style < static_cast<int>(RuleStyle::Count); ++style)
        SendScintilla(SCI_STYLESETFORE, static_cast<unsigned long>(style), colourOf(static_cast<RuleStyle>(style)));
    setExtraAscent(2);
    setExtraDescent(1);
    setWrapMode(WrapWhitespace);
    setWrapIndentMode(WrapIndentIndented);
    setCaretForegroundColor(theme::text);
    setCaretWidth(2);
    setCaretLineVisible(true);
    setCaretLineBackgroundColor(theme::panel);
    setSelectionBackgroundColor(theme::chosen);
    resetSelectionForegroundColor();

    setMarginsFont(theme::codeFont());
    setMarginsBackgroundColor(theme::well);
    setMarginsForegroundColor(theme::faint);
    setMarginLineNumbers(numberMargin, true);
    setMarginWidth(markerMargin, 12);
    for (const auto& [indicator, colour] : {std::pair{ErrorLine, theme::error}, {WarningLine, theme::warning}}) {
        indicatorDefine(SquigglePixmapIndicator, indicator);
        setIndicatorForegroundColor(colour, indicator);
        markerDefine(Circle, indicator);
        setMarkerBackgroundColor(colour, indicator);
        setMarkerForegroundColor(theme::well, indicator);
    }
}

void RuleEditor::fitMargin() {
    setMarginWidth(numberMargin, "00" + QString::number(std::max(lines(), 10)));
}

std::string RuleEditor::rules() const {
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<std::size_t>(length())};
}

void RuleEditor::showRules(std::string_view rules) {
    const std::string old = this->rules();
    if (old == rules)
        return;
    auto head = static_cast<std::size_t>(std::ranges::mismatch(old, rules).in1 - old.begin());
    while (head > 0 && isContinuationByte(old[head]))
        --head;
    std::size_t tail = 0;
    while (head + tail < std::min(old.size(), rules.size()) &&
           old[old.size() - 1 - tail] == rules[rules.size() - 1 - tail])
        ++tail;
    while (tail > 0 && isContinuationByte(old[old.size() - tail]))
        --tail;

    const QScopedValueRollback quiet(showing_, true);
    const bool readOnly = isReadOnly();
    setReadOnly(false);
    SendScintilla(SCI_SETTARGETRANGE, head, static_cast<long>(old.size() - tail));
    SendScintilla(SCI_REPLACETARGET, rules.size() - head - tail, rules.data() + head);
    SendScintilla(SCI_GOTOPOS, rules.size() - tail);
    setReadOnly(readOnly);
    runEnd_ = -1;
}

void RuleEditor::showProblems(const Diagnostics& problems) {
    problems_ = problems;
    markerDeleteAll();
    for (const int indicator : {ErrorLine, WarningLine}) {
        SendScintilla(SCI_SETINDICATORCURRENT, indicator);
        SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, length());
    }
    const std::string text = rules();
    for (Diagnostic& problem : problems_) {
        if (problem.place.line == 0)
            continue;
        const Indicator indicator = problem.severity == Severity::Error ? ErrorLine : WarningLine;
        const TextRange range = problem.place.range = visibleRange(problem.place.range, text);
        SendScintilla(SCI_SETINDICATORCURRENT, indicator);
        SendScintilla(SCI_INDICATORFILLRANGE, range.begin, static_cast<long>(range.end - range.begin));
        markerAdd(problem.place.line - 1, indicator);
    }
}

void RuleEditor::goTo(const Place& place) {
    SendScintilla(SCI_SETSEL, place.range.begin, static_cast<long>(place.range.end));
    setFocus();
}

void RuleEditor::highlight() {
    // All of it, since a declaration changes how the lines above it are read.
    const std::string styles = stylesOf(rules());
    SendScintilla(SCI_STARTSTYLING, 0);
    SendScintilla(SCI_SETSTYLINGEX, styles.size(), styles.data());
}

void RuleEditor::noteChange(int position, int kind, const char* /*text*/, int length, int linesAdded) {
    if (showing_ || (kind & (SC_MOD_INSERTTEXT | SC_MOD_DELETETEXT)) == 0)
        return;
    const bool inserts = (kind & SC_MOD_INSERTTEXT) != 0;
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    const bool adjoins = position == runEnd_ || (!inserts && position + length == runEnd_);
    const bool startsLine = linesAdded > 0 && length == 1;
    const bool continues = now - std::exchange(lastTyped_, now) < pauseMilliseconds && adjoins && !startsLine;
    runEnd_ = inserts ? position + length : position;
    Q_EMIT typed(continues);
}

void RuleEditor::explainAt(int position, int x, int y) {
    for (const Diagnostic& problem : problems_)
        if (const TextRange range = problem.place.range;
            std::cmp_greater_equal(position, range.begin) && std::cmp_less(position, range.end))
            QToolTip::showText(viewport()->mapToGlobal(QPoint(x, y)), asRichText(capitalised(problem.message)), this);
}

bool RuleEditor::event(QEvent* event) {
    // QScintilla leaves these to the window when it is read-only, and Delete would then delete the species.
    if (event->type() == QEvent::ShortcutOverride && isReadOnly() &&
        static_cast<QKeyEvent*>(event)->modifiers() == Qt::NoModifier) {
        event->accept();
        return true;
    }
    return QsciScintilla::event(event);
}

void RuleEditor::contextMenuEvent(QContextMenuEvent* event) {
    QMenu menu(this);
    menu.addAction("Cu&t", this, &RuleEditor::cut)->setEnabled(hasSelectedText() && !isReadOnly());
    menu.addAction("&Copy", this, &RuleEditor::copy)->setEnabled(hasSelectedText());
    menu.addAction("&Paste", this, &RuleEditor::paste)->setEnabled(!isReadOnly());
    menu.addAction("Select &All", this, [this] { selectAll(); });
    menu.exec(event->globalPos());
}

void RuleEditor::dragEnterEvent(QDragEnterEvent* event) {
    // A dropped file is for the window to open.
    if (event->mimeData()->hasUrls())
        event->ignore();
    else
        QsciScintilla::dragEnterEvent(event);
}

} // namespace sward::ui
