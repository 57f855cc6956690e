#include "render/plants/impostor_textures.h"

#include "core/assets/mipmaps.h"
#include "core/base/result.h"

#include <fmt/format.h>

#include <set>

namespace sward {
namespace {

constexpr glm::ivec2 atlasSize = Impostor::tileSize * glm::ivec2(Impostor::azimuths, Impostor::elevations);
/// As many as `buildAlphaTestedMipmaps` makes.
constexpr int atlasLevels = 6;

} // namespace

void ImpostorTextures::dropExpired() {
    std::erase_if(layers_, [this](const auto& entry) {
        const bool isExpired = entry.first.expired();
        if (isExpired)
            free_.push_back(entry.second);
        return isExpired;
    });
    if (layers_.empty())
        *this = {};
}

void ImpostorTextures::grow(int extraLayers) {
    const int capacity =
        std::min(capacity_ + std::max(extraLayers, capacity_ / 2) + 8, gl::getInteger(GL_MAX_ARRAY_TEXTURE_LAYERS));
    if (capacity < capacity_ + extraLayers)
        throw Error(
            fmt::format("this graphics driver cannot hold more than {} impostors; use fewer variants", capacity));
    std::array larger{gl::makeTextureArray(GL_SRGB8_ALPHA8, {atlasSize, capacity}, atlasLevels),
                      gl::makeTextureArray(GL_RGBA8, {atlasSize, capacity}, atlasLevels)};
    for (std::size_t index = 0; index < larger.size() && capacity_ > 0; ++index)
        for (int level = 0; level < atlasLevels; ++level)
            glCopyImageSubData(coloursAndNormals_[index].name(), GL_TEXTURE_2D_ARRAY, level, 0, 0, 0,
                               larger[index].name(), GL_TEXTURE_2D_ARRAY, level, 0, 0, 0, atlasSize.x >> level,
                               atlasSize.y >> level, capacity_);
    coloursAndNormals_ = std::move(larger);
    while (capacity_ < capacity)
        free_.push_back(capacity_++);
}

void ImpostorTextures::add(std::span<const std::shared_ptr<const Impostor>> impostors) {
    std::set<std::shared_ptr<const Impostor>> missing;
    std::ranges::copy_if(impostors, std::inserter(missing, missing.end()),
                         [this](const auto& impostor) { return !layers_.contains(impostor); });
    if (missing.size() > free_.size())
        grow(static_cast<int>(missing.size() - free_.size()));
    for (const std::shared_ptr<const Impostor>& impostor : missing) {
        const std::vector<Image> colours = buildAlphaTestedMipmaps(impostor->atlas.colours);
        Image normals = impostor->atlas.normals;
        for (int level = 0; level < atlasLevels; ++level) {
            if (level > 0)
                normals = resize(normals, atlasSize >> level, ColourSpace::Data);
            gl::writeLayer(coloursAndNormals_[0], free_.back(), colours.at(static_cast<std::size_t>(level)), level);
            gl::writeLayer(coloursAndNormals_[1], free_.back(), normals, level);
        }
        layers_[impostor] = free_.back();
        free_.pop_back();
    }
}

void ImpostorTextures::bind() const {
    glBindTextureUnit(PassUnit, coloursAndNormals_[0].name());
    glBindTextureUnit(NormalsUnit, coloursAndNormals_[1].name());
}

} // namespace sward
