#pragma once

#include "core/base/geometry.h"
#include "core/base/image.h"
#include "core/model/property.h"

#include <memory>

namespace sward {

/// The geometry of a mesh file, in the file's own units and axes.
struct Level {
    struct Object {
        std::string name;
        std::vector<glm::vec3> positions;
        std::vector<glm::vec3> normals;
        std::vector<glm::vec3> colours; ///< Linear.
        std::vector<std::uint32_t> indices;

        // For use as an organ:
        std::vector<glm::vec3> tints; ///< What multiplies the picture or the material.
        std::vector<glm::vec2> uvs;
        std::vector<std::uint32_t> materials;
    };

    std::vector<Object> objects; ///< Each has a name of its own.

    // Only if they were asked for:
    std::vector<std::shared_ptr<const Image>> pictures; ///< By material: its colour texture, or null.
    std::vector<std::string> unreadPictures;            ///< Their names. Placeholders stand for them.
};

enum class PartRole { Ground, Blocker, Ignored };

/// What the artist said about one object of a level. It goes by name, so that it outlasts a change of the file.
struct LevelPart {
    std::string name;
    PartRole role = PartRole::Ground;
    double margin = 0.2;
    UnknownKeys unknown;

    static const PropertyTable<LevelPart>& properties();
    bool operator==(const LevelPart&) const = default;
};

} // namespace sward
