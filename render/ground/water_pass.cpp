#include "render/ground/water_pass.h"

#include "render/ground/backdrop_pass.h"

namespace sward {
namespace {

/// Extrudes the mesh's edges on one side of the ground. `axis` is 0 for x and 2 for z.
void extrude(WaterMesh& mesh, int axis, float side, float length) {
    constexpr int rings = 48;
    for (std::size_t corner = 0, end = mesh.indices.size(); corner < end; ++corner) {
        std::array edge{mesh.indices[corner], mesh.indices[corner / 3 * 3 + (corner + 1) % 3]};
        const std::array rim{mesh.vertices[edge[0]], mesh.vertices[edge[1]]};
        if (std::max(std::abs(rim[0].position[axis] - side), std::abs(rim[1].position[axis] - side)) > 1e-2F)
            continue;
        for (int ring = 1; ring <= rings; ++ring) {
            const auto next = static_cast<std::uint32_t>(mesh.vertices.size());
            for (const WaterVertex& vertex : rim)
                mesh.vertices.emplace_back(vertex).position[axis] += length * static_cast<float>(ring) / rings;
            mesh.indices.insert(mesh.indices.end(), {edge[1], edge[0], next, edge[1], next, next + 1});
            edge = {next, next + 1};
        }
    }
}

void extendIntoBackdrop(WaterMesh& mesh, const Rectangle& ground) {
    const float length = backdropBlendInSizes * glm::length(ground.size());
    for (const int axis : {0, 1}) {
        extrude(mesh, 2 * axis, ground.min[axis], -length);
        extrude(mesh, 2 * axis, ground.max[axis], length);
    }
}

} // namespace

void WaterPass::draw(const Frame& frame, SceneTarget& target) {
    const bool extends = BackdropPass::isShownIn(frame) && !frame.scene.project->terrain.meshAsset;
    if (ground_ != frame.scene.ground || extends != extends_) {
        surfaces_.clear();
        for (WaterMesh& mesh : buildWaterMeshes(*frame.scene.ground)) {
            Surface& surface =
                surfaces_.emplace_back(Surface{{mesh.water.colour.linear(), mesh.water.clarity}, mesh.indices.size()});
            if (extends)
                extendIntoBackdrop(mesh, frame.scene.ground->extent());
            for (const WaterVertex& vertex : mesh.vertices)
                surface.bounds.add(vertex.position);
            surface.vertices.upload(mesh.vertices);
            surface.indices.upload(mesh.indices);
        }
        ground_ = frame.scene.ground;
        extends_ = extends;
    }
    if (std::ranges::none_of(surfaces_, [&](const Surface& each) { return frame.view.isInFrustum(each.bounds); }))
        return;
    target.bindCopy(PassUnit, DepthUnit);
    target.beginForward();
    program_.with({frame.quality.macro()}).use();
    BackdropPass::setShape(frame.scene);
    const gl::ScopedCapability culling(GL_CULL_FACE, true);
    for (const Surface& surface : surfaces_) {
        glUniform4fv(WaterColourUniform, 1, &surface.colourAndClarity.x);
        surface.vertices.bindStorage(PassBuffer);
        // The preview's backdrop is too coarse for a river's bed, and would break it into puddles.
        surface.indices.drawRange(0, frame.quality.isPreview ? surface.indicesOnGround : surface.indices.count());
    }
}

} // namespace sward
