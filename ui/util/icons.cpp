#include "ui/util/svg_path.h"
#include "ui/util/theme.h"

#include <QIconEngine>
#include <QPainter>
#include <map>

namespace sward::ui::theme {
namespace {

/// SVG path data for a 24 x 24 view box, stroked but not filled.
const std::map<std::string_view, const char*> iconPaths{
    {"add-layer", "M8 20C8 14 7 10 3 7M11 20C11 13 11 8 9 4M14 20C14 17 14 15 16 13M19 3V10M15.5 6.5H22.5"},
    {"add-plant", "M9 21V15M9 15A5.5 5.5 0 1 1 9.01 15M19.5 14V21M16 17.5H23"},
    {"add-species",
     "M8 21V12M8 15C4 15 2 13 2 9C6 9 8 11 8 15M8 12C8 7 11 4 16 4C16 9 13 12 8 12M19 14V21M15.5 17.5H22.5"},
    {"apply", "M12 21A9 9 0 1 1 12.01 21M12 8V16M8 12H16"},
    {"blocker", "M3 11L12 4L21 11M6 9V20H18V9"},
    {"circle", "M12 20A8 8 0 1 1 12.01 20"},
    {"obstacle", "M4 8L12 4L20 8V17L12 21L4 17ZM4 8L12 12L20 8M12 12V21"},
    {"compare", "M2 12H7L13 6H21M7 12L13 18H21"},
    {"event", "M11 3L4 13H10L9 21L16 11H10ZM19.5 15V22M16 18.5H23"},
    {"tidy", "M3 5H9V10H3ZM15 5H21V10H15ZM15 14H21V19H15ZM9 7.5H15M12 7.5V16.5H15"},
    {"filter", "M3 5H21L14 13V19L10 21V13Z"},
    {"material", "M3 9L12 4L21 9L12 14ZM3 14L12 19L21 14"},
    {"lake", "M2 8C4 21 20 21 22 8M6 11C8 9 10 13 12 11C14 9 16 13 18 11"},
    {"river",
     "M3 7C6 4 9 10 12 7C15 4 18 10 21 7M3 12C6 9 9 15 12 12C15 9 18 15 21 12M3 17C6 14 9 20 12 17C15 14 18 20 21 17"},
    {"season", "M12 3V21M4.2 7.5L19.8 16.5M4.2 16.5L19.8 7.5M9.5 4.5L12 7L14.5 4.5M9.5 19.5L12 17L14.5 19.5"},
    {"fill", "M11 3L19 11L11 19L3.5 11.5L10 5M4 12H18M20.5 16C22.5 19 22 21 20.5 21C19 21 18.5 19 20.5 16"},
    {"flatten", "M3 18H21M12 4V13M8 9.5L12 13.5L16 9.5"},
    {"hidden", "M3 10C7 17 17 17 21 10M6 14L4 17M12 15.5V19M18 14L20 17"},
    {"locked", "M6 11H18V20H6ZM8.5 11V8C8.5 3 15.5 3 15.5 8V11"},
    {"path", "M5 21C5 12 19 15 19 9C19 5 13 6 12 3"},
    {"plant-brush", "M7 21V16M3 16L7 7L11 16ZM17 19V14M17 14A4.2 4.2 0 1 1 17.01 14"},
    {"sky", "M12 16A4 4 0 1 1 12.01 16M12 2V4.5M12 19.5V22M2 12H4.5M19.5 12H22M5 5L6.7 6.7M17.3 17.3L19 19M5 19L6.7 "
            "17.3M17.3 6.7L19 5"},
    {"polygon", "M5 6L15 3L21 12L15 21L3 17Z"},
    {"rect", "M4 6H20V18H4Z"},
    {"shown", "M2 12C7 4 17 4 22 12C17 20 7 20 2 12M12 14.5A2.5 2.5 0 1 1 12.01 14.5"},
    {"smooth", "M2 14C6 5 9 7 12 12C15 17 18 19 22 10"},
    {"trampler", "M8.5 7A3.5 3.5 0 0 1 15.5 7V15A3.5 3.5 0 0 1 8.5 15ZM5 20L2.5 17M19 20L21.5 17"},
    {"unlocked", "M6 11H18V20H6ZM8.5 11V8C8.5 3 15.5 3 15.5 7"},
    {"camera", "M3 7H15V17H3ZM15 11L21 7.5V16.5L15 13"},
    {"delete", "M4 7H20M9 7V4H15V7M6 7L7 20H17L18 7M10 11V16M14 11V16"},
    {"end", "M6 6L15 12L6 18ZM18 6V18"},
    {"erase", "M9 20L3.5 14.5L14 4L21 11L12 20ZM8.5 9.5L15.5 16.5M12 20H21"},
    {"film", "M4 5H20V19H4ZM8 5V19M16 5V19M4 9.5H8M4 14.5H8M16 9.5H20M16 14.5H20"},
    {"key", "M12 5L19 12L12 19L5 12Z"},
    {"export", "M12 15V3M8 7L12 3L16 7M4 13V20H20V13"},
    {"frame", "M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15M12 14A2 2 0 1 1 12.01 14"},
    {"layer", "M8 20C8 14 7 10 3 7M12 20C12 13 12 8 10 4M16 20C16 14 17 11 21 8"},
    {"loop", "M4 12V11C4 8.5 5.5 7 8 7H19M16 4L19 7L16 10M20 12V13C20 15.5 18.5 17 16 17H5M8 14L5 17L8 20"},
    {"new", "M6 3H14L19 8V21H6ZM14 3V8H19"},
    {"next", "M9 6L15 12L9 18"},
    {"open", "M3 19V5H9L11 8H19V11M3 19L6.5 11H22L18.5 19Z"},
    {"pause", "M8.5 5V19M15.5 5V19"},
    {"plant", "M12 21V15M12 15A6 6 0 1 1 12.01 15"},
    {"play", "M7 4.5L19 12L7 19.5Z"},
    {"plus", "M12 5V19M5 12H19"},
    {"previous", "M15 6L9 12L15 18"},
    {"problem", "M12 4L21.5 20H2.5ZM12 10V14M12 17V17.1"},
    {"redo", "M15 5L20 10L15 15M20 10H10C6 10 4 12 4 15V18"},
    {"remedy", "M6 4V11C6 14 8 15 11 15H19M15 11L19 15L15 19"},
    {"save", "M4 4H17L20 7V20H4ZM8 4V9H15V4M8 20V14H16V20"},
    {"species", "M11 21V12M11 15C6 15 4 13 4 8C9 8 11 10 11 15M11 12C11 6 14 3 20 3C20 9 17 12 11 12"},
    {"start", "M18 6L9 12L18 18ZM6 6V18"},
    {"terrain", "M2 19L9 7L13 14L16 10L22 19Z"},
    {"undo", "M9 5L4 10L9 15M4 10H14C18 10 20 12 20 15V18"},
    {"wind", "M3 9H12C16 9 16 3.5 11.5 4M3 13H18C22.5 13 22 7.5 18 8M3 17H13C17 17 17 21.5 13 21"},
};

/// Draws an icon when it is first needed, and at the size that is needed.
class PathIconEngine : public QIconEngine {
public:
    PathIconEngine(QString svgPath, const QColor& colour) : svgPath_(std::move(svgPath)), colour_(colour) {}

    QIconEngine* clone() const override { return new PathIconEngine(svgPath_, colour_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatioF(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QColor colour = mode == QIcon::Disabled                         ? faint
                              : state == QIcon::On && mode != QIcon::Selected ? accent
                                                                              : colour_;
        const int side = std::min(size.width(), size.height());
        QPixmap& drawn = pixmaps_[{side, colour.rgb()}];
        if (drawn.isNull() && side > 0) {
            drawn = QPixmap(side, side);
            drawn.fill(Qt::transparent);
            QPainter painter(&drawn);
            painter.setRenderHint(QPainter::Antialiasing);
            painter.scale(side / 24.0, side / 24.0);
            painter.strokePath(parseSvgPath(svgPath_), QPen(colour, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        }
        return drawn;
    }

private:
    QString svgPath_;
    QColor colour_;
    std::map<std::pair<int, QRgb>, QPixmap> pixmaps_;
};

} // namespace

QIcon icon(const char* name, const QColor& colour) {
    return QIcon(new PathIconEngine(name[0] == 'M' ? name : iconPaths.at(name), colour));
}

} // namespace sward::ui::theme
