#pragma once

#include "core/io/export/exporter.h"
#include "ui/state/workspace.h"

class QWidget;

namespace sward::ui {

struct ExportChoice {
    enum Subject { Everything, Grass, OnePlant };
    enum Pose { FullGrown, AtPlayhead, Growing };

    Subject subject = Everything;
    int species = 0; ///< Of `OnePlant`.
    Pose pose = FullGrown;
    bool ground = true;
};

/// Nothing if the user cancels.
std::optional<ExportChoice> askWhatToExport(QWidget& window, const Project& project, const ExportChoice& last);

struct ExportJob {
    Project project;
    ExportOptions options;
};

/// One plant is exported as it is shown: `selected` if that is of the species, and else the first that is.
ExportJob planExport(const Project& project, const ExportChoice& choice, const Plant& selected, double playhead);

} // namespace sward::ui
