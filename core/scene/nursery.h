#pragma once

#include "core/scene/garden.h"

#include <functional>
#include <stop_token>

namespace sward {

/// Keeps a garden up to date with a project, regrowing only what an edit touched. For one thread at a time.
class Nursery {
public:
    explicit Nursery(GrowthOptions options = {}) : options_(std::move(options)) {}

    const Garden& garden() const { return garden_; }
    /// In place of the options' own, from the next `tend` on.
    void setBudget(int species, const lsys::Budget& budget) { budgets_[species] = budget; }

    using Glimpse = std::function<void(Garden)>;
    /// Grows what `moment` shows, and each plant's adult. Returns whether the garden changed. If a lone plant that is
    /// still growing has new rules, `glimpse` first gets a garden in which only the pose that it shows is new.
    bool tend(const Project& project, const Moment& moment, const std::stop_token& stop = {},
              const Glimpse& glimpse = {});
    /// After `tend`: grows one more transition, the nearest to its moment. Returns false when no more is worth its
    /// memory.
    bool growAhead(const std::stop_token& stop = {});

private:
    struct Bed {
        Sowing sowing;
        GrowthOptions options;
        bool crowded = false;
        std::optional<Life> life;    ///< Nothing after a fault, so that it is not tried again and again.
        std::optional<Life> earlier; ///< Of the garden's growth, if some of that may still hold.
        Diagnostics diagnostics;
        std::vector<FileStamp> files;
        std::optional<int> oldest; ///< The position of its oldest plant, when it was last tended.
        bool grown = false;        ///< The garden holds this bed's growth, and not an earlier one.
    };
    /// What needs one bed's meshes.
    struct Users {
        std::vector<const Plant*> plants;
        std::vector<const GrassLayer*> layers;
        bool heldBack = false; ///< Poor sites or animals may keep their roots at any age.
    };

    GrowthOptions optionsOf(int species) const;
    Bed& bedFor(const Specimen& specimen, const Sowing& sowing, bool crowded);
    std::optional<Growth> glimpseOf(Bed& bed, const Specimen& specimen, const Users& users, const Moment& moment,
                                    const std::stop_token& stop) const;
    /// The growth, if it has changed. Beds may be tended side by side.
    std::optional<Growth> tendBed(Bed& bed, const Specimen& specimen, const Users& users, const Moment& moment,
                                  const std::stop_token& stop) const;
    static bool work(Bed& bed, const std::stop_token& stop, const std::function<void(Life&)>& job);
    bool updateReports();

    GrowthOptions options_;
    std::map<int, lsys::Budget> budgets_;
    Sower sower_;
    std::map<Specimen, Bed> beds_;
    Garden garden_;
};

} // namespace sward
