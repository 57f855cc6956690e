#include "ui/files/rule_links.h"

#include "core/io/files.h"
#include "core/io/project_file.h"
#include "ui/qt_text.h"

#include <QFileInfo>

#include <algorithm>
#include <utility>

namespace sward::ui {

RuleLinks::RuleLinks(Document& document) : document_(document) {
    // Another program may take several writes over one save.
    settling_.setSingleShot(true);
    settling_.setInterval(80);
    settling_.callOnTimeout(this, [this] { reload(); });
    for (const auto signal : {&QFileSystemWatcher::fileChanged, &QFileSystemWatcher::directoryChanged})
        connect(&watcher_, signal, &settling_, qOverload<>(&QTimer::start));
    connect(&document, &Document::opened, this, &RuleLinks::startProject);
    connect(&document, &Document::changed, this, [this] {
        if (const std::set<std::string> now = links(); std::exchange(watched_, now) != now)
            settling_.start();
    });
}

std::set<std::string> RuleLinks::links() const {
    std::set<std::string> links;
    for (const Species& species : document_.project()->species)
        if (!species.file.empty())
            links.insert(species.file);
    return links;
}

void RuleLinks::startProject() {
    onDisk_.clear();
    watched_.clear();
    for (const Species& species : document_.project()->species)
        onDisk_[species.file] = species.rules;
}

void RuleLinks::watch() {
    if (const QStringList old = watcher_.files() + watcher_.directories(); !old.empty())
        watcher_.removePaths(old);
    // The folder too, since most editors save by putting a new file in the old one's place.
    for (const std::string& link : links())
        if (const QFileInfo file(document_.project()->folder / link); file.dir().exists())
            watcher_.addPaths(file.exists() ? QStringList{file.filePath(), file.path()} : QStringList{file.path()});
}

void RuleLinks::reload() {
    if (document_.drafting())
        return settling_.start();
    watch();
    for (const std::string& link : links())
        reload(link);
}

void RuleLinks::reload(const std::string& link) {
    const std::filesystem::path path = document_.project()->folder / link;
    std::optional<std::string>& known = onDisk_[link];
    if (!QFileInfo(path).exists()) {
        if (std::exchange(known, std::nullopt))
            Q_EMIT document_.notice(toQt(link) + " is gone. Its rules stay here, and Save writes it anew.");
        return;
    }
    const Result<std::string> text = readRuleFile(path);
    if (!text) {
        Q_EMIT document_.notice(toQt(link) + " was not reloaded: " + toQt(text.error().message));
        return;
    }
    const std::optional<std::string> before = std::exchange(known, *text);
    const std::string rules = std::ranges::find(document_.project()->species, link, &Species::file)->rules;
    if (before == *text)
        return;
    document_.takeFromDisk("Reload rules", [&](Project& project) {
        for (Species& species : project.species)
            if (species.file == link)
                species.rules = *text;
    });
    if (rules != *text)
        Q_EMIT document_.notice("Reloaded " + toQt(link) +
                                (rules == before ? "." : ". Undo brings back what you had written here."));
}

Result<> RuleLinks::save() {
    // First, so that a change which has not been noticed yet is not written over.
    reload();
    return attempt([&] {
        const Project& project = *document_.history().current();
        for (const Species& species : project.species) {
            if (species.file.empty() || onDisk_[species.file] == species.rules)
                continue;
            orThrow(writeFile(project.folder / species.file, species.rules));
            onDisk_[species.file] = species.rules;
        }
    });
}

} // namespace sward::ui
