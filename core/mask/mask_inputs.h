#pragma once

#include "core/mask/plant_grid.h"
#include "core/terrain/ground.h"
#include "core/terrain/path_line.h"

namespace sward {

/// All that a mask's filters can read. Copies are cheap.
class MaskInputs {
public:
    /// Bare ground, without paths, plants or painted sites.
    MaskInputs(GroundPointer ground); // NOLINT(google-explicit-constructor)
    /// Without `scatter`, there are no plants.
    MaskInputs(const Project& project, GroundPointer ground, ScatterPointer scatter = nullptr);

    const GroundPointer& ground() const { return ground_; }
    const SiteMaps& paintedSite() const { return site_; }
    const std::vector<PathLine>& paths() const { return *paths_; }
    const Scatter& scatter() const { return *scatter_; }
    const ScatterPointer& sharedScatter() const { return scatter_; }
    void setScatter(ScatterPointer scatter) { scatter_ = std::move(scatter); }

    Site siteAt(glm::vec2 point) const { return ground_->siteAt(site_, point); }
    /// To the nearest edge: negative on a path, and at most `reach`.
    float distanceToPathAt(glm::vec2 point, float reach) const;
    /// How far the filter selects a point.
    float weightAt(const MaskFilter& filter, glm::vec2 point) const;

    // These cover every difference from `earlier`.

    /// In the ground, in where its water stands, and in what the filters read.
    std::vector<Rectangle> changesSince(const MaskInputs& earlier, std::span<const MaskFilter> filters) const;
    std::vector<Rectangle> siteChangesSince(const MaskInputs& earlier) const;
    /// Within `reach` of a path's soft edge.
    std::vector<Rectangle> pathChangesSince(const MaskInputs& earlier, float reach) const;

private:
    float valueAt(const MaskFilter& filter, glm::vec2 point) const;

    GroundPointer ground_;
    SiteMaps site_;
    std::shared_ptr<const std::vector<PathLine>> paths_;
    ScatterPointer scatter_;
};

inline void appendAll(std::vector<Rectangle>& changes, const std::vector<Rectangle>& more) {
    changes.insert(changes.end(), more.begin(), more.end());
}

} // namespace sward
