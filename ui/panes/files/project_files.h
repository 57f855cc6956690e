#pragma once

#include "core/files/input_files.h"
#include "ui/panes/files/asset_chooser.h"
#include "ui/panes/files/asset_reloader.h"
#include "ui/panes/files/autosave.h"
#include "ui/panes/files/recent_files.h"
#include "ui/panes/files/rule_file_sync.h"
#include "ui/state/document.h"

#include <array>

namespace sward::ui {

/// A project in `samples`, whose file is named after its title.
struct SampleProject {
    const char* command;
    const char* title;
    const char* description;
};

inline constexpr auto sampleProjects = std::to_array<SampleProject>({
    {"open-riverside", "Riverside", "A clearing by a river, in any season"},
    {"open-sample", "Meadow", "Grass, flowers and birches along a path"},
    {"open-forest", "Forest", "10,000 trees, each at its own age"},
    {"open-drought", "Drought", "Shows how a lack of water affects plants"},
    {"open-hero", "Hero", "An oak that is bent and drawn by hand"},
    {"open-topiary", "Topiary", "A hedge, a figure and shrubs that are pruned into shape"},
    {"open-rivals", "Rivals", "Plants that compete for light"},
    {"open-wall", "Wall", "A climber that clings to a wall"},
});

/// Loads a project of the `samples` folder, and embeds its linked rules.
Project sampleProject(const QString& path);

/// New, Open and Save, with prompts for unsaved changes. A failed operation leaves the open project unchanged.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    ProjectFiles(Document& document, QWidget& window);

    // Both return false if the user keeps the open project.
    bool newProject(Project project, const QString& title = "Untitled");
    bool openSample(const QString& title = "Riverside");

    void askAndOpen();
    void askAndImport();
    /// A rule file opens as a project linked to it. As long as only the rules are edited, Save writes just that file.
    void open(const QString& path);
    bool save();
    bool saveAs();

    /// Prompts to save any changes. Returns true if the project is saved or the user discards the changes.
    bool maybeSave();
    /// Call after `maybeSave`, when the window closes.
    void close() { autosave_.discard(); }
    /// Keeps any unsaved changes for `offerRecovery` in the next process.
    Result<> keepForRecovery() { return autosave_.writeAndWait(); }
    /// Offers each recovery file left by a crash until one is recovered. Returns false if there are none.
    bool offerRecovery();

    AssetChooser& assetChooser() { return chooser_; }
    /// The project's file and all its linked files.
    InputFiles inputs() const;
    /// Initial folder for file dialogs.
    QString folder() const { return startingFolderOf(document_); }
    QMenu* recentMenu() const { return recent_; }

Q_SIGNALS:
    /// Warnings about the file that was just opened.
    void warned(const QString& warnings);
    /// The file is in another program's notation, or the user chose to import it as such.
    void foreignFileChosen(const QString& path);
    // Neither is emitted for a rule file. `fileHash` identifies the file's contents.
    void projectFileOpened(quint64 fileHash);
    /// The open project equals its file, and is about to be closed.
    void projectFileClosing(quint64 fileHash);

private:
    void setWarnings(const Diagnostics& warnings);
    bool hasProjectFile() const;
    bool saveTo(const QString& path);
    bool recover(const QString& recoveryFile);

    Document& document_;
    QWidget& window_;
    RecentFiles* recent_;
    AssetChooser chooser_{document_, window_};
    RuleFileSync ruleSync_{document_, window_};
    AssetReloader assetReloader_{document_};
    /// Hash of the project file when this window last opened or saved it.
    std::uint64_t fingerprint_ = 0;
    /// Shown until the missing file reappears or the project is saved.
    Diagnostics warnings_;
    Autosave autosave_;
};

} // namespace sward::ui
