#pragma once

#include "core/edit/plant_structure.h"
#include "render/frame/frame.h"
#include "ui/state/plant_query_runner.h"

namespace sward::ui {

class Document;
class LiveScene;

/// Keeps the `PlantStructure` of the plant that a shaping tool is over, or else of the active plant, and holds what the
/// tool highlights.
class BranchTracker : public QObject {
    Q_OBJECT

public:
    /// A plant as the viewport shows it.
    struct Target {
        PlacedPlant placed;
        std::shared_ptr<const PlantStructure> structure;
    };

    BranchTracker(Document& document, LiveScene& live);

    /// While it is not, it follows only a plant that has bends or limbs, to find what has become of them.
    void setToolActive(bool isActive);
    /// Follows this plant until the selection changes.
    void follow(std::size_t plant);
    /// Nullopt until the structure has caught up with the plant.
    std::optional<Target> target() const;

    /// Whether a bend's branch was missing when its plant was last followed.
    bool isLost(const Plant& plant, const Bend& bend) const {
        return lost_.contains({plant.species, plant.id, bend.key});
    }

    /// Empty unless this is the plant that was last followed.
    std::span<const LimbFit> limbFitsOf(std::size_t plant) const;
    /// Ties the plant's limbs that start at the nearest stem to that one, so that they move and fall with it.
    void anchorLimbs(std::size_t plant, HandEdits& edits) const;

    const std::shared_ptr<const Highlight>& highlight() const { return highlight_; }
    /// `nodes` flags those of the target's skeleton.
    void highlight(const Target& target, const std::vector<bool>& nodes);
    void clearHighlight();

Q_SIGNALS:
    /// The target or the highlight has changed.
    void changed();
    void lostBendsChanged();

private:
    /// The plant that is followed, with what decides its structure.
    struct Request {
        std::size_t plant;
        PlantQuery query;
        int step;

        bool operator==(const Request&) const = default;
    };

    std::optional<Request> currentRequest() const;
    void update();
    void store(const Plant& plant, std::shared_ptr<const PlantStructure> structure);

    Document& document_;
    LiveScene& live_;
    bool isToolActive_ = false;
    std::optional<std::size_t> hovered_;
    std::optional<Request> request_;
    std::shared_ptr<const PlantStructure> structure_;
    std::set<std::tuple<int, int, std::uint64_t>> lost_;
    std::pair<int, int> fittedPlant_; ///< Its species and id.
    std::vector<LimbFit> limbFits_;
    std::shared_ptr<const Highlight> highlight_;
    PlantQueryRunner runner_{document_};
};

} // namespace sward::ui
