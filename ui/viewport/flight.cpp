#include "ui/viewport/flight.h"

#include "core/edit/navigation.h"

#include <QGuiApplication>
#include <map>

namespace sward::ui {
namespace {

const std::map<int, glm::dvec3> headings{{Qt::Key_W, {0, 0, 1}},  {Qt::Key_S, {0, 0, -1}}, {Qt::Key_D, {1, 0, 0}},
                                         {Qt::Key_A, {-1, 0, 0}}, {Qt::Key_E, {0, 1, 0}},  {Qt::Key_Q, {0, -1, 0}}};

} // namespace

Flight::Flight(Camera& camera, std::function<void()> moved) : camera_(camera), moved_(std::move(moved)) {
    ticker_.setInterval(8);
    ticker_.callOnTimeout([this] { advance(); });
}

bool Flight::steersWith(int key) {
    return headings.contains(key);
}

void Flight::press(int key) {
    held_.insert(key);
    if (!ticker_.isActive()) {
        sinceTick_.start();
        ticker_.start();
    }
}

void Flight::release(int key) {
    held_.erase(key);
    if (held_.empty())
        stop();
}

void Flight::stop() {
    held_.clear();
    ticker_.stop();
}

void Flight::advance() {
    glm::dvec3 heading(0);
    for (const int key : held_)
        heading += headings.at(key);
    // The speed follows the zoom, so that a flower and a forest take equally long to pass.
    const double speed = 0.5 * glm::distance(camera_.eye, camera_.target) *
                         (QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? 3 : 1);
    fly(camera_, heading * speed * (static_cast<double>(sinceTick_.restart()) / 1000));
    moved_();
}

} // namespace sward::ui
