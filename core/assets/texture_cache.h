#pragma once

#include "core/assets/surface_material.h"
#include "core/base/geometry.h"
#include "core/base/lru_cache.h"
#include "core/lsystem/turtle/organs.h"

#include <map>
#include <optional>
#include <tuple>

namespace sward {

/// A module's geometry rendered to a texture from +Z (the turtle's up axis).
struct BakedCard {
    TexturePointer texture;
    Rectangle extent; ///< In metres.
};

/// Generated and processed textures, which take much longer to make than the geometry that uses them. Thread-safe.
class TextureCache {
    MemoryBudget ownBudget_;

public:
    using ImagePointer = std::shared_ptr<const Image>;
    /// A hash of the rules, the organ's index, the rule table, the params, and `ExternalAssets::version`.
    using CardKey = std::tuple<std::uint64_t, std::size_t, std::string, std::map<std::string, double>, std::uint64_t>;

    /// `budget` must outlive the cache. Without one, it has a default budget to itself.
    explicit TextureCache(MemoryBudget* budget = nullptr)
        : barks(8, bytesOfTexture, budget ? *budget : ownBudget_),
          leaves(48, bytesOfTexture, budget ? *budget : ownBudget_),
          images(64, bytesOfTexture, budget ? *budget : ownBudget_),
          cards(24, bytesOfCard, budget ? *budget : ownBudget_),
          cardsByLooks(8, bytesOfCard, budget ? *budget : ownBudget_) {}

    LruCache<lsys::Bark, TexturePointer> barks;
    /// Keyed by the parameters of the leaf's outline and veins.
    LruCache<std::array<float, 8>, TexturePointer> leaves;
    /// Keyed by a generated texture, the colour and normal images that override it, and whether it repeats.
    LruCache<std::tuple<TexturePointer, ImagePointer, ImagePointer, bool>, TexturePointer> images;
    LruCache<CardKey, std::optional<BakedCard>> cards;
    /// Keyed by a hash of the mesh that it shows, which most edits of the rules leave as it is.
    LruCache<std::uint64_t, std::optional<BakedCard>> cardsByLooks;

private:
    static std::size_t bytesOfCard(const std::optional<BakedCard>& card) {
        return card ? bytesOfTexture(card->texture) : 0;
    }
};

/// A procedural, tileable grey bark texture, with v along the stem. Null for `Bark::None`.
TexturePointer barkTexture(lsys::Bark bark, TextureCache& cache);

/// The leaf's width divided by its length.
float aspectRatioOf(const lsys::OrganDecl& leaf);

/// A procedural, alpha-tested texture of the leaf's outline and veins, filling the image with its base at the bottom.
/// It is pale, since the material supplies the colour.
TexturePointer leafTexture(const lsys::OrganDecl& leaf, TextureCache& cache);

} // namespace sward
