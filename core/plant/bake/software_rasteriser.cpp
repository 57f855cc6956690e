#include "core/plant/bake/software_rasteriser.h"

#include "core/assets/mipmaps.h"
#include "core/base/parallel.h"

#include <array>
#include <bit>
#include <numeric>

// A scanline rasteriser with a depth buffer and alpha testing, at 2x2 samples a pixel. It fills a visibility buffer,
// then resolves that to albedo and normals. The picture is drawn in bands of rows, whose buffers fit the processor's
// cache.

namespace sward {
namespace {

/// Triangles overlap by this fraction of a sample, so that rounding leaves no cracks between them.
constexpr float edgeOverlap = 1e-3F;
constexpr int samplesPerBand = 32'768;

inline glm::u8vec4 nearestTexel(const Image& image, glm::vec2 uv, bool repeats) {
    const auto along = [repeats](float fraction, int texels) {
        const auto size = static_cast<float>(texels);
        return static_cast<int>(std::min(size - 1, std::max(0.0F, (repeats ? glm::fract(fraction) : fraction) * size)));
    };
    return image.at(along(uv.x, image.width), along(uv.y, image.height));
}

/// Fast ceil() for non-negative values.
int ceiling(float value) {
    const auto integer = static_cast<int>(value);
    return integer + (static_cast<float>(integer) < value ? 1 : 0);
}

glm::vec3 normalOfTexel(glm::u8vec4 texel) {
    return (glm::vec3(texel) - 128.0F) / 127.0F;
}

} // namespace

SoftwareRasteriser::SoftwareRasteriser(const PlantMesh& mesh, float keyframe)
    : mesh_(mesh), vertices_(mesh.posedVertices(keyframe)), indices_(mesh.indices()) {}

void SoftwareRasteriser::cullBelowGround() {
    for (auto corners = indices_.begin(); corners != indices_.end(); corners += 3)
        if (std::all_of(corners, corners + 3, [this](std::uint32_t index) { return vertices_[index].position.y < 0; }))
            corners[1] = corners[2] = corners[0];
}

Rectangle SoftwareRasteriser::extentIn(const glm::mat3& axes) const {
    Bounds bounds;
    for (const PosedVertex& vertex : vertices_)
        bounds.add(vertex.position * axes);
    return bounds.empty() ? Rectangle() : Rectangle{bounds.min, bounds.max};
}

/// A triangle that crosses the sample rows from `top` to `bottom`.
struct SoftwareRasteriser::Face {
    int top;
    int bottom;
    const std::uint32_t* corners;
    const SurfaceMaterial* material;
};

class SoftwareRasteriser::Band {
public:
    /// `points` are the vertices in samples, and `top` is the first row of samples.
    Band(std::span<const PosedVertex> vertices, std::span<const glm::vec3> points, int top, glm::ivec2 size)
        : vertices_(vertices), points_(points), top_(top),
          depths_(size.x, size.y, std::numeric_limits<float>::lowest()), visible_(size.x, size.y) {}

    [[gnu::flatten]] void rasterise(const Face& face) {
        const int first = std::max(face.top, top_);
        const int last = std::min(face.bottom, top_ + depths_.height - 1);
        if (first > last)
            return;
        const Triangle triangle = setUp(face);
        const TextureSet* const texture = face.material->texture.get();
        const Image* const mask = texture && texture->alphaTested ? &texture->colours : nullptr;
        const bool repeats = mask && texture->repeats;
        const auto id = static_cast<std::uint32_t>(triangles_.size() + 1);
        const glm::vec3 inverseAcross = 1.0F / triangle.across;
        const glm::vec3 a = triangle.origin;
        const glm::vec2 depthAxes(points_[face.corners[1]].z - a.z, points_[face.corners[2]].z - a.z);
        const float depthStep = glm::dot(depthAxes, glm::vec2(triangle.across));
        const glm::vec2 uvStep = triangle.uvAxes * glm::vec2(triangle.across);
        bool isVisible = false;
        for (int y = first; y <= last; ++y) {
            const glm::vec3 underA = glm::vec3(0, 0, 1) + triangle.down * (static_cast<float>(y) - a.y);
            const glm::vec3 edges = a.x - underA * inverseAcross;
            float left = 0;
            auto right = static_cast<float>(depths_.width - 1);
            for (int side = 0; side < 3; ++side) {
                left = triangle.across[side] > 0 ? std::max(left, edges[side] - edgeOverlap) : left;
                right = triangle.across[side] < 0 ? std::min(right, edges[side] + edgeOverlap) : right;
            }
            if (!(left <= right))
                continue;
            float* const depths = &depths_.at(0, y - top_);
            std::uint32_t* const visible = &visible_.at(0, y - top_);
            const float depthUnderA = a.z + glm::dot(depthAxes, glm::vec2(underA));
            const glm::vec2 uvUnderA = triangle.uv + triangle.uvAxes * glm::vec2(underA);
            for (int x = ceiling(left), end = static_cast<int>(right); x <= end; ++x) {
                const float offset = static_cast<float>(x) - a.x;
                const float depth = depthUnderA + depthStep * offset;
                if (depth > depths[x] && (!mask || nearestTexel(*mask, uvUnderA + uvStep * offset, repeats).a >= 128)) {
                    depths[x] = depth;
                    visible[x] = id;
                    isVisible = true;
                }
            }
        }
        if (isVisible)
            triangles_.push_back(triangle);
    }

