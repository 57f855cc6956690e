#pragma once

#include "core/model/project.h"

namespace sward {

class Ground;
using GroundPointer = std::shared_ptr<const Ground>;

/// What grass and plants stand on: a height field, or the objects of an imported level. It never changes.
/// shaders/common/ground.glsl mirrors `holds`, `heightAt` and `normalAt`.
class Ground {
public:
    /// What is the same as in `earlier` is not built again.
    static GroundPointer of(const Project& project, const GroundPointer& earlier = nullptr);

    Ground(const Ground&) = delete;
    Ground& operator=(const Ground&) = delete;
    virtual ~Ground() = default;

    const Terrain& terrain() const { return terrain_; }
    const Bounds& bounds() const { return bounds_; }
    Rectangle extent() const { return {onGround(bounds_.min), onGround(bounds_.max)}; }
    /// Holds the ground over `region`.
    virtual Bounds boundsOf(const Rectangle& region) const = 0;

    virtual bool holds(glm::vec2 point) const = 0;
    /// Whether it is known to hold all of `region`.
    virtual bool holdsAll(const Rectangle& region) const = 0;
    virtual float heightAt(glm::vec2 point) const = 0;
    virtual glm::vec3 normalAt(glm::vec2 point) const = 0;
    /// In degrees.
    virtual float slopeAt(glm::vec2 point) const { return glm::degrees(std::acos(std::min(normalAt(point).y, 1.0F))); }
    glm::vec3 pointAt(glm::vec2 point) const { return {point.x, heightAt(point), point.y}; }
    /// Where the ray first comes down on the ground, which goes on level beyond its edges.
    virtual std::optional<glm::vec3> cast(const Ray& ray) const = 0;

    /// Whether a blocker keeps grass off any part of the paint texel around `point`.
    virtual bool isBlocked(glm::vec2 /*point*/) const { return false; }
    virtual bool mayBlock(const Rectangle& /*region*/) const { return false; }

    /// Hold all that differs.
    virtual std::vector<Rectangle> changesSince(const Ground& earlier) const {
        return {extent().joined(earlier.extent())};
    }

protected:
    explicit Ground(Terrain terrain) : terrain_(std::move(terrain)) {}
    void setBounds(const Bounds& bounds) { bounds_ = bounds; }

private:
    Terrain terrain_;
    Bounds bounds_;
};

} // namespace sward
