#pragma once

#include "ui/state/background_task.h"
#include "ui/state/workspace.h"
#include "ui/util/field.h"

#include <QDialog>
#include <QTimer>
#include <set>

class QListWidget;
class QPushButton;
class QTreeWidget;

namespace sward::ui {

/// The name of a preset until the user gives it one.
std::string defaultPresetName(const ExportPreset& preset, const Project& project);

/// The absolute path that the preset exports to.
std::filesystem::path outputPathOf(const ExportPreset& preset, const Project& project);

/// Edits a copy of the project's export presets and its shot, and estimates the size of the current preset. Export
/// accepts the dialog.
class ExportDialog : public QDialog {
public:
    /// Dialog result code: keep the presets, but export nothing.
    static constexpr int presetsSaved = 2;

    /// `folder` is the default output folder, and the base of relative paths if the project has no folder.
    ExportDialog(QWidget& window, Workspace& workspace, std::vector<ExportPreset> presets, std::size_t current,
                 QString folder);

    const std::vector<ExportPreset>& presets() const { return presets_; }
    std::size_t current() const { return current_; }
    const Shot& shot() const { return shot_; }

private:
    ExportPreset& preset() { return presets_[current_]; }
    QWidget* makePresetList();
    void setPreset(ExportPreset changed);
    /// Adapts the path, the pose and the plant to the other settings. Unlike `setPreset`, it leaves the form as it is.
    void adaptAndStore(ExportPreset changed);
    void storePreset(ExportPreset changed);
    std::vector<Binding> bindSettings();
    void refresh();
    void rebuildForm(const std::vector<Binding>& bindings);
    QWidget* makePlantBox();
    QWidget* makePathRow();
    bool askForPath();
    void applyTypedPath(QString text);
    void setPath(const QString& path);
    bool confirmPath();
    void startEstimate();

    Workspace& workspace_;
    const ProjectSnapshot project_;
    std::vector<ExportPreset> presets_;
    std::size_t current_;
    Shot shot_;
    QString folder_;
    QListWidget* list_;
    QScrollArea* page_;
    QLabel* estimateLabel_;
    QLabel* notesLabel_;
    QTreeWidget* lodTable_;
    QPushButton* exportButton_;
    std::vector<Field> fields_;
    /// The form is rebuilt when this changes.
    std::string layoutKey_;
    /// Paths for which no file dialog has confirmed overwriting.
    std::set<std::string> unconfirmedPaths_;
    std::optional<ExportPreset> estimatedPreset_;
    QTimer debounceTimer_;
    BackgroundTask estimator_;
};

} // namespace sward::ui
