#pragma once

#include <QWidget>
#include <filesystem>

namespace sward::ui {

/// Records in the user's settings which project has exported a kit to `folder`. An unsaved one has an empty path.
void rememberKitSource(const std::filesystem::path& folder, const QString& project);

/// Asks if the kit in `folder` is from another project. One of unknown origin is asked about only if the folder `isNew`
/// to the preset.
bool confirmReplacingKit(QWidget& window, const std::filesystem::path& folder, const QString& project, bool isNew);

} // namespace sward::ui
