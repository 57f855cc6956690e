#pragma once

#include "ui/state/workspace.h"
#include "ui/timeline/stage_item.h"
#include "ui/timeline/stage_portraits.h"

#include <QGraphicsView>

namespace sward::ui {

/// Shows the active species' stage graph on an endless sheet that pans and zooms.
class GraphView : public QGraphicsView {
public:
    explicit GraphView(Workspace& workspace);

    /// Null if there is none.
    const StageItem* itemOf(int stage) const;

protected:
    template <class Item>
    const Item* topItemAt(QPoint position) const {
        for (const QGraphicsItem* item : items(position))
            if (const auto* found = dynamic_cast<const Item*>(item))
                return found;
        return nullptr;
    }
    /// A legible one leaves the end of a long graph out of view.
    enum class Framing { Whole, Legible };
    void frameGraph(Framing framing);
    void panBy(QPoint pixels);
    /// Makes the items anew, which drops any that a gesture added.
    void rebuild();

    void drawBackground(QPainter* painter, const QRectF& area) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    Workspace& workspace() const { return workspace_; }

private:
    void refresh();

    Workspace& workspace_;
    StageGraph graph_;
    Selection selection_;
    std::vector<int> selected_;
    StagePortraits portraits_{workspace_};
    int species_ = 0;
    bool userPlaced_ = false; ///< Until the user pans or zooms, the graph is kept in view.
};

} // namespace sward::ui
