#pragma once

#include "core/assets/texture_atlas.h"
#include "core/base/geometry.h"
#include "core/files/file_names.h"

#include <functional>
#include <map>

namespace sward {

// A format-independent scene, modelled on glTF: nodes, meshes, primitives and morph targets.

// Estimated sizes in a binary glTF file.
inline constexpr std::uint64_t bytesPerVertex = 84;
inline constexpr std::uint64_t bytesPerGrassVertex = 44;
inline constexpr std::uint64_t bytesPerTargetVertex = 24;
inline constexpr double bytesPerNode = 220;

/// Throws if a file of this size exceeds a hard limit. `remedy` tells the user what to do.
void enforceExportLimits(std::uint64_t triangles, std::uint64_t bytes, std::string_view remedy);

/// Appends the values' bytes, which are little-endian on every platform that Sward runs on.
template <class... Values>
void appendRaw(std::string& bytes, const Values&... values) {
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

/// All vertex attributes. Each writer stores those that suit the primitive's kind.
struct ExportVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 colour{1}; ///< Linear. May exceed 1, to make up for a dark texture.
    glm::vec2 uv{0};
    glm::vec2 bend{0};       ///< x: fraction of the plant's height. y: leaf flutter, or a tuft's rank.
    glm::vec2 sway{0};       ///< As in `PackedPose`.
    glm::vec2 shading{1, 0}; ///< x: visible fraction of the sky.
    float translucency = 0;

    bool operator==(const ExportVertex&) const = default;
};

/// Per-vertex offsets from a primitive's base vertices.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> colours; ///< Empty in all of a primitive's targets, or in none.
};

/// Indexed triangles with one material: a glTF primitive, or a Godot surface.
struct ExportPrimitive {
    /// A `GrowingPlant` is posed by a keyframe texture; kits/shaders/keyframes.glsl describes its vertices.
    enum Kind { Ground, Plant, GrowingPlant, Grass };

    Kind kind = Ground;
    SurfaceMaterial material;
    std::vector<ExportVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<MorphTarget> targets;
    /// Thin geometry that is lit with the ground's normal. Engines flip the normal on the back of a double-sided face,
    /// which would make it dark, so formats without shaders get each face in both windings.
    bool litFromAbove = false;
    /// For tubes, whose texture repeats: the largest u. Otherwise 0.
    float maxTubeU = 0;
    float relativeSize = 1; ///< Of the largest organ, as a fraction of the plant's radius.
    /// Null unless `material` is an atlas.
    std::shared_ptr<const std::vector<AtlasRegion>> regions;

    const Image* colourMap() const { return material.colourMap(); }
    const Image* normalMap() const { return material.normalMap(); }
    glm::vec3 meanColour() const;
    /// Removes the faces without area, and the vertices that no face uses. Not for morph targets.
    void removeDegenerateFaces();
    /// Returns a copy, with a reversed duplicate of each face if `litFromAbove` is set.
    ExportPrimitive withBackFaces() const;
    /// With the handedness in w, as in glTF.
    std::vector<glm::vec4> computeTangents() const;

    /// Adds two triangles over the last four vertices: the two bottom corners, then the two above them.
    void addQuadIndices();
};

/// A named list of primitives, which all have the same number of morph targets.
struct ExportMesh {
    std::string name;
    std::vector<ExportPrimitive> primitives;

    /// Includes the duplicated back faces.
    std::uint64_t triangles() const;
    /// Estimated size in a file, without textures.
    std::uint64_t bytes() const;
    std::size_t targetCount() const { return primitives.empty() ? 0 : primitives[0].targets.size(); }
    Bounds bounds() const;
};

using ExportMeshPointer = std::shared_ptr<const ExportMesh>;

/// Translation, rotation and scale (TRS).
struct NodeTransform {
    glm::vec3 position{0};
    glm::quat rotation = identityRotation;
    glm::vec3 scale{1};

    glm::mat3 basis() const {
        return glm::mat3_cast(rotation) * glm::mat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z);
    }
};

/// Morph weights that blend two targets. `weight` is that of `to`.
struct MorphBlend {
    std::size_t from = 0;
    std::size_t to = from;
    float weight = 0;

    float weightOf(std::size_t target) const { return (target == from ? 1 - weight : 0) + (target == to ? weight : 0); }
    auto operator<=>(const MorphBlend&) const = default;
};

/// A morph weight animation: one blend per keyframe time, in seconds.
struct MorphTrack {
    std::vector<float> times;
    std::vector<MorphBlend> blends;
};

inline constexpr const char* growthAnimation = "grow";

/// A node's position by time, in seconds.
using TranslationTrack = std::map<float, glm::vec3>;

/// A root-level scene node that draws a mesh.
struct ExportNode {
    std::string name;
    ExportMeshPointer mesh;
    NodeTransform transform;
    MorphBlend defaultBlend;                  ///< Weights until an animation plays.
    std::map<std::string, MorphTrack> tracks; ///< By animation name.
    /// GPU instances, each with a tint. If there are any, they are drawn instead of the single mesh.
    std::vector<std::pair<NodeTransform, glm::vec3>> instances;
    int lod = 0;                   ///< Only LOD 0 is in the default scene. Coarser LODs follow their LOD 0 in the list.
    TranslationTrack translations; ///< In `growthAnimation`. Empty if the node stays in place.
};

using ExportScene = std::vector<ExportNode>;

/// The triangles drawn with everything in view, counting every instance.
std::uint64_t countTriangles(const ExportScene& scene);

/// Deduplicates the materials of primitives, and gives each a unique name.
class MaterialList {
public:
    /// A new material gets the next index.
    std::size_t findOrAdd(const ExportPrimitive& primitive);
    const std::string& nameOf(std::size_t index) const { return entries_[index].name; }

private:
    struct Entry {
        SurfaceMaterial material;
        bool litFromAbove;
        std::string name;
    };

    std::vector<Entry> entries_;
    UniqueNames names_;
};

} // namespace sward
