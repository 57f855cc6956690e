#include "core/plant/portrait.h"

#include "core/base/mipmaps.h"

namespace sward {
namespace {

glm::u8vec4 nearestTexel(const Image& image, glm::vec2 uv, bool repeats) {
    const glm::vec2 size(image.width, image.height);
    const glm::ivec2 at(glm::clamp((repeats ? glm::fract(uv) : uv) * size, glm::vec2(0), size - 1.0F));
    return image.at(at.x, at.y);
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
    const auto at = [&](std::uint32_t corner) { return vertices_[indices_[sample.firstIndex + corner]].*member; };
    return at(0) + (at(1) - at(0)) * sample.weights.x + (at(2) - at(0)) * sample.weights.y;
}

void Sitter::rasterise(std::uint32_t firstIndex, const Finish& finish, const std::vector<glm::vec3>& points,
                       Grid<Sample>& samples) const {
    const glm::vec3 a = points[indices_[firstIndex]];
    const glm::vec3 b = points[indices_[firstIndex + 1]];
    const glm::vec3 c = points[indices_[firstIndex + 2]];
    const float area = signedArea(b - a, c - a);
    if (area == 0)
        return;
    const glm::vec2 last(samples.width - 1, samples.height - 1);
    const glm::ivec2 low(glm::clamp(glm::ceil(glm::vec2(glm::min(a, glm::min(b, c)))), glm::vec2(0), last + 1.0F));
    const glm::ivec2 high(glm::clamp(glm::floor(glm::vec2(glm::max(a, glm::max(b, c)))), glm::vec2(-1), last));
    const bool cutOut = finish.texture && finish.texture->cutOut;

    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            const glm::vec2 offset = glm::vec2(x, y) - glm::vec2(a);
            const glm::vec2 weights = glm::vec2(signedArea(offset, c - a), signedArea(b - a, offset)) / area;
            const Sample sample{a.z + (b.z - a.z) * weights.x + (c.z - a.z) * weights.y, firstIndex, weights, &finish};
            if (weights.x >= 0 && weights.y >= 0 && weights.x + weights.y <= 1 &&
                sample.depth > samples.at(x, y).depth &&
                (!cutOut ||
                 nearestTexel(finish.texture->colours, blend(sample, &PosedVertex::uv), finish.texture->repeats).a >=
                     128))
                samples.at(x, y) = sample;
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
    for (std::uint32_t first = 0; const Batch& batch : mesh_.batches)
        for (std::size_t triangle = 0; triangle < batch.triangles(); ++triangle, first += 3)
            rasterise(first, batch.finish, points, samples);

    Texture portrait{.colours = Image(size.x, size.y, glm::u8vec4(0)),
                     .normals = Image(size.x, size.y, {128, 128, 255, 255}),
                     .cutOut = true};
    for (int texel = 0; texel < size.x * size.y; ++texel) {
        const glm::ivec2 at(texel % size.x, texel / size.x);
        glm::vec4 colour(0);
        glm::vec4 normal(0);
        for (int corner = 0; corner < 4; ++corner) {
            const Sample& sample = samples.at(2 * at.x + corner % 2, 2 * at.y + corner / 2);
            if (!sample.finish)
                continue;
            glm::vec3 albedo = blend(sample, &PosedVertex::colour);
            if (const Texture* texture = sample.finish->texture.get(); texture && !texture->colours.values.empty())
                albedo *= texture->gain *
                          linearOf(nearestTexel(texture->colours, blend(sample, &PosedVertex::uv), texture->repeats));
            const glm::vec3 facing = blend(sample, &PosedVertex::normal) * axes;
            colour += glm::vec4(albedo, 1);
            const glm::vec4 sky = vertices_[indices_[sample.firstIndex]].sky;
            const glm::vec3 lean = sample.finish->thin ? glm::vec3(sky) * axes * (rounding / 127) : glm::vec3(0);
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
