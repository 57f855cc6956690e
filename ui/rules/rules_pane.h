#pragma once

#include "ui/rules/problem_list.h"
#include "ui/state/workspace.h"

class QHBoxLayout;
class QLabel;

namespace sward::ui {

class CompletionList;
class FindBar;
class RuleEditor;

/// The active species' rules, with what is wrong with them and how large a plant they grow.
class RulesPane : public QWidget {
public:
    explicit RulesPane(Workspace& workspace);

    QSize sizeHint() const override { return {530, 620}; }

    FindBar& findBar() const { return *findBar_; }
    /// Beside the summary.
    void addButton(QAction* action);
    void complete();
    void toggleComments();
    void goToNextProblem();
    /// Applies the remedy of the problem at the cursor, or else of the first that has one.
    void fixProblem();

private:
    void showSpecies();
    void showReport();
    void showFindings();
    void showProblems();
    ProblemList::Row rowOf(const Diagnostic& problem);
    void storeRules(bool continues);

    Workspace& workspace_;
    RuleEditor* editor_;
    FindBar* findBar_;
    CompletionList* completions_;
    ProblemList* problems_;
    QLabel* summary_;
    QHBoxLayout* footer_;
    int species_ = 0;
    std::string rules_; ///< What the places below refer to.
    Diagnostics reported_;
    Diagnostics advice_;
    std::vector<ProblemList::Row> rows_;
    std::uint64_t run_ = 0;
};

} // namespace sward::ui
