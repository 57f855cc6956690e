#pragma once

#include "core/lsystem/environment.h"
#include "core/lsystem/skeleton.h"

#include <array>

namespace sward::lsys {

/// Walks through space and leaves a skeleton behind. What each module makes it do is in commands.cpp.
class Turtle {
public:
    /// All that a bracket saves.
    struct State {
        glm::dvec3 position{0};
        glm::dquat frame{1, 0, 0, 0};
        double width = 0;
        double lengthScale = 1;
        double tropismStrength = 0;
        double cling = 0;
        std::optional<double> material;
        double otherMaterial = 0;
        double blend = 0; ///< How far the colour has gone toward the other material's.
        /// Hashes of the way that led here, counted in brackets and organs, which growth at the tips leaves as it is.
        std::uint32_t axisKey = 0;
        std::uint32_t nodeKey = 0;
        std::uint32_t piece = 0;
        bool onAxis = false;
    };

    Turtle(const Environment& environment, Skeleton& skeleton);

    State& state() { return state_; }
    const TurtleSettings& settings() const { return settings_; }
    glm::dvec3 heading() const { return state_.frame * glm::dvec3(0, 1, 0); }
    bool inPolygon() const { return !polygons_.empty(); }

    /// About an axis of its own frame.
    void turn(glm::dvec3 axis, double degrees);
    void level();
    /// Toward the tropism's direction.
    void bend(double strength);
    void face(glm::dvec3 direction);

    void move(double length);
    void drawStem(double length);
    void jump(glm::dvec3 position);
    void drawOrgan(std::uint32_t organ, double scale);

    void carryLostWood(double length, double reach);

    void openPolygon();
    void addCorner();
    void closePolygon();

    void startBranch();
    void endBranch();

private:
    /// Most turns are by one of a few angles, whose sines are worth keeping.
    struct Turn {
        double degrees = 0;
        double cosine = 1; ///< Of half the angle, as a quaternion has it.
        double sine = 0;
    };

    void advance(PieceKind kind, double length);
    /// Turns away from the ground and the obstacles, and returns how far it can go.
    double steer(double length);
    Piece& addPiece(PieceKind kind);
    std::size_t paletteIndex(double material) const;
    /// With the turtle's material; if it has none, with the palette's entry at `fallback`.
    void paint(Piece& piece, std::size_t fallback) const;

    const Environment& environment_;
    const Program& program_;
    const TurtleSettings& settings_;
    Skeleton& skeleton_;
    std::vector<glm::vec3> palette_;
    std::array<Turn, 64> turns_;
    State state_;
    std::vector<State> branches_;
    std::vector<std::uint32_t> polygons_;
};

} // namespace sward::lsys
