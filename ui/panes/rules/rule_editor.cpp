#include "ui/panes/rules/rule_editor.h"

#include "core/authoring/explanation.h"
#include "core/authoring/text_tools.h"
#include "core/base/text.h"
#include "ui/panes/rules/highlighting.h"
#include "ui/util/qt_text.h"
#include "ui/util/theme.h"

#include <Qsci/qscicommandset.h>

#include <QDateTime>
#include <QDragEnterEvent>
#include <QMenu>
#include <QMimeData>
#include <QScopedValueRollback>
#include <QToolTip>
#include <utility>

namespace sward::ui {
namespace {

enum Gutter { LineGutter, FiringsGutter, MarkerGutter };
enum MarginStyle { FiredStyle = 48, IdleStyle };

constexpr qint64 typingPauseMilliseconds = 1500;

/// Widens an empty range to one character, so that an error about missing text still gets an underline.
TextRange visibleRange(TextRange range, std::string_view text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    range = {std::min(range.begin, size), std::min(range.end, size)};
    if (range.begin == range.end && range.end < size && text[range.end] != '\n')
        ++range.end;
    else if (range.begin == range.end && range.begin > 0)
        --range.begin;
    return range;
}

/// At most four characters, such as "2.0k".
QString abbreviateCount(std::uint64_t count) {
    auto value = static_cast<double>(count);
    qsizetype thousands = 0;
    for (; value >= 999.5; value /= 1000)
        ++thousands;
    return QString::number(value, 'f', thousands > 0 && value < 9.95 ? 1 : 0) +
           QString(" kMGT").mid(thousands, 1).trimmed();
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
    // The window's actions use these shortcuts.
    for (const auto command : {QsciCommand::Undo, QsciCommand::Redo, QsciCommand::WordPartLeft}) {
        standardCommands()->find(command)->setKey(0);
        standardCommands()->find(command)->setAlternateKey(0);
    }
    setUpStyles();
    setUpMargins();
    connect(this, &QsciScintillaBase::SCN_STYLENEEDED, this, &RuleEditor::highlight);
    connect(this, &QsciScintillaBase::SCN_MODIFIED, this, &RuleEditor::onModified);
    connect(this, &QsciScintillaBase::SCN_UPDATEUI, this, &RuleEditor::markBrackets);
    connect(this, &QsciScintilla::linesChanged, this, &RuleEditor::fitMargin);
    fitMargin();
}

void RuleEditor::setUpStyles() {
    using lsys::TokenRole;
    setFrameShape(NoFrame);
    setFont(theme::codeFont());
    setColor(theme::text);
    setPaper(theme::well);
    SendScintilla(SCI_STYLECLEARALL);
    for (unsigned long style = 0; style < static_cast<unsigned long>(TokenRole::Count); ++style) {
        for (const unsigned long each : {style, style + conditionStyleOffset})
            SendScintilla(SCI_STYLESETFORE, each, colourOf(static_cast<TokenRole>(style)));
        SendScintilla(SCI_STYLESETBACK, style + conditionStyleOffset, QColor(0x232b38));
    }
    SendScintilla(SCI_STYLESETITALIC, static_cast<unsigned long>(TokenRole::Context), 1L);
    setExtraAscent(2);
    setExtraDescent(1);
    setWrapMode(WrapWhitespace);
    setWrapIndentMode(WrapIndentIndented);
    setCaretForegroundColor(theme::text);
    setCaretWidth(2);
    setCaretLineVisible(true);
    setCaretLineBackgroundColor(QColor(255, 255, 255, 10));
    setSelectionBackgroundColor(theme::chosen);
    resetSelectionForegroundColor();
    SendScintilla(SCI_SETYCARETPOLICY, CARET_SLOP | CARET_EVEN, 2L);

    for (const auto& [indicator, colour] :
         {std::pair{SearchMatch, theme::warning}, {MatchedBracket, theme::text}, {UnmatchedBracket, theme::error}}) {
        indicatorDefine(StraightBoxIndicator, indicator);
        setIndicatorForegroundColor(QColor(colour.red(), colour.green(), colour.blue(), 45), indicator);
        setIndicatorOutlineColor(QColor(colour.red(), colour.green(), colour.blue(), 130), indicator);
    }
}

void RuleEditor::setUpMargins() {
    setMarginsFont(theme::codeFont());
    setMarginsBackgroundColor(theme::well);
    setMarginsForegroundColor(theme::faint);
    setMarginLineNumbers(LineGutter, true);
    setMarginType(FiringsGutter, TextMarginRightJustified);
    setMarginMarkerMask(FiringsGutter, 0);
    setMarginWidth(FiringsGutter, "00000");
    SendScintilla(SCI_STYLESETFORE, FiredStyle, QColor(0x6f9460));
    SendScintilla(SCI_STYLESETFORE, IdleStyle, theme::warning);
    setMarginMarkerMask(MarkerGutter, 1 << ErrorLine | 1 << WarningLine);
    setMarginWidth(MarkerGutter, 12);
    for (const auto& [indicator, colour] : {std::pair{ErrorLine, theme::error}, {WarningLine, theme::warning}}) {
        indicatorDefine(SquigglePixmapIndicator, indicator);
        setIndicatorForegroundColor(colour, indicator);
        markerDefine(Circle, indicator);
        setMarkerBackgroundColor(colour, indicator);
        setMarkerForegroundColor(theme::well, indicator);
    }
}

void RuleEditor::fitMargin() {
    setMarginWidth(LineGutter, "0" + QString::number(std::max(lines(), 10)));
}

std::string RuleEditor::rules() const {
    return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
            static_cast<std::size_t>(length())};
}

const lsys::LexedRules& RuleEditor::lexed() const {
    // Scintilla may ask for styles before it reports a change, if that makes the view scroll.
    std::string text = rules();
    return lexed_ && lexed_->text() == text ? *lexed_ : lexed_.emplace(std::move(text));
}

std::uint32_t RuleEditor::caret() const {
    return static_cast<std::uint32_t>(SendScintilla(SCI_GETCURRENTPOS));
}

TextRange RuleEditor::selection() const {
    return {static_cast<std::uint32_t>(SendScintilla(SCI_GETSELECTIONSTART)),
            static_cast<std::uint32_t>(SendScintilla(SCI_GETSELECTIONEND))};
}

void RuleEditor::select(TextRange range) {
    SendScintilla(SCI_SETSEL, range.begin, static_cast<long>(range.end));
}

std::optional<std::uint32_t> RuleEditor::positionAt(QPoint point) const {
    const long position = SendScintilla(SCI_CHARPOSITIONFROMPOINTCLOSE, static_cast<unsigned long>(point.x()),
                                        static_cast<long>(point.y()));
    return position < 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(position));
}

