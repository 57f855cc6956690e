#include "ui/controls/looks_pane.h"

#include "core/plant/thumbnail.h"
#include "ui/files/project_files.h"
#include "ui/qt_image.h"
#include "ui/qt_text.h"
#include "ui/state/workspace.h"
#include "ui/theme/theme.h"
#include "ui/widgets/labels.h"

#include <fmt/format.h>

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>

namespace sward::ui {
namespace {

constexpr int lookThumbnailSide = 132;

} // namespace

LooksPane::LooksPane(Workspace& workspace)
    : workspace_(workspace), chooser_(new QComboBox), thumbnail_(new QLabel), page_(new QScrollArea) {
    chooser_->setObjectName("look");
    chooser_->setFixedWidth(lookThumbnailSide);
    chooser_->setPlaceholderText("None yet");
    thumbnail_->setObjectName("lookThumbnail");
    thumbnail_->setFixedSize(lookThumbnailSide, lookThumbnailSide);
    page_->setWidgetResizable(true);
    page_->setFrameShape(QFrame::NoFrame);

    auto* adder = new QPushButton("Add");
    adder->setObjectName("addLook");
    adder->setMenu(new QMenu(adder));
    adder->menu()->addAction("Material", this, [this] { declare("material", "stuff", "(color: \"#6b5138\")"); });
    for (const lsys::Organ& kind : lsys::builtInOrgans())
        adder->menu()->addAction(capitalised(kind.name), this,
                                 [this, &kind] { declare("organ", kind.name, kind.name + "(length: 0.2)"); });
    auto* column = new QVBoxLayout;
    column->addWidget(chooser_);
    column->addWidget(thumbnail_);
    column->addWidget(adder);
    column->addStretch();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 8, 0, 0);
    row->setSpacing(5);
    row->addLayout(column);
    row->addWidget(page_, 1);

    connect(chooser_, &QComboBox::currentIndexChanged, this, &LooksPane::showChosen);
    connect(&workspace.document, &Document::changed, this, &LooksPane::follow);
    connect(&workspace.study, &RuleStudy::inquiryChanged, this, &LooksPane::drawThumbnail);
}

void LooksPane::showEvent(QShowEvent* /*event*/) {
    follow();
    drawThumbnail();
}

QStringList LooksPane::namesIn(const authoring::Controls& controls) {
    QStringList names;
    for (const authoring::OrganControl& organ : controls.organs)
        names.append("~" + toQt(organ.declared.name));
    for (const authoring::MaterialControl& material : controls.materials)
        names.append(toQt(material.declared.name));
    return names;
}

void LooksPane::follow() {
    const Species* species = workspace_.document.activeSpecies();
    const std::string_view rules = species ? std::string_view(species->rules) : "";
    setEnabled(species != nullptr);
    if (!isVisible() || rules_ == rules)
        return;
    rules_ = rules;
    const QStringList before = namesIn(controls_);
    controls_ = authoring::controlsOf(authoring::Reading(rules_));
    if (const QStringList names = namesIn(controls_); names != before) {
        const QSignalBlocker quiet(chooser_);
        const auto kept = static_cast<int>(names.indexOf(chooser_->currentText()));
        chooser_->clear();
        chooser_->addItems(names);
        chooser_->setCurrentIndex(std::max(kept, 0));
    }
    showChosen();
}

template <class Declared>
std::vector<Binding> LooksPane::bind(std::vector<authoring::LookControl<Declared>> authoring::Controls::*list,
                                     const std::string& name) {
    // By name, since a linked file can change while a dialog is open.
    const auto find = [this, list, name] {
        const auto found =
            std::ranges::find(controls_.*list, name, [](const auto& each) { return each.declared.name; });
        return found == (controls_.*list).end() ? nullptr : &*found;
    };
    const auto write = [this, find, name](const Declared& changed, const PropertyInfo& info, bool continues) {
        run_ = continues ? run_ : workspace_.document.newRun();
        for (const Property<Declared>& row : Declared::properties())
            if (const auto* control = find(); control && &row.info == &info)
                workspace_.setRules("Change " + toQt(name),
                                    control->setTo(info, row.get(changed), rules_).appliedTo(rules_), run_);
    };
    return bindProperties([find] { return find() ? find()->declared : Declared(); }, write);
}

