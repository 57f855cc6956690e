#pragma once

#include "core/scene/view.h"
#include "ui/state/workspace.h"

#include <Qt>

namespace sward::ui {

/// Where the mouse is over the viewport.
struct Pointer {
    View view;
    glm::vec2 pixel;
    std::optional<glm::vec3> ground;
};

/// One drag, from the press of a button to its release. Destroying it before `finish` cancels it.
class Gesture {
public:
    Gesture() = default;
    virtual ~Gesture() = default;
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;

    virtual void update(const Pointer& pointer) = 0;
    virtual void finish() = 0;
};

/// A drag that moves `camera`; null if the button and keys ask for none.
std::unique_ptr<Gesture> beginNavigation(Camera& camera, const Pointer& pointer, Qt::MouseButton button,
                                         Qt::KeyboardModifiers keys);

/// A drag of the left button with the tool in hand; null if it has nothing to work on.
std::unique_ptr<Gesture> beginToolGesture(Workspace& workspace, const Pointer& pointer, Qt::KeyboardModifiers keys);

/// The point under the pointer that zooming moves toward.
glm::dvec3 zoomPivot(const Pointer& pointer);

} // namespace sward::ui