    [[gnu::flatten]] void resolve(const glm::mat3& axes, float normalBend, TextureSet& rendered) const {
        for (int y = 0; y < visible_.height; y += 2) {
            for (int x = 0; x < visible_.width; x += 2) {
                std::array ids{visible_.at(x, y), visible_.at(x + 1, y), visible_.at(x, y + 1),
                               visible_.at(x + 1, y + 1)};
                Pixel pixel;
                for (const std::uint32_t id : ids) {
                    if (id == 0)
                        continue;
                    unsigned mask = 0;
                    for (unsigned sample = 0; sample < ids.size(); ++sample)
                        mask |= ids[sample] == id ? 1U << sample : 0;
                    shade(triangles_[id - 1], glm::vec2(x, top_ + y), mask, axes, normalBend, pixel);
                    std::ranges::replace(ids, id, 0U);
                }
                const auto& [colour, normal] = pixel;
                if (colour.a == 0)
                    continue;
                rendered.colours.at(x / 2, (top_ + y) / 2) = texelOf(glm::vec3(colour) / colour.a, colour.a / 4);
                rendered.normals.at(x / 2, (top_ + y) / 2) = {
                    normalisedOr(glm::vec3(normal) * axes, axisZ) * 127.0F + 128.0F, 2 * normal.w / colour.a};
            }
        }
    }

private:
    struct Triangle {
        const Face* face;
        glm::vec3 origin; ///< The first corner.
        /// Gradients, per column and per row, of the barycentric weights of the second, third and first corners.
        glm::vec3 across;
        glm::vec3 down;
        glm::vec2 uv;
        glm::mat2 uvAxes;

        glm::vec2 weightsAt(glm::vec2 sample) const {
            return glm::vec2(across) * (sample.x - origin.x) + glm::vec2(down) * (sample.y - origin.y);
        }
    };

    /// Sums over the covered samples: the albedo and their number; the world-space normal and the sky's visibility.
    struct Pixel {
        glm::vec4 colour{0};
        glm::vec4 normal{0};
    };

    Triangle setUp(const Face& face) const {
        const glm::vec3 a = points_[face.corners[0]];
        const glm::vec3 toB = points_[face.corners[1]] - a;
        const glm::vec3 toC = points_[face.corners[2]] - a;
        const float area = perpDot(toB, toC);
        const glm::vec2 uv = vertices_[face.corners[0]].uv;
        return {&face,
                a,
                glm::vec3(toC.y, -toB.y, toB.y - toC.y) / area,
                glm::vec3(-toC.x, toB.x, toC.x - toB.x) / area,
                uv,
                {vertices_[face.corners[1]].uv - uv, vertices_[face.corners[2]].uv - uv}};
    }

    /// As in MSAA, the vertices' values are taken once, at the centroid of the samples in `mask`. Textures have no
    /// mipmaps, so they are read for each.
    void shade(const Triangle& triangle, glm::vec2 corner, unsigned mask, const glm::mat3& axes, float normalBend,
               Pixel& pixel) const {
        const SurfaceMaterial& material = *triangle.face->material;
        const TextureSet* const texture =
            material.texture && !material.texture->colours.values.empty() ? material.texture.get() : nullptr;
        const auto count = static_cast<float>(std::popcount(mask));
        glm::vec2 centroid(0);
        glm::vec3 tint(texture ? 0 : count);
        for (; mask != 0; mask &= mask - 1) {
            const int sample = std::countr_zero(mask);
            const glm::vec2 weights = triangle.weightsAt(corner + glm::vec2(sample % 2, sample / 2));
            centroid += weights;
            if (texture)
                tint += texture->gain * linearOf(nearestTexel(texture->colours, triangle.uv + triangle.uvAxes * weights,
                                                              texture->repeats));
        }
        centroid /= count;
        const std::uint32_t* const corners = triangle.face->corners;
        const auto interpolate = [&](glm::vec3 PosedVertex::*member) {
            const glm::vec3 first = vertices_[corners[0]].*member;
            return first + (vertices_[corners[1]].*member - first) * centroid.x +
                   (vertices_[corners[2]].*member - first) * centroid.y;
        };
        const glm::vec3 albedo = interpolate(&PosedVertex::colour) * tint / count;
        const glm::vec3 normal = interpolate(&PosedVertex::normal);
        const bool isBack = glm::dot(normal, axes[2]) < 0;
        const glm::vec4 sky = vertices_[corners[0]].sky;
        pixel.colour += count * glm::vec4(isBack ? undersideOf(albedo, material.underside) : albedo, 1);
        pixel.normal +=
            count *
            glm::vec4((isBack ? -normal : normal) + glm::vec3(sky) * (material.twoSided ? normalBend / 127 : 0), sky.w);
    }

