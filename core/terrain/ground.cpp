#include "core/terrain/ground.h"

#include "core/terrain/height_field.h"
#include "core/terrain/mesh_ground.h"

namespace sward {

GroundPointer Ground::of(const Project& project, const GroundPointer& earlier) {
    Terrain terrain = project.room ? Terrain{.size = project.room->size} : project.terrain;
    const glm::vec2 corner = project.room ? glm::dvec2(0) : terrain.size / -2.0;
    if (earlier && earlier->terrain() == terrain && (terrain.level || earlier->extent().min == corner))
        return earlier;
    if (terrain.level)
        return std::make_shared<const MeshGround>(terrain);
    return std::make_shared<const HeightField>(terrain, corner, dynamic_cast<const HeightField*>(earlier.get()));
}

} // namespace sward
