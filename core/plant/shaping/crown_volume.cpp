#include "core/plant/shaping/crown_volume.h"

#include "core/assets/mesh_asset.h"
#include "core/base/hash.h"
#include "core/base/spline.h"

namespace sward {
namespace {

/// The intersection of slabs, given the distance from each.
template <int size>
float distanceToSlabs(glm::vec<size, float> distances) {
    float deepest = distances[0];
    for (int axis = 1; axis < size; ++axis)
        deepest = std::max(deepest, distances[axis]);
    return glm::length(glm::max(distances, 0.0F)) + std::min(deepest, 0.0F);
}

/// A first-order estimate: the implicit function over the length of its gradient.
template <int size>
float distanceToEllipsoid(glm::vec<size, float> point, glm::vec<size, float> radii) {
    point += 1e-6F * radii;
    const float level = glm::length(point / radii);
    return level * (level - 1) / std::max(glm::length(point / (radii * radii)), 1e-30F);
}

bool isComplete(const Crown& crown) {
    if (!crown.mesh.empty())
        return crown.meshAsset &&
               std::ranges::any_of(crown.meshAsset->objects, [](const auto& each) { return !each.indices.empty(); });
    return crown.points.size() >= (crown.shape == Crown::Outline ? 3U : crown.shape == Crown::Hedge ? 2U : 0U);
}

} // namespace

std::vector<glm::vec3> hedgeLine(const Crown& crown) {
    const int maxSegments = std::clamp(200 / static_cast<int>(crown.points.size()), 1, 8);
    const Polyline line = sampleSpline(std::span(crown.points), [&](double length) {
        return std::clamp(static_cast<int>(2 * length / crown.width), 1, maxSegments);
    });
    return {line.begin(), line.end()};
}

StrokeVolume::StrokeVolume(const CrownStroke& stroke)
    : line_(stroke.points.begin(), stroke.points.end()), radius_(static_cast<float>(stroke.radius)),
      addsSpace_(stroke.kind == CrownStroke::AddSpace) {
    if (line_.size() == 1)
        line_ = {line_[0], line_[0]};
    segments_ = Bvh(line_);
    for (const glm::dvec3 point : stroke.points)
        bounds_.add({point - stroke.radius, point + stroke.radius});
}

float StrokeVolume::distanceTo(glm::vec3 point, float limit) const {
    float reach = limit + radius_;
    segments_.forEachNear({point, point}, reach, [&](std::size_t segment) {
        limit = std::min(limit, distanceToSegment(point, line_[segment], line_[segment + 1]) - radius_);
        reach = limit + radius_;
    });
    return limit;
}

CrownVolume::CrownVolume(std::optional<Crown> crown, const std::vector<CrownStroke>& strokes) {
    for (const CrownStroke& stroke : strokes)
        addStroke(stroke);
    if (!crown || !isComplete(*crown))
        return;
    const Crown& shape = crown_.emplace(std::move(*crown));
    rotation_ = glm::angleAxis(static_cast<float>(glm::radians(shape.rotation)), axisY);
    const glm::vec3 size(shape.size);
    if (!shape.mesh.empty()) {
        std::vector<glm::vec3> corners = trianglesInMetres(*shape.meshAsset);
        for (glm::vec3& corner : corners)
            corner = glm::vec3(shape.centre) + rotation_ * (corner * size);
        shapeBounds_ = mesh_.emplace(corners).bounds();
    } else if (shape.isHedge()) {
        line_ = hedgeLine(shape);
        const glm::vec3 half(shape.width, 0, shape.width);
        for (const glm::vec3 point : line_)
            shapeBounds_.add({point - half, point + half + axisY * static_cast<float>(shape.height)});
    } else {
        glm::mat4 placement = glm::mat4_cast(rotation_);
        placement[3] = glm::vec4(shape.centre, 1);
        shapeBounds_.add({-size / 2.0F, size / 2.0F}, placement);
    }
    if (shape.shape != Crown::Outline || mesh_)
        return;
    for (const glm::dvec3 corner : shape.points)
        line_.push_back(glm::clamp(glm::vec3(corner), -0.5F, 0.5F) * size);
    constexpr int samples = 24;
    inradius_ = 1e-3F * size.x;
    for (int index = 0; index < samples * samples; ++index) {
        const glm::vec2 at = (glm::vec2(glm::ivec2(index % samples, index / samples)) + 0.5F) / float{samples} - 0.5F;
        inradius_ = std::max(inradius_, -distanceToOutline(at * glm::vec2(size)));
    }
}

// The distance to the nearest point of a jittered lattice (Worley noise), which gives round lobes with creases between.
float CrownVolume::hollowAt(glm::vec3 point) const {
    if (crown_->unevenness == 0 || crown_->clipped)
        return 0;
    const glm::vec3 extent = shapeBounds_.max - shapeBounds_.min;
    const float least = std::min({extent.x, extent.y, extent.z});
    const float spacing = std::min(0.75F * least, 0.3F * shapeBounds_.radius() + 0.1F * least);
    const glm::vec3 at = glm::clamp((point - shapeBounds_.centre()) / spacing, -1e6F, 1e6F);
    float squared = 1;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 cell = glm::ivec3(glm::floor(at)) + (glm::ivec3(corner, corner >> 1, corner >> 2) & 1);
        const glm::uvec3 bits(cell);
        const std::uint32_t key = combine32(combine32(mix32(bits.x), bits.y), bits.z);
        const glm::vec3 jitter(sample32(key, 0), sample32(key, 1), sample32(key, 2));
        const glm::vec3 offset = glm::vec3(cell) + 0.5F * (jitter - 0.5F) - at;
        squared = std::min(squared, glm::dot(offset, offset));
    }
    return static_cast<float>(crown_->unevenness) * 1.6F * spacing * std::max(squared - 0.1F, 0.0F);
}

