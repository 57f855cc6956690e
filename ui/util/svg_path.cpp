#include "ui/util/svg_path.h"

#include <QLineF>
#include <QRegularExpression>
#include <cmath>

namespace sward::ui {
namespace {

void addArc(QPainterPath& path, double radius, bool isLarge, bool isClockwise, QPointF end) {
    const QLineF chord(path.currentPosition(), end);
    const double halfChord = chord.length() / 2;
    radius = std::max(radius, halfChord);
    // With y pointing down, this points to the left of the chord.
    const QPointF left = QPointF(chord.dy(), -chord.dx()) / chord.length();
    const double offset = std::sqrt(radius * radius - halfChord * halfChord);
    const QPointF centre = chord.center() + left * (isLarge == isClockwise ? offset : -offset);
    const QLineF first(centre, chord.p1());
    const double anticlockwise = first.angleTo({centre, end});
    const QPointF corner(radius, radius);
    path.arcTo({centre - corner, centre + corner}, first.angle(), isClockwise ? anticlockwise - 360 : anticlockwise);
}

} // namespace

QPainterPath parseSvgPath(const QString& data) {
    static const QRegularExpression commands("([A-Z])([^A-Z]*)");
    QPainterPath path;
    for (const QRegularExpressionMatch& command : commands.globalMatch(data)) {
        const QStringList words = command.captured(2).split(' ', Qt::SkipEmptyParts);
        const auto number = [&](int index) { return words.value(index).toDouble(); };
        const auto point = [&](int index) { return QPointF(number(index), number(index + 1)); };
        switch (command.captured(1).front().unicode()) {
        case 'M': path.moveTo(point(0)); break;
        case 'L': path.lineTo(point(0)); break;
        case 'H': path.lineTo(number(0), path.currentPosition().y()); break;
        case 'V': path.lineTo(path.currentPosition().x(), number(0)); break;
        case 'C': path.cubicTo(point(0), point(2), point(4)); break;
        case 'A': addArc(path, number(0), number(3) != 0, number(4) != 0, point(5)); break;
        default: path.closeSubpath();
        }
    }
    return path;
}

} // namespace sward::ui
