#pragma once

#include "core/grass/grass_field.h"

namespace sward {

/// In room pixels, with y down. The layout is that of a GameMaker vertex buffer.
struct SpriteVertex {
    glm::vec3 position; ///< z is minus the y of the sprite's bottom edge.
    glm::vec2 uv;
    glm::u8vec4 colour;
};

/// Two triangles for a sprite of that size, with its foot at `foot`. It lies on whole pixels.
void appendSprite(std::vector<SpriteVertex>& vertices, glm::vec2 foot, glm::vec2 size, glm::vec2 uRange,
                  glm::u8vec4 bottom, glm::u8vec4 top);

/// Six vertices for each root of a room's layer. Throws a `Fault` if there are too many.
std::vector<SpriteVertex> spritesOf(const GrassField& field, std::optional<double> time = {});

/// A small figure, to show what the grass hides.
Image standInSprite();

} // namespace sward
