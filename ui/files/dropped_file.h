#pragma once

#include <QPoint>
#include <QString>

class QWidget;

namespace sward::ui {

class ActionSet;
class ProjectFiles;

/// Opens a project or rules, and imports the rest. If a file has several uses, as a picture has, a menu at `place` on
/// the screen offers them.
void takeDroppedFile(const QString& path, QPoint place, QWidget& window, const ActionSet& actions, ProjectFiles& files);

} // namespace sward::ui
