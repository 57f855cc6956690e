#include "core/mask/splat_map.h"

#include "core/mask/ground_texture.h"

namespace sward {
namespace {

constexpr int maxSplatSide = 1024;

float wetnessAt(const Ground& ground, glm::vec2 point) {
    constexpr float wetHeight = 0.22F;
    const float depth = std::max(ground.waterDepthAt(point), -1.0F);
    return depth <= -wetHeight ? 0
                               : glm::smoothstep(-wetHeight, -0.02F, depth) *
                                     (1 - glm::smoothstep(0.2F, 0.9F, ground.water().distanceAt(point, 1)));
}

} // namespace

DirtyRect SplatMap::update(const Project& project, const MaskInputs& inputs, std::optional<MaskField> overlay) {
    std::vector<GroundLayer> materials;
    std::ranges::remove_copy_if(project.materials, std::back_inserter(materials), &GroundLayer::hidden);
    std::array<std::optional<MaskField>, Count> fields;
    meanColours_.clear();
    for (std::size_t index = 0; const GroundLayer& layer : materials) {
        fields[index++].emplace(Mask::of(layer), inputs);
        meanColours_.push_back(layer.colour.linear() * (layer.images.colours
                                                            ? groundTextureOf(layer.pattern, layer.images)->meanColour
                                                            : glm::vec3(1)));
    }
    fields[Overlay] = std::move(overlay);
    isBlank_ = materials.empty() && !fields[Overlay] && inputs.ground()->water().empty();

    const GroundMap map(inputs.ground()->extent(), isBlank_ ? 1 : maxSplatSide);
    std::vector<Rectangle> changes{map.ground};
    if (map != map_) {
        images_.fill(Image(map.size.x, map.size.y, glm::u8vec4(0)));
    } else if (inputs_ && std::ranges::equal(materials, materials_, {}, &GroundLayer::name, &GroundLayer::name)) {
        changes = inputs.changesSince(*inputs_, {});
        appendAll(changes, inputs.pathChangesSince(*inputs_, 0.5F));
        for (std::size_t channel = 0; channel < Count; ++channel) {
            const std::optional<MaskField>& now = fields[channel];
            const std::optional<MaskField>& before = fields_[channel];
            if (now && before)
                appendAll(changes, now->changesSince(*before));
            else if (now || before)
                changes.push_back(map.ground);
        }
    }
    map_ = map;
    materials_ = std::move(materials);
    inputs_ = inputs;
    fields_ = std::move(fields);
    const DirtyRect dirty = map_.texelsOf(changes);
    forEachRow(dirty, [&](int row) { drawRow(row, dirty); });
    return dirty;
}

void SplatMap::drawRow(int row, const DirtyRect& texels) {
    const auto toTexel = [](float fraction) { return static_cast<std::uint8_t>(std::lround(255 * fraction)); };
    const Ground& ground = *inputs_.value().ground();
    for (std::size_t channel = 0; channel < Count; ++channel) {
        const std::optional<MaskField>& field = fields_[channel];
        std::optional<MaskSampler> sampler = field ? std::optional<MaskSampler>(*field) : std::nullopt;
        for (int x = texels.begin.x; x < texels.end.x; ++x)
            at(channel, x, row) =
                toTexel(sampler                                         ? sampler->at(map_.pointAt(x, row))
                        : channel == Wetness && !ground.water().empty() ? wetnessAt(ground, map_.pointAt(x, row))
                                                                        : 0);
    }
    for (const PathLine& path : inputs_.value().paths()) {
        const auto own = static_cast<std::size_t>(
            std::ranges::find(materials_, path.path.material, &GroundLayer::name) - materials_.begin());
        const float reach = static_cast<float>(path.path.softness) + 0.3F;
        for (int x = texels.begin.x; x < texels.end.x && own < materials_.size(); ++x) {
            const float weight = 1 - glm::smoothstep(-0.2F, reach, path.distanceToEdge(map_.pointAt(x, row), reach));
            at(own, x, row) = std::max(at(own, x, row), toTexel(weight));
            // Feet wear away most of what would lie on it.
            for (std::size_t above = own + 1; above < materials_.size() && weight > 0; ++above)
                at(above, x, row) = toTexel(static_cast<float>(at(above, x, row)) / 255 * (1 - 0.75F * weight));
        }
    }
}

Grid<std::uint8_t> SplatMap::channel(std::size_t index) const {
    Grid<std::uint8_t> values(map_.size.x, map_.size.y);
    std::ranges::transform(images_[index / 4].values, values.values.begin(),
                           [index](glm::u8vec4 texel) { return texel[static_cast<int>(index % 4)]; });
    return values;
}

glm::vec3 SplatMap::colourAt(glm::vec2 uv, glm::vec3 base) const {
    const glm::ivec2 texel = glm::min(glm::ivec2(uv * glm::vec2(map_.size)), map_.size - 1);
    const auto weightOf = [&](std::size_t channel) {
        return static_cast<float>(images_[channel / 4].at(texel.x, texel.y)[static_cast<int>(channel % 4)]) / 255;
    };
    for (std::size_t index = 0; index < meanColours_.size(); ++index)
        base = glm::mix(base, meanColours_[index], glm::smoothstep(0.1F, 0.9F, weightOf(index)));
    return base * (1 - 0.45F * weightOf(Wetness));
}

glm::vec3 SplatMap::meanColour(glm::vec3 base) const {
    constexpr int side = 16;
    glm::vec3 sum(0);
    for (int index = 0; index < side * side && !isBlank_; ++index)
        sum += colourAt((glm::vec2(index % side, index / side) + 0.5F) / float{side}, base) - base;
    return base + sum / float{side * side};
}

} // namespace sward
