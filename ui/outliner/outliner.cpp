#include "ui/outliner/outliner.h"

#include "ui/qt_text.h"
#include "ui/theme/theme.h"

#include <QToolBar>
#include <QTreeWidget>
#include <QVBoxLayout>
#include <algorithm>
#include <map>
#include <set>

namespace sward::ui {

Outliner::Outliner(Document& document, const ActionSet& actions) : document_(document), tree_(new QTreeWidget) {
    tree_->setObjectName("outline");
    tree_->setHeaderHidden(true);
    tree_->setIndentation(16);
    tree_->setUniformRowHeights(true);
    tree_->setContextMenuPolicy(Qt::ActionsContextMenu);
    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    for (const char* id : {"add-layer", "add-species", "add-plant", "delete"}) {
        bar->addAction(actions[id]);
        tree_->addAction(actions[id]);
    }

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(tree_);
    column->addWidget(bar);

    connect(&document, &Document::changed, this, &Outliner::refresh);
    connect(tree_, &QTreeWidget::currentItemChanged, this, &Outliner::selectCurrent);
    // While one of its stages is selected, a species' row is current already.
    connect(tree_, &QTreeWidget::itemPressed, this, &Outliner::selectCurrent);
    connect(tree_, &QTreeWidget::itemDoubleClicked, actions["frame-selection"], &QAction::trigger);
    tree_->setExpandsOnDoubleClick(false);
}

std::vector<Outliner::Row> Outliner::rowsOf(const Project& project) {
    std::vector<Row> rows{{{Selection::Terrain}, "Terrain", "terrain"},
                          {{Selection::Wind}, "Wind", "wind"},
                          {{Selection::Camera}, "Camera", "camera"}};
    for (int index = 0; const GrassLayer& layer : project.grass)
        rows.push_back({{Selection::Layer, index++}, toQt(layer.name), "layer"});
    for (const Species& species : project.species) {
        rows.push_back({{Selection::Species, species.id}, toQt(species.name), "species"});
        int count = 0;
        for (int index = 0; const Plant& plant : project.plants) {
            if (plant.species == species.id)
                rows.push_back(
                    {{Selection::Plant, index}, QString("%1 %2").arg(toQt(species.name)).arg(++count), "plant"});
            ++index;
        }
    }
    return rows;
}

void Outliner::refresh() {
    const QSignalBlocker quiet(tree_);
    if (std::vector<Row> rows = rowsOf(*document_.project()); rows != rows_) {
        rows_ = std::move(rows);
        rebuild();
    }
    Selection selected = document_.selection();
    if (selected.kind == Selection::Stage || selected.kind == Selection::Link)
        selected = {Selection::Species, document_.activeSpecies()->id};
    QTreeWidgetItem* item =
        items_[static_cast<std::size_t>(std::ranges::find(rows_, selected, &Row::selection) - rows_.begin())];
    if (item != tree_->currentItem())
        tree_->setCurrentItem(item);
}

void Outliner::rebuild() {
    std::set<QString> expanded;
    for (const QTreeWidgetItem* item : items_)
        if (item->isExpanded())
            expanded.insert(item->text(0));
    tree_->clear();
    items_.clear();
    std::map<const char*, QIcon> icons;
    for (const Row& row : rows_) {
        const bool grows = row.selection.kind >= Selection::Layer;
        if (!icons.contains(row.icon))
            icons[row.icon] = theme::icon(row.icon, grows ? theme::accent : theme::dim);
        QTreeWidgetItem* parent = row.selection.kind == Selection::Plant
                                      ? tree_->topLevelItem(tree_->topLevelItemCount() - 1)
                                      : tree_->invisibleRootItem();
        auto* item = items_.emplace_back(new QTreeWidgetItem(parent, {row.text}));
        item->setIcon(0, icons[row.icon]);
        item->setExpanded(expanded.contains(row.text));
    }
}

void Outliner::selectCurrent() {
    if (const auto found = std::ranges::find(items_, tree_->currentItem()); found != items_.end())
        document_.select(rows_[static_cast<std::size_t>(found - items_.begin())].selection);
}

} // namespace sward::ui
