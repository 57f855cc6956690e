#pragma once

#include <glm/glm.hpp>

#include <QListWidget>

namespace sward::ui {

class Document;

/// The species that come with Sward, as thumbnails to drag into the scene.
class Library : public QListWidget {
    Q_OBJECT

public:
    /// Its data is the species' file name.
    static constexpr auto mimeType = "application/x-sward-species";

    explicit Library(int thumbnailSide);

    QSize sizeHint() const override { return {260, 320}; }

    /// Adds the species with a plant; or only a plant, if the project has these rules already.
    static void plant(Document& document, const QString& file, glm::dvec2 position);

Q_SIGNALS:
    /// By a double click or Enter.
    void chosen(const QString& file);

protected:
    QStringList mimeTypes() const override { return {mimeType}; }
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
};

} // namespace sward::ui
