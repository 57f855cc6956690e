#pragma once

#include <QString>
#include <filesystem>
#include <string_view>

namespace sward::ui {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline std::filesystem::path toPath(const QString& path) {
    return path.toStdString();
}

inline QString fromPath(const std::filesystem::path& path) {
    return toQt(path.string());
}

/// Messages of the core follow "error: ", so they start in lower case.
inline QString capitalised(std::string_view text) {
    const QString whole = toQt(text);
    return whole.left(1).toUpper() + whole.mid(1);
}

/// For menus and buttons, where an ampersand would underline the next letter.
inline QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

/// For tooltips, which would take markup in a user's text as their own.
inline QString asRichText(const QString& text) {
    return "<p>" + text.toHtmlEscaped().replace('\n', "<br>") + "</p>";
}

} // namespace sward::ui
