#include "ui/files/rule_links.h"

#include "core/io/files.h"
#include "core/io/project_file.h"
#include "ui/files/dialogs.h"
#include "ui/qt_text.h"

#include <fmt/format.h>

#include <QFileInfo>
#include <algorithm>
#include <utility>

namespace sward::ui {

namespace {

std::set<std::string> ruleFilesOf(const Project& project) {
    std::set<std::string> links;
    for (const Species& species : project.species)
        if (!species.file.empty())
            links.insert(species.file);
    return links;
}

} // namespace

RuleLinks::RuleLinks(Document& document, QWidget& window)
    : document_(document), window_(window),
      watcher_(document, ruleFilesOf, [this](const std::string& link) { reload(link); }) {
    // From the files, since recovered work holds edits that they lack.
    connect(&document, &Document::opened, this, [this] {
        onDisk_.clear();
        for (const std::string& link : ruleFilesOf(*document_.project()))
            if (const Result<std::string> text = readRuleFile(document_.project()->folder / link))
                onDisk_[link] = {*text, true};
    });
}

void RuleLinks::reload(const std::string& link) {
    const std::filesystem::path path = document_.project()->folder / link;
    if (!QFileInfo(path).exists()) {
        if (std::exchange(onDisk_[link].exists, false))
            Q_EMIT document_.notice(toQt(link) + " is gone. Its rules stay here, and Save writes it anew.");
        return;
    }
    const Result<std::string> text = readRuleFile(path);
    if (!text) {
        Q_EMIT document_.notice(toQt(link) + " was not reloaded: " + toQt(text.error().message));
        return;
    }
    const OnDisk before = std::exchange(onDisk_[link], {*text, true});
    if (before.rules == *text)
        return;
    const auto rulesHere = [&] { return std::ranges::find(document_.project()->species, link, &Species::file)->rules; };
    const std::string shown = rulesHere();
    // Undo must not lead back to the empty rules of a file that was missing, or Save would write them.
    if (!before.exists && before.rules.empty())
        document_.revise([&](Project& project) {
            for (Species& species : project.species)
                if (species.file == link && species.rules.empty())
                    species.rules = *text;
        });
    const Change take = [&](Project& project) {
        for (Species& species : project.species)
            if (species.file == link)
                species.rules = *text;
    };
    document_.changeSaved(take);
    const std::string rules = rulesHere();
    if (rules != *text && rules != before.rules && !mayReplaceEdits(link))
        return;
    if (rules != *text)
        document_.edit("Reload rules", take);
    if (shown != *text)
        Q_EMIT document_.reloaded(link);
}

bool RuleLinks::mayReplaceEdits(const std::string& link) {
    return choose(&window_, "problem",
                  QString("Another program has changed %1, and you have unsaved edits to it here.\n\n"
                          "If you keep yours, Save replaces the file, and leaves that version as %1~.")
                      .arg(toQt(link)),
                  {{QMessageBox::No, "&Keep Mine"}, {QMessageBox::Yes, "&Reload"}}) == QMessageBox::Yes;
}

bool RuleLinks::askAboutEdits() {
    watcher_.checkNow();
    std::set<std::string> edited;
    for (const Species& species : document_.project()->species)
        if (!species.file.empty() && species.rules != onDisk_[species.file].rules)
            edited.insert(species.file);
    if (edited.empty())
        return true;
    const int answer = choose(
        &window_, "save",
        toQt(fmt::format("You have edited the linked rules of {}.\n\n"
                         "If you copy them into the new project, it drops the link, and the original stays as it is.",
                         fmt::join(edited, ", "))),
        {{QMessageBox::No, "&Copy Them In"},
         {QMessageBox::Yes, "&Write the Original"},
         {QMessageBox::Cancel, "Cancel"}});
    if (answer == QMessageBox::No)
        document_.edit("Copy rules into the project", [&](Project& project) {
            for (Species& species : project.species)
                if (edited.contains(species.file))
                    embedRules(species, project.folder);
        });
    return answer != QMessageBox::Cancel;
}

Result<> RuleLinks::save() {
    // First, so that a change which has not been noticed yet is not written over.
    watcher_.checkNow();
    return attempt([&] {
        const Project& project = *document_.history().current();
        for (const Species& species : project.species) {
            if (species.file.empty())
                continue;
            OnDisk& known = onDisk_[species.file];
            // A file that could never be read has left no rules to put in its place.
            if (known.rules == species.rules && (known.exists || known.rules.empty()))
                continue;
            orThrow(writeFileWithBackup(project.folder / species.file, species.rules));
            known = {species.rules, true};
        }
    });
}

} // namespace sward::ui
