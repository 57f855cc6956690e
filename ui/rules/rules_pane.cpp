#include "ui/rules/rules_pane.h"

#include "core/base/text.h"
#include "ui/qt_text.h"
#include "ui/rules/rule_editor.h"
#include "ui/theme/theme.h"
#include "ui/widgets/banner.h"

#include <QListWidget>

#include <utility>

namespace sward::ui {
namespace {

constexpr std::size_t mostListed = 100;

QString summaryOf(const Growth* growth, const RuleReport& report) {
    if (hasErrors(report.diagnostics))
        return growth ? "The last good plant stays until the errors are mended" : "Mend the errors to see the plant";
    if (!growth)
        return "Growing…";
    return QString("Step %1  ·  %2 modules  ·  %3 triangles")
        .arg(growth->lastStep)
        .arg(toQt(withCommas(growth->modules)), toQt(withCommas(growth->adult().triangles())));
}

} // namespace

RulesPane::RulesPane(Workspace& workspace)
    : workspace_(workspace), linked_(new Banner("Copy into the Project")), editor_(new RuleEditor),
      problems_(new QListWidget), summary_(plainLabel("quiet")) {
    problems_->setObjectName("problems");
    problems_->setWordWrap(true);
    problems_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    problems_->setFocusPolicy(Qt::NoFocus);
    problems_->setSelectionMode(QListWidget::NoSelection);
    problems_->hide();
    summary_->setContentsMargins(10, 5, 10, 5);
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(linked_);
    column->addWidget(editor_, 1);
    column->addWidget(problems_);
    column->addWidget(summary_);

    connect(&workspace.document, &Document::opened, this, [this] { species_ = 0; });
    connect(&workspace.document, &Document::changed, this, &RulesPane::showSpecies);
    connect(&workspace.live, &LiveScene::changed, this, &RulesPane::showReport);
    connect(editor_, &RuleEditor::typed, this, &RulesPane::storeRules);
    connect(linked_->button(), &QPushButton::clicked, this, &RulesPane::embedRules);
    connect(problems_, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
        editor_->goTo(report_.diagnostics[static_cast<std::size_t>(problems_->row(item))].place);
    });
}

void RulesPane::showSpecies() {
    const Species* species = workspace_.document.activeSpecies();
    const bool linked = species && !species->file.empty();
    parentWidget()->setWindowTitle(species ? "Rules of " + withoutMnemonics(toQt(species->name)) : "Rules");
    linked_->say(linked ? QString("These rules are read from %1.").arg(toQt(species->file)) : "");
    editor_->setReadOnly(!species || linked);
    editor_->showRules(species ? std::string_view(species->rules) : "");
    if (const int id = species ? species->id : 0; std::exchange(species_, id) != id) {
        editor_->setCursorPosition(0, 0);
        report_ = {};
        editor_->showProblems({});
        problems_->hide();
    }
    showReport();
}

void RulesPane::showReport() {
    const Species* species = workspace_.document.project()->findSpecies(species_);
    if (!species)
        return summary_->setText("Add a species to write its rules");
    const Garden& garden = workspace_.live.garden();
    const auto found = garden.reports.find(species_);
    // The places in a report fit only the text that it was made of.
    if (found != garden.reports.end() && found->second != report_ && found->second.rules == editor_->rules()) {
        report_ = found->second;
        editor_->showProblems(report_.diagnostics);
        problems_->clear();
        const QIcon errorIcon = theme::icon("problem", theme::error);
        const QIcon warningIcon = theme::icon("problem", theme::warning);
        for (std::size_t index = 0; index < std::min(report_.diagnostics.size(), mostListed); ++index) {
            const auto& [message, place, severity] = report_.diagnostics[index];
            const QString where = QString("Line %1, column %2: ").arg(place.line).arg(place.column);
            new QListWidgetItem(severity == Severity::Error ? errorIcon : warningIcon,
                                place.line > 0 ? where + toQt(message) : capitalised(message), problems_);
        }
        fitProblems();
    }
    summary_->setText(summaryOf(garden.growthOf(species_), report_));
}

void RulesPane::fitProblems() {
    problems_->setVisible(problems_->count() > 0);
    layout()->activate();
    problems_->doItemsLayout();
    const QListWidgetItem* last = problems_->item(std::min(problems_->count(), 4) - 1);
    problems_->setFixedHeight(last ? problems_->visualItemRect(last).bottom() + 3 : 0);
    // The list must not come to lie over the line that is being typed.
    layout()->activate();
    if (editor_->hasFocus())
        editor_->SendScintilla(RuleEditor::SCI_SCROLLCARET);
}

void RulesPane::storeRules(bool continues) {
    Document& document = workspace_.document;
    if (!continues)
        run_ = document.newRun();
    document.edit(
        "Edit rules", [this](Project& project) { project.findSpecies(species_)->rules = editor_->rules(); }, run_);
}

void RulesPane::embedRules() {
    workspace_.document.edit("Copy rules into the project",
                             [this](Project& project) { project.findSpecies(species_)->file.clear(); });
    editor_->setFocus();
}

} // namespace sward::ui
