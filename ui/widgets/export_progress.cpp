#include "ui/widgets/export_progress.h"

#include "ui/files/exports.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace sward::ui {

QWidget* makeExportProgress(Exports& exports) {
    auto* widget = new QWidget;
    QLabel* doing = plainLabel();
    auto* bar = new QProgressBar;
    bar->setObjectName("exportProgress");
    bar->setTextVisible(false);
    bar->setFixedSize(120, 8);
    auto* cancel = new QPushButton("Cancel");
    cancel->setObjectName("cancelExport");
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins(12, 0, 0, 0);
    row->addWidget(doing);
    row->addWidget(bar);
    row->addWidget(cancel);
    widget->hide();
    QObject::connect(&exports, &Exports::runningChanged, widget,
                     [&exports, widget] { widget->setVisible(exports.running()); });
    QObject::connect(&exports, &Exports::progressed, widget, [doing, bar](double share, const QString& text) {
        doing->setText(doing->fontMetrics().elidedText(text, Qt::ElideMiddle, 260));
        bar->setValue(static_cast<int>(100 * share));
    });
    QObject::connect(cancel, &QPushButton::clicked, &exports, &Exports::cancel);
    return widget;
}

} // namespace sward::ui
