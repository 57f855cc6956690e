#pragma once

class QWidget;

namespace sward::ui {

class Exports;

/// What an export is doing, how far it is, and a button to cancel it. It shows only while one runs.
QWidget* makeExportProgress(Exports& exports);

} // namespace sward::ui
