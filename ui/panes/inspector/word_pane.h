#pragma once

#include "core/analysis/word_layout.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace sward::ui {

class WordView;

/// Shows the active plant's L-system word at the playhead or at a chosen step. Does no work while hidden.
class WordPane : public QWidget {
public:
    explicit WordPane(Workspace& workspace);

    void setExposed(bool isExposed);

private:
    struct Request {
        PlantQuery query;
        int step;
        std::size_t columns;

        bool operator==(const Request&) const = default;
    };

    void refresh();
    void showResult(const std::shared_ptr<const analysis::WordLayout>& wordLayout, const QString& status);

    Workspace& workspace_;
    QSpinBox* step_;
    QCheckBox* followPlayhead_;
    QLabel* status_;
    QPushButton* copy_;
    WordView* view_;
    bool isExposed_ = false;
    std::optional<Request> requested_;
    bool hasResult_ = false;
    PlantQueryRunner queryRunner_{workspace_.document};
};

} // namespace sward::ui
