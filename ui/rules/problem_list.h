#pragma once

#include "core/base/diagnostic.h"

#include <QListWidget>

namespace sward::ui {

/// Errors and warnings, each with its remedy below it. It is as high as its rows, and hides when there are none.
class ProblemList : public QListWidget {
public:
    struct Row {
        Diagnostic problem;
        std::function<void()> show;
        QString remedy; ///< Empty if there is none.
        std::function<void()> apply;
    };

    ProblemList();

    void list(const std::vector<Row>& rows);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fit();

    std::vector<std::function<void()>> actions_; ///< By item.
};

} // namespace sward::ui
