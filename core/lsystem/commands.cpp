#include "core/lsystem/commands.h"

#include "core/base/text.h"
#include "core/lsystem/turtle.h"

#include <algorithm>

namespace sward::lsys {
namespace {

using Parameters = std::span<const double>;

constexpr double bareFactor = 0.7;

double firstOr(Parameters p, double bare) {
    return p.empty() ? bare : p[0];
}

glm::dvec3 vectorOf(Parameters p) {
    return {firstOr(p, 0), p.size() > 1 ? p[1] : 0, p.size() > 2 ? p[2] : 0};
}

template <bool Draws, bool AddsCorner>
void forward(Turtle& turtle, Parameters p) {
    const double length = firstOr(p, turtle.settings().step);
    if (Draws && !turtle.inPolygon())
        turtle.drawStem(length);
    else
        turtle.move(length);
    if (AddsCorner)
        turtle.addCorner();
}

template <int X, int Y, int Z>
void turnAbout(Turtle& turtle, Parameters p) {
    turtle.turn({X, Y, Z}, firstOr(p, turtle.settings().angle));
}

template <int Direction>
void changeMaterial(Turtle& turtle, Parameters p) {
    turtle.state().material = firstOr(p, turtle.state().material.value_or(0) + Direction);
}

/// For modules that the derivation acts on, not the turtle.
void standStill(Turtle& /*turtle*/, Parameters /*p*/) {}

constexpr auto commandTable = std::to_array<Command>({
    {"F", forward<true, true>},
    {"G", forward<true, false>},
    {"f", forward<false, true>},
    {"g", forward<false, false>},
    {"+", turnAbout<0, 0, 1>},
    {"-", turnAbout<0, 0, -1>},
    {"^", turnAbout<1, 0, 0>},
    {"&", turnAbout<-1, 0, 0>},
    {"\\", turnAbout<0, 1, 0>},
    {"/", turnAbout<0, -1, 0>},
    {"|",
     [](Turtle& t, Parameters) {
         t.turn({0, 0, 1}, 180);
     }},
    {"$", [](Turtle& t, Parameters) { t.level(); }},
    {"@v", [](Turtle& t, Parameters) { t.level(); }},
    {"[", [](Turtle& t, Parameters) { t.startBranch(); }},
    {"]", [](Turtle& t, Parameters) { t.endBranch(); }},
    {"!", [](Turtle& t, Parameters p) { t.state().width = firstOr(p, t.state().width * bareFactor); }},
    {"#", [](Turtle& t, Parameters p) { t.state().width = firstOr(p, t.state().width / bareFactor); }},
    {"\"", [](Turtle& t, Parameters p) { t.state().lengthScale *= firstOr(p, bareFactor); }},
    {";", changeMaterial<1>},
    {"'", changeMaterial<1>},
    {",", changeMaterial<-1>},
    {"_", [](Turtle& t, Parameters p) { t.state().tropismStrength = firstOr(p, t.settings().tropismStrength); }},
    {"{", [](Turtle& t, Parameters) { t.openPolygon(); }},
    {".", [](Turtle& t, Parameters) { t.addCorner(); }},
    {"}", [](Turtle& t, Parameters) { t.closePolygon(); }},
    {"@O", [](Turtle& t, Parameters p) { t.drawOrgan(sphereOrgan, firstOr(p, t.state().width)); }},
    {"@M", [](Turtle& t, Parameters p) { t.jump(vectorOf(p)); }},
    {"@R", [](Turtle& t, Parameters p) { t.face(vectorOf(p)); }},
    {"%", standStill},
    {"?P", standStill},
    {"?H", standStill},
});

} // namespace

std::span<const Command> commands() {
    return commandTable;
}

const Command* findCommand(std::string_view name) {
    const bool isSubscriptedStem = name.size() == 2 && name[0] == 'F';
    const auto* found = std::ranges::find(commandTable, isSubscriptedStem ? "F" : name, &Command::name);
    return found == commandTable.end() ? nullptr : found;
}

} // namespace sward::lsys
