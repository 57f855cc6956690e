#include "ui/panes/files/recent_views.h"

#include <QSettings>

namespace sward::ui {
namespace {

constexpr qsizetype maxViews = 30;
/// A list, newest first, of lists that each hold a hash, the eye, the target and the field of view.
constexpr const char* viewsKey = "view/recentCameras";

} // namespace

void rememberView(std::uint64_t fileHash, const Camera& camera) {
    QVariantList views = QSettings().value(viewsKey).toList();
    views.removeIf([&](const QVariant& view) { return view.toList().value(0).toULongLong() == fileHash; });
    views.prepend(QVariant(QVariantList{qulonglong{fileHash}, camera.eye.x, camera.eye.y, camera.eye.z, camera.target.x,
                                        camera.target.y, camera.target.z, camera.fov}));
    QSettings().setValue(viewsKey, views.mid(0, maxViews));
}

std::optional<Camera> rememberedView(std::uint64_t fileHash) {
    for (const QVariant& view : QSettings().value(viewsKey).toList()) {
        const QVariantList values = view.toList();
        const auto at = [&](int index) { return values.value(index).toDouble(); };
        if (values.value(0).toULongLong() == fileHash)
            return Camera{.eye = {at(1), at(2), at(3)}, .target = {at(4), at(5), at(6)}, .fov = at(7)};
    }
    return std::nullopt;
}

} // namespace sward::ui
