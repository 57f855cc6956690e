#include "ui/timeline/stage_portraits.h"

#include "core/plant/thumbnail.h"
#include "ui/qt_image.h"
#include "ui/state/workspace.h"

namespace sward::ui {
namespace {

constexpr std::size_t mostWaysDrawn = 12;
constexpr std::size_t mostPortraits = 48;

void drawWay(const Sowing& sowing, const GrowthOptions& options, float leastMetres, std::map<int, QImage>& pictures) {
    Life life = sown(sowing, options);
    for (const Schedule::Leg& leg : life.course().schedule().legs()) {
        const double position = life.course().positionAt(leg.end());
        if (!pictures.contains(leg.stage.id) && pictures.size() < mostPortraits)
            pictures[leg.stage.id] = toQt(thumbnailOf(orThrow(life.meshAt(position)), Age(position).progress,
                                                      3 * StagePortraits::side, leastMetres),
                                          3);
    }
}

} // namespace

StagePortraits::StagePortraits(Workspace& workspace) : workspace_(workspace) {
    pause_.setSingleShot(true);
    pause_.setInterval(350);
    pause_.callOnTimeout(this, &StagePortraits::draw);
    connect(&workspace.live, &LiveScene::changed, this, [this] {
        const std::optional<Inquiry>& inquiry = workspace_.study.inquiry();
        if (project_ == workspace_.document.project() && inquiry_ == inquiry)
            return;
        project_ = workspace_.document.project();
        inquiry_ = inquiry;
        pause_.start();
    });
}

void StagePortraits::draw() {
    const Growth* growth = workspace_.live.activeGrowth();
    if (!inquiry_ || !growth || inquiry_->species != workspace_.document.activePlant().species)
        return;
    Species species = *workspace_.document.activeSpecies();
    species.stages = workspace_.stages();
    std::vector<Sowing> ways;
    for (const std::vector<int>& path : species.stages.paths(mostWaysDrawn)) {
        species.stages.follow(path);
        ways.emplace_back(species, *project_, inquiry_->sowing.seed).fortune = inquiry_->sowing.fortune;
    }
    if (std::exchange(drawn_, ways) == ways)
        return;

    worker_.cancel();
    worker_.submit([this, ways, options = inquiry_->options,
                    least = 0.7F * growth->adult().reach.radius()](const std::stop_token& stop) mutable {
        options.budget.stop = stop;
        options.budget.forSoftware = false;
        std::map<int, QImage> pictures;
        // What does not grow has no picture, and the rules' pane says why.
        for (const Sowing& way : ways)
            std::ignore = attempt([&] { drawWay(way, options, least, pictures); });
        if (!stop.stop_requested())
            QMetaObject::invokeMethod(
                this,
                [this, pictures] {
                    pictures_ = pictures;
                    Q_EMIT changed();
                },
                Qt::QueuedConnection);
    });
}

} // namespace sward::ui
