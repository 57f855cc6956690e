#pragma once

#include "core/authoring/text_tools.h"

#include <QObject>

class QMouseEvent;

namespace sward::ui {

class RuleEditor;
struct Workspace;

/// Alt-dragging a number of the text changes it, as one entry of the history. Esc takes it back.
class NumberScrubber : public QObject {
public:
    NumberScrubber(RuleEditor& editor, Workspace& workspace);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Drag {
        authoring::Numeral numeral;
        std::string rules; ///< As they were before it.
        std::uint64_t run;
        double lastX;
        double notches = 0;
        bool cancelled = false;
    };

    bool begin(const QMouseEvent& event);
    void follow(const QMouseEvent& event);
    void show(const TextEdit& edit);

    RuleEditor& editor_;
    Workspace& workspace_;
    std::optional<Drag> drag_;
};

} // namespace sward::ui
