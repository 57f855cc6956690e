#pragma once

#include "ui/state/workspace.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace sward::ui {

class Banner;
class RuleEditor;

/// The active species' rules, with what is wrong with them and how large a plant they grow.
class RulesPane : public QWidget {
public:
    explicit RulesPane(Workspace& workspace);

    QSize sizeHint() const override { return {480, 600}; }

private:
    void showSpecies();
    void showReport();
    void fitProblems();
    void storeRules(bool continues);
    void embedRules();

    Workspace& workspace_;
    Banner* linked_;
    RuleEditor* editor_;
    QListWidget* problems_;
    QLabel* summary_;
    int species_ = 0;
    RuleReport report_;
    std::uint64_t run_ = 0;
};

} // namespace sward::ui
