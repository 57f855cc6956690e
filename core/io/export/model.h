#pragma once

#include "core/base/geometry.h"
#include "core/io/file_names.h"
#include "core/look/finish.h"

#include <map>

namespace sward {

// What is exported, before it has a format.

/// Throws if a file of this many triangles and bytes is past a limit. `remedy` says what the user can do.
void enforceExportLimits(std::uint64_t triangles, std::uint64_t bytes, std::string_view remedy);

struct ModelVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 colour{1}; ///< Linear.
    glm::vec2 uv{0};
    glm::vec2 bend{0}; ///< Its share of the plant's height; and how much a leaf flutters there, or a tuft's rank.
    glm::vec2 sway{0}; ///< As in `PackedPose`, like the next.
    glm::i8vec4 sky{0, 0, 0, 127};
};

/// Offsets from a surface's own vertices.
struct MorphTarget {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec3> colours; ///< Empty in all of a surface's targets, or in none.
};

struct ModelSurface {
    enum Kind { Ground, Plant, Grass };

    Kind kind = Ground;
    Finish finish;
    std::vector<ModelVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<MorphTarget> targets;
    /// It is thin, but lit as the ground is. Engines turn the normal over on the back of a two-sided face, which would
    /// then be dark, so formats without shaders get its faces in both windings.
    bool litFromAbove = false;

    const Image* colourMap() const;
    const Image* normalMap() const;
    /// With a back for each face, if it is lit from above.
    ModelSurface withBacks() const;
    /// With the handedness in w, as in glTF.
    std::vector<glm::vec4> tangents() const;

    /// Joins the last four vertices: two feet, and the corners above them.
    void closeQuad();
};

struct ModelMesh {
    std::string name;
    std::vector<ModelSurface> surfaces;

    /// With both windings counted.
    std::uint64_t triangles() const;
    /// About what it takes in a file, without its textures.
    std::uint64_t bytes() const;
    std::size_t targets() const { return surfaces.empty() ? 0 : surfaces[0].targets.size(); }
    Bounds bounds() const;
};

using ModelMeshPointer = std::shared_ptr<const ModelMesh>;

struct Placement {
    glm::vec3 position{0};
    glm::quat rotation = noRotation;
    glm::vec3 scale{1};

    glm::mat3 basis() const {
        return glm::mat3_cast(rotation) * glm::mat3(scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z);
    }
};

/// A pose between two morph targets.
struct Blend {
    std::size_t from = 0;
    std::size_t to = from;
    float share = 0;

    float weightOf(std::size_t target) const { return (target == from ? 1 - share : 0) + (target == to ? share : 0); }
    auto operator<=>(const Blend&) const = default;
};

struct MorphTrack {
    std::vector<float> times;
    std::vector<Blend> blends;
};

struct ModelNode {
    std::string name;
    ModelMeshPointer mesh;
    Placement placement;
    Blend rest;                                             ///< What shows until an animation plays.
    std::map<std::string, MorphTrack> tracks;               ///< By animation.
    std::vector<std::pair<Placement, glm::vec3>> instances; ///< If there are any, in its place; each with a tint.
};

using Model = std::vector<ModelNode>;

/// What an engine draws when all of it is in view.
std::uint64_t trianglesOf(const Model& model);

/// Surfaces that look alike share a material, and each material has a name of its own.
class MaterialList {
public:
    /// A new one gets the next index.
    std::size_t indexOf(const ModelSurface& surface);
    const std::string& nameOf(std::size_t index) const { return entries_[index].name; }

private:
    struct Entry {
        Finish finish;
        std::string name;
    };

    std::vector<Entry> entries_;
    NameRegister names_;
};

} // namespace sward
