#include "render/plants/plant_rasteriser.h"

#include <algorithm>

namespace sward {

// In order of first appearance, so that the triangles' ids, which decide ties of depth, do not depend on pointer
// values.
template <class Draw>
void PlantRasteriser::add(std::vector<Bin<Draw>>& bins, const Draw& draw, const TexturePointer& texture,
                          std::size_t triangles) {
    const bool castsShadows = draw.cascade != Cascades::none;
    auto bin = std::ranges::find_if(bins, [&](const Bin<Draw>& each) {
        return each.first.castsShadows == castsShadows && each.first.texture == texture;
    });
    if (bin == bins.end())
        bin = bins.insert(bin, {{castsShadows, std::is_same_v<Draw, ImpostorDraw>, texture}, {}});
    bin->second.push_back(draw);
    bin->second.back().firstTriangle = static_cast<std::uint32_t>(bin->first.triangles);
    bin->first.triangles += triangles;
}

template <class Draw>
void PlantRasteriser::upload(const std::vector<Bin<Draw>>& bins, gl::Buffer& buffer) {
    std::vector<Draw> all;
    for (const auto& [dispatch, draws] : bins) {
        dispatches_.emplace_back(dispatch).range = {all.size(), all.size() + draws.size()};
        all.insert(all.end(), draws.begin(), draws.end());
    }
    buffer.upload(all);
}

void PlantRasteriser::prepare(const Frame& frame, std::vector<DrawGroup>& groups, PlantGpuCache& cache) {
    dispatches_.clear();
    // The offsets of nearest-vertex morphing are not in the pool.
    const auto usesPool = [&](const DrawGroup& group) {
        return frame.isDeferred() && group.lod != impostorLod && (*group.mesh)->morphRoles.empty();
    };
    std::vector<const MeshPointer*> meshes;
    for (const DrawGroup& group : groups)
        if (usesPool(group))
            meshes.push_back(&group.meshAtLod());
    pool_.makeResident(meshes);
    if (!frame.isDeferred())
        return;

    std::vector<Bin<PlantDraw>> meshBins;
    std::vector<Bin<ImpostorDraw>> impostorBins;
    std::erase_if(groups, [&](const DrawGroup& group) {
        if (group.lod == impostorLod) {
            add(impostorBins, impostorDrawOf(group, cache.impostors()), nullptr, 2 * group.count);
            return true;
        }
        if (!usesPool(group) || !pool_.contains(group.meshAtLod()))
            return false;
        forEachDraw(frame, group, true, [&](PlantDraw draw, const MeshBatch& batch, const TexturePointer& texture) {
            draw.firstPose = pool_.firstPoseOf(group.meshAtLod());
            draw.firstVertex = pool_.firstVertexOf(batch.geometry);
            draw.firstIndex = pool_.firstIndexOf(batch.geometry);
            add(meshBins, draw, texture, group.count * batch.triangles());
        });
        return true;
    });
    upload(meshBins, meshDraws_);
    upload(impostorBins, impostorDraws_);
}

void PlantRasteriser::draw(ComputeRasteriser& rasteriser, PlantGpuCache& cache) {
    pool_.buffer().bindStorage(PosesBuffer);
    for (const Dispatch& dispatch : dispatches_) {
        if (dispatch.castsShadows != rasteriser.drawsShadows())
            continue;
        (dispatch.isImpostor ? impostorDraws_ : meshDraws_).bindStorage(DrawsBuffer);
        if (dispatch.isImpostor)
            cache.impostors().bind();
        else
            cache.bindTexture(dispatch.texture);
        (dispatch.isImpostor ? impostors_ : meshes_).with({rasteriser.macro()}).use();
        rasteriser.dispatch(dispatch.triangles, dispatch.range);
    }
}

} // namespace sward
