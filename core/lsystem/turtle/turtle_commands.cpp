#include "core/lsystem/turtle/turtle_commands.h"

#include "core/base/text.h"
#include "core/lsystem/turtle/turtle.h"

#include <algorithm>

namespace sward::lsys {
namespace {

using Parameters = std::span<const double>;

constexpr double defaultFactor = 0.7;

double firstOr(Parameters p, double fallback) {
    return p.empty() ? fallback : p[0];
}

glm::dvec3 vectorOf(Parameters p) {
    return {firstOr(p, 0), p.size() > 1 ? p[1] : 0, p.size() > 2 ? p[2] : 0};
}

template <bool Draws, bool AddsVertex>
void forward(Turtle& turtle, Parameters p) {
    const double length = firstOr(p, turtle.settings().step);
    if (Draws && !turtle.inPolygon())
        turtle.drawStem(length);
    else
        turtle.move(length);
    if (AddsVertex)
        turtle.addPolygonVertex();
}

template <int X, int Y, int Z>
void turnAbout(Turtle& turtle, Parameters p) {
    turtle.turn({X, Y, Z}, firstOr(p, turtle.settings().angle));
}

template <int Direction>
void changeMaterial(Turtle& turtle, Parameters p) {
    Turtle::State& state = turtle.state();
    state.material = firstOr(p, state.material.value_or(0) + Direction);
    state.otherMaterial = p.size() > 2 ? p[1] : 0;
    state.blend = p.size() > 2 ? std::clamp(p[2], 0.0, 1.0) : 0;
}

/// For modules that the derivation handles instead of the turtle.
void noOp(Turtle& /*turtle*/, Parameters /*p*/) {}

void turnAround(Turtle& turtle, Parameters /*p*/) {
    turtle.turn({0, 0, 1}, 180);
}

template <void (Turtle::*Method)()>
void callMethod(Turtle& turtle, Parameters /*p*/) {
    (turtle.*Method)();
}

void narrow(Turtle& turtle, Parameters p) {
    turtle.state().width = firstOr(p, turtle.state().width * defaultFactor);
}

void widen(Turtle& turtle, Parameters p) {
    turtle.state().width = firstOr(p, turtle.state().width / defaultFactor);
}

void scaleLengths(Turtle& turtle, Parameters p) {
    turtle.state().lengthScale *= firstOr(p, defaultFactor);
}

void setTropism(Turtle& turtle, Parameters p) {
    turtle.state().tropismStrength = firstOr(p, turtle.settings().tropismStrength);
}

void drawSphere(Turtle& turtle, Parameters p) {
    turtle.drawOrgan(sphereOrgan, firstOr(p, turtle.state().width));
}

/// The parameters are the fraction to turn by, then the light direction, which the compiler appends.
void turnToLight(Turtle& turtle, Parameters p) {
    if (p.size() == 4)
        turtle.setHeading(glm::mix(turtle.heading(), vectorOf(p.subspan(1)), p[0]));
}

void setCling(Turtle& turtle, Parameters p) {
    turtle.state().cling = firstOr(p, turtle.settings().cling);
}

void setGroundClearance(Turtle& turtle, Parameters p) {
    turtle.state().groundClearance = p.empty() ? std::nullopt : std::optional(p[0]);
}

constexpr auto commandTable = std::to_array<TurtleCommand>({
    {"F", forward<true, true>, {"F(length)", "Draws a stem; in a polygon, moves and adds a vertex"}, true, 1},
    {"G", forward<true, false>, {"G(length)", "Draws a stem; in a polygon, only moves"}, true, 1},
    {"f", forward<false, true>, {"f(length)", "Moves without drawing; in a polygon, adds a vertex"}, false, 1},
    {"g", forward<false, false>, {"g(length)", "Moves without drawing"}, false, 1},
    {"+", turnAbout<0, 0, 1>, {"+(degrees)", "Turns left"}},
    {"-", turnAbout<0, 0, -1>, {"-(degrees)", "Turns right"}},
    {"^", turnAbout<1, 0, 0>, {"^(degrees)", "Pitches up"}},
    {"&", turnAbout<-1, 0, 0>, {"&(degrees)", "Pitches down"}},
    {"\\", turnAbout<0, 1, 0>, {"\\(degrees)", "Rolls about the heading, raising the left side"}},
    {"/", turnAbout<0, -1, 0>, {"/(degrees)", "Rolls about the heading, lowering the left side"}},
    {"|", turnAround, {"|", "Turns around"}},
    {"$", callMethod<&Turtle::rollToHorizontal>, {"$", "Rolls the turtle until it is level and upright"}},
    {"@v", callMethod<&Turtle::rollToHorizontal>, {"@v", "Rolls the turtle until it is level and upright"}},
    {"[", callMethod<&Turtle::startBranch>, {"[", "Starts a branch, and saves the turtle's state"}},
    {"]", callMethod<&Turtle::endBranch>, {"]", "Ends a branch, and restores the turtle's state"}},
    {"!", narrow, {"!(width)", "Sets the stem diameter; without a parameter, multiplies it by 0.7"}},
    {"#", widen, {"#(width)", "Sets the stem diameter; without a parameter, divides it by 0.7"}},
    {"\"", scaleLengths, {"\"(factor)", "Multiplies later lengths; by 0.7 by default"}},
    {";",
     changeMaterial<1>,
     {";(material, other, fraction)",
      "Uses a material by name or number, mixed with the other's colour; by default the next one"}},
    {"'", changeMaterial<1>, {"'", "Uses the next material"}},
    {",", changeMaterial<-1>, {",", "Uses the previous material"}},
    {"_", setTropism, {"_(strength)", "Sets how much the tropism bends later stems"}},
    {"@T",
     [](Turtle& t, Parameters p) { t.applyTropism(firstOr(p, t.state().tropismStrength)); },
     {"@T(strength)", "Bends once toward the tropism's direction, or down if there is none"}},
    {"{", callMethod<&Turtle::openPolygon>, {"{", "Starts a polygon"}, true, std::nullopt},
    {".", callMethod<&Turtle::addPolygonVertex>, {".", "Adds a vertex to the open polygon"}},
    {"}", callMethod<&Turtle::closePolygon>, {"}", "Ends the polygon"}, false, std::nullopt},
    {"@O", drawSphere, {"@O(diameter)", "Draws a sphere; by default as wide as the stem"}, true, 1},
    {"@M", [](Turtle& t, Parameters p) { t.moveTo(vectorOf(p)); }, {"@M(x, y, z)", "Jumps to a point"}, false, 1},
    {"@R", [](Turtle& t, Parameters p) { t.setHeading(vectorOf(p)); }, {"@R(x, y, z)", "Sets the heading"}},
    {"@L",
     turnToLight,
     {"@L(fraction)", "Turns by that fraction toward the light, measured when the module is produced"}},
    {"@C", setCling, {"@C(reach)", "Sets the distance in metres within which later stems cling to an obstacle"}},
    {"@S",
     setGroundClearance,
     {"@S(height)", "Later stems run along the ground at that height, as surface roots do; without it, they stop"}},
    {"@P",
     [](Turtle& t, Parameters p) { t.state().profile = firstOr(p, 0); },
     {"@P(profile)", "Gives later stems that cross-section; without it, a round one"}},
    {"@W",
     [](Turtle& t, Parameters p) { t.addPrunedWood(vectorOf(p).x, vectorOf(p).y); },
     {"@W(length, reach)", "Records wood that was cut off here, so that the stem below stays thick"},
     false,
     std::nullopt},
    {"@X", noOp, {"@X", "Marks where a branch was pruned or grazed, if the rules use it"}},
    {"%", noOp, {"%", "Cuts off the rest of the branch"}, false, std::nullopt},
    {"?P", noOp, {"?P(x, y, z)", "Receives the turtle's position after each step"}},
    {"?H", noOp, {"?H(x, y, z)", "Receives the turtle's heading after each step"}},
});

} // namespace

std::span<const TurtleCommand> turtleCommands() {
    return commandTable;
}

const TurtleCommand* findTurtleCommand(std::string_view name) {
    const bool isSubscriptedStem = name.size() == 2 && name[0] == 'F';
    const std::span commands(commandTable);
    const auto found = std::ranges::find(commands, isSubscriptedStem ? "F" : name, &TurtleCommand::name);
    return found == commands.end() ? nullptr : &*found;
}

} // namespace sward::lsys
