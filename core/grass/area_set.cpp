#include "core/grass/area_set.h"

#include <algorithm>

namespace sward {

struct AreaSet::Shape {
    Rectangle bounds;
    AreaKind kind;
    std::span<const glm::vec4> data; ///< The circle's centre and squared radius, or each edge's two ends.

    // Only sums and products, which round alike on every GPU.
    bool contains(glm::vec2 p) const {
        if (!bounds.contains(p))
            return false;
        if (kind == AreaKind::Circle) {
            const glm::vec2 offset = p - glm::vec2(data[0]);
            return offset.x * offset.x + offset.y * offset.y < data[0].z;
        }
        bool inside = kind == AreaKind::Rect;
        for (const glm::vec4 edge : data) {
            const float side = (edge.z - edge.x) * (p.y - edge.y) - (p.x - edge.x) * (edge.w - edge.y);
            if ((edge.y > p.y) != (edge.w > p.y) && (side > 0) == (edge.w > edge.y))
                inside = !inside;
        }
        return inside;
    }

    bool encloses(const Rectangle& region) const {
        const auto passesThrough = [&](glm::vec4 edge) {
            const glm::vec2 a(edge.x, edge.y);
            const glm::vec2 b(edge.z, edge.w);
            return glm::all(glm::lessThanEqual(glm::min(a, b), region.max)) &&
                   glm::all(glm::greaterThanEqual(glm::max(a, b), region.min));
        };
        return contains(region.min) && contains(region.max) && contains({region.min.x, region.max.y}) &&
               contains({region.max.x, region.min.y}) &&
               (kind != AreaKind::Polygon || std::ranges::none_of(data, passesThrough));
    }
};

AreaSet::AreaSet(std::span<const Area> areas) {
    for (const Area& area : areas) {
        const std::vector<double>& n = area.numbers;
        const glm::dvec2 first(n[0], n[1]);
        Rectangle box{first, first};
        std::vector<glm::vec4> data;
        if (area.kind == AreaKind::Rect) {
            box.max = first + glm::dvec2(n[2], n[3]);
        } else if (area.kind == AreaKind::Circle) {
            box = {first - n[2], first + n[2]};
            data.emplace_back(first, n[2] * n[2], 0);
        } else {
            for (std::size_t at = 0; at < n.size(); at += 2) {
                const glm::vec2 corner(
                    data.emplace_back(n[at], n[at + 1], n[(at + 2) % n.size()], n[(at + 3) % n.size()]));
                box = {glm::min(box.min, corner), glm::max(box.max, corner)};
            }
        }
        packed_.emplace_back(box.min, box.max);
        packed_.emplace_back(static_cast<int>(area.kind), data.size(), 0, 0);
        packed_.insert(packed_.end(), data.begin(), data.end());
        bounds_ = bounds_.joined(box);
    }
}

template <class Test>
bool AreaSet::anyShape(Test test) const {
    for (std::span<const glm::vec4> rest = packed_; !rest.empty();) {
        const Shape shape{{{rest[0].x, rest[0].y}, {rest[0].z, rest[0].w}},
                          static_cast<AreaKind>(rest[1].x),
                          rest.subspan(2, static_cast<std::size_t>(rest[1].y))};
        if (test(shape))
            return true;
        rest = rest.subspan(2 + shape.data.size());
    }
    return false;
}

bool AreaSet::contains(glm::vec2 point) const {
    return anyShape([&](const Shape& shape) { return shape.contains(point); });
}

bool AreaSet::touches(const Rectangle& region) const {
    return anyShape([&](const Shape& shape) {
        if (shape.kind != AreaKind::Circle)
            return shape.bounds.overlaps(region);
        return shape.contains(glm::clamp(glm::vec2(shape.data[0]), region.min, region.max));
    });
}

bool AreaSet::encloses(const Rectangle& region) const {
    return anyShape([&](const Shape& shape) { return shape.encloses(region); });
}

} // namespace sward
