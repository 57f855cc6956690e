#pragma once

#include "core/scene/picking.h"
#include "render/frame.h"

#include <QtCore/qnamespace.h>

#include <memory>
#include <optional>

namespace sward::ui {

struct Workspace;

/// Where the mouse or the pen is over the viewport.
struct Pointer {
    View view;
    glm::vec2 pixel;
    std::optional<glm::vec3> ground;
    float pressure = 1;
    float pixelRatio = 1; ///< Of the screen, for distances that should feel the same on all.

    /// To the centimetre, for what is saved.
    std::optional<glm::dvec2> place() const {
        return ground ? std::optional(glm::round(glm::dvec2(onGround(*ground)) * 100.0) / 100.0) : std::nullopt;
    }
    bool isAhead(glm::vec3 point) const {
        return glm::dot(glm::dvec3(point) - view.camera.eye, view.camera.target - view.camera.eye) > 0;
    }

    /// In the window's own pixels. What lies behind the camera is out of reach.
    float distanceTo(glm::vec3 point) const {
        return isAhead(point) ? glm::distance(view.pixelOf(point), pixel) / pixelRatio
                              : std::numeric_limits<float>::max();
    }
};

/// One drag, from the press of a button to its release; or a row of clicks. Destroying it before `finish` cancels it.
class Gesture {
public:
    Gesture() = default;
    virtual ~Gesture() = default;
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;

    virtual void update(const Pointer& pointer) = 0;
    /// Whether that ends it. If not, a double click or Enter does.
    virtual bool release() { return true; }
    virtual void finish() = 0;

    /// What it draws over the picture.
    virtual std::vector<Guide> guides() const { return {}; }
};

/// A drag that moves `camera`; null if the button and keys ask for none. A `flat` view is never turned.
std::unique_ptr<Gesture> beginNavigation(Camera& camera, const Pointer& pointer, Qt::MouseButton button,
                                         Qt::KeyboardModifiers keys, bool flat);

// These are for the left button, and give null if they have nothing to work on.

/// With the tool in hand.
std::unique_ptr<Gesture> beginToolGesture(Workspace& workspace, const Pointer& pointer, Qt::KeyboardModifiers keys);
/// Shift turns a brush around.
std::unique_ptr<Gesture> beginStroke(Workspace& workspace, bool reversed);
std::unique_ptr<Gesture> beginShape(Workspace& workspace, const Pointer& pointer);

/// Selects the plant and drags it; or only adds it to the selection or takes it out.
std::unique_ptr<Gesture> beginOnPlant(Workspace& workspace, const Pick& pick, const Pointer& pointer, bool toggles);
std::unique_ptr<Gesture> beginBoxSelection(Workspace& workspace, const Pointer& pointer, bool adds);
/// Of the active species.
void placePlant(Workspace& workspace, const Pointer& pointer);

/// The point under the pointer that zooming moves toward.
glm::dvec3 zoomPivot(const Pointer& pointer);

} // namespace sward::ui
