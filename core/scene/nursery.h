#pragma once

#include "core/plant/grower.h"
#include "core/scene/garden.h"

#include <set>

namespace sward {

/// What a command line can change about all the plants of a project.
struct GrowthOptions {
    std::optional<std::uint64_t> seed;
    std::map<std::string, double> values;
    lsys::Budget budget;
};

/// Compiles a species and readies it to grow from `seed`. The files that its rules name are read only if the project's
/// `folder` is given: words and skeletons do without them.
Checked<Grower> sow(const Species& species, std::int64_t seed, const GrowthOptions& options,
                    const std::optional<std::filesystem::path>& folder = {});

/// Keeps a garden up to date with a project, regrowing only what an edit touched. For one thread at a time.
class Nursery {
public:
    explicit Nursery(GrowthOptions options = {}) : options_(std::move(options)) {}

    const Garden& garden() const { return garden_; }

    /// In place of the options' own, from the next `tend` on.
    void setBudget(int species, const lsys::Budget& budget) { budgets_[species] = budget; }

    /// Grows what `moment` shows, and each plant's adult. Returns whether the garden changed.
    bool tend(const Project& project, const Moment& moment, const std::stop_token& stop = {});

    /// After `tend`: grows one more transition, the nearest to its moment. Returns false when no more is worth its
    /// memory.
    bool growAhead(const std::stop_token& stop = {});

private:
    struct Bed {
        std::string rules;
        Schedule schedule; ///< Of the stages alone, to tell whether an edit of them changes the words.
        bool hasStages = false;
        lsys::Budget budget;
        std::optional<Grower> grower; ///< Nothing after a fault, so that it is not tried again and again.
        Diagnostics diagnostics;
        bool crowded = false;
        std::vector<FileStamp> files;
        std::optional<int> oldest; ///< The step of its oldest plant, when it was last tended.
        bool grown = false;        ///< The garden holds this bed's growth, and not an earlier one.
    };

    Bed& bedFor(const Project& project, Specimen specimen, bool crowded);
    /// The growth, if it has changed. Beds may be tended side by side.
    std::optional<Growth> tendBed(Bed& bed, const Species& species, Specimen specimen,
                                  std::span<const Plant* const> plants, const Moment& moment,
                                  const std::stop_token& stop) const;
    static bool work(Bed& bed, const std::stop_token& stop, const std::function<void(Grower&)>& job);
    bool updateReports();

    GrowthOptions options_;
    std::map<int, lsys::Budget> budgets_;
    std::map<Specimen, Bed> beds_;
    Garden garden_;
};

} // namespace sward
