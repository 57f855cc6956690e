#pragma once

#include "core/authoring/completion.h"

#include <QTreeWidget>

namespace sward::ui {

class RuleEditor;

/// Offers names below the cursor. It lies on the editor and never takes the focus, so typing goes on.
class CompletionList : public QTreeWidget {
public:
    explicit CompletionList(RuleEditor& editor);

    /// Offers all that fits, however little has been typed.
    void ask();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void offer();
    void place();
    bool takeKey(const QKeyEvent& event);
    void accept();

    RuleEditor& editor_;
    authoring::Completion completion_;
    std::optional<std::uint32_t> askedAt_; ///< The start of the name that the user asked to complete.
};

} // namespace sward::ui
