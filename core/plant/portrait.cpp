#include "core/plant/portrait.h"

#include "core/base/mipmaps.h"

#include <array>
#include <numeric>

namespace sward {
namespace {

/// Triangles overlap by this share of a sample, so that rounding opens no gap between neighbours.
constexpr float seam = 1e-3F;

inline glm::u8vec4 nearestTexel(const Image& image, glm::vec2 uv, bool repeats) {
    const auto along = [repeats](float share, int texels) {
        const auto size = static_cast<float>(texels);
        return static_cast<int>(std::min(size - 1, std::max(0.0F, (repeats ? glm::fract(share) : share) * size)));
    };
    return image.at(along(uv.x, image.width), along(uv.y, image.height));
}

/// Of a number that is not negative, without a call to the library.
int ceiling(float value) {
    const auto whole = static_cast<int>(value);
    return whole + (static_cast<float>(whole) < value ? 1 : 0);
}

float signedArea(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

glm::vec3 normalOfTexel(glm::u8vec4 texel) {
    return (glm::vec3(texel) - 128.0F) / 127.0F;
}

} // namespace

Sitter::Sitter(const PlantMesh& mesh, float key) : mesh_(mesh), vertices_(mesh.posed(key)), indices_(mesh.indices()) {}

void Sitter::hideRoots() {
    for (auto corners = indices_.begin(); corners != indices_.end(); corners += 3)
        if (std::all_of(corners, corners + 3, [this](std::uint32_t index) { return vertices_[index].position.y < 0; }))
            corners[1] = corners[2] = corners[0];
}

Rectangle Sitter::extentIn(const glm::mat3& axes) const {
    Bounds bounds;
    for (const PosedVertex& vertex : vertices_)
        bounds.add(vertex.position * axes);
    return bounds.empty() ? Rectangle() : Rectangle{bounds.min, bounds.max};
}

template <class Member>
Member Sitter::blend(const Sample& sample, Member PosedVertex::*member) const {
    const auto at = [&](std::uint32_t corner) { return vertices_[indices_[sample.face.firstIndex + corner]].*member; };
    return at(0) + (at(1) - at(0)) * sample.weights.x + (at(2) - at(0)) * sample.weights.y;
}

std::vector<Sitter::Face> Sitter::facesByDepth(const std::vector<glm::vec3>& points) const {
    constexpr std::size_t slices = 64;
    Bounds bounds;
    for (const glm::vec3 point : points)
        bounds.add(point);
    const float slicesPerMetre = (slices - 1) / std::max(bounds.max.z - bounds.min.z, 1e-20F);
    const auto sliceOf = [&](std::size_t first) {
        return std::min(static_cast<std::size_t>((bounds.max.z - points[indices_[first]].z) * slicesPerMetre),
                        slices - 1);
    };

    std::array<std::size_t, slices + 1> starts{};
    for (std::size_t first = 0; first < indices_.size(); first += 3)
        ++starts[sliceOf(first) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Face> faces(starts.back());
    for (std::uint32_t first = 0; const Batch& batch : mesh_.batches)
        for (std::size_t triangle = 0; triangle < batch.triangles(); ++triangle, first += 3)
            faces[starts[sliceOf(first)]++] = {first, &batch.finish};
    return faces;
}

void Sitter::rasterise(const Face& face, const std::vector<glm::vec3>& points, Grid<float>& depths,
                       Grid<Sample>& samples) const {
    const std::uint32_t* corners = &indices_[face.firstIndex];
    const glm::vec3 a = points[corners[0]];
    const glm::vec3 toB = points[corners[1]] - a;
    const glm::vec3 toC = points[corners[2]] - a;
    const float area = signedArea(toB, toC);
    const float top = std::max(a.y + std::min({0.0F, toB.y, toC.y}), 0.0F);
    const float bottom = std::min(a.y + std::max({0.0F, toB.y, toC.y}), static_cast<float>(samples.height - 1));
    if (area == 0 || !(top <= bottom))
        return;

    // The weights of the second corner, the third and the first change by these with each column and each row.
    const glm::vec3 across = glm::vec3(toC.y, -toB.y, toB.y - toC.y) / area;
    const glm::vec3 down = glm::vec3(-toC.x, toB.x, toC.x - toB.x) / area;
    const Texture* holes = face.finish->texture && face.finish->texture->cutOut ? face.finish->texture.get() : nullptr;
    const glm::vec2 uv = vertices_[corners[0]].uv;
    const glm::mat2 uvAxes(vertices_[corners[1]].uv - uv, vertices_[corners[2]].uv - uv);
    for (int y = ceiling(top); y <= static_cast<int>(bottom); ++y) {
        const glm::vec3 underA = glm::vec3(0, 0, 1) + down * (static_cast<float>(y) - a.y);
        float left = 0;
        auto right = static_cast<float>(samples.width - 1);
        for (int side = 0; side < 3; ++side) {
            const float edge = a.x - underA[side] / across[side];
            left = across[side] > 0 ? std::max(left, edge - seam) : left;
            right = across[side] < 0 ? std::min(right, edge + seam) : right;
        }
        if (!(left <= right))
            continue;
        float* row = &depths.at(0, y);
        for (int x = ceiling(left); x <= static_cast<int>(right); ++x) {
            const glm::vec2 weights = glm::vec2(underA) + glm::vec2(across) * (static_cast<float>(x) - a.x);
            const float depth = a.z + toB.z * weights.x + toC.z * weights.y;
            if (depth > row[x] &&
                (!holes || nearestTexel(holes->colours, uv + uvAxes * weights, holes->repeats).a >= 128)) {
                row[x] = depth;
                samples.at(x, y) = {face, weights};
            }
        }
    }
}

Texture Sitter::portray(const glm::mat3& axes, const Rectangle& window, glm::ivec2 size, float rounding) const {
    // Four samples a texel.
    Grid<Sample> samples(2 * size.x, 2 * size.y);
    const glm::vec2 scale = glm::vec2(2 * size) / glm::max(window.size(), 1e-20F);
    std::vector<glm::vec3> points(vertices_.size());
    std::ranges::transform(vertices_, points.begin(), [&](const PosedVertex& vertex) {
        const glm::vec3 seen = vertex.position * axes;
        return glm::vec3(glm::vec2(seen.x - window.min.x, window.max.y - seen.y) * scale - 0.5F, seen.z);
    });
    Grid<float> depths(samples.width, samples.height, std::numeric_limits<float>::lowest());
    for (const Face& face : facesByDepth(points))
        rasterise(face, points, depths, samples);

    Texture portrait{.colours = Image(size.x, size.y, glm::u8vec4(0)),
                     .normals = Image(size.x, size.y, {128, 128, 255, 255}),
                     .cutOut = true};
    for (int texel = 0; texel < size.x * size.y; ++texel) {
        const glm::ivec2 at(texel % size.x, texel / size.x);
        glm::vec4 colour(0);
        glm::vec4 normal(0);
        for (int corner = 0; corner < 4; ++corner) {
            const Sample& sample = samples.at(2 * at.x + corner % 2, 2 * at.y + corner / 2);
            if (!sample.face.finish)
                continue;
            glm::vec3 albedo = blend(sample, &PosedVertex::colour);
            if (const Texture* texture = sample.face.finish->texture.get(); texture && !texture->colours.values.empty())
                albedo *= texture->gain *
                          linearOf(nearestTexel(texture->colours, blend(sample, &PosedVertex::uv), texture->repeats));
            const glm::vec3 facing = blend(sample, &PosedVertex::normal) * axes;
            colour += glm::vec4(albedo, 1);
            const glm::vec4 sky = vertices_[indices_[sample.face.firstIndex]].sky;
            const glm::vec3 lean = sample.face.finish->thin ? glm::vec3(sky) * axes * (rounding / 127) : glm::vec3(0);
            normal += glm::vec4((facing.z < 0 ? -facing : facing) + lean, sky.w);
        }
        if (colour.a == 0)
            continue;
        portrait.colours.at(at.x, at.y) = texelOf(glm::vec3(colour) / colour.a, colour.a / 4);
        portrait.normals.at(at.x, at.y) = {normalisedOr(normal, axisZ) * 127.0F + 128.0F, 2 * normal.w / colour.a};
    }
    portrait.colours = withoutFringe(std::move(portrait.colours));
    return portrait;
}

Image lit(const Texture& portrait) {
    Image image = portrait.colours;
    const glm::vec3 lamp = glm::normalize(glm::vec3(-0.5F, 0.6F, 0.65F));
    for (std::size_t index = 0; index < image.values.size(); ++index) {
        const float light =
            0.35F + 1.1F * std::max(glm::dot(normalOfTexel(portrait.normals.values[index]), lamp), 0.0F);
        image.values[index] = {glm::u8vec3(texelOf(linearOf(image.values[index]) * light)), image.values[index].a};
    }
    return image;
}

} // namespace sward
