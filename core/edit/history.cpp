#include "core/edit/history.h"

namespace sward {

History::History(Project project)
    : entries_{{std::make_shared<const Project>(std::move(project))}}, saved_(current()) {}

void History::record(Project project, std::string label, std::uint64_t run) {
    if (project == *current())
        return;
    if (run != 0 && run == openRun_)
        --position_;
    entries_.resize(position_ + 1);
    openRun_ = 0;
    // A run that ends where it began leaves nothing to undo.
    if (project == *current())
        return;
    entries_.push_back({std::make_shared<const Project>(std::move(project)), std::move(label)});
    if (entries_.size() > mostEntries + 1)
        entries_.pop_front();
    position_ = entries_.size() - 1;
    openRun_ = run;
}

std::optional<std::string> History::undoLabel() const {
    return position_ > 0 ? std::optional(entries_[position_].label) : std::nullopt;
}

std::optional<std::string> History::redoLabel() const {
    return position_ + 1 < entries_.size() ? std::optional(entries_[position_ + 1].label) : std::nullopt;
}

void History::undo() {
    if (undoLabel())
        --position_;
    openRun_ = 0;
}

void History::redo() {
    if (redoLabel())
        ++position_;
    openRun_ = 0;
}

void History::markSaved() {
    saved_ = current();
    openRun_ = 0;
}

} // namespace sward
