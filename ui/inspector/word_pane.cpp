#include "ui/inspector/word_pane.h"

#include "core/base/text.h"
#include "ui/inspector/word_view.h"
#include "ui/qt_text.h"
#include "ui/widgets/labels.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QPushButton>
#include <QSpinBox>
#include <QVBoxLayout>
#include <utility>

namespace sward::ui {

WordPane::WordPane(Workspace& workspace)
    : workspace_(workspace), step_(new QSpinBox), follows_(new QCheckBox("At the playhead")),
      status_(plainLabel("quiet")), copy_(new QPushButton("Copy")), view_(new WordView) {
    step_->setObjectName("wordStep");
    step_->setPrefix("Step ");
    step_->setMaximum(lsys::maxSteps);
    step_->setButtonSymbols(QSpinBox::NoButtons);
    step_->setKeyboardTracking(false);
    step_->setToolTip("Type a step, or use the wheel or the arrow keys");
    follows_->setChecked(true);
    status_->setObjectName("wordStatus");
    status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 6, 10, 6);
    row->setSpacing(10);
    row->addWidget(step_);
    row->addWidget(follows_);
    row->addWidget(status_, 1);
    row->addWidget(copy_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(row);
    column->addWidget(view_, 1);

    connect(&workspace.live, &LiveScene::changed, this, &WordPane::refresh);
    connect(view_, &WordView::resized, this, &WordPane::refresh);
    connect(follows_, &QCheckBox::clicked, this, &WordPane::refresh);
    connect(step_, &QSpinBox::valueChanged, this, [this] {
        follows_->setChecked(false);
        refresh();
    });
    connect(copy_, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(toQt(view_->sheet()->text())); });
    connect(view_, &WordView::moduleClicked, this, [this](std::uint32_t module) {
        if (answered_)
            workspace_.study.traceModule(view_->sheet()->step(), module);
    });
    present(nullptr, "");
}

void WordPane::setInSight(bool inSight) {
    inSight_ = inSight;
    refresh();
}

void WordPane::refresh() {
    const std::optional<Inquiry>& inquiry = workspace_.study.inquiry();
    if (!inSight_ || !inquiry) {
        inquirer_.cancel();
        requested_.reset();
        answered_ = false;
        if (!workspace_.document.activeSpecies())
            present(nullptr, "Add a species to read its word here.");
        return;
    }
    if (follows_->isChecked()) {
        const double age = workspace_.live.activeAge();
        const int step = std::clamp(static_cast<int>(std::ceil(age)), 0, inquiry->lastStep.value_or(lsys::maxSteps));
        if (const QSignalBlocker quiet(step_); step != step_->value())
            step_->setValue(step);
    }
    const Request request{*inquiry, step_->value(), view_->columns()};
    if (std::exchange(requested_, request) == request)
        return;
    answered_ = false;
    inquirer_.ask(
        *inquiry,
        [this, step = request.step, columns = request.columns](Grower& grower) {
            const auto sheet = std::make_shared<const study::WordSheet>(
                grower.sharedProgram(), orThrow(grower.derivation(step)), columns, grower.budget().stop);
            return [this, sheet] { present(sheet, toQt(counted(sheet->modules(), "module"))); };
        },
        [this](const Diagnostic& cause) { present(nullptr, capitalised(cause.message)); });
}

void WordPane::present(const std::shared_ptr<const study::WordSheet>& sheet, const QString& status) {
    answered_ = true;
    view_->setSheet(sheet);
    copy_->setEnabled(sheet != nullptr);
    status_->setText(status);
    status_->setToolTip(asRichText(status));
}

} // namespace sward::ui
