#include "ui/rules/rules_pane.h"

#include "core/authoring/text_tools.h"
#include "core/base/text.h"
#include "ui/qt_text.h"
#include "ui/rules/completion_list.h"
#include "ui/rules/find_bar.h"
#include "ui/rules/number_scrubber.h"
#include "ui/rules/rule_editor.h"
#include "ui/widgets/labels.h"

#include <QToolButton>
#include <QVBoxLayout>
#include <algorithm>
#include <utility>

namespace sward::ui {
namespace {

bool awaitsItsFile(const Species* species) {
    return species && !species->file.empty() && species->rules.empty();
}

QString summaryOf(const Growth* growth, const Diagnostics& problems) {
    if (hasErrors(problems))
        return growth ? "The last good plant stays until the errors are mended" : "Mend the errors to see the plant";
    if (!growth)
        return "Growing…";
    return QString("Step %1  ·  %2  ·  %3")
        .arg(growth->lastStep)
        .arg(toQt(counted(growth->modules, "module")), toQt(counted(growth->adult().triangles(), "triangle")));
}

/// Problems stay listed until the edited rules have been looked at, or the list would blink with every key.
void carryOver(Diagnostics& problems, const TextEdit& edit, std::string_view edited) {
    for (Diagnostic& problem : problems) {
        if (problem.place.line > 0)
            problem.place = locate(edited, edit.moved(problem.place.range));
        if (problem.fix && edit.range.begin <= problem.fix->edit.range.end &&
            problem.fix->edit.range.begin <= edit.range.end)
            problem.fix.reset();
        else if (problem.fix)
            problem.fix->edit.range = edit.moved(problem.fix->edit.range);
    }
}

} // namespace

RulesPane::RulesPane(Workspace& workspace)
    : workspace_(workspace), editor_(new RuleEditor), findBar_(new FindBar(*editor_, workspace)),
      completions_(new CompletionList(*editor_)), problems_(new ProblemList), summary_(plainLabel("quiet")),
      footer_(new QHBoxLayout) {
    new NumberScrubber(*editor_, workspace);
    summary_->setContentsMargins(10, 5, 10, 5);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(findBar_);
    column->addWidget(editor_, 1);
    column->addWidget(problems_);
    column->addLayout(footer_);
    footer_->addWidget(summary_, 1);

    connect(&workspace.document, &Document::opened, this, [this] { species_ = 0; });
    connect(&workspace.document, &Document::changed, this, &RulesPane::showSpecies);
    connect(&workspace.live, &LiveScene::changed, this, &RulesPane::showReport);
    connect(&workspace.study, &RuleStudy::findingsChanged, this, &RulesPane::showFindings);
    connect(&workspace.study, &RuleStudy::ruleWanted, editor_, &RuleEditor::select);
    connect(editor_, &RuleEditor::pointed, &workspace.study, &RuleStudy::pointAt);
    connect(editor_, &RuleEditor::typed, this, &RulesPane::storeRules);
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
    parentWidget()->setWindowTitle(species ? "Rules of " + withoutMnemonics(toQt(species->name) + link) : "Rules");
    editor_->setReadOnly(!species);
    const std::string_view rules = species ? std::string_view(species->rules) : "";
    editor_->showRules(rules);

    if (const int id = species ? species->id : 0; std::exchange(species_, id) != id) {
        editor_->setCursorPosition(0, 0);
        editor_->showFirings({});
        reported_.clear();
        advice_.clear();
        rules_ = rules;
        showProblems();
    } else if (rules != rules_) {
        const TextEdit edit = TextEdit::between(rules_, rules);
        rules_ = rules;
        carryOver(reported_, edit, rules_);
        carryOver(advice_, edit, rules_);
        // Later, since this may be a change that Scintilla is still reporting.
        QMetaObject::invokeMethod(this, &RulesPane::showProblems, Qt::QueuedConnection);
    }
    showReport();
}

void RulesPane::showReport() {
    if (!workspace_.document.project()->findSpecies(species_))
        return summary_->setText(workspace_.document.project()->room ? "A 2D room has no species"
                                                                     : "Add a species to write its rules");
    const Garden& garden = workspace_.live.garden();
    const auto found = garden.reports.find(species_);
    // The places in a report fit only the text that it was made of.
    if (found != garden.reports.end() && found->second.rules == rules_ && found->second.diagnostics != reported_) {
        reported_ = found->second.diagnostics;
        showProblems();
    }
    summary_->setText(awaitsItsFile(workspace_.document.activeSpecies())
                          ? "The file is missing or empty. See the Rules menu"
                          : summaryOf(workspace_.live.activeGrowth(), reported_));
}

void RulesPane::showFindings() {
    const RuleStudy::Findings& findings = workspace_.study.findings();
    if (findings.rules != rules_)
        return;
    std::map<int, std::uint64_t> byLine;
    for (const auto& [rule, count] : findings.firings)
        byLine[static_cast<int>(
            editor_->SendScintilla(RuleEditor::SCI_LINEFROMPOSITION, static_cast<unsigned long>(rule.begin)))] += count;
    editor_->showFirings(byLine);
    if (std::exchange(advice_, findings.warnings) != findings.warnings)
        showProblems();
}

void RulesPane::showProblems() {
    Diagnostics problems = awaitsItsFile(workspace_.document.activeSpecies()) ? Diagnostics() : reported_;
    problems.insert(problems.end(), advice_.begin(), advice_.end());
    std::ranges::stable_sort(problems, {}, [](const Diagnostic& each) {
        return std::pair{each.severity, each.place.range.begin};
    });
    if (problems.empty() && rows_.empty())
        return;
    rows_.clear();
    for (const Diagnostic& problem : problems)
        rows_.push_back(rowOf(problem));
    editor_->showProblems(problems);
    problems_->list(rows_);

    // The list must not come to lie over the line that is being typed.
    layout()->activate();
    if (editor_->hasFocus())
        editor_->SendScintilla(RuleEditor::SCI_SCROLLCARET);
}

ProblemList::Row RulesPane::rowOf(const Diagnostic& problem) {
    ProblemList::Row row{problem, [this, range = problem.place.range] {
                             editor_->select(range);
                             editor_->setFocus();
                         }};
    if (problem.fix) {
        row.remedy = toQt(problem.fix->label);
        row.apply = [this, edit = problem.fix->edit, madeFor = std::hash<std::string>()(rules_)] {
            editor_->setFocus();
            if (std::hash<std::string>()(rules_) == madeFor)
                workspace_.setRules("Fix rules", edit.appliedTo(rules_));
        };
    } else if (problem.excess > 0 && workspace_.live.budget().canRaise(species_, problem.excess)) {
        row.remedy = "Go on anyway";
        row.apply = [this, excess = problem.excess] { workspace_.live.raiseBudget(species_, excess); };
    }
    return row;
}

void RulesPane::storeRules(bool continues) {
    if (!continues)
        run_ = workspace_.document.newRun();
    workspace_.setRules("Edit rules", editor_->rules(), run_);
}

void RulesPane::complete() {
    completions_->ask();
}

void RulesPane::toggleComments() {
    const TextRange selected = editor_->selection();
    const TextEdit edit = authoring::toggleComments(editor_->reading(), selected);
    const TextEdit least = TextEdit::between(rules_, edit.appliedTo(rules_));
    workspace_.setRules("Toggle comment", edit.appliedTo(rules_));
    editor_->select(selected.begin == selected.end ? least.moved(selected) : edit.moved(edit.range));
}

void RulesPane::goToNextProblem() {
    const auto order = [this](const ProblemList::Row& row) {
        return std::pair{row.problem.place.range.begin <= editor_->selection().begin, row.problem.place.range.begin};
    };
    if (!rows_.empty())
        std::ranges::min_element(rows_, {}, order)->show();
}

void RulesPane::fixProblem() {
    const auto order = [this](const ProblemList::Row& row) {
        return std::pair{!row.apply, !row.problem.place.range.touches(editor_->caret())};
    };
    // A copy, since it makes the rows anew.
    if (const auto apply = rows_.empty() ? nullptr : std::ranges::min_element(rows_, {}, order)->apply)
        apply();
    else
        Q_EMIT workspace_.document.notice("No problem has a fix.");
}

} // namespace sward::ui
