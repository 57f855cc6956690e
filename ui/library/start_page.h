#pragma once

#include <QFrame>

namespace sward::ui {

class ActionSet;
class Library;

/// Ways to begin, and the library. It lies under the viewport, so that a species can be dragged from it into the scene.
class StartPage : public QFrame {
public:
    explicit StartPage(const ActionSet& actions);

    Library& library() const { return *library_; }

private:
    Library* library_;
};

} // namespace sward::ui
