#include "ui/rules/rule_editor.h"

#include "core/authoring/explanation.h"
#include "core/authoring/text_tools.h"
#include "core/base/text.h"
#include "ui/qt_text.h"
#include "ui/rules/highlighting.h"
#include "ui/theme/theme.h"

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

/// In four characters at most.
QString abbreviated(std::uint64_t count) {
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
    // Their keys are the window's.
    for (const auto command : {QsciCommand::Undo, QsciCommand::Redo, QsciCommand::WordPartLeft}) {
        standardCommands()->find(command)->setKey(0);
        standardCommands()->find(command)->setAlternateKey(0);
    }
    setUpLook();
    setUpMargins();
    connect(this, &QsciScintillaBase::SCN_STYLENEEDED, this, &RuleEditor::highlight);
    connect(this, &QsciScintillaBase::SCN_MODIFIED, this, &RuleEditor::noteChange);
    connect(this, &QsciScintillaBase::SCN_UPDATEUI, this, &RuleEditor::markBrackets);
    connect(this, &QsciScintilla::linesChanged, this, &RuleEditor::fitMargin);
    fitMargin();
}

void RuleEditor::setUpLook() {
    using authoring::Role;
    setFrameShape(NoFrame);
    setFont(theme::codeFont());
    setColor(theme::text);
    setPaper(theme::well);
    SendScintilla(SCI_STYLECLEARALL);
    for (unsigned long style = 0; style < static_cast<unsigned long>(Role::Count); ++style) {
        for (const unsigned long each : {style, style + conditionStyles})
            SendScintilla(SCI_STYLESETFORE, each, colourOf(static_cast<Role>(style)));
        SendScintilla(SCI_STYLESETBACK, style + conditionStyles, QColor(0x232b38));
    }
    SendScintilla(SCI_STYLESETITALIC, static_cast<unsigned long>(Role::Context), 1L);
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
         {std::pair{Found, theme::warning}, {Paired, theme::text}, {Unpaired, theme::error}}) {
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

const authoring::Reading& RuleEditor::reading() const {
    return reading_ ? *reading_ : reading_.emplace(rules());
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

QRect RuleEditor::placeOf(std::uint32_t position) const {
    const auto ask = [&](unsigned int message) {
        return static_cast<int>(SendScintilla(message, 0UL, static_cast<long>(position)));
    };
    return {ask(SCI_POINTXFROMPOSITION), ask(SCI_POINTYFROMPOSITION), 1, textHeight(0)};
}

void RuleEditor::type(const TextEdit& edit) {
    SendScintilla(SCI_SETTARGETRANGE, edit.range.begin, static_cast<long>(edit.range.end));
    SendScintilla(SCI_REPLACETARGET, edit.text.size(), edit.text.data());
    // An undo is followed to its place, but a slider must not scroll the text away.
    if (hasFocus())
        SendScintilla(SCI_GOTOPOS, edit.range.begin + edit.text.size());
}

void RuleEditor::showRules(std::string_view rules) {
    const std::string old = this->rules();
    if (old == rules)
        return;
    const QScopedValueRollback quiet(showing_, true);
    const bool readOnly = isReadOnly();
    setReadOnly(false);
    type(TextEdit::between(old, rules));
    setReadOnly(readOnly);
    runEnd_ = -1;
    Q_EMIT rulesShown();
}

void RuleEditor::mark(Indicator indicator, const std::vector<TextRange>& ranges) {
    SendScintilla(SCI_SETINDICATORCURRENT, indicator);
    SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, length());
    for (const TextRange range : ranges)
        SendScintilla(SCI_INDICATORFILLRANGE, range.begin, static_cast<long>(range.end - range.begin));
}

void RuleEditor::showProblems(const Diagnostics& problems) {
    problems_ = problems;
    std::erase_if(problems_, [](const Diagnostic& problem) { return problem.place.line == 0; });
    markerDeleteAll();
    const std::string text = rules();
    for (const auto& [indicator, severity] :
         {std::pair{WarningLine, Severity::Warning}, {ErrorLine, Severity::Error}}) {
        std::vector<TextRange> ranges;
        for (Diagnostic& problem : problems_) {
            if (problem.severity == severity) {
                ranges.push_back(problem.place.range = visibleRange(problem.place.range, text));
                markerAdd(problem.place.line - 1, indicator);
            }
        }
        mark(indicator, ranges);
    }
}

void RuleEditor::showFirings(const std::map<int, std::uint64_t>& firings) {
    firings_ = firings;
    clearMarginText();
    for (const auto& [line, count] : firings)
        setMarginText(line, abbreviated(count), count > 0 ? FiredStyle : IdleStyle);
}

void RuleEditor::highlight() {
    // All of it, since a declaration changes how the lines above it are read.
    const std::string styles = stylesOf(reading());
    SendScintilla(SCI_STARTSTYLING, 0);
    SendScintilla(SCI_SETSTYLINGEX, styles.size(), styles.data());
}

void RuleEditor::markBrackets() {
    // Marking is itself an update of the view.
    if (std::exchange(bracketsMarkedAt_, caret()) == caret())
        return;
    std::vector<TextRange> brackets;
    if (const auto pair = authoring::matchBracket(reading(), caret())) {
        brackets.push_back({pair->own, pair->own + 1});
        if (pair->partner)
            brackets.push_back({*pair->partner, *pair->partner + 1});
    }
    mark(Paired, brackets.size() == 2 ? brackets : std::vector<TextRange>());
    mark(Unpaired, brackets.size() == 1 ? brackets : std::vector<TextRange>());
}

void RuleEditor::noteChange(int position, int kind, const char* /*text*/, int length, int linesAdded) {
    if ((kind & (SC_MOD_INSERTTEXT | SC_MOD_DELETETEXT)) == 0)
        return;
    reading_.reset();
    bracketsMarkedAt_.reset();
    ++revision_;
    if (showing_)
        return;
    const bool inserts = (kind & SC_MOD_INSERTTEXT) != 0;
    const qint64 now = QDateTime::currentMSecsSinceEpoch();
    const bool adjoins = position == runEnd_ || (!inserts && position + length == runEnd_);
    const bool startsLine = linesAdded > 0 && length == 1;
    const bool continues = now - std::exchange(lastTyped_, now) < pauseMilliseconds && adjoins && !startsLine;
    runEnd_ = inserts ? position + length : position;
    Q_EMIT typed(continues);
}

void RuleEditor::point() {
    const lsys::Statement* statement = reading().statementAt(caret());
    Q_EMIT pointed(statement ? std::optional(statement->range.begin) : std::nullopt);
}

QString RuleEditor::helpAt(QPoint point) const {
    if (point.x() < placeOf(0).x()) {
        const long nearest = SendScintilla(SCI_POSITIONFROMPOINT, static_cast<unsigned long>(placeOf(0).x()),
                                           static_cast<long>(point.y()));
        const auto found =
            firings_.find(static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, static_cast<unsigned long>(nearest))));
        return found == firings_.end() ? "" : "This rule fired " + toQt(counted(found->second, "time"));
    }
    const std::optional<std::uint32_t> position = positionAt(point);
    QString help;
    for (const Diagnostic& problem : problems_)
        if (position && problem.place.range.contains(*position))
            help += asRichText(capitalised(problem.message));
    if (const auto explanation = position ? authoring::explain(reading(), *position) : std::nullopt)
        help += QString("<p><code style='color: %1'>%2</code>%3</p>")
                    .arg(theme::accent.name(), toQt(explanation->usage).toHtmlEscaped(),
                         explanation->meaning.empty() ? "" : "<br>" + toQt(explanation->meaning).toHtmlEscaped());
    return help;
}

bool RuleEditor::event(QEvent* event) {
    // QScintilla leaves these to the window when it is read-only, and Delete would then delete what is selected there.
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
    QToolTip::showText(help->globalPos(), helpAt(help->pos()), viewport(),
                       QRect(help->pos() - QPoint(6, 8), QSize(12, 16)));
    return true;
}

void RuleEditor::keyPressEvent(QKeyEvent* event) {
    const std::pair before{revision_, caret()};
    QsciScintilla::keyPressEvent(event);
    if (event->key() == Qt::Key_Escape)
        Q_EMIT pointed(std::nullopt);
    else if (revision_ != before.first)
        Q_EMIT keyTyped(!event->text().isEmpty() && event->text().front().isPrint());
    else if (caret() != before.second)
        point();
}

void RuleEditor::mouseReleaseEvent(QMouseEvent* event) {
    QsciScintilla::mouseReleaseEvent(event);
    point();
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
