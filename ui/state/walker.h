#pragma once

#include "core/grass/trampling.h"

#include <QElapsedTimer>
#include <QTimer>

namespace sward::ui {

/// A trampler that is moved by hand, in real time. It lies over the project, and is not saved until it is recorded.
class Walker : public QObject {
    Q_OBJECT

public:
    Walker();

    /// Among the project's tramplers; nothing if none is in hand.
    std::optional<std::size_t> index() const { return index_; }
    Trail trail() const { return {track_, seconds()}; }
    bool hasMoved() const { return index_ && track_.path.size() > 1; }
    /// The trampler with the walk as its path, from the moment on the ruler at which it was taken up.
    Trampler recorded() const;

    /// From where `standing` has it. Nothing changes if it is in hand already.
    void takeUp(std::size_t index, const Trail& standing, double start);
    void moveTo(glm::dvec2 point);
    void drop();

Q_SIGNALS:
    void changed();

private:
    double seconds() const { return static_cast<double>(clock_.elapsed()) / 1000; }

    std::optional<std::size_t> index_;
    Trampler track_;
    double start_ = 0;
    QElapsedTimer clock_;
    QTimer recovering_;
};

} // namespace sward::ui