Bounds CrownVolume::bounds() const {
    Bounds all = shapeBounds_;
    for (const StrokeVolume& stroke : strokes_)
        if (stroke.addsSpace())
            all.add(stroke.bounds());
    return all;
}

float CrownVolume::distanceToOutline(glm::vec2 point) const {
    float distance = far;
    bool isInside = false;
    for (glm::vec2 from(line_.back()); const glm::vec3 corner : line_) {
        const glm::vec2 to(corner);
        distance = std::min(distance, distanceToSegment(point, from, to));
        if ((from.y > point.y) != (to.y > point.y) && (perpDot(to - from, point - from) > 0) == (to.y > from.y))
            isInside = !isInside;
        from = to;
    }
    return isInside ? -distance : distance;
}

float CrownVolume::distanceToHedge(glm::vec3 point) const {
    const auto height = static_cast<float>(crown_->height);
    const auto half = static_cast<float>(crown_->width / 2);
    glm::vec2 at(far, 0); // Across the hedge, and above its base.
    float beyondEnd = -far;
    for (std::size_t end = 1; end < line_.size(); ++end) {
        const glm::vec3 nearest =
            glm::mix(line_[end - 1], line_[end], nearestOnSegment(xz(point), xz(line_[end - 1]), xz(line_[end])));
        const glm::vec2 offset = xz(point - nearest);
        if (glm::length(offset) >= at.x)
            continue;
        at = {glm::length(offset), point.y - nearest.y};
        const bool isEnd = nearest == line_.front() || nearest == line_.back();
        beyondEnd = isEnd ? std::abs(glm::dot(
                                offset, xz(normalisedOr((line_[end] - line_[end - 1]) * glm::vec3(1, 0, 1), axisX))))
                          : -far;
    }
    // The ends are square, half a width past the end points.
    if (beyondEnd > 0)
        at.x = std::max(beyondEnd, std::sqrt(std::max(at.x * at.x - beyondEnd * beyondEnd, 0.0F)));
    const float vertical = std::abs(at.y - height / 2) - height / 2;
    const float arch = std::min(half, height);
    if (crown_->section == Crown::Rounded && at.y > height - arch)
        return distanceToEllipsoid(at - glm::vec2(0, height - arch), glm::vec2(half, arch));
    const float taper = crown_->section == Crown::Tapered ? 0.5F * std::clamp(at.y / height, 0.0F, 1.0F) : 0;
    return distanceToSlabs(glm::vec2(at.x - half * (1 - taper), vertical));
}

