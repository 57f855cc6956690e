#include "ui/panes/files/project_files.h"

#include "core/files/files.h"
#include "core/files/temporary_files.h"
#include "core/model/project.h"
#include "core/project_io/project_file.h"
#include "core/project_io/project_inputs.h"
#include "core/project_io/project_json.h"
#include "ui/panes/files/file_task.h"
#include "ui/util/action_registry.h"
#include "ui/util/dialogs.h"
#include "ui/util/qt_text.h"

#include <QFileDialog>
#include <QLocale>
#include <QMessageBox>
#include <QRegularExpression>
#include <QStandardPaths>
#include <algorithm>

namespace sward::ui {
namespace {

bool differOnlyInRules(Project a, Project b) {
    for (Project* project : {&a, &b})
        for (Species& species : project->species)
            species.rules.clear();
    return a == b;
}

QString titleOf(const QString& path) {
    static const QRegularExpression suffix(R"((\.sward)?\.[^.]*$)", QRegularExpression::CaseInsensitiveOption);
    return QFileInfo(path).fileName().remove(suffix);
}

} // namespace

// Its meshes must be files, so it links to copies of them.
Project sampleProject(const QString& path) {
    const auto sampleText = [](const QString& file) { return readResourceText("samples/" + file).toStdString(); };
    Project project = projectFromJson(sampleText(path)).value.value_or(Project());
    for (Species& species : project.species)
        if (!species.file.empty())
            species.rules = sampleText(QDir::cleanPath(path + "/../" + toQt(std::exchange(species.file, ""))));
    for (const AssetLink& link : collectAssetLinks(project)) {
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/samples");
        const QString copy = folder.filePath(toQt(link.path));
        folder.mkpath(QFileInfo(copy).path());
        QFile::copy(":/samples/" + toQt(link.path), copy);
        if (const Result<Asset> asset = readAsset(link.kind, toPath(copy), link.raw))
            setAsset(project, link.path, *asset);
        forEachAssetPath(project, [&](std::string& each) { each = each == link.path ? toPath(copy).string() : each; });
    }
    return project;
}

ProjectFiles::ProjectFiles(Document& document, QWidget& window)
    : document_(document), window_(window),
      recent_(new RecentFiles(window, [this](const QString& path) { open(path); })), autosave_(document, [this] {
          return ProjectOrigin{toPath(document_.path()), document_.title().toStdString(), fingerprint_};
      }) {
    autosave_.setParent(&window);
    connect(&autosave_, &Autosave::failed, this, &ProjectFiles::warned);
    connect(&document, &Document::opened, this, [this] { warnings_.clear(); });
    connect(&document, &Document::reloaded, this, [this](const std::string& link) {
        const std::string file = (document_.project()->folder / link).lexically_normal().generic_string();
        Diagnostics current = warnings_;
        std::erase_if(current, [&](const Diagnostic& each) { return each.message.starts_with(file + ':'); });
        if (link == document_.project()->terrain.mesh)
            std::ranges::move(checkRoles(*document_.project()), std::back_inserter(current));
        if (current != warnings_)
            setWarnings(current);
    });
    connect(&document, &Document::changed, this, [this] {
        const auto isRoleWarning = [](const Diagnostic& each) {
            return each.location.jsonPath.starts_with("terrain.objects") && each.location.jsonPath.ends_with(".name");
        };
        if (!hasUnusedRoles(document_.project()->terrain) && std::erase_if(warnings_, isRoleWarning) > 0)
            setWarnings(warnings_);
    });
}

void ProjectFiles::setWarnings(const Diagnostics& warnings) {
    warnings_ = warnings;
    Q_EMIT warned(formatDiagnostics(warnings, [](const Diagnostic& warning) {
        return warning.location.jsonPath.empty() ? warning.location.file + ": " + warning.message
                                                 : warning.message + " (" + warning.location.jsonPath + ")";
    }));
}

InputFiles ProjectFiles::inputs() const {
    return collectInputFiles(*document_.project(), toPath(document_.path()));
}

bool ProjectFiles::newProject(Project project, const QString& title) {
    if (!maybeSave())
        return false;
    document_.open(std::move(project), {}, title);
    return true;
}

bool ProjectFiles::openSample(const QString& title) {
    return newProject(sampleProject(title.toLower() + ".sward.json"), title);
}

void ProjectFiles::askAndOpen() {
    const QString path = QFileDialog::getOpenFileName(
        &window_, "Open", folder(), "Projects and rules (*.json *.lsys *.l);;Backups (*~);;All files (*)");
    if (!path.isEmpty())
        open(path);
}

void ProjectFiles::askAndImport() {
    const QString path = QFileDialog::getOpenFileName(&window_, "Import Rules", folder(),
                                                      "cpfg, Fractint and Houdini (*.l *.txt);;All files (*)");
    if (!path.isEmpty())
        Q_EMIT foreignFileChosen(path);
}

void ProjectFiles::open(const QString& path) {
    if (isForeignFile(toPath(path))) {
        Q_EMIT foreignFileChosen(path);
        return;
    }
    // Prompt first, because saving may change the file that is about to be opened.
    if (!maybeSave())
        return;
    const QString absolute = QFileInfo(path).absoluteFilePath();
    const std::uint64_t fingerprint = hashFile(toPath(absolute));
    auto [project, diagnostics] = runFileTask(window_, "Opening " + QFileInfo(path).fileName() + "…",
                                              [&] { return loadProject(toPath(absolute), MissingFiles::Warn); });
    if (!project) {
        std::ranges::stable_sort(diagnostics, {}, &Diagnostic::severity);
        return showError(&window_, QFileInfo(path).fileName() + " could not be opened.",
                         formatDiagnostics(diagnostics));
    }
    // Do not link to a backup file: the next save of the rules would overwrite it.
    if (absolute.endsWith('~') && isRuleFile(toPath(absolute)))
        project->species[0].file.clear();
    fingerprint_ = fingerprint;
    document_.open(std::move(*project), absolute, titleOf(path));
    recent_->addFile(absolute);
    removeAbandonedTemporaries(toPath(absolute).parent_path());
    setWarnings(diagnostics);
    if (hasProjectFile())
        Q_EMIT projectFileOpened(fingerprint_);
}

bool ProjectFiles::hasProjectFile() const {
    return !document_.path().isEmpty() && !isRuleFile(toPath(document_.path()));
}

bool ProjectFiles::save() {
    const QString& path = document_.path();
    if (path.isEmpty() || path.endsWith('~'))
        return saveAs();
    if (isRuleFile(toPath(path)))
        return differOnlyInRules(*document_.history().current(), *document_.history().saved()) ? saveTo(path)
                                                                                               : saveAs();
    if (const std::uint64_t found = hashFile(toPath(path)); found == 0 || found == fingerprint_)
        return saveTo(path);

    const int answer = showChoiceBox(
        &window_, "problem",
        QString("Another window or program has changed %1 since you opened or saved it.\n\n"
                "If you overwrite it, that version is kept as %1~ until your next save.")
            .arg(QFileInfo(path).fileName()),
        {{QMessageBox::Save, "Save &As…"}, {QMessageBox::Yes, "&Overwrite"}, {QMessageBox::Cancel, "Cancel"}});
    return answer == QMessageBox::Yes ? saveTo(path) : answer == QMessageBox::Save && saveAs();
}

bool ProjectFiles::saveAs() {
    const QString path = askForSavePath(window_, "Save As", QDir(folder()).filePath(document_.title() + ".sward.json"),
                                        "Sward projects (*.json)", {".sward.json", ".json"});
    // The project may overwrite its own file, but not a linked one.
    if (const Result<> allowed = collectInputFiles(*document_.project(), {}).checkOutput(toPath(path)); !allowed) {
        showError(&window_, "The project was not saved.", allowed.error());
        return false;
    }
    return !path.isEmpty() && (document_.path().isEmpty() || ruleSync_.resolveEditsForSaveAs()) && saveTo(path);
}

bool ProjectFiles::saveTo(const QString& path) {
    if (const Result<> saved = ruleSync_.save(); !saved) {
        showError(&window_,
                  "A linked rule file could not be written, so the project is not saved. Use Rules > Embed Rules in "
                  "Project to save without it.",
                  saved.error());
        return false;
    }
    // A linked file that reloads meanwhile changes the project.
    for (ProjectSnapshot written; !isRuleFile(toPath(path)) && written != document_.history().current();) {
        written = document_.history().current();
        const Result<> saved = runFileTask(window_, "Saving " + QFileInfo(path).fileName() + "…",
                                           [&] { return saveProject(*written, toPath(path)); });
        if (!saved) {
            showError(&window_, "The project could not be saved. It is still open, and any existing file is unchanged.",
                      saved.error());
            return false;
        }
    }
    fingerprint_ = hashFile(toPath(path));
    if (const std::filesystem::path newFolder = toPath(path).parent_path(); newFolder != document_.project()->folder)
        document_.applyToHistory([&](Project& project) { moveToFolder(project, newFolder); });
    document_.markSaved(path, titleOf(path));
    recent_->addFile(path);
    if (!warnings_.empty())
        setWarnings({});
    Q_EMIT document_.statusMessage("Saved " + path);
    return true;
}

bool ProjectFiles::maybeSave() {
    commitFocusedField();
    if (document_.history().isModified()) {
        const int answer = showChoiceBox(
            &window_, "save", QString("Save the changes to %1?").arg(document_.title()),
            {{QMessageBox::Save, "&Save"}, {QMessageBox::Discard, "&Discard"}, {QMessageBox::Cancel, "Cancel"}});
        if (answer != QMessageBox::Save || !save())
            return answer == QMessageBox::Discard;
    }
    if (hasProjectFile())
        Q_EMIT projectFileClosing(fingerprint_);
    return true;
}

bool ProjectFiles::offerRecovery() {
    const QStringList orphans = Autosave::findOrphans();
    for (const QString& file : orphans) {
        const ProjectOrigin origin = readRecoveryOrigin(toPath(file)).value_or(ProjectOrigin{.title = "a project"});
        const int answer = showChoiceBox(
            &window_, "save",
            QString("Sward closed before your changes to %1 were saved. They were autosaved on %2.")
                .arg(toQt(origin.title), QLocale().toString(QFileInfo(file).lastModified(), "dddd d MMMM, HH:mm")),
            {{QMessageBox::Open, "&Recover"}, {QMessageBox::Discard, "&Delete"}, {QMessageBox::Cancel, "&Later"}});
        if (answer == QMessageBox::Discard)
            QFile::remove(file);
        else if (answer == QMessageBox::Open && maybeSave() && recover(file))
            break;
    }
    return !orphans.isEmpty();
}

bool ProjectFiles::recover(const QString& recoveryFile) {
    auto [recovery, diagnostics] = readRecoveryFile(toPath(recoveryFile));
    if (!recovery) {
        showError(&window_, "The work could not be recovered. It is still in " + recoveryFile,
                  formatDiagnostics(diagnostics));
        return false;
    }
    const ProjectOrigin& origin = recovery->origin;
    fingerprint_ = origin.fileHash;
    document_.open(std::move(recovery->project), fromPath(origin.path), toQt(origin.title),
                   loadProject(origin.path, MissingFiles::Warn).value.value_or(Project()));
    autosave_.adopt(recoveryFile);
    setWarnings(diagnostics);
    return true;
}

} // namespace sward::ui
