#pragma once

#include "core/export/game/game_grass.h"
#include "core/export/game/game_plants.h"

namespace sward {

/// A scene for an engine that runs the kit's own shaders on ground, grass and plants, within the job's budget.
struct GameScene {
    ExportScene ground;
    /// For kits/shaders/water.glsl: a vertex's UVs are its flow, and its colour is as `swardWaterDepth` reads it.
    ExportScene water;
    std::vector<Json> waterUniforms;
    /// For kits/shaders/ground_material.glsl, by uniform. There are none if the ground has no materials and no water.
    std::map<std::string, Image> groundTextures;
    Json groundUniforms;
    glm::vec3 groundAlbedo{0}; ///< With the grass, for the light that bounces off it.
    GamePlants plants;
    std::vector<GameGrass> grass;

    /// Advances the job's progress to `end`. Throws if the scene is empty.
    GameScene(ExportJob& job, double end);

    /// The project's camera, or one that frames the plants and the grass.
    Camera camera(const ExportJob& job) const;
};

} // namespace sward
