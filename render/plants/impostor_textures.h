#pragma once

#include "core/plant/bake/impostor.h"
#include "render/gl/objects.h"

#include <map>

namespace sward {

/// The atlases of all impostors, as layers of two texture arrays. Each is uploaded on first use, and keeps its layer
/// for as long as it lives.
class ImpostorTextures {
public:
    void dropExpired();
    int layerOf(const std::shared_ptr<const Impostor>& impostor);
    void bind() const;

private:
    void grow();

    std::map<std::weak_ptr<const Impostor>, int, std::owner_less<>> layers_;
    std::vector<int> free_;
    int capacity_ = 0;
    std::array<gl::Object, 2> coloursAndNormals_;
};

} // namespace sward
