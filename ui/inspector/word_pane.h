#pragma once

#include "core/study/word_sheet.h"
#include "ui/state/workspace.h"

#include <QWidget>

class QCheckBox;
class QLabel;
class QPushButton;
class QSpinBox;

namespace sward::ui {

class WordView;

/// The active plant's word at the playhead, or at any other step. It does no work while it is out of sight.
class WordPane : public QWidget {
public:
    explicit WordPane(Workspace& workspace);

    void setInSight(bool inSight);

private:
    struct Request {
        Inquiry inquiry;
        int step;
        std::size_t columns;

        bool operator==(const Request&) const = default;
    };

    void refresh();
    void present(const std::shared_ptr<const study::WordSheet>& sheet, const QString& status);

    Workspace& workspace_;
    QSpinBox* step_;
    QCheckBox* follows_;
    QLabel* status_;
    QPushButton* copy_;
    WordView* view_;
    bool inSight_ = false;
    std::optional<Request> requested_;
    bool answered_ = false;
    Inquirer inquirer_;
};

} // namespace sward::ui
