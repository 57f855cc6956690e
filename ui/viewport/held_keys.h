#pragma once

#include <glm/glm.hpp>

#include <QElapsedTimer>
#include <QTimer>
#include <functional>
#include <set>

namespace sward::ui {

/// Calls back for as long as W, A, S, D, Q or E is held.
class HeldKeys {
public:
    /// `heading` is to the right, up and ahead.
    using Advance = std::function<void(glm::dvec3 heading, double seconds)>;

    explicit HeldKeys(const Advance& advance);

    static bool steersWith(int key);
    void press(int key);
    void release(int key);
    void stop();

private:
    std::set<int> held_;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
};

} // namespace sward::ui
