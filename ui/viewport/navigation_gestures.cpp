#include "core/edit/navigation.h"
#include "ui/viewport/gesture.h"

#include <utility>

namespace sward::ui {
namespace {

class CameraDrag : public Gesture {
public:
    /// Gets the mouse's move in heights of the picture.
    using Move = std::function<void(Camera&, glm::dvec2)>;

    CameraDrag(Camera& camera, const Pointer& pointer, Move move)
        : camera_(camera), before_(camera), last_(pointer.pixel), move_(std::move(move)) {}
    ~CameraDrag() override {
        if (!finished_)
            camera_ = before_;
    }

    void update(const Pointer& pointer) override {
        move_(camera_, (pointer.pixel - std::exchange(last_, pointer.pixel)) / static_cast<float>(pointer.view.size.y));
    }
    void finish() override { finished_ = true; }

private:
    Camera& camera_;
    Camera before_;
    glm::vec2 last_;
    Move move_;
    bool finished_ = false;
};

CameraDrag::Move moveFor(const Pointer& pointer, Qt::MouseButton button, Qt::KeyboardModifiers keys, bool flat) {
    const bool alt = keys.testFlag(Qt::AltModifier);
    if (flat && (button == Qt::MiddleButton || (button == Qt::LeftButton) == alt))
        return pan;
    if (button == Qt::MiddleButton && (alt || keys.testFlag(Qt::ShiftModifier)))
        return pan;
    if (button == Qt::MiddleButton || (button == Qt::LeftButton && alt))
        return [](Camera& camera, glm::dvec2 shift) { orbit(camera, shift * 200.0); };
    if (button == Qt::RightButton && alt)
        return [pivot = zoomPivot(pointer)](Camera& camera, glm::dvec2 shift) {
            zoomToward(camera, pivot, std::exp(-3 * (shift.x + shift.y)));
        };
    if (button == Qt::RightButton)
        return [](Camera& camera, glm::dvec2 shift) { lookAround(camera, shift * 100.0); };
    return nullptr;
}

} // namespace

std::unique_ptr<Gesture> beginNavigation(Camera& camera, const Pointer& pointer, Qt::MouseButton button,
                                         Qt::KeyboardModifiers keys, bool flat) {
    CameraDrag::Move move = moveFor(pointer, button, keys, flat);
    return move ? std::make_unique<CameraDrag>(camera, pointer, std::move(move)) : nullptr;
}

glm::dvec3 zoomPivot(const Pointer& pointer) {
    const Camera& camera = pointer.view.camera;
    const double depth = glm::distance(camera.eye, camera.target);
    // Ground near the horizon is so far away that one notch of the wheel would leave the scene.
    if (pointer.ground && glm::distance(camera.eye, glm::dvec3(*pointer.ground)) < 1.5 * depth)
        return *pointer.ground;
    return camera.eye + glm::dvec3(pointer.view.rayThrough(pointer.pixel).direction) * depth;
}

} // namespace sward::ui
