#pragma once

#include "core/model/schedule.h"
#include "core/plant/regimen.h"

namespace sward {

/// An animal's visit.
struct Browsing {
    double time; ///< On the plant's own timeline.
    Trim trim;

    bool lingers = false; ///< It bites again and again, for as long as the plant grows.

    bool operator==(const Browsing&) const = default;
};

/// What befalls one plant, apart from its stages.
struct Fortune {
    std::vector<Site> sites; ///< By stop. Where there is none, it lacks nothing.
    std::vector<Cut> cuts;
    std::vector<Browsing> browsings;

    bool operator==(const Fortune&) const = default;
};

/// One plant's life, worked out from its schedule before anything is grown: what is done at each step, and which
/// beat shows each moment. A *position* counts beats from -1, so it is the age for as long as each step is one beat.
class Course {
public:
    /// `arrivals` gives, for each morph of the schedule, how the other species has grown until then. `supply`
    /// multiplies every site for the plant's pace and thirst, but is told to the rules by other means.
    Course(const Schedule& schedule, const Fortune& fortune, std::span<const Regimen> arrivals = {}, Site supply = {});

    const Schedule& schedule() const { return schedule_; }
    /// By phase.
    const std::vector<Regimen>& regimens() const { return regimens_; }

    /// The position at the end.
    int end() const { return static_cast<int>(beats_.size()) - 1; }
    /// Past the end, the plant goes on as it ended.
    Beat beat(int position) const;

    /// These hold still before the start and after the end.
    double positionAt(double time) const;
    double ageAt(double time) const;

    double ageOf(double position) const;
    /// The last at which the plant has that age, as the first species that does.
    double positionOf(double age) const;
    /// When the beat at that position starts and ends.
    glm::dvec2 timesOf(int position) const;
    /// When the plant is at that position: at the earliest, if it stays there.
    double timeOf(double position) const;
    /// When the first species first has that age, and when it last does.
    glm::dvec2 timesOfAge(double age) const;
    /// The times at which a whole age is reached, in order.
    const std::vector<double>& wholeAges() const { return wholeAges_; }

private:
    struct Leg {
        double start = 0;
        double end = 0;
        glm::dvec2 ages{-1, 0};
        glm::dvec2 thirst{0}; ///< At its start, and what it tends to.
        Easing easing = Easing::Even;
        Morphing morphing = Morphing::Lineage;
        std::size_t phase = 0;
        bool turns = false;

        double ageAt(double time) const;
        double timeOf(double age) const;
        double secondsToSettle() const;
        double thirstAt(double time) const;
    };

    struct TimedBeat {
        Beat beat;
        glm::dvec2 times;
        glm::dvec2 ages;
    };

    void layOut(const Schedule& schedule, const Fortune& fortune, std::span<const Regimen> arrivals, Site supply);
    void addTrim(const Trim& trim, double start, double end);
    void divideIntoBeats();
    void addBeat(double start, double end);
    const Leg& legAt(double time) const;

    Schedule schedule_;
    std::vector<Leg> legs_;
    std::vector<Regimen> regimens_;
    std::map<std::pair<std::size_t, int>, std::vector<glm::dvec2>> falls_; ///< By phase and step: each trim's times.
    std::vector<TimedBeat> beats_;
    std::vector<double> wholeAges_;
};

} // namespace sward
