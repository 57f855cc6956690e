#pragma once

#include "core/model/project.h"

#include <map>
#include <set>

namespace sward {

/// What plants have in common if they can share their meshes.
struct Specimen {
    int species;
    std::int64_t seed;

    auto operator<=>(const Specimen&) const = default;
};

/// The seeded variants that a project's plants share. A species' first seeds are grown, as many as it has `variants`;
/// a plant with a further seed borrows one of those.
class Pool {
public:
    explicit Pool(const Project& project);

    Specimen specimenOf(const Plant& plant) const;

    /// With one for each species that has no plants, so that its rules and its timeline can be worked on.
    const std::set<Specimen>& specimens() const { return specimens_; }

    /// Whether the species has so many plants that levels of detail pay.
    bool isCrowd(int species) const { return crowds_.contains(species); }

    /// What a grass layer of that species draws.
    static std::vector<Specimen> specimensOfLayer(const Species& species);

private:
    std::map<int, std::vector<std::int64_t>> seeds_;
    std::set<Specimen> specimens_;
    std::set<int> crowds_;
};

} // namespace sward
