#include "render/grass/point_clouds.h"

#include "core/base/parallel.h"

#include <set>

namespace sward {

void PointClouds::gather(const GrassField& field, const LayerView& view) {
    constexpr std::size_t mostPoints = 16'000'000;
    constexpr std::size_t patchesAtOnce = 64;
    clouds_.follow(field);
    inView_.clear();
    points_ = 0;
    std::set<TileIndex> seen;
    for (std::span<const VisiblePatch> rest = view.patches(); !rest.empty() && points_ < mostPoints;) {
        const std::span<const VisiblePatch> batch = rest.first(std::min(rest.size(), patchesAtOnce));
        rest = rest.subspan(batch.size());
        std::vector<std::vector<Root>> roots(batch.size());
        parallelFor(batch.size(), [&](std::size_t index) {
            if (const Patch& patch = batch[index].grounded->patch; !clouds_.values.contains(patch.tile))
                roots[index] = field.rootsOf(patch);
        });
        for (std::size_t index = 0; index < batch.size() && points_ < mostPoints; ++index) {
            const auto [cloud, isNew] =
                clouds_.values.try_emplace(*seen.insert(batch[index].grounded->patch.tile).first);
            if (isNew)
                cloud->second.upload(roots[index]);
            inView_.push_back(&cloud->second);
            points_ += cloud->second.bytes() / sizeof(Root);
        }
    }
    std::erase_if(clouds_.values, [&](const auto& entry) { return !seen.contains(entry.first); });
}

void PointClouds::forEach(const std::function<void(GLuint)>& use) const {
    for (const gl::Buffer* cloud : inView_) {
        cloud->bindStorage(2);
        if (cloud->bytes() > 0)
            use(static_cast<GLuint>(cloud->bytes() / sizeof(Root)));
    }
}

} // namespace sward
