#include "ui/panes/parameters/parameters_pane.h"

#include "ui/panes/parameters/presets.h"
#include "ui/panes/parameters/variations_dialog.h"
#include "ui/util/curve_editor.h"
#include "ui/util/field.h"
#include "ui/util/flow_layout.h"
#include "ui/util/qt_text.h"
#include "ui/util/slider.h"
#include "ui/util/theme.h"
#include "ui/util/widgets.h"

#include <fmt/format.h>

#include <QFormLayout>
#include <QMenu>
#include <QRandomGenerator>
#include <QToolButton>
#include <algorithm>
#include <utility>

namespace sward::ui {
namespace {

/// A template's `detail` is its triangle budget, which must not change at random.
lsys::ControlNames withDetail(lsys::ControlNames names) {
    names.emplace("detail");
    return names;
}

/// A material whose colour is a param has that param's control.
bool hasSwatch(const lsys::MaterialControl& material, const lsys::Controls& controls) {
    const auto colour = material.declaration.optionRanges.find("color");
    return colour == material.declaration.optionRanges.end() ||
           std::ranges::count(controls.params, colour->second, &lsys::ParamControl::range) == 0;
}

std::string layoutKeyOf(const lsys::Controls& controls) {
    std::string layoutKey;
    for (const lsys::ParamControl& param : controls.params)
        layoutKey += fmt::format("param {} {} {} {} {} {} {} {}\n", param.name, param.group, param.label, param.unit,
                                 param.comment, static_cast<int>(param.kind), fmt::join(param.choices, " "),
                                 param.bounds ? fmt::format("{} {} {}", param.min, param.max, param.isInteger) : "");
    for (const lsys::MaterialControl& material : controls.materials)
        layoutKey += fmt::format("material {} {}\n", material.declaration.name, hasSwatch(material, controls));
    for (const lsys::CurveControl& curve : controls.curves)
        layoutKey += fmt::format("curve {} {} {}\n", curve.name, curve.group, curve.comment);
    return layoutKey;
}

/// In the order in which they first have a control.
std::vector<std::string> groupTitlesOf(const lsys::Controls& controls) {
    std::map<std::uint32_t, std::string> byPosition;
    for (const lsys::ParamControl& param : controls.params)
        byPosition[param.range.begin] = param.group;
    for (const lsys::CurveControl& curve : controls.curves)
        byPosition[curve.pointRanges[0].begin] = curve.group;
    std::vector<std::string> titles;
    for (const auto& [position, title] : byPosition)
        if (!title.empty() && std::ranges::count(titles, title) == 0)
            titles.push_back(title);
    return titles;
}

QToolButton* makeToolButton(const QString& id, const QString& text, const QString& tooltip) {
    QToolButton* button = named(id, new QToolButton);
    button->setText(text);
    button->setToolTip(tooltip);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

int sliderStepsOf(const lsys::ParamControl& sliderRange) {
    return static_cast<int>(std::clamp(
        std::round((sliderRange.max - sliderRange.min) * std::pow(10, sliderRange.decimals())), 1.0, 10'000.0));
}

} // namespace

ParametersPane::ParametersPane(Workspace& workspace) : workspace_(workspace), buttons_(makeButtons()) {
    area_->setWidgetResizable(true);
    area_->setFrameShape(QFrame::NoFrame);
    fillPane(this, {buttons_, {area_, 1}});
    connect(&workspace.document, &Document::changed, this, &ParametersPane::refresh);
    connect(&workspace.document, &Document::opened, this, [this] {
        locks_.clear();
        rules_.reset();
        refresh();
    });
}

QWidget* ParametersPane::makeButtons() {
    QToolButton* presets = makeToolButton("presets", "Presets", "Take the values of a template or a library species");
    auto* menu = new QMenu(presets);
    presets->setMenu(menu);
    presets->setPopupMode(QToolButton::InstantPopup);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        const std::vector<BuiltInSpecies> all = findPresets(controls_);
        for (const BuiltInSpecies& preset : all)
            menu->addAction(preset.thumbnail(), preset.name, this, [this, preset, all] {
                workspace_.setRules("Apply preset", applyPreset(*rules_, preset, all, locks()));
            });
        if (all.empty())
            menu->addAction("No built-in species has these params")->setEnabled(false);
    });
    QToolButton* randomise = makeToolButton("randomise", "Randomise", "Move each unlocked param toward a random value");
    connect(randomise, &QToolButton::clicked, this, [this] {
        // Halfway, since values drawn from the whole of fifty ranges seldom make a plant that anyone wants.
        workspace_.setRules("Randomise", lsys::randomiseParams(*rules_, 0.5, QRandomGenerator::global()->generate64(),
                                                               withDetail(locks())));
    });
    QToolButton* variations = makeToolButton("vary", "Variations…", "Pick from a grid of similar plants");
    connect(variations, &QToolButton::clicked, this, [this] {
        // Only the values, since a linked file may be reloaded while the dialog is open.
        if (const std::optional<std::string> picked = askForVariation(*window(), workspace_, withDetail(locks())))
            workspace_.setRules("Use variation", lsys::copyValues(*rules_, *picked));
    });
    QToolButton* reset = makeToolButton("resetParams", "Reset",
                                        "Restore the unlocked values. Right-click a label to reset only that one");
    connect(reset, &QToolButton::clicked, this,
            [this] { workspace_.setRules("Reset params", lsys::copyValues(*rules_, defaultRules(), locks())); });

    auto* buttons = new QWidget;
    setGaps(makeRow({presets, randomise, variations, reset}, buttons), {6, 2, 6, 0}, 4)->insertStretch(3);
    return buttons;
}

std::string ParametersPane::defaultRules() const {
    if (const std::vector<BuiltInSpecies> presets = findPresets(controls_); !presets.empty())
        return originOf(*rules_, presets).rules;
    const Document& document = workspace_.document;
    const Species* saved = document.history().saved()->findSpecies(species_);
    return saved ? saved->rules : *rules_;
}

void ParametersPane::refresh() {
    const std::string_view rules = workspace_.document.activeRules();
    const int species = workspace_.document.activePlant().species;
    if (std::exchange(species_, species) == species && rules_ == rules)
        return;
    rules_ = rules;
    controls_ = workspace_.activeControls();
    if (const std::string layoutKey = layoutKeyOf(controls_); std::exchange(layoutKey_, layoutKey) != layoutKey)
        rebuild();
    for (const auto& refresh : refreshers_)
        refresh();
}

void ParametersPane::rebuild() {
    QFormLayout& form = resetForm(*area_, {10, 6, 6, 8});
    refreshers_.clear();
    buttons_->setVisible(!controls_.params.empty());
    addGroup(form, "", true);
    for (bool isFirst = true; const std::string& title : groupTitlesOf(controls_))
        addGroup(form, title, std::exchange(isFirst, false));
    addMaterials(form);
    if (form.rowCount() == 0)
        form.addRow(noteLabel("This pane shows a slider for each param in the rules, a swatch for each "
                              "material and a plot for each curve. Try:\n\nparam spread = 35 [10 .. 80]"));
}

void ParametersPane::addGroup(QFormLayout& form, const std::string& title, bool opensByDefault) {
    // A form of its own, because QFormLayout::setRowVisible leaves rows without a height in Qt 6.4.
    QWidget* page = title.empty() ? nullptr : new QWidget;
    QFormLayout& rows = title.empty() ? form : makeForm(*page, {});
    for (std::size_t index = 0; index < controls_.params.size(); ++index)
        if (controls_.params[index].group == title)
            addParam(rows, index);
    for (std::size_t index = 0; index < controls_.curves.size(); ++index)
        if (controls_.curves[index].group == title)
            addCurve(rows, index);
    if (title.empty())
        return;

    QToolButton* heading = makeToolButton(toQt(title) + "Group", escapeMnemonics(toQt(title)), "");
    heading->setProperty("role", "group");
    heading->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    heading->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    form.addRow(makeColumn({heading, page}));
    const auto showRows = [=, this] {
        const bool isOpen = openGroups_.contains(title) ? openGroups_[title] : opensByDefault;
        heading->setIcon(theme::icon(isOpen ? "M7 10L12 15L17 10" : "M10 7L15 12L10 17"));
        page->setVisible(isOpen);
    };
    connect(heading, &QToolButton::clicked, this, [=, this] {
        openGroups_[title] = page->isHidden();
        showRows();
    });
    showRows();
}

void ParametersPane::addRow(QFormLayout& form, const std::string& name, QWidget* label, QBoxLayout* editors) {
    QToolButton* lock =
        makeToolButton(toQt(name) + "Lock", "", "Keep this value in presets, Randomise, Variations and Reset");
    lock->setAccessibleName("Lock " + toQt(name));
    lock->setCheckable(true);
    refreshers_.emplace_back([this, lock, name] { lock->setChecked(locks().contains(name)); });
    lock->setIconSize({13, 13});
    lock->setIcon(theme::icon("locked", theme::dim));
    connect(lock, &QToolButton::toggled, this, [this, name](bool isLocked) {
        if (isLocked)
            locks().insert(name);
        else
            locks().erase(name);
    });
    // So that the groups line up.
    label->setMinimumWidth(form.parentWidget() == area_->widget() ? 0 : 7 * fontMetrics().height() * 4 / 5);
    highlighter_.watch(*label, name);
    for (int index = 0; index < editors->count(); ++index)
        highlighter_.watch(*editors->itemAt(index)->widget(), name);
    editors->addWidget(lock, 0, Qt::AlignTop);

    QAction* reset = named(toQt(name) + "Reset", label->addAction("Reset"));
    label->setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(reset, &QAction::triggered, this, [this, name] {
        lsys::ControlNames others = lsys::namesOf(controls_);
        others.erase(name);
        workspace_.setRules("Reset " + toQt(name), lsys::copyValues(*rules_, defaultRules(), others));
    });
    form.addRow(label, setGaps(editors, {}, 6));
}

void ParametersPane::addParam(QFormLayout& form, std::size_t index) {
    // An inferred range is kept while the value stays inside it; otherwise it would shift during a drag.
    const auto shown = std::make_shared<lsys::ParamControl>(controls_.params[index]);
    // A material or an organ would refuse a value outside its own range.
    const PropertyInfo info{.label = shown->label.empty() ? shown->name : shown->label,
                            .unit = shown->unit,
                            .range = shown->isFixed && shown->bounds ? *shown->bounds : Range{-1e12, 1e12},
                            .step = std::pow(10, -shown->decimals()),
                            .choices = {shown->choices.begin(), shown->choices.end()},
                            .tooltip = shown->comment.empty() ? shown->name : shown->comment,
                            .key = shown->name,
                            .kind = shown->kind};
    const auto set = [this, shown](const PropertyValue& value, bool continues) {
        // Looked up by name: a linked file may be reloaded while the colour dialog is open.
        const auto param = std::ranges::find(controls_.params, shown->name, &lsys::ParamControl::name);
        if (param == controls_.params.end() || param->kind != shown->kind)
            return;
        shown->range = param->range;
        applyEdit(shown->name, shown->setTo(value), continues);
    };
    const Field field = makeField({ownedCopy(info), [this, index] { return controls_.params[index].current(); }, set});
    if (shown->isNumeric()) {
        field.editor->setFixedWidth(68);
        addRow(form, shown->name, field.label, makeRow({{makeSlider(index, shown), 1}, field.editor}));
    } else {
        addRow(form, shown->name, field.label, makeRow({{field.editor, 1}}));
    }
    refreshers_.push_back(field.refresh);
}

QWidget* ParametersPane::makeSlider(std::size_t index, const std::shared_ptr<lsys::ParamControl>& sliderRange) {
    Slider* slider = named(toQt(sliderRange->name) + "Slider", new Slider);
    slider->setAccessibleName(toQt(sliderRange->name));
    slider->setToolTip(asRichText(toQt(sliderRange->comment.empty() ? sliderRange->name : sliderRange->comment)));
    connect(slider, &Slider::cancelled, this, &ParametersPane::cancelDrag);
    connect(slider, &Slider::moved, this, [this, index, sliderRange](int position, bool continues) {
        const double roundingFactor = std::pow(10, sliderRange->decimals());
        const double value =
            std::lerp(sliderRange->min, sliderRange->max, static_cast<double>(position) / sliderStepsOf(*sliderRange));
        sliderRange->range = controls_.params[index].range;
        applyEdit(sliderRange->name,
                  sliderRange->setTo(std::clamp(std::round(value * roundingFactor) / roundingFactor, sliderRange->min,
                                                sliderRange->max)),
                  continues);
    });
    refreshers_.emplace_back([this, index, sliderRange, slider] {
        const lsys::ParamControl& param = controls_.params[index];
        if (param.value < sliderRange->min || param.value > sliderRange->max ||
            (!slider->hasFocus() && param.isInteger != sliderRange->isInteger))
            *sliderRange = param;
        const double fraction = sliderRange->max > sliderRange->min
                                    ? (param.value - sliderRange->min) / (sliderRange->max - sliderRange->min)
                                    : 0;
        slider->setMaximum(sliderStepsOf(*sliderRange));
        slider->setValue(qRound(std::clamp(fraction, 0.0, 1.0) * slider->maximum()));
    });
    return slider;
}

void ParametersPane::addMaterials(QFormLayout& form) {
    if (std::ranges::none_of(controls_.materials, [this](const auto& each) { return hasSwatch(each, controls_); }))
        return;
    auto* swatches = new FlowLayout;
    swatches->setSpacing(5);
    for (std::size_t index = 0; index < controls_.materials.size(); ++index) {
        if (!hasSwatch(controls_.materials[index], controls_))
            continue;
        const std::string name = controls_.materials[index].declaration.name;
        // Look up by name: a linked file may be reloaded while the colour dialog is open.
        const auto find = [this, name] {
            return std::ranges::find(controls_.materials, name, [](const auto& each) { return each.declaration.name; });
        };
        const auto set = [this, find, name](const PropertyValue& value, bool continues) {
            if (const auto material = find(); material != controls_.materials.end())
                applyEdit(name, material->setTo(lsys::MaterialDecl::properties().front().info, value, *rules_),
                          continues);
        };
        const Field field = makeSwatch({ownedCopy({.label = name, .key = name, .kind = PropertyKind::Colour}),
                                        [find] { return find()->declaration.colour; }, set});
        swatches->addWidget(field.editor);
        refreshers_.push_back(field.refresh);
    }
    form.addRow(plainLabel("quiet", "materials"), swatches);
}

void ParametersPane::addCurve(QFormLayout& form, std::size_t index) {
    const std::string name = controls_.curves[index].name;
    CurveEditor* editor = named(toQt(name) + "Curve", new CurveEditor);
    connect(editor, &CurveEditor::cancelled, this, &ParametersPane::cancelDrag);
    connect(editor, &CurveEditor::changed, this,
            [this, index, name](const CurveEditor::Points& points, bool continues) {
                applyEdit(name, controls_.curves[index].setTo(points), continues);
            });
    refreshers_.emplace_back([this, index, editor] { editor->setPoints(controls_.curves[index].points); });
    QLabel* label = plainLabel("quiet", controls_.curves[index].group.empty() ? toQt(name) : capitalised(name));
    label->setToolTip(asRichText(toQt(controls_.curves[index].comment)));
    addRow(form, name, label, makeRow({{editor, 1}}));
}

void ParametersPane::applyEdit(const std::string& name, const TextEdit& edit, bool continues) {
    if (!continues)
        rulesBeforeDrag_ = *rules_;
    workspace_.setRules("Change " + toQt(name), edit.appliedTo(*rules_), mergeId_(continues));
}

void ParametersPane::cancelDrag() {
    workspace_.setRules("Change rules", rulesBeforeDrag_, mergeId_(true));
}

} // namespace sward::ui
