#include "core/scene/scene.h"

#include "core/grass/grass_field.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace sward {

Bounds Scene::boundsOf(const GrassLayer& layer) const {
    const Rectangle extent = GrassField(layer, ground->extent()).extent();
    if (extent.empty())
        return {};
    return {{extent.min.x, ground->bounds().min.y, extent.min.y},
            {extent.max.x, ground->bounds().max.y + static_cast<float>(layer.height), extent.max.y}};
}

bool Scene::looksLike(const Scene& other) const {
    const auto samePlant = [](const PlacedPlant& a, const PlacedPlant& b) {
        return a.posed.mesh == b.posed.mesh && a.posed.progress == b.posed.progress && a.transform == b.transform;
    };
    return project && other.project && time == other.time && showsGround == other.showsGround &&
           project->terrain == other.project->terrain && project->wind == other.project->wind &&
           project->grass == other.project->grass && std::ranges::equal(plants, other.plants, samePlant);
}

Bounds Scene::bounds() const {
    Bounds all;
    for (const PlacedPlant& plant : plants)
        all.add(plant.adult);
    for (const GrassLayer& layer : project->grass)
        all.add(boundsOf(layer));
    return all.empty() ? ground->bounds() : all;
}

glm::mat4 placementOf(const Plant& plant, const HeightField& ground) {
    const glm::mat4 standing = glm::translate(glm::mat4(1), ground.pointAt(plant.position));
    return glm::scale(glm::rotate(standing, static_cast<float>(glm::radians(plant.rotation)), axisY),
                      glm::vec3(static_cast<float>(plant.scale)));
}

Scene compose(Snapshot project, std::shared_ptr<const HeightField> ground, const Garden& garden, const Moment& moment) {
    Scene scene{std::move(project), std::move(ground), {}, moment.time};
    for (std::size_t index = 0; index < scene.project->plants.size(); ++index) {
        const Plant& plant = scene.project->plants[index];
        // A sibling stands in while a new seed grows, so that the plant does not blink.
        const auto own = garden.growths.find(Specimen::of(plant));
        const Growth* growth = own != garden.growths.end() ? &own->second : garden.growthOf(plant.species);
        if (!growth)
            continue;
        PlacedPlant placed{
            growth->nearest(garden.ageOf(plant, *scene.project, moment)), placementOf(plant, *scene.ground), {}, index};
        placed.adult.add(growth->adult().reach, placed.transform);
        scene.plants.push_back(std::move(placed));
    }
    return scene;
}

} // namespace sward
