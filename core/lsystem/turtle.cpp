#include "core/lsystem/turtle.h"

#include "core/base/hash.h"
#include "core/lsystem/steering.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace sward::lsys {
namespace {

/// Squares of anything larger overflow the floats that meshes are made of.
constexpr double farthest = 1e15;

/// Lighter or darker, and warmer or cooler, as leaves of one tree are.
glm::vec3 varied(glm::vec3 colour, float amount, std::uint32_t key) {
    const float warmth = amount * (draw32(key, 0) - 0.5F);
    const float lightness = 1 + 1.2F * amount * (draw32(key, 1) - 0.5F);
    return glm::min(colour * lightness * glm::vec3(1 + 1.3F * warmth, 1 + 0.2F * warmth, 1 - 0.6F * warmth), 1.0F);
}

} // namespace

Turtle::Turtle(const Environment& environment, Skeleton& skeleton)
    : environment_(environment), program_(*environment.program), settings_(environment.turtle),
      skeleton_(skeleton), state_{.width = settings_.width,
                                  .tropismStrength = settings_.tropismStrength,
                                  .cling = settings_.cling} {
    for (const Material& material : program_.palette)
        palette_.push_back(material.colour.linear());
}

void Turtle::turn(glm::dvec3 axis, double degrees) {
    Turn& known = turns_[mix64(std::bit_cast<std::uint64_t>(degrees)) % turns_.size()];
    if (known.degrees != degrees)
        known = {degrees, std::cos(glm::radians(degrees) / 2), std::sin(glm::radians(degrees) / 2)};
    state_.frame *= glm::dquat(known.cosine, axis * known.sine);
}

void Turtle::level() {
    const glm::dvec3 left = glm::cross(glm::dvec3(0, 1, 0), heading());
    if (glm::length(left) < 1e-9)
        return;
    const glm::dvec3 right = -glm::normalize(left);
    state_.frame = glm::normalize(glm::quat_cast(glm::dmat3(right, heading(), glm::cross(right, heading()))));
}

void Turtle::face(glm::dvec3 direction) {
    if (glm::length(direction) == 0)
        return;
    const glm::dvec3 wanted = glm::normalize(direction);
    const double cosine = glm::dot(heading(), wanted);
    if (cosine < -1 + 1e-12)
        turn({0, 0, 1}, 180);
    else
        state_.frame = glm::normalize(glm::dquat(1 + cosine, glm::cross(heading(), wanted)) * state_.frame);
}

void Turtle::move(double length) {
    advance(PieceKind::Move, length);
}

void Turtle::drawStem(double length) {
    advance(PieceKind::Stem, length);
    if (state_.tropismStrength != 0)
        bend(state_.tropismStrength);
}

void Turtle::bend(double strength) {
    const glm::dvec3 axis = glm::cross(heading(), settings_.tropism);
    if (const double torque = glm::length(axis); torque > 1e-12)
        state_.frame = glm::normalize(glm::angleAxis(strength * torque, axis / torque) * state_.frame);
}

void Turtle::jump(glm::dvec3 position) {
    state_.position = position;
    move(0);
}

void Turtle::advance(PieceKind kind, double length) {
    length *= state_.lengthScale;
    if (program_.avoids && length != 0 && std::abs(length) < farthest && !inPolygon())
        length = steer(length);
    state_.position += heading() * length;
    Piece& piece = addPiece(kind);
    piece.length = static_cast<float>(std::abs(length));
    if (length < 0)
        piece.rotation *= glm::quat(0, axisZ);
    piece.continuesAxis = std::exchange(state_.onAxis, true);
    state_.piece = static_cast<std::uint32_t>(skeleton_.pieces.size() - 1);
}

