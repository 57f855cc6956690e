#pragma once

#include "core/model/world.h"

#include <QElapsedTimer>
#include <QTimer>
#include <set>

namespace sward::ui {

/// Moves a camera for as long as W, A, S, D, Q or E is held.
class Flight {
public:
    Flight(Camera& camera, std::function<void()> moved);

    static bool steersWith(int key);
    void press(int key);
    void release(int key);
    void stop();

private:
    void advance();

    Camera& camera_;
    std::function<void()> moved_;
    std::set<int> held_;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
};

} // namespace sward::ui
