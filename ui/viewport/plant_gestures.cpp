#include "core/edit/gizmo.h"
#include "core/edit/project_edits.h"
#include "core/scene/picking.h"
#include "ui/state/workspace.h"
#include "ui/viewport/gesture.h"

namespace sward::ui {
namespace {

/// In pixels. A click must not count as a drag.
constexpr float leastDrag = 4;

/// Slides the selected plants so that the foot of one keeps its place beside the pointer. A mere click selects that one
/// alone, and leads to the piece's rule.
class PlantDrag : public Gesture {
public:
    PlantDrag(Workspace& workspace, const Pick& pick, const Pointer& pointer)
        : workspace_(workspace), pick_(pick), plants_(workspace.document.selectedPlants()),
          ground_(workspace.live.scene().ground), from_(workspace.document.project()->plants[pick.plant].position),
          pressed_(pointer.pixel), foot_(pointer.view.pixelOf(ground_->pointAt(from_))), draft_(workspace.document) {}

    void update(const Pointer& pointer) override {
        dragging_ = dragging_ || glm::distance(pointer.pixel, pressed_) > leastDrag;
        const std::optional<glm::vec3> hit = ground_->cast(pointer.view.rayThrough(foot_ + pointer.pixel - pressed_));
        if (dragging_ && hit)
            draft_.show([&](Project& project) {
                movePlants(project, plants_, glm::dvec2(onGround(*hit)) - from_, ground_->extent());
            });
    }

    void finish() override {
        draft_.commit(plants_.size() > 1 ? "Move plants" : "Move plant");
        if (dragging_)
            return;
        workspace_.document.selectPlants({pick_.plant});
        if (pick_.piece)
            workspace_.study.tracePiece(*pick_.piece);
    }

private:
    Workspace& workspace_;
    Pick pick_;
    std::vector<std::size_t> plants_;
    GroundPointer ground_;
    glm::dvec2 from_;
    glm::vec2 pressed_;
    glm::vec2 foot_;
    bool dragging_ = false;
    Draft draft_;
};

/// Selects the plants whose feet lie in a box on the screen.
class BoxSelection : public Gesture {
public:
    BoxSelection(Workspace& workspace, const Pointer& pointer, bool adds)
        : workspace_(workspace), pressed_(pointer.pixel), pointer_(pointer), adds_(adds) {}

    void update(const Pointer& pointer) override { pointer_ = pointer; }

    std::vector<Guide> guides() const override {
        if (glm::distance(pointer_.pixel, pressed_) <= leastDrag)
            return {};
        Guide box{{}, glm::vec4(1), 1.3F};
        const Camera& camera = pointer_.view.camera;
        for (const glm::vec2 corner :
             {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(1, 1), glm::vec2(0, 1), glm::vec2(0, 0)}) {
            const Ray ray = pointer_.view.rayThrough(glm::mix(pressed_, pointer_.pixel, corner));
            box.points.push_back(ray.origin +
                                 ray.direction * static_cast<float>(glm::distance(camera.eye, camera.target)));
        }
        return {box};
    }

    void finish() override {
        if (glm::distance(pointer_.pixel, pressed_) <= leastDrag)
            return;
        std::vector<std::size_t> plants = adds_ ? workspace_.document.selectedPlants() : std::vector<std::size_t>();
        for (const PlacedPlant& plant : workspace_.live.scene().plants)
            if (const glm::vec3 foot = plant.transform[3];
                pointer_.isAhead(foot) &&
                Rectangle::around(pressed_, pointer_.pixel).contains(pointer_.view.pixelOf(foot)))
                plants.push_back(plant.index);
        workspace_.document.selectPlants(plants);
    }

private:
    Workspace& workspace_;
    glm::vec2 pressed_;
    Pointer pointer_;
    bool adds_;
};

} // namespace

std::unique_ptr<Gesture> beginOnPlant(Workspace& workspace, const Pick& pick, const Pointer& pointer, bool toggles) {
    std::vector<std::size_t> plants = workspace.document.selectedPlants();
    const bool wasSelected = std::erase(plants, pick.plant) > 0;
    if (!wasSelected && !toggles)
        plants.clear();
    if (!wasSelected || !toggles)
        plants.insert(plants.begin(), pick.plant);
    workspace.document.selectPlants(plants);
    return toggles ? nullptr : std::make_unique<PlantDrag>(workspace, pick, pointer);
}

std::unique_ptr<Gesture> beginBoxSelection(Workspace& workspace, const Pointer& pointer, bool adds) {
    return std::make_unique<BoxSelection>(workspace, pointer, adds);
}

void placePlant(Workspace& workspace, const Pointer& pointer) {
    Document& document = workspace.document;
    const std::optional<glm::dvec2> place = pointer.place();
    if (!document.activeSpecies() || document.project()->room) {
        Q_EMIT document.notice("There is no species to place. Drag one from the library.");
    } else if (place && workspace.live.scene().ground->holds(*place)) {
        document.edit("Place plant", [&](Project& project) {
            addPlant(project, document.activeSpecies()->id, *place);
            project.plants.back().position = *place;
        });
        document.selectPlants({document.project()->plants.size() - 1});
    }
}

} // namespace sward::ui
