#include "core/scene/sower.h"

#include "core/scene/stand.h"

namespace sward {

const std::shared_ptr<const Scenery>& Sower::sceneryOf(const Project& project) {
    const GroundPointer ground = Ground::of(project, scenery_ ? scenery_->ground() : nullptr);
    if (!scenery_ || scenery_->ground() != ground || scenery_->obstacles() != project.obstacles)
        scenery_ = std::make_shared<const Scenery>(ground, project.obstacles);
    return scenery_;
}

Sowings Sower::sowingsOf(const Project& project, const Pool& pool, const OptionsOf& optionsOf) {
    Sowings sowings;
    std::vector<Stand::Member> members;
    std::vector<Sowing*> rivals;
    for (const Specimen& specimen : pool.specimens()) {
        Sowing& sowing =
            sowings.try_emplace(specimen, *project.findSpecies(specimen.species), project, specimen.seed).first->second;
        sowing.fortune.sites = specimen.sites;
        if (!specimen.plant)
            continue;
        const Plant& plant = project.plants[*specimen.plant];
        sowing.fortune.cuts = plant.cuts;
        sowing.fortune.browsings = browsingsOf(plant, project.tramplers);
        if (pool.feelsItsPlace(plant))
            sowing.plot = {sceneryOf(project), pool.stopsOf(plant), plant.rotation, plant.scale};
        if (plant.individual) {
            members.push_back({sowing, plant, optionsOf(specimen.species)});
            rivals.push_back(&sowing);
        }
    }

    if (!stand_ || stand_->members() != members)
        stand_ = members.size() > 1 ? std::make_shared<Stand>(std::move(members)) : nullptr;
    for (std::size_t member = 0; stand_ && member < rivals.size(); ++member) {
        rivals[member]->stand = stand_;
        rivals[member]->member = member;
    }
    return sowings;
}

} // namespace sward
