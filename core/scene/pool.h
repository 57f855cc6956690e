#pragma once

#include "core/model/project.h"
#include "core/plant/course.h"

#include <map>
#include <set>

namespace sward {

/// What plants have in common if they can share their meshes.
struct Specimen {
    int species;
    std::int64_t seed;
    std::vector<Site> sites;          ///< At each of its stops; empty if none lacks anything.
    std::optional<std::size_t> plant; ///< The one plant that it is, if that is like no other.

    auto operator<=>(const Specimen&) const = default;
};

/// The variants that a project's plants share. A species' first seeds are grown, as many as it has `variants`; a plant
/// with a further seed borrows one of those.
class Pool {
public:
    /// Beyond this many, individuals and plants that are bitten are grown as any other.
    static constexpr std::size_t mostUnique = 256;

    /// The project must outlive it.
    explicit Pool(const Project& project);

    /// By the plant's index.
    const Specimen& specimenOf(std::size_t plant) const { return *ofPlants_[plant]; }
    /// With one for each species that has no plants, so that its rules and its timeline can be worked on.
    const std::set<Specimen>& specimens() const { return specimens_; }
    /// Whether the species has so many plants that levels of detail pay.
    bool isCrowd(int species) const;
    /// Whether the plant is grown against the ground and the obstacles where it stands.
    bool feelsItsPlace(const Plant& plant) const { return plant.individual || feeling_.contains(plant.species); }
    /// Where it stands at first and after each transplanting.
    std::vector<glm::dvec2> stopsOf(const Plant& plant) const;
    /// What a grass layer of that species draws.
    static std::vector<Specimen> specimensOfLayer(const Species& species);

private:
    Specimen sharedSpecimenOf(const Plant& plant, const std::vector<std::int64_t>& seeds) const;

    const Project& project_;
    std::map<int, std::size_t> counts_;
    std::map<int, std::vector<glm::dvec2>> stops_;
    std::set<int> feeling_;
    std::set<Specimen> specimens_;
    std::vector<const Specimen*> ofPlants_;
};

/// One for each time that a grazing animal comes by.
std::vector<Browsing> browsingsOf(const Plant& plant, std::span<const Trampler> tramplers);

} // namespace sward
