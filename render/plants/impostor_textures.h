#pragma once

#include "core/plant/bake/impostor.h"
#include "render/gl/objects.h"

#include <map>
#include <span>

namespace sward {

/// The atlases of all impostors, as layers of two texture arrays. Each keeps its layer for as long as it lives.
class ImpostorTextures {
public:
    void dropExpired();
    /// Uploads those that are new. The arrays grow at most once, since that copies them.
    void add(std::span<const std::shared_ptr<const Impostor>> impostors);
    int layerOf(const std::shared_ptr<const Impostor>& impostor) const { return layers_.at(impostor); }
    void bind() const;

private:
    void grow(int extraLayers);

    std::map<std::weak_ptr<const Impostor>, int, std::owner_less<>> layers_;
    std::vector<int> free_;
    int capacity_ = 0;
    std::array<gl::Object, 2> coloursAndNormals_;
};

} // namespace sward
