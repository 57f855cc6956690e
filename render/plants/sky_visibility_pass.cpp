#include "render/plants/sky_visibility_pass.h"

#include "core/base/parallel.h"

namespace sward {
namespace {

/// Lower scattered plants hide no more sky than grass does.
constexpr double minScatterHeight = 2;
constexpr int densityLevels = 3;

/// Around the full-grown plants, so that it does not move while they grow; in a large wood, the part near the camera.
FoliageGrid placeGrid(const Frame& frame) {
    const Scene& scene = frame.scene;
    auto [box, tallest] = scene.scatterBounds();
    for (const PlacedPlant& plant : scene.plants) {
        box.add(plant.adultBounds);
        tallest = std::max(tallest, plant.adultBounds.empty() ? 0 : plant.adultBounds.max.y - plant.transform[3].y);
    }
    for (const GrassLayer& layer : scene.project->grass) {
        if (layer.species != 0 && !layer.hidden && layer.height >= minScatterHeight) {
            box.add(scene.boundsOf(layer));
            tallest = std::max(tallest, static_cast<float>(layer.height));
        }
    }
    if (box.empty() || !(tallest > 0) || scene.project->sky.occlusion == 0)
        return {};
    box = {box.min - glm::vec3(1.2F, 0.05F, 1.2F) * tallest, box.max + glm::vec3(1.2F, 0.2F, 1.2F) * tallest};

    const Camera& camera = frame.view.camera;
    const glm::vec3 extent = box.max - box.min;
    const float reach = std::exp2(
        std::ceil(std::log2(std::max(12 * tallest, 3 * static_cast<float>(glm::distance(camera.eye, camera.target))))));
    const int maxVoxels = frame.quality.isPreview ? 24 : 128;
    const float width = std::max(std::min(std::max(extent.x, extent.z), reach) / static_cast<float>(maxVoxels),
                                 tallest / (frame.quality.isPreview ? 4.0F : 11.0F));
    constexpr float group = imageGroupSide;
    const glm::vec2 side =
        glm::min(glm::ceil(xz(extent) / (group * width)) * group, static_cast<float>(maxVoxels)) * width;
    const float layers = std::clamp(std::ceil(extent.y / width), 6.0F, frame.quality.isPreview ? 6.0F : 24.0F);

    // It moves by whole texels of its coarsest mipmap, so that the light does not swim.
    const glm::vec2 ahead = xz(camera.eye) - 0.3F * side * xz(cameraAxes(camera)[2]) - side / 2.0F;
    const glm::vec2 slack = xz(extent) - side;
    const glm::vec2 offset =
        glm::round(glm::clamp(ahead - xz(box.min), glm::vec2(0), glm::max(slack, 0.0F)) / (4 * width)) * (4 * width);
    const glm::vec2 corner = xz(box.min) + offset + glm::min(slack, 0.0F) / 2.0F;
    return {{corner.x, box.min.y, corner.y}, width, {side.x, extent.y, side.y}, extent.y / layers};
}

} // namespace

const SkyVisibilityPass::GpuLeaves& SkyVisibilityPass::leavesOf(const MeshPointer& mesh) {
    if (const auto found = leaves_.find(mesh); found != leaves_.end())
        return found->second;
    // A mesh with an impostor is one of many.
    GpuLeaves leaves{{*mesh, mesh->impostors[0] ? std::size_t{256} : 4096}};
    leaves.buffer.upload(leaves.samples.points);
    return leaves_.emplace(mesh, std::move(leaves)).first->second;
}

void SkyVisibilityPass::compute(const Frame& frame, const CullItems& plants) {
    if (std::erase_if(leaves_, [](const auto& entry) { return entry.first.expired(); }) > 0)
        grid_.reset();
    FoliageGrid grid = placeGrid(frame);
    const Rectangle region{xz(grid.corner), xz(grid.corner + grid.size)};
    const auto collectInside = [&](std::size_t chunk, std::vector<const CullItem*>& inside) {
        for (const CullItem& plant : plants[chunk])
            if (region.expanded(plant.radius).contains(xz(plant.centre)) &&
                !(plant.isScattered && plant.instance.height < 0.5 * minScatterHeight))
                inside.push_back(&plant);
    };
    std::map<const PlantMesh*, std::vector<const CullItem*>> byMesh;
    for (const CullItem* plant : parallelCollect<const CullItem*>(plants.size(), 4, collectInside))
        byMesh[plant->mesh->get()].push_back(plant);

    std::vector<Group> groups;
    std::vector<InstanceData> instances;
    // In double precision, so that the order of the meshes' addresses does not show.
    glm::dvec4 colour(0, 0, 0, 1e-30);
    for (const auto& [mesh, members] : byMesh) {
        Group& group = groups.emplace_back(Group{&leavesOf(*members[0]->mesh), members.size(), 0});
        for (const CullItem* plant : members) {
            instances.push_back(plant->instance);
            group.radius = std::max(group.radius, plant->radius);
            colour += glm::dvec4(group.leaves->samples.colourSum * plant->instance.scale * plant->instance.scale);
        }
    }
    grid.foliageAlbedo = colour / colour.a;
    uniforms_.upload(std::array{grid});
    uniforms_.bindUniforms(FoliageBlock);
    instanceBuffer_.upload(instances);

    if (grid != grid_ || groups != groups_ || instances != instances_) {
        grid_.reset();
        groups_ = std::move(groups);
        instances_ = std::move(instances);
        trace(grid, colour.a > 1e-20 && grid.voxels().x > 1);
        grid_ = grid;
    }
    glBindTextureUnit(SkyVisibilityUnit, visibilities_.name());
}

void SkyVisibilityPass::splat(const FoliageGrid& grid) {
    clear_->use();
    gl::dispatchOver(sums_, GL_R32UI, grid.voxels(), {imageGroupSide, 1, imageGroupSide});
    splat_->use();
    instanceBuffer_.bindStorage(PlantInstancesBuffer);
    glBindImageTexture(OutputImage, sums_.name(), 0, GL_TRUE, 0, GL_READ_WRITE, GL_R32UI);
    for (std::size_t first = 0; const auto& [leaves, count, radius] : groups_) {
        const float across = 2 * radius / grid.voxelWidth;
        const std::size_t used =
            std::min(leaves->samples.count(), static_cast<std::size_t>(std::min(4 + across * across * across, 1e6F)));
        if (used > 0) {
            leaves->buffer.bindStorage(PassBuffer);
            glUniform3ui(SplatRangeUniform, static_cast<GLuint>(first), static_cast<GLuint>(count),
                         static_cast<GLuint>(used));
            glUniform1f(SplatWeightUniform, static_cast<float>(leaves->samples.organs) / static_cast<float>(used));
            gl::dispatch(count * used / splatGroupSize + 1);
        }
        first += count;
    }
    glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void SkyVisibilityPass::trace(const FoliageGrid& grid, bool hasLeaves) {
    const glm::ivec3 voxels = hasLeaves ? grid.voxels() : glm::ivec3(1);
    if (voxels != voxels_) {
        voxels_ = {};
        sums_ = gl::makeVolume(GL_R32UI, voxels);
        gl::setNearestFilter(sums_);
        densities_ = gl::makeVolume(GL_R16F, voxels, hasLeaves ? densityLevels : 1, GL_CLAMP_TO_BORDER);
        visibilities_ = gl::makeVolume(GL_RGBA16F, voxels);
        voxels_ = voxels;
    }
    if (!hasLeaves) {
        constexpr std::array open{1.0F, 0.0F, 0.0F, 1.0F};
        glClearTexImage(visibilities_.name(), 0, GL_RGBA, GL_FLOAT, open.data());
        return;
    }
    splat(grid);
    const glm::ivec3 group(imageGroupSide, 1, imageGroupSide);
    convert_->use();
    glBindImageTexture(InputImage, sums_.name(), 0, GL_TRUE, 0, GL_READ_ONLY, GL_R32UI);
    for (int level = 0; level < densityLevels; ++level)
        gl::dispatchOver(densities_, GL_R16F, voxels >> level, group, level);
    trace_->use();
    glBindTextureUnit(PassUnit, densities_.name());
    gl::dispatchOver(visibilities_, GL_RGBA16F, voxels, group);
}

} // namespace sward
