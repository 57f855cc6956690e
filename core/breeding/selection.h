#pragma once

#include "core/scene/sowing.h"

namespace sward {

/// How a family is bred.
struct Breeding {
    std::size_t offspring = 8;
    int generations = 5;
    double mutation = 0.5;
    std::uint64_t seed = 1;
};

/// What is measured of a grown plant, in metres.
struct Physique {
    double light = 0; ///< The area of its foliage, times the share of the sky that each part sees.
    double leaf = 0;  ///< That area.
    double wood = 0;  ///< The volume of its stems.
    double height = 0;
    std::size_t modules = 0; ///< In its longest word, or the pieces of its drawing if those are more.
};

struct Offspring {
    std::string rules;
    Physique physique;
    double score = 0;
};

/// Breeds descendants of one species. Each is grown alone, in full water and light, and scored for a site. All that it
/// gives compiles, draws something and keeps within a few times the founder's size. Its work throws a `Fault`.
class Breeder {
public:
    Breeder(Sowing founder, GrowthOptions options, Site site);

    const Offspring& founder() const { return founder_; }
    /// Mutants of the parents, and of crosses between them. There are fewer if the rules leave little to change.
    std::vector<Offspring> litterOf(std::span<const Offspring> parents, std::size_t count, double mutation,
                                    std::uint64_t key) const;
    /// The best first. With no generations it is the first litter as it comes. `progress` hears of each generation.
    std::vector<Offspring> select(std::vector<Offspring> parents, const Breeding& breeding,
                                  const std::function<void(int)>& progress = {}) const;
    /// Grown as it was judged.
    PlantMesh meshOf(const std::string& rules) const;

private:
    std::size_t mostModules() const { return 3 * founder_.physique.modules + 5000; }
    Life lifeOf(const std::string& rules, Files files) const;
    Physique measure(const std::string& rules) const;
    double scoreOf(const Physique& physique) const;

    Sowing sowing_;
    GrowthOptions options_;
    Site site_;
    Offspring founder_;
};

} // namespace sward
