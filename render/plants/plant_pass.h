#pragma once

#include "render/gl/program.h"
#include "render/passes/frame_uniforms.h"
#include "render/plants/morpher.h"
#include "render/plants/plant_store.h"
#include "render/plants/standing.h"

namespace sward {

/// Draws the plants and their shadows. All that share a mesh and a level of detail are drawn together, each with its
/// own progress through the keys.
class PlantPass {
public:
    /// Decides what the camera and each cascade see, and how finely.
    void prepare(const Frame& frame, const Cascades& cascades, std::span<const GrassField> sownFields);

    void drawShadows(int cascade);
    void draw(const Frame& frame, int samples);
    std::vector<glm::vec3> read(const PosedMesh& posed) { return morpher_.read(posed, store_); }

private:
    static constexpr int impostorLevel = 1000;

    /// Plants that lie one after another among the stances.
    struct Troop {
        const MeshPointer* mesh;
        int level;
        std::size_t first;
        std::size_t count;
    };

    using LevelOf = std::function<std::optional<int>(const Standing&)>;

    /// 0 is the full mesh. `pixels` is what its diameter covers.
    static int levelFor(const Frame& frame, const MeshPointer& mesh, float pixels);
    std::vector<Troop> muster(const std::vector<Standing>& plants, const LevelOf& levelOf);
    /// Whether a finish is all there, or gives way to another during the step.
    enum Fade { Out = -1, None, In };

    void bindMesh(const MeshPointer& mesh);
    void wear(const Frame& frame, const Finish& finish, bool cuts, bool multisampled);
    void drawBatch(const Troop& troop, const PlantMesh& mesh, const Batch& batch, Fade fade = None);
    void drawImpostors(const std::vector<Troop>& troops, gl::LazyProgram& program, int cascade, int samples = 0);
    void light(const std::shared_ptr<const Spotlight>& spotlight);

    gl::LazyProgram meshes_{"plants/plant.vert", "plants/plant.frag"};
    gl::LazyProgram solidShadows_{"plants/plant.vert"};
    gl::LazyProgram cutShadows_{"plants/plant.vert", "plants/cut_out.frag"};
    gl::LazyProgram impostors_{"plants/impostor.vert", "plants/impostor.frag"};
    gl::LazyProgram impostorShadows_{"plants/impostor.vert", "plants/impostor_shadow.frag"};
    gl::Indices quads_;
    Roll roll_;
    PlantStore store_;
    Morpher morpher_;

    std::vector<Stance> stances_;
    gl::Buffer stanceBuffer_;
    std::vector<Troop> seen_;
    std::array<std::vector<Troop>, Cascades::most> casting_;

    std::weak_ptr<const Spotlight> spotlight_;
    gl::Buffer spotlitJoints_;
};

} // namespace sward
