#pragma once

#include "core/grass/atlas.h"
#include "core/grass/sprite_batch.h"
#include "render/frame.h"
#include "render/gl/program.h"

namespace sward {

/// Draws a 2D room as its game would: each layer is one frozen vertex buffer, with a depth test and an alpha test.
class RoomPass {
public:
    RoomPass();

    void draw(const Frame& frame, const std::vector<GrassField>& fields);

private:
    struct Sprites {
        gl::Buffer vertices;
        gl::Object texture;
    };

    struct FrozenLayer {
        Sprites sprites;
        std::optional<GrassField> field;
    };

    void drawFloor(const Room& room);
    void drawStandIns(const Scene& scene);
    void drawSprites(const Sprites& sprites) const;

    gl::Program program_{"room/sprite.vert", "room/sprite.frag"};
    gl::Object vertexArray_ = gl::makeVertexArray();
    std::vector<FrozenLayer> layers_;
    double time_ = 0;
    Sprites floor_;
    Sprites picture_;
    std::shared_ptr<const Image> pictured_;
    Sprites standIns_;
};

} // namespace sward
