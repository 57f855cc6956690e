#pragma once

#include "core/mask/ground_map.h"
#include "core/mask/mask_field.h"

namespace sward {

/// The weights of the ground's materials, four to an image, and the wetness of its shores.
class SplatMap {
public:
    /// After the weights.
    enum Channel : std::size_t { Wetness = GroundLayer::maxCount, Overlay, Count };
    static constexpr std::size_t imageCount = 3;

    /// Redraws only where something differs from the previous call. `overlay` is any layer's mask, to show.
    DirtyRect update(const Project& project, const MaskInputs& inputs, std::optional<MaskField> overlay = {});

    /// The layers that are not hidden, in the order of their channels.
    const std::vector<GroundLayer>& materials() const { return materials_; }
    /// Whether all channels are 0 everywhere. The images then have one texel.
    bool isBlank() const { return isBlank_; }
    const std::array<Image, imageCount>& images() const { return images_; }
    Grid<std::uint8_t> channel(std::size_t index) const;
    /// The ground's mean colour at a position from 0 to 1, over `base`.
    glm::vec3 colourAt(glm::vec2 uv, glm::vec3 base) const;
    glm::vec3 meanColour(glm::vec3 base) const;

private:
    std::uint8_t& at(std::size_t channel, int x, int y) {
        return images_[channel / 4].at(x, y)[static_cast<int>(channel % 4)];
    }
    void drawRow(int row, const DirtyRect& texels);

    GroundMap map_;
    bool isBlank_ = true;
    std::vector<GroundLayer> materials_;
    std::vector<glm::vec3> meanColours_;
    std::optional<MaskInputs> inputs_;
    std::array<std::optional<MaskField>, Count> fields_;
    std::array<Image, imageCount> images_;
};

} // namespace sward
