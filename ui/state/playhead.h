#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <optional>

namespace sward::ui {

/// The moment on the ruler that the window shows.
class Playhead : public QObject {
    Q_OBJECT

public:
    Playhead();

    double time() const { return std::min(time_.value_or(duration_), duration_); }
    double duration() const { return duration_; }
    /// At the end it stays at the end, however the timeline changes, so that an edit shows the whole plant.
    bool atEnd() const { return !time_; }
    bool playing() const { return ticker_.isActive(); }
    bool looping() const { return looping_; }

    void setDuration(double seconds);
    /// Pauses there.
    void seek(double time);
    void setPlaying(bool playing);
    void setLooping(bool looping);
    /// Seconds of the ruler in a second of playing.
    double speed() const { return speed_; }
    void setSpeed(double speed);

Q_SIGNALS:
    void changed();

private:
    void advance();

    std::optional<double> time_;
    double duration_ = 0;
    double speed_ = 1;
    bool looping_ = false;
    QTimer ticker_;
    QElapsedTimer sinceTick_;
};

} // namespace sward::ui