void LooksPane::showChosen() {
    const QString chosen = chooser_->currentText();
    const std::vector<Binding> bindings = chosen.isEmpty() ? std::vector<Binding>()
                                          : chosen.startsWith('~')
                                              ? bind(&authoring::Controls::organs, chosen.mid(1).toStdString())
                                              : bind(&authoring::Controls::materials, chosen.toStdString());
    decltype(builtFor_) wanted{chosen, {}};
    std::ranges::transform(bindings, std::back_inserter(wanted.second), &Binding::info);
    if (std::exchange(builtFor_, wanted) != wanted) {
        rebuild(bindings);
        drawThumbnail();
    }
    for (const Field& field : fields_)
        field.refresh();
}

void LooksPane::rebuild(const std::vector<Binding>& bindings) {
    QFormLayout& form = renewForm(*page_, {7, 0, 10, 8});
    fields_.clear();
    for (const Binding& binding : bindings) {
        const Field& field = fields_.emplace_back(makeField(binding));
        form.addRow(field.label, field.editor);
        if (binding.info->key == "length" || binding.info->key == "width")
            dynamic_cast<QAbstractSpinBox&>(*field.editor).setSpecialValueText("Its own");
        if (lsys::namesAFile(binding.info->key))
            offerFile(*field.editor, binding);
    }
}

void LooksPane::offerFile(QWidget& editor, const Binding& binding) {
    QAction* browse = dynamic_cast<QLineEdit&>(editor).addAction(theme::icon("open"), QLineEdit::TrailingPosition);
    browse->setToolTip("Choose a file");
    connect(browse, &QAction::triggered, this, [this, binding] {
        const Document& document = workspace_.document;
        const QDir folder(document.activeSpecies()->folderWithin(document.project()->folder) / ".");
        const Binding held = binding; // The field may be gone by the time the dialog closes.
        const QString path = QFileDialog::getOpenFileName(
            this, toQt(held.info->label), folder.path(),
            fileFilterOf(lsys::namesMesh(held.info->key) ? AssetKind::Mesh : AssetKind::Picture));
        if (!path.isEmpty())
            held.set(folder.relativeFilePath(path).toStdString(), false);
    });
}

void LooksPane::drawThumbnail() {
    const QString chosen = chooser_->currentText();
    const std::optional<Inquiry>& inquiry = workspace_.study.inquiry();
    if (chosen.isEmpty() || !inquiry || !isVisible()) {
        if (chosen.isEmpty())
            thumbnail_->clear();
        return painter_.cancel();
    }
    painter_.ask(*inquiry, [this, chosen, ratio = devicePixelRatioF()](Grower& grower) {
        const bool isOrgan = chosen.startsWith('~');
        const Image picture =
            thumbnailOf(grower, isOrgan, chosen.mid(isOrgan ? 1 : 0).toStdString(), qRound(lookThumbnailSide * ratio));
        const QImage image = toQt(picture, ratio);
        return [this, image] { thumbnail_->setPixmap(QPixmap::fromImage(image)); };
    });
}

// At the end, since the first material is the one that stems start with, and `;(1)` counts them.
void LooksPane::declare(const std::string& keyword, const std::string& stem, const std::string& value) {
    const authoring::Reading reading(rules_);
    const std::string sign = keyword == "organ" ? "~" : "";
    int number = 2;
    while (reading.declarations().contains(sign + stem + std::to_string(number)))
        ++number;
    const std::string name = stem + std::to_string(number);
    workspace_.setRules("Add " + toQt(keyword), fmt::format("{}{}{} {} = {}\n", rules_,
                                                            rules_.ends_with('\n') ? "" : "\n", keyword, name, value));
    chooser_->setCurrentText(toQt(sign + name));
}

} // namespace sward::ui