QRect RuleEditor::caretRectAt(std::uint32_t position) const {
    const auto send = [&](unsigned int message) {
        return static_cast<int>(SendScintilla(message, 0UL, static_cast<long>(position)));
    };
    return {send(SCI_POINTXFROMPOSITION), send(SCI_POINTYFROMPOSITION), 1, textHeight(0)};
}

void RuleEditor::applyEdit(const TextEdit& edit) {
    SendScintilla(SCI_SETTARGETRANGE, edit.range.begin, static_cast<long>(edit.range.end));
    SendScintilla(SCI_REPLACETARGET, edit.text.size(), edit.text.data());
    // Only with focus: an undo should jump to the change, but a slider edit must not scroll the text.
    if (hasFocus())
        SendScintilla(SCI_GOTOPOS, static_cast<unsigned long>(edit.range.begin + edit.text.size()));
}

void RuleEditor::setRules(std::string_view rules) {
    const std::string old = this->rules();
    if (old == rules)
        return;
    const QScopedValueRollback guard(isSettingRules_, true);
    const bool readOnly = isReadOnly();
    setReadOnly(false);
    applyEdit(TextEdit::diff(old, rules));
    setReadOnly(readOnly);
    lastEditEnd_ = -1;
    Q_EMIT rulesReplaced();
}

void RuleEditor::setIndicatorRanges(Indicator indicator, const std::vector<TextRange>& ranges) {
    SendScintilla(SCI_SETINDICATORCURRENT, indicator);
    SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, length());
    for (const TextRange range : ranges)
        SendScintilla(SCI_INDICATORFILLRANGE, range.begin, static_cast<long>(range.end - range.begin));
}

void RuleEditor::setProblems(const Diagnostics& problems) {
    problems_ = problems;
    std::erase_if(problems_, [](const Diagnostic& problem) { return problem.location.line == 0; });
    markerDeleteAll();
    const std::string text = rules();
    for (const auto& [indicator, severity] :
         {std::pair{WarningLine, Severity::Warning}, {ErrorLine, Severity::Error}}) {
        std::vector<TextRange> ranges;
        for (Diagnostic& problem : problems_) {
            if (problem.severity == severity) {
                ranges.push_back(problem.location.range = visibleRange(problem.location.range, text));
                markerAdd(problem.location.line - 1, indicator);
            }
        }
        setIndicatorRanges(indicator, ranges);
    }
}

void RuleEditor::setFiringCounts(const std::map<int, std::uint64_t>& counts) {
    firingCounts_ = counts;
    clearMarginText();
    for (const auto& [line, count] : counts)
        setMarginText(line, abbreviateCount(count), count > 0 ? FiredStyle : IdleStyle);
}

