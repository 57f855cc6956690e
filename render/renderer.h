#pragma once

#include "core/base/result.h"
#include "render/frame.h"

#include <functional>

namespace sward {

struct DrawnGrass;

struct FrameCount {
    std::uint64_t triangles = 0; ///< Sent for the camera, without those for the shadows.
    double seconds = 0;          ///< From the start of the frame until the GPU had finished it.
};

/// Draws scenes for the viewport, the command line and the tests alike. The context that was current when it was made
/// must be current whenever it is used or destroyed. Any error that the driver reports fails the frame.
class Renderer {
public:
    static Result<std::unique_ptr<Renderer>> create();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Into an OpenGL framebuffer of the view's size.
    Result<> draw(const Frame& frame, unsigned framebuffer);
    /// The same, at little cost, for a frame that differs from the last one drawn in its guides alone.
    Result<> drawAgain(const Frame& frame, unsigned framebuffer);
    Result<Image> photograph(const Frame& frame);

    const std::string& deviceName() const { return deviceName_; }
    bool drawsInSoftware() const;

    /// Of the last frame whose display asked for it.
    const FrameCount& count() const;

    /// `passed` is told the name of each pass of a frame, once that has been sent to the GPU.
    void watchPasses(std::function<void(std::string_view)> passed);
    /// What the grass of the last frame holds on the GPU.
    std::size_t grassBytes() const;

    /// What the compute pass listed of a layer in the last frame. Hidden layers are not counted. This waits for the
    /// GPU.
    std::vector<DrawnGrass> readGrass(std::size_t layer) const;

    /// Where the GPU puts the vertices of a plant in still air, in the order of `PlantMesh::posed`. This waits for it.
    Result<std::vector<glm::vec3>> readVertices(const PosedMesh& posed);

private:
    struct Passes;

    Renderer();

    std::unique_ptr<Passes> passes_;
    std::string deviceName_;
};

} // namespace sward
