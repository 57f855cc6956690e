#pragma once

#include "core/base/reporter.h"
#include "core/io/export/model.h"
#include "core/plant/life.h"

namespace sward {

/// A stretch of a plant's life as one mesh with morph targets.
struct Reel {
    /// How it comes, or goes.
    enum Edge {
        Stays,  ///< It shows its first or last pose.
        Swaps,  ///< Another reel shows the same pose, and they change places at once.
        Shrinks ///< It takes a beat, in which the plant turns into another species.
    };

    ModelMeshPointer mesh;
    std::vector<double> positions; ///< Of its targets, on the course.
    Edge before = Stays;
    Edge after = Stays;

    /// One more target follows if it is ever hidden, with every vertex at the root.
    Blend nothing() const { return {positions.size()}; }
    Blend blendAt(double position) const;
};

struct ReelOptions {
    std::string name;
    std::string species;
    int level = 0;
    std::size_t keys = 0; ///< The most in one mesh.
    bool split = false;   ///< One for each step. A plant that is too large for one mesh is split anyway.
    bool hides = false;   ///< Every reel gets the target that shows nothing.
    Reporter reporter;
};

/// From one whole position to a later one, or the same. Throws a `Fault`.
std::vector<Reel> reelsOf(Life& life, int first, double last, const ReelOptions& options);

/// When a plant lives through its course, on an animation's clock.
struct Timing {
    double start = 0; ///< When its own timeline does.
    double rate = 1;
    double last = 0; ///< The position at which it stops.
};

/// Empty if the plant stops before the reel starts.
MorphTrack trackOf(const Reel& reel, const Course& course, const Timing& timing);

} // namespace sward
