#pragma once

#include "core/model/project.h"

#include <deque>
#include <functional>

namespace sward {

/// Undo as a list of snapshots. No feature needs undo code of its own.
class History {
public:
    static constexpr std::size_t mostEntries = 1000;

    /// The oldest entries go when all take more than `mostBytes`, but the last can always be undone.
    explicit History(Project project = {}, std::size_t mostBytes = std::size_t{512} << 20U);

    const Snapshot& current() const { return entries_[position_].project; }

    /// Changes that follow each other with the same `run`, other than 0, are one entry.
    void record(Project project, std::string label, std::uint64_t run = 0);

    /// What would be undone or redone; nothing if there is nothing.
    std::optional<std::string> undoLabel() const;
    std::optional<std::string> redoLabel() const;
    void undo();
    void redo();

    /// Changes every state, and what is saved: for what is no edit, such as a linked file that is read anew.
    void revise(const std::function<void(Project&)>& change);

    void markSaved();
    /// What is on disk. A linked file can change there without a save.
    const Snapshot& saved() const { return saved_; }
    void setSaved(Project project) { saved_ = std::make_shared<const Project>(std::move(project)); }
    bool modified() const { return current() != saved_ && *current() != *saved_; }

private:
    struct Entry {
        Snapshot project;
        std::string label;
        std::size_t bytes = 0; ///< That it does not share with the entry before.
    };

    std::deque<Entry> entries_;
    std::size_t mostBytes_;
    std::size_t position_ = 0;
    std::uint64_t openRun_ = 0;
    Snapshot saved_;
};

} // namespace sward
