#include "ui/panes/rules/rules_pane.h"

#include "core/authoring/text_tools.h"
#include "core/base/text.h"
#include "ui/panes/rules/completion_popup.h"
#include "ui/panes/rules/find_bar.h"
#include "ui/panes/rules/number_scrubber.h"
#include "ui/panes/rules/rule_editor.h"
#include "ui/util/qt_text.h"
#include "ui/util/widgets.h"

#include <QToolButton>
#include <algorithm>
#include <utility>

namespace sward::ui {
namespace {

bool isLinkedFileMissing(const Species* species) {
    return species && !species->file.empty() && species->rules.empty();
}

QString summaryOf(const VariantMeshes* meshes, const Diagnostics& problems, bool hasStages) {
    if (hasErrors(problems))
        return meshes && meshes->adult().triangles() > 0 ? "Showing the last valid plant until the errors are fixed"
                                                         : "Fix the errors to see the plant";
    if (!meshes)
        return "Growing…";
    // Otherwise an edit of `steps:` would seem to do nothing.
    const bool overridesSteps = hasStages && meshes->lastStep != meshes->ruleSteps;
    return QString("Step %1%2  ·  %3  ·  %4")
        .arg(meshes->lastStep)
        .arg(overridesSteps ? " (set by the stages)" : "", toQt(formatCount(meshes->moduleCount, "module")),
             toQt(formatCount(meshes->adult().triangles(), "triangle")));
}

/// Moves diagnostics through an edit. They stay listed until the new text is checked, so the list does not flicker.
void remapDiagnostics(Diagnostics& problems, const TextEdit& edit, std::string_view edited) {
    for (Diagnostic& problem : problems) {
        if (problem.location.line > 0)
            problem.location = locate(edited, edit.mapRange(problem.location.range));
        if (problem.fix && edit.range.begin <= problem.fix->edit.range.end &&
            problem.fix->edit.range.begin <= edit.range.end)
            problem.fix.reset();
        else if (problem.fix)
            problem.fix->edit.range = edit.mapRange(problem.fix->edit.range);
    }
}

} // namespace

RulesPane::RulesPane(Workspace& workspace)
    : workspace_(workspace), editor_(new RuleEditor), findBar_(new FindBar(*editor_, workspace)),
      completions_(new CompletionPopup(*editor_)), problems_(new ProblemList),
      summary_(named("rulesSummary", plainLabel("quiet"))), footer_(makeRow({{summary_, 1}})) {
    setFocusProxy(editor_);
    new NumberScrubber(*editor_, workspace);
    summary_->setContentsMargins(10, 5, 10, 5);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    fillPane(this, {findBar_, {editor_, 1}, problems_, footer_});

    connect(&workspace.document, &Document::opened, this, [this] { species_ = 0; });
    connect(&workspace.document, &Document::changed, this, &RulesPane::showSpecies);
    connect(&workspace.live, &LiveScene::changed, this, &RulesPane::showReport);
    connect(&workspace.inspector, &RuleInspector::analysisChanged, this, &RulesPane::showAnalysis);
    connect(&workspace.inspector, &RuleInspector::showRuleRequested, editor_, &RuleEditor::select);
    connect(editor_, &RuleEditor::cursorStatementChanged, &workspace.inspector, &RuleInspector::highlightRuleAt);
    connect(editor_, &RuleEditor::typed, this, &RulesPane::commitRules);
}

void RulesPane::addButton(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setFocusPolicy(Qt::NoFocus);
    footer_->addWidget(button);
}

void RulesPane::showSpecies() {
    const Species* species = workspace_.document.activeSpecies();
    const QString link = species && !species->file.empty() ? "  ·  " + toQt(species->file) : "";
    parentWidget()->setWindowTitle(species ? "Rules of " + escapeMnemonics(toQt(species->name) + link) : "Rules");
    editor_->setReadOnly(!species);
    const std::string_view rules = workspace_.document.activeRules();
    editor_->setRules(rules);

    if (const int id = species ? species->id : 0; std::exchange(species_, id) != id) {
        editor_->setCursorPosition(0, 0);
        editor_->setFiringCounts({});
        growthDiagnostics_.clear();
        lintWarnings_.clear();
        rules_ = rules;
        showProblems();
    } else if (rules != rules_) {
        const TextEdit edit = TextEdit::diff(rules_, rules);
        rules_ = rules;
        remapDiagnostics(growthDiagnostics_, edit, rules_);
        remapDiagnostics(lintWarnings_, edit, rules_);
        // Queued, because Scintilla may still be inside its change notification.
        QMetaObject::invokeMethod(this, &RulesPane::showProblems, Qt::QueuedConnection);
    }
    showReport();
}

void RulesPane::showReport() {
    const Species* species = workspace_.document.project()->findSpecies(species_);
    if (!species)
        return summary_->setText(workspace_.document.project()->room ? "A 2D room has no species"
                                                                     : "Add a species to write its rules");
    const GrowthSnapshot& growth = workspace_.live.growth();
    const auto found = growth.reports.find(species_);
    // A report's locations are valid only for the text it was made from.
    if (found != growth.reports.end() && found->second.rules == rules_ &&
        found->second.diagnostics != growthDiagnostics_) {
        growthDiagnostics_ = found->second.diagnostics;
        showProblems();
    }
    summary_->setText(isLinkedFileMissing(species)
                          ? "The file is missing or empty. See the Rules menu"
                          : summaryOf(workspace_.live.activeMeshes(), growthDiagnostics_, !species->stages.empty()));
}

void RulesPane::showAnalysis() {
    const RuleInspector::Analysis& analysis = workspace_.inspector.analysis();
    if (analysis.rules != rules_)
        return;
    std::map<int, std::uint64_t> byLine;
    for (const auto& [rule, count] : analysis.ruleCounts)
        byLine[static_cast<int>(
            editor_->SendScintilla(RuleEditor::SCI_LINEFROMPOSITION, static_cast<unsigned long>(rule.begin)))] += count;
    editor_->setFiringCounts(byLine);
    if (std::exchange(lintWarnings_, analysis.warnings) != analysis.warnings)
        showProblems();
}

void RulesPane::showProblems() {
    Diagnostics problems =
        isLinkedFileMissing(workspace_.document.activeSpecies()) ? Diagnostics() : growthDiagnostics_;
    problems.insert(problems.end(), lintWarnings_.begin(), lintWarnings_.end());
    std::ranges::stable_sort(problems, {}, [](const Diagnostic& each) {
        return std::pair{each.severity, each.location.range.begin};
    });
    if (problems.empty() && rows_.empty())
        return;
    rows_.clear();
    for (const Diagnostic& problem : problems)
        rows_.push_back(makeProblemRow(problem));
    editor_->setProblems(problems);
    problems_->setRows(rows_);

    // The list may have grown over the line being typed, so scroll the caret back into view.
    layout()->activate();
    if (editor_->hasFocus())
        editor_->SendScintilla(RuleEditor::SCI_SCROLLCARET);
}

ProblemList::Row RulesPane::makeProblemRow(const Diagnostic& problem) {
    ProblemList::Row row{problem, [this, range = problem.location.range] {
                             editor_->select(range);
                             editor_->setFocus();
                         }};
    if (problem.fix) {
        row.fixLabel = toQt(problem.fix->label);
        row.applyFix = [this, edit = problem.fix->edit, rulesHash = std::hash<std::string>()(rules_)] {
            editor_->setFocus();
            if (std::hash<std::string>()(rules_) == rulesHash)
                workspace_.setRules("Fix rules", edit.appliedTo(rules_));
        };
    } else if (problem.budgetRatio > 0 && workspace_.live.budget().canRaise(species_, problem.budgetRatio)) {
        row.fixLabel = "Raise the limit";
        row.applyFix = [this, budgetRatio = problem.budgetRatio] {
            workspace_.live.raiseBudget(species_, budgetRatio);
        };
    }
    return row;
}

void RulesPane::commitRules(bool continues) {
    workspace_.setRules("Edit rules", editor_->rules(), mergeId_(continues));
}

void RulesPane::complete() {
    completions_->showAll();
}

void RulesPane::toggleComments() {
    const TextRange selected = editor_->selection();
    const TextEdit edit = authoring::toggleComments(editor_->lexed(), selected);
    const TextEdit minimal = TextEdit::diff(rules_, edit.appliedTo(rules_));
    workspace_.setRules("Toggle comment", edit.appliedTo(rules_));
    editor_->select(selected.begin == selected.end ? minimal.mapRange(selected) : edit.mapRange(edit.range));
}

void RulesPane::goToNextProblem() {
    const auto order = [this](const ProblemList::Row& row) {
        return std::pair{row.problem.location.range.begin <= editor_->selection().begin,
                         row.problem.location.range.begin};
    };
    if (!rows_.empty())
        std::ranges::min_element(rows_, {}, order)->goTo();
}

void RulesPane::fixProblem() {
    const auto order = [this](const ProblemList::Row& row) {
        return std::pair{!row.applyFix, !row.problem.location.range.touches(editor_->caret())};
    };
    // Copied, because the fix rebuilds the rows.
    if (const auto applyFix = rows_.empty() ? nullptr : std::ranges::min_element(rows_, {}, order)->applyFix)
        applyFix();
    else
        Q_EMIT workspace_.document.statusMessage("No quick fix is available.");
}

} // namespace sward::ui