double Turtle::steer(double length) {
    const double sign = length < 0 ? -1 : 1;
    const Stride wanted{state_.position, heading() * sign, state_.frame * glm::dvec3(0, 0, 1), length * sign};
    // Under `thickness: pipe` the width is not known yet.
    const double clearance = program_.pipe ? 0.02 / environment_.scale : std::min(state_.width, wanted.length) / 2;
    const Stride stride = steered(wanted, *environment_.habitat, clearance, state_.cling / environment_.scale);
    if (stride.heading != wanted.heading)
        face(stride.heading * sign);
    return stride.length * sign;
}

void Turtle::carryLostWood(double length, double reach) {
    skeleton_.lostWood.emplace_back(state_.piece, static_cast<float>(std::clamp(length, 0.0, farthest)));
    skeleton_.lostReach = std::max(skeleton_.lostReach, static_cast<float>(std::clamp(reach, 0.0, farthest)));
}

void Turtle::drawOrgan(std::uint32_t organ, double scale) {
    const Organ& drawn = program_.organs[organ];
    if (std::abs(scale) * drawn.size() > farthest)
        throw program_.faultAt(program_.axiomRange, "an organ grows larger than 1e15 metres; scale it down");
    Piece& piece = addPiece(PieceKind::Organ);
    piece.shape = organ;
    piece.width = static_cast<float>(std::max(scale, 0.0) * drawn.size());
    if (drawn.material || drawn.hasOwnColours()) {
        piece.material = static_cast<std::uint16_t>(drawn.material.value_or(program_.pictureMaterial()));
        piece.colour = palette_[piece.material];
    } else {
        paint(piece, organ == sphereOrgan ? 0 : program_.foliageMaterial());
    }
    state_.nodeKey = combine32(state_.nodeKey, 1);
    piece.lot = static_cast<std::uint8_t>(state_.nodeKey);
    if (const double variation = program_.palette[piece.material].variation; variation > 0)
        piece.colour = varied(piece.colour, static_cast<float>(variation), state_.nodeKey);
}

void Turtle::openPolygon() {
    polygons_.push_back(skeleton_.polygons++);
}

void Turtle::addCorner() {
    if (!inPolygon())
        return;
    Piece& piece = addPiece(PieceKind::Corner);
    piece.shape = polygons_.back();
    paint(piece, program_.materials.empty() ? program_.foliageMaterial() : 0);
}

void Turtle::closePolygon() {
    if (inPolygon())
        polygons_.pop_back();
}

void Turtle::startBranch() {
    state_.nodeKey = combine32(state_.nodeKey, 0);
    branches_.push_back(state_);
    state_.axisKey = state_.nodeKey = combine32(state_.nodeKey, 2);
    state_.onAxis = false;
}

void Turtle::endBranch() {
    state_ = branches_.back();
    branches_.pop_back();
}

Piece& Turtle::addPiece(PieceKind kind) {
    const glm::dvec3 reach = glm::abs(state_.position);
    if (!(reach.x + reach.y + reach.z + std::abs(state_.width) < farthest))
        throw program_.faultAt(program_.axiomRange,
                               "the plant grows larger than 1e15 metres; use smaller lengths and widths");
    Piece& piece = skeleton_.pieces.emplace_back(Piece{.parent = state_.piece,
                                                       .kind = kind,
                                                       .lot = static_cast<std::uint8_t>(state_.axisKey),
                                                       .tip = state_.position,
                                                       .rotation = glm::quat(state_.frame),
                                                       .width = static_cast<float>(std::max(state_.width, 0.0))});
    paint(piece, 0);
    return piece;
}

std::size_t Turtle::paletteIndex(double material) const {
    return static_cast<std::size_t>(std::clamp(material, 0.0, static_cast<double>(program_.foliageMaterial() - 1)));
}

void Turtle::paint(Piece& piece, std::size_t fallback) const {
    piece.material = static_cast<std::uint16_t>(state_.material ? paletteIndex(*state_.material) : fallback);
    piece.colour = glm::mix(palette_[piece.material], palette_[paletteIndex(state_.otherMaterial)],
                            static_cast<float>(state_.blend));
}

} // namespace sward::lsys
