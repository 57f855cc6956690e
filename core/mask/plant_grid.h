#pragma once

#include "core/base/geometry.h"
#include "core/model/tile_map.h"
#include "core/plant/timeline/site.h"

#include <span>

namespace sward {

/// What scattered plants must have in common to share a mesh.
struct PlantPrototype {
    int species = 0;
    int seed = 1;
    double maturity = 1;
    Site site;

    auto operator<=>(const PlantPrototype&) const = default;
};

/// One of up to millions, so it is small.
struct GridPlant {
    glm::vec3 position; ///< On the ground.
    float rotation = 0; ///< In degrees.
    float scale = 1;
    float crownRadius = 0;       ///< 0 if it is too low to shade the ground.
    std::uint16_t prototype = 0; ///< In its tile.
    /// It is both a layer's plant and a placed one. The first keeps other layers clear, and the second is drawn.
    bool isPromoted = false;

    bool operator==(const GridPlant&) const = default;
};

/// The plants in a square of ground.
class PlantTile {
public:
    static constexpr float metres = 32;

    PlantTile(std::vector<GridPlant> plants, std::vector<PlantPrototype> prototypes);

    static TileIndex indexAt(glm::vec2 point) { return TileIndex::at(point * (tileMetres / metres)); }
    static Rectangle extentOf(TileIndex tile) {
        return {glm::vec2(tile.x, tile.z) * metres, glm::vec2(tile.x + 1, tile.z + 1) * metres};
    }

    const std::vector<GridPlant>& plants() const { return plants_; }
    const std::vector<PlantPrototype>& prototypes() const { return prototypes_; }
    const Bounds& roots() const { return roots_; }
    float maxScale() const { return maxScale_; }
    float maxCrownRadius() const { return maxCrownRadius_; }

    /// Visits at least the plants within `region`. This must be tile `own`.
    template <class Visit>
    void forEachIn(TileIndex own, const Rectangle& region, const Visit& visit) const {
        const glm::vec2 corner = extentOf(own).min;
        const glm::ivec2 first = cellAt(region.min - corner);
        const glm::ivec2 last = cellAt(region.max - corner);
        for (int z = first.y; z <= last.y; ++z)
            for (std::uint32_t index = startOf({first.x, z}); index < startOf({last.x + 1, z}); ++index)
                visit(plants_[index]);
    }

    bool operator==(const PlantTile& other) const {
        return plants_ == other.plants_ && prototypes_ == other.prototypes_;
    }

private:
    static constexpr int cells = 8;

    static glm::ivec2 cellAt(glm::vec2 offset) { return glm::clamp(offset * (cells / metres), 0.0F, cells - 1.0F); }
    std::uint32_t startOf(glm::ivec2 cell) const { return starts_.begin()[cell.y * cells + cell.x]; }

    std::vector<GridPlant> plants_; ///< By cell.
    std::vector<PlantPrototype> prototypes_;
    std::array<std::uint32_t, cells * cells + 1> starts_{};
    Bounds roots_;
    float maxScale_ = 0;
    float maxCrownRadius_ = 0;
};

/// Plants, indexed by position. Tiles are immutable, so comparing their pointers detects changes.
class PlantGrid {
public:
    using Tiles = std::map<TileIndex, std::shared_ptr<const PlantTile>>;

    PlantGrid() = default;
    explicit PlantGrid(Tiles tiles);

    const Tiles& tiles() const { return tiles_; }
    /// The same tiles, for parallel loops.
    const std::vector<const PlantTile*>& tileList() const { return tileList_; }
    /// Sorted.
    const std::vector<PlantPrototype>& prototypes() const { return prototypes_; }
    const Bounds& roots() const { return roots_; }
    float maxScale() const { return maxScale_; }
    float maxCrownRadius() const { return maxCrownRadius_; }
    /// Without the promoted ones.
    std::size_t count() const { return count_; }

    /// Calls `visit(plant, distance)` for the plants whose roots are within `reach`.
    template <class Visit>
    void forEachNear(glm::vec2 point, float reach, const Visit& visit) const {
        forEachNearWithTile(point, reach, [&](const PlantTile& /*tile*/, const GridPlant& plant, float distance) {
            visit(plant, distance);
        });
    }

    /// The same, with each plant's tile as the first argument.
    template <class Visit>
    void forEachNearWithTile(glm::vec2 point, float reach, const Visit& visit) const {
        const Rectangle region = Rectangle{point, point}.expanded(reach);
        const TileIndex first = PlantTile::indexAt(region.min);
        const TileIndex last = PlantTile::indexAt(region.max);
        for (int x = first.x; x <= last.x && reach > 0; ++x)
            for (auto tile = tiles_.lower_bound({x, first.z});
                 tile != tiles_.end() && tile->first <= TileIndex{x, last.z}; ++tile)
                tile->second->forEachIn(tile->first, region, [&](const GridPlant& plant) {
                    if (const float distance = glm::distance(xz(plant.position), point); distance < reach)
                        visit(*tile->second, plant, distance);
                });
    }

    /// To the nearest root, and at most `reach`.
    float distanceAt(glm::vec2 point, float reach) const;
    /// Covers the ground within `reach` of every plant that differs from `earlier`.
    std::vector<Rectangle> changesSince(const PlantGrid& earlier, float reach) const;

private:
    Tiles tiles_;
    std::vector<const PlantTile*> tileList_;
    std::vector<PlantPrototype> prototypes_;
    Bounds roots_;
    float maxScale_ = 0;
    float maxCrownRadius_ = 0;
    std::size_t count_ = 0;
};

/// The plants that scatter layers have generated, and the placed ones that they and other masks depend on.
struct Scatter {
    using GridPointer = std::shared_ptr<const PlantGrid>;

    struct Layer {
        std::string name;
        GridPointer plants;
        double align = 0;
        double sink = 0;

        bool operator==(const Layer&) const = default;
    };

    GridPointer placed = std::make_shared<const PlantGrid>();
    std::vector<Layer> layers;              ///< Those that are not hidden, in order.
    std::vector<PlantPrototype> prototypes; ///< Of all layers, sorted. Empty if only masks read the plants.
    std::string problem;                    ///< Names a layer that is left empty because it is past a limit.

    /// The placed plants if `name` is empty. Null if there is no such layer.
    const PlantGrid* findPlants(std::string_view name) const;
    /// 1 under the middle of a crown, and 0 in the open.
    float shadeAt(glm::vec2 point) const;
    /// Covers the ground within `reach`, or under the crown, of every plant that differs from `earlier`.
    std::vector<Rectangle> changesSince(const Scatter& earlier, float reach) const;

    bool operator==(const Scatter&) const = default;
};

using ScatterPointer = std::shared_ptr<const Scatter>;

} // namespace sward
