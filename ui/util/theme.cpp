#include "ui/util/theme.h"

#include "ui/util/qt_text.h"

#include <QApplication>
#include <QDir>
#include <QFontDatabase>
#include <QPalette>
#include <array>

namespace sward::ui::theme {
namespace {

QPalette darkPalette() {
    QPalette palette(raised, panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, faint);
    }
    palette.setColor(QPalette::Base, well);
    palette.setColor(QPalette::AlternateBase, panel);
    palette.setColor(QPalette::ToolTipBase, raised);
    palette.setColor(QPalette::PlaceholderText, faint);
    palette.setColor(QPalette::Highlight, chosen);
    palette.setColor(QPalette::Link, accent);
    return palette;
}

QString styleSheet() {
    QString sheet = readResourceText("ui/util/theme/style.qss");
    for (const auto& [name, colour] : {std::pair{"$well", well},
                                       {"$panel", panel},
                                       {"$raised", raised},
                                       {"$line", line},
                                       {"$text", text},
                                       {"$dim", dim},
                                       {"$faint", faint},
                                       {"$accent", accent},
                                       {"$chosen", chosen},
                                       {"$warning", warning}})
        sheet.replace(name, colour.name());
    return sheet;
}

} // namespace

void apply() {
    QApplication::setStyle("Fusion");
    QApplication::setPalette(darkPalette());
    // Before the font, since it gives menus and lists the system's fonts again.
    qApp->setStyleSheet(styleSheet());
    // The portable packages bring their fonts.
    for (const QFileInfo& file : QDir(QApplication::applicationDirPath() + "/fonts").entryInfoList(QDir::Files))
        QFontDatabase::addApplicationFont(file.filePath());
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setPointSizeF(9.5);
    QApplication::setFont(font);
    QApplication::setWindowIcon(QIcon(":/packaging/sward.png"));
}

QFont codeFont() {
    QFont font("DejaVu Sans Mono", 9);
    font.setStyleHint(QFont::Monospace);
    return font;
}

QColor stageColour(const Stage& stage) {
    static constexpr std::array<QRgb, 3> greens{0x35857d, 0x6f8a35, 0x558a3c};
    switch (stage.kind) {
    case StageKind::Stage: return greens[static_cast<std::size_t>(stage.id) % greens.size()];
    case StageKind::Water: return stage.water < 0.5 ? 0xb8702e : 0x4a74a8;
    case StageKind::Wait: return 0x5c7080;
    case StageKind::Prune:
    case StageKind::Harvest:
    case StageKind::Graze: return 0xa85a62;
    case StageKind::Morph: return 0x8a63a8;
    default: return 0x9a7440;
    }
}

} // namespace sward::ui::theme