float CrownVolume::distanceToShape(glm::vec3 point) const {
    if (mesh_)
        return mesh_->distanceTo(point);
    const glm::vec3 at = glm::conjugate(rotation_) * (point - glm::vec3(crown_->centre));
    const glm::vec3 half = glm::vec3(crown_->size) / 2.0F;
    const float vertical = std::abs(at.y) - half.y;
    const float narrowest = std::min(half.x, half.z);
    switch (crown_->shape) {
    case Crown::Sphere: return distanceToEllipsoid(at, half);
    case Crown::Box: return distanceToSlabs(glm::abs(at) - half);
    case Crown::Cylinder: return distanceToSlabs(glm::vec2(distanceToEllipsoid(xz(at), xz(half)), vertical));
    case Crown::Cone:
        return std::max((glm::length(xz(at / half)) - (1 - at.y / half.y) / 2) * narrowest * 2 * half.y /
                            std::hypot(narrowest, 2 * half.y),
                        vertical);
    case Crown::Dome:
        // Its sides are upright for the lowest 40%.
        return std::max(distanceToEllipsoid(glm::vec3(at.x, std::max(at.y + 0.2F * half.y, 0.0F), at.z),
                                            half * glm::vec3(1, 1.2F, 1)),
                        vertical);
    case Crown::Outline:
        // The outline is inflated, so that it is deepest where it is widest, and is round from above.
        return distanceToEllipsoid(
            glm::vec2(std::max(distanceToOutline(glm::vec2(at)) + inradius_, 0.0F), at.z),
            glm::vec2(inradius_, half.z * std::sqrt(std::max(1 - at.x * at.x / (half.x * half.x), 0.04F))));
    case Crown::Hedge: break;
    }
    return distanceToHedge(point);
}

float CrownVolume::withStrokes(float distance, glm::vec3 point) const {
    for (const StrokeVolume& stroke : strokes_)
        distance = stroke.addsSpace() ? stroke.distanceTo(point, distance) : -stroke.distanceTo(point, -distance);
    return distance;
}

glm::vec3 CrownVolume::normalAt(glm::vec3 point, float step) const {
    const auto slope = [&](glm::vec3 axis) {
        return distanceTo(point + axis * step) - distanceTo(point - axis * step);
    };
    return normalisedOr({slope(axisX), slope(axisY), slope(axisZ)}, axisY);
}

// Descends an octree, since most of the box around a long hedge is empty.
std::vector<glm::vec3> CrownVolume::findCells(float cellSize, glm::vec2 distances, std::size_t limit) const {
    std::vector<glm::vec3> cells;
    const Bounds box = bounds();
    if (box.empty())
        return cells;
    float rootSize = cellSize;
    while (rootSize < 2 * box.radius() + cellSize)
        rootSize *= 2;
    std::vector<glm::vec4> pending{{box.centre(), rootSize}};
    for (std::size_t visits = 0; !pending.empty() && cells.size() < limit && visits < 200 * limit; ++visits) {
        const glm::vec3 centre(pending.back());
        const float size = pending.back().w;
        pending.pop_back();
        const float slack = size > cellSize ? 1.2F * size : 0;
        const float distance = distanceTo(centre);
        if (distance < distances.x - slack || distance > distances.y + slack ||
            distanceToSlabs(glm::max(box.min - centre, centre - box.max)) > size)
            continue;
        if (slack == 0)
            cells.push_back(centre);
        for (int child = 0; child < 8 && slack > 0; ++child)
            pending.emplace_back(Bounds{centre - size / 4, centre + size / 4}.corner(child), size / 2);
    }
    return cells;
}

} // namespace sward
