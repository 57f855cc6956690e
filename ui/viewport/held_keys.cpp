#include "ui/viewport/held_keys.h"

#include <map>

namespace sward::ui {
namespace {

const std::map<int, glm::dvec3> headings{{Qt::Key_W, {0, 0, 1}},  {Qt::Key_S, {0, 0, -1}}, {Qt::Key_D, {1, 0, 0}},
                                         {Qt::Key_A, {-1, 0, 0}}, {Qt::Key_E, {0, 1, 0}},  {Qt::Key_Q, {0, -1, 0}}};

} // namespace

HeldKeys::HeldKeys(const Advance& advance) {
    ticker_.setInterval(8);
    ticker_.callOnTimeout([this, advance] {
        glm::dvec3 heading(0);
        for (const int key : held_)
            heading += headings.at(key);
        advance(heading, static_cast<double>(sinceTick_.restart()) / 1000);
    });
}

bool HeldKeys::steersWith(int key) {
    return headings.contains(key);
}

void HeldKeys::press(int key) {
    held_.insert(key);
    if (!ticker_.isActive()) {
        sinceTick_.start();
        ticker_.start();
    }
}

void HeldKeys::release(int key) {
    held_.erase(key);
    if (held_.empty())
        stop();
}

void HeldKeys::stop() {
    held_.clear();
    ticker_.stop();
}

} // namespace sward::ui