    std::span<const PosedVertex> vertices_;
    std::span<const glm::vec3> points_;
    int top_;
    Grid<float> depths_;
    Grid<std::uint32_t> visible_; ///< One more than an index into `triangles_`, or 0.
    std::vector<Triangle> triangles_;
};

std::vector<SoftwareRasteriser::Face> SoftwareRasteriser::facesByDepth(const std::vector<glm::vec3>& points,
                                                                       int rows) const {
    constexpr std::size_t slices = 64;
    Bounds bounds;
    for (const glm::vec3 point : points)
        bounds.add(point);
    const float slicesPerMetre = (slices - 1) / std::max(bounds.max.z - bounds.min.z, 1e-20F);
    const auto sliceOf = [&](const Face& face) {
        return std::min(static_cast<std::size_t>((bounds.max.z - points[face.corners[0]].z) * slicesPerMetre),
                        slices - 1);
    };

    std::vector<Face> faces;
    faces.reserve(indices_.size() / 3);
    std::array<std::size_t, slices + 1> starts{};
    for (const std::uint32_t* corners = indices_.data(); const MeshBatch& batch : mesh_.batches) {
        for (const std::uint32_t* const end = corners + 3 * batch.triangles(); corners != end; corners += 3) {
            const glm::vec3 a = points[corners[0]];
            const glm::vec3 b = points[corners[1]];
            const glm::vec3 c = points[corners[2]];
            const float top = std::max(std::min({a.y, b.y, c.y}), 0.0F);
            const float bottom = std::min(std::max({a.y, b.y, c.y}), static_cast<float>(rows - 1));
            if (perpDot(b - a, c - a) != 0 && top <= bottom && ceiling(top) <= static_cast<int>(bottom))
                ++starts[sliceOf(faces.emplace_back(
                             Face{ceiling(top), static_cast<int>(bottom), corners, &batch.material})) +
                         1];
        }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    std::vector<Face> sorted(faces.size());
    for (const Face& face : faces)
        sorted[starts[sliceOf(face)]++] = face;
    return sorted;
}

TextureSet SoftwareRasteriser::render(const glm::mat3& axes, const Rectangle& viewRect, glm::ivec2 size,
                                      float normalBend) const {
    const glm::ivec2 samples = 2 * size;
    const glm::vec2 scale = glm::vec2(samples) / glm::max(viewRect.size(), 1e-20F);
    std::vector<glm::vec3> points(vertices_.size());
    std::ranges::transform(vertices_, points.begin(), [&](const PosedVertex& vertex) {
        const glm::vec3 viewPosition = vertex.position * axes;
        return glm::vec3(glm::vec2(viewPosition.x - viewRect.min.x, viewRect.max.y - viewPosition.y) * scale - 0.5F,
                         viewPosition.z);
    });
    const std::vector<Face> faces = facesByDepth(points, samples.y);

    TextureSet rendered{.colours = Image(size.x, size.y, glm::u8vec4(0)),
                        .normals = Image(size.x, size.y, {128, 128, 255, 255}),
                        .alphaTested = true};
    const auto drawBand = [&](std::size_t begin, std::size_t end) {
        Band band(vertices_, points, static_cast<int>(begin), glm::ivec2(samples.x, end - begin));
        for (const Face& face : faces)
            band.rasterise(face);
        band.resolve(axes, normalBend, rendered);
    };
    const int rowsPerBand = 2 * std::max(samplesPerBand / (2 * samples.x), 16);
    parallelRanges(static_cast<std::size_t>(samples.y), drawBand, static_cast<std::size_t>(rowsPerBand));
    rendered.colours = removeFringe(std::move(rendered.colours));
    return rendered;
}

Image applyLighting(const TextureSet& rendered) {
    Image image = rendered.colours;
    const glm::vec3 lightDirection = glm::normalize(glm::vec3(-0.5F, 0.6F, 0.65F));
    for (std::size_t index = 0; index < image.values.size(); ++index) {
        const float light =
            0.35F + 1.1F * std::max(glm::dot(normalOfTexel(rendered.normals.values[index]), lightDirection), 0.0F);
        image.values[index] = {glm::u8vec3(texelOf(linearOf(image.values[index]) * light)), image.values[index].a};
    }
    return image;
}

} // namespace sward
