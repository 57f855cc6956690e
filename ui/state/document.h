#pragma once

#include "core/base/diagnostic.h"
#include "core/edit/undo_history.h"
#include "ui/state/selection.h"

#include <QObject>
#include <functional>

namespace sward::ui {

class Transaction;

using ProjectEdit = std::function<void(Project&)>;

/// The open project with its undo history and selection. All edits from the UI go through this class.
class Document : public QObject {
    Q_OBJECT

public:
    /// Includes the preview of the open transaction, if any.
    const ProjectSnapshot& project() const { return preview_ ? preview_ : history_.current(); }
    const UndoHistory& history() const { return history_; }
    /// Empty until the project is saved.
    const QString& path() const { return path_; }
    const QString& title() const { return title_; }

    /// Pass `saved`, the state on disk, if `project` has unsaved changes.
    void open(Project project, const QString& path, const QString& title, std::optional<Project> saved = {});
    void markSaved(const QString& path, const QString& title);
    /// Shows the error in the status bar.
    void reportError(const Diagnostic& error);

    /// Consecutive edits with the same non-zero `mergeId` form one undo step. Returns false, with a status
    /// message, if an open transaction prevents the edit.
    bool edit(const QString& label, const ProjectEdit& change, std::uint64_t mergeId = 0);
    /// An edit that returns what to select afterwards, usually the object that it adds. If `change` throws `Error`, the
    /// project is unchanged and the error is shown in the status bar.
    void editAndSelect(const QString& label, const std::function<Selection(Project&)>& change);
    /// Applies `change` to every state in the undo history. Not undoable.
    void applyToHistory(const ProjectEdit& change);
    /// Updates the on-disk state after a linked file has changed.
    void updateSavedState(const ProjectEdit& change);
    /// Changes whenever a project is opened.
    int openCount() const { return openCount_; }
    std::uint64_t newMergeId() { return ++mergeIdCounter_; }
    /// Whether the last edit had the same merge id as the one before it.
    bool lastEditMerged() const { return lastEditMerged_; }
    void undo();
    void redo();
    /// While a `Transaction` is open, other edits, undo and redo are rejected.
    bool inTransaction() const { return transaction_ != nullptr; }

    const Selection& selection() const { return selection_; }
    void select(Selection selection);
    /// Plant indices, starting with `selection()`. Empty unless a plant is selected.
    const std::vector<std::size_t>& selectedPlants() const { return selectedPlants_; }
    /// Those of `selectedPlants` that are not locked.
    std::vector<std::size_t> editablePlants() const;
    /// An empty list replaces a plant selection with the active species.
    void selectPlants(const std::vector<std::size_t>& plants);

    /// Stage ids, starting with `selection()`. Empty unless a stage is selected.
    const std::vector<int>& selectedStages() const { return selectedStages_; }
    void selectStages(std::vector<int> stages);
    /// The layer that the brush paints.
    std::optional<LayerRef> activeLayer() const;
    /// The species whose rules and timeline are shown. Null if there is none.
    const Species* activeSpecies() const { return project()->findSpecies(activeSpecies_); }
    /// Empty if there is no active species.
    std::string_view activeRules() const { return activeSpecies() ? std::string_view(activeSpecies()->rules) : ""; }
    /// The selected plant or the owner of the selected hand edit, else the first of the active species, else a default
    /// plant that starts at time 0.
    Plant activePlant() const;
    /// Returns nullopt if the active species has no plants.
    std::optional<std::size_t> activePlantIndex() const;

Q_SIGNALS:
    /// A different project was opened. Followed by `changed`.
    void opened();
    /// The project, selection or path changed.
    void changed();
    /// A linked file was reloaded.
    void reloaded(const std::string& link);
    /// Memory-intensive work that is not caused by an edit is about to start.
    void heavyWorkStarting();
    void statusMessage(const QString& text);

private:
    friend class Transaction;

    bool exists(const Selection& selection) const;
    void notifyChanged();
    /// Replaces a selection that no longer exists. Call before emitting any signal: the panes assume it is valid.
    void validateSelection();

    UndoHistory history_;
    const Transaction* transaction_ = nullptr;
    ProjectSnapshot preview_;
    QString path_;
    QString title_;
    std::uint64_t mergeIdCounter_ = 0;
    int openCount_ = 0;
    std::uint64_t lastMergeId_ = 0;
    bool lastEditMerged_ = false;
    Selection selection_;
    std::vector<std::size_t> selectedPlants_;
    std::vector<int> selectedStages_;
    std::size_t plantCountAtSelection_ = 0;
    LayerRef activeLayer_;
    int activeSpecies_ = 0;
};

/// An interactive edit that is previewed live and committed as one undo step. Destroying it uncommitted cancels it.
/// So does starting another one or opening a project, after which its methods do nothing.
class Transaction {
public:
    explicit Transaction(Document& document);
    ~Transaction();
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;

    /// Each call applies `change` to the project as it was before the transaction.
    void preview(const ProjectEdit& change);
    void commit(const QString& label);

private:
    /// Returns the previewed project, or null if the transaction had already ended.
    ProjectSnapshot close();

    Document& document_;
};

/// Gives all edits of one drag the same merge id, so that they form one undo step. Copies share the id.
class MergeIdTracker {
public:
    explicit MergeIdTracker(Document& document) : document_(document) {}

    std::uint64_t operator()(bool continues) const {
        return *mergeId_ = continues ? *mergeId_ : document_.newMergeId();
    }

private:
    Document& document_;
    std::shared_ptr<std::uint64_t> mergeId_ = std::make_shared<std::uint64_t>();
};

} // namespace sward::ui
