#pragma once

#include "core/base/geometry.h"
#include "core/base/image.h"
#include "core/base/result.h"

#include <memory>
#include <span>

namespace tinygltf {
class Model;
}

namespace sward {

inline constexpr std::size_t maxExportBytes = 4'000'000'000;

/// Throws if a file of this many triangles and bytes is past a limit. `remedy` says what the user can do.
void enforceExportLimits(std::uint64_t triangles, std::uint64_t bytes, std::string_view remedy);

struct GltfMaterial {
    std::string name;
    bool twoSided = false;
    const Image* texture = nullptr;
    bool cutOut = false;
    const Image* normals = nullptr;
    float relief = 1;
    float roughness = 0.85F;
    bool repeats = false;
};

/// Offsets from a surface's own vertices.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
};

struct Surface {
    int material = 0;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> colours; ///< Linear. This and the next may be empty.
    std::vector<glm::vec2> uvs;
    std::vector<std::uint32_t> indices;
    std::vector<glm::vec4> tangents; ///< Only with a normal map.
    std::vector<MorphTarget> targets;
};

/// At each of the times, one morph target is at full weight.
struct MorphTrack {
    std::vector<float> times;
    std::vector<std::size_t> targets;
};

struct Placement {
    glm::vec3 position{0};
    glm::quat rotation = noRotation;
    float scale = 1;
};

/// Puts together a glTF 2.0 file. What it adds is named by the index that it returns. Throws a `Fault` past a limit.
class GltfBuilder {
public:
    GltfBuilder();
    ~GltfBuilder();
    GltfBuilder(const GltfBuilder&) = delete;
    GltfBuilder& operator=(const GltfBuilder&) = delete;

    bool empty() const;

    /// Adds it, unless one of that name is there.
    int material(const GltfMaterial& material);

    /// With morph targets, the last one is what shows until an animation plays.
    int addMesh(const std::string& name, std::span<const Surface> surfaces);
    int addNode(const std::string& name, int mesh, const Placement& placement = {});
    void animate(int node, const std::string& animation, const MorphTrack& track);

    /// As `.glb`, or as `.gltf` with everything embedded.
    std::string serialise(bool binary) const;

private:
    template <class T>
    int addAccessor(std::span<const T> values, int target, bool withBounds = false);
    int addTexture(const Image& picture, bool repeats);
    int addView(std::span<const std::byte> bytes, int target);

    std::unique_ptr<tinygltf::Model> model_;
    std::uint64_t triangles_ = 0;
};

} // namespace sward
