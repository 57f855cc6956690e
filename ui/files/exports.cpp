#include "ui/files/exports.h"

#include "ui/files/dialogs.h"
#include "ui/qt_text.h"

#include <QDir>
#include <QLocale>

namespace sward::ui {

Exports::Exports(Workspace& workspace, const ProjectFiles& files, QWidget& window)
    : workspace_(workspace), files_(files), window_(window) {
    connect(&workspace.document, &Document::opened, this, [this] {
        choice_ = {};
        path_.clear();
    });
}

void Exports::ask() {
    const Document& document = workspace_.document;
    const std::optional<ExportChoice> choice = askWhatToExport(window_, *document.project(), choice_);
    if (!choice)
        return;
    const Species* species =
        choice->subject == ExportChoice::OnePlant ? document.project()->findSpecies(choice->species) : nullptr;
    const QString name = QString(species ? toQt(species->name) : document.title()).replace('/', '-');
    const QString folder = path_.isEmpty() ? files_.folder() : QFileInfo(path_).path();
    const QString path = askWhereToWrite(window_, "Export", QDir(folder).filePath(name + ".glb"), "glTF (*.glb *.gltf)",
                                         {".glb", ".gltf"});
    if (path.isEmpty())
        return;
    choice_ = *choice;
    path_ = path;
    start();
}

void Exports::repeat() {
    const bool speciesGone =
        choice_.subject == ExportChoice::OnePlant && !workspace_.document.project()->findSpecies(choice_.species);
    if (path_.isEmpty() || speciesGone)
        ask();
    else
        start();
}

void Exports::start() {
    const Document& document = workspace_.document;
    ExportJob job = planExport(*document.project(), choice_, document.activePlant(), workspace_.playhead.time());
    job.options.place = [](Diagnostic diagnostic, const Species& species) {
        diagnostic.place.file = species.name;
        return diagnostic;
    };
    stop_ = {};
    job.options.growth.budget.stop = stop_.get_token();
    running_ = true;
    Q_EMIT runningChanged();
    worker_.submit([this, job, path = path_, stop = stop_](const std::stop_token& closing) {
        const std::stop_callback stopOnClosing(closing, [&] { stop.request_stop(); });
        const Result<> result = exportProject(job.project, toPath(path), job.options);
        QMetaObject::invokeMethod(
            this, [this, path, result] { finish(path, result); }, Qt::QueuedConnection);
    });
}

void Exports::finish(const QString& path, const Result<>& result) {
    running_ = false;
    Q_EMIT runningChanged();
    if (result)
        Q_EMIT workspace_.document.notice(
            QString("Exported %1 (%2)")
                .arg(path, QLocale().formattedDataSize(QFileInfo(path).size(), 1, QLocale::DataSizeSIFormat)));
    else if (stop_.stop_requested())
        Q_EMIT workspace_.document.notice("The export was cancelled, and nothing was written.");
    else
        showFailure(&window_, "Nothing was exported.", listed({result.error()}));
}

} // namespace sward::ui