void RuleEditor::highlight() {
    // Restyle the whole text, because a declaration also changes how earlier lines are lexed.
    const std::string styles = computeStyles(lexed());
    SendScintilla(SCI_STARTSTYLING, 0);
    SendScintilla(SCI_SETSTYLINGEX, styles.size(), styles.data());
}

void RuleEditor::markBrackets() {
    // Setting indicators triggers SCN_UPDATEUI again.
    if (std::exchange(bracketsMarkedAt_, caret()) == caret())
        return;
    std::vector<TextRange> brackets;
    if (const auto pair = authoring::matchBracket(lexed(), caret())) {
        brackets.push_back({pair->position, pair->position + 1});
        if (pair->match)
            brackets.push_back({*pair->match, *pair->match + 1});
    }
    setIndicatorRanges(MatchedBracket, brackets.size() == 2 ? brackets : std::vector<TextRange>());
    setIndicatorRanges(UnmatchedBracket, brackets.size() == 1 ? brackets : std::vector<TextRange>());
}

void RuleEditor::onModified(int position, int kind, const char* /*text*/, int length, int linesAdded) {
    if ((kind & (SC_MOD_INSERTTEXT | SC_MOD_DELETETEXT)) == 0)
        return;
    bracketsMarkedAt_.reset();
    ++revision_;
    if (isSettingRules_)
        return;
    const bool inserts = (kind & SC_MOD_INSERTTEXT) != 0;
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    const bool adjoins = position == lastEditEnd_ || (!inserts && position + length == lastEditEnd_);
    const bool startsLine = linesAdded > 0 && length == 1;
    const bool continues = now - std::exchange(lastEditTime_, now) < typingPauseMilliseconds && adjoins && !startsLine;
    lastEditEnd_ = inserts ? position + length : position;
    Q_EMIT typed(continues);
}

void RuleEditor::emitCursorStatement() {
    const lsys::Statement* statement = lexed().statementAt(caret());
    Q_EMIT cursorStatementChanged(statement ? std::optional(statement->range.begin) : std::nullopt);
}

QString RuleEditor::toolTipAt(QPoint point) const {
    if (point.x() < caretRectAt(0).x()) {
        const long nearest = SendScintilla(SCI_POSITIONFROMPOINT, static_cast<unsigned long>(caretRectAt(0).x()),
                                           static_cast<long>(point.y()));
        const auto found = firingCounts_.find(
            static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, static_cast<unsigned long>(nearest))));
        return found == firingCounts_.end() ? "" : "This rule was applied " + toQt(formatCount(found->second, "time"));
    }
    const std::optional<std::uint32_t> position = positionAt(point);
    QString help;
    for (const Diagnostic& problem : problems_)
        if (position && problem.location.range.contains(*position))
            help += asRichText(capitalised(problem.message));
    if (const auto explanation = position ? authoring::explain(lexed(), *position) : std::nullopt)
        help +=
            QString("<p><code style='color: %1'>%2</code>%3</p>")
                .arg(theme::accent.name(), toQt(explanation->usage).toHtmlEscaped(),
                     explanation->description.empty() ? "" : "<br>" + toQt(explanation->description).toHtmlEscaped());
    return help;
}

bool RuleEditor::event(QEvent* event) {
    // When read-only, QScintilla passes these keys to the window, where Delete would delete the scene selection.
    if (event->type() == QEvent::ShortcutOverride && isReadOnly() &&
        static_cast<QKeyEvent*>(event)->modifiers() == Qt::NoModifier) {
        event->accept();
        return true;
    }
    return QsciScintilla::event(event);
}

bool RuleEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QsciScintilla::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), toolTipAt(help->pos()), viewport(),
                       QRect(help->pos() - QPoint(6, 8), QSize(12, 16)));
    return true;
}

void RuleEditor::keyPressEvent(QKeyEvent* event) {
    const std::pair before{revision_, caret()};
    QsciScintilla::keyPressEvent(event);
    if (event->key() == Qt::Key_Escape)
        Q_EMIT cursorStatementChanged(std::nullopt);
    else if (revision_ != before.first)
        Q_EMIT keyTyped(!event->text().isEmpty() && event->text().front().isPrint());
    else if (caret() != before.second)
        emitCursorStatement();
}

void RuleEditor::mouseReleaseEvent(QMouseEvent* event) {
    QsciScintilla::mouseReleaseEvent(event);
    emitCursorStatement();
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
    // Let the window handle dropped files.
    if (event->mimeData()->hasUrls())
        event->ignore();
    else
        QsciScintilla::dragEnterEvent(event);
}

} // namespace sward::ui
