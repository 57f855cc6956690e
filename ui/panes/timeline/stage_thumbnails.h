#pragma once

#include "ui/state/background_task.h"
#include "ui/state/plant_query_runner.h"

#include <QImage>
#include <QTimer>

namespace sward::ui {

struct Workspace;

/// Thumbnails of the active plant at the end of each stage, on every path. Rendered on a worker once edits pause.
class StageThumbnails : public QObject {
    Q_OBJECT

public:
    static constexpr int imageSize = 44;

    explicit StageThumbnails(Workspace& workspace);

    /// Returns a null image until it has been rendered.
    QImage thumbnail(int stage) const { return images_.contains(stage) ? images_.at(stage) : QImage(); }

Q_SIGNALS:
    void changed();

private:
    void clear();
    void render();

    Workspace& workspace_;
    ProjectSnapshot project_;
    std::optional<PlantQuery> query_;
    int species_ = 0;
    std::vector<PlantSpec> renderedSpecs_;
    std::map<int, QImage> images_;
    QTimer debounceTimer_;
    BackgroundTask task_;
};

} // namespace sward::ui
