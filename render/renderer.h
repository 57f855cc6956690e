#pragma once

#include "core/base/result.h"
#include "render/frame/frame.h"

#include <functional>

namespace sward {

struct GpuGrassInstance;

/// Triangle count and duration of a frame.
struct FrameStats {
    std::uint64_t triangles = 0; ///< Camera passes only, not shadow passes.
    double seconds = 0;          ///< From the start of the frame until the GPU finished it.
};

/// Renders scenes for the viewport, the command line and the tests. The OpenGL context that was current at creation
/// must be current whenever it is used or destroyed. Any driver error fails the frame.
class Renderer {
public:
    static Result<std::unique_ptr<Renderer>> create();
    ~Renderer();

    /// Draws the first of the jittered frames. `framebuffer` is an OpenGL framebuffer of the view's size.
    Result<> draw(const Frame& frame, unsigned framebuffer);
    /// Whether the last frame that was drawn has jittered frames left.
    bool canRefine() const;
    /// Adds one of those. `frame` must be equal to that frame, and have the very same `Scene` object.
    Result<> refine(const Frame& frame, unsigned framebuffer);
    /// Shows a picture of the frame that another renderer has made.
    Result<> show(const Image& picture, const Frame& frame, unsigned framebuffer);
    /// Cheaply redraws a frame that differs from the previous one only in its overlay lines.
    Result<> redrawOverlay(const Frame& frame, unsigned framebuffer);
    /// With all the jittered frames. `onProgress` is given the image after each one but the last.
    Result<Image> renderToImage(const Frame& frame, const std::function<void(Image)>& onProgress = {});

    const std::string& deviceName() const { return deviceName_; }
    bool isSoftware() const { return deviceName_.find("llvmpipe") != std::string::npos; }
    /// Whether the graphics driver was reset. Only a context that asked to be notified can tell.
    static bool hasLostContext();

    /// Statistics of the last frame drawn with `DisplayOptions::collectStats`.
    const FrameStats& stats() const;

    /// `callback` receives the name of each pass once it has been submitted to the GPU. It may throw `Error`.
    void setPassCallback(std::function<void(std::string_view)> callback);
    /// GPU memory used by the last frame's grass.
    std::size_t grassBytes() const;

    /// Reads back a layer's instances from the last frame. The index skips hidden layers. Stalls on the GPU.
    std::vector<GpuGrassInstance> readGrass(std::size_t layer) const;

    /// Reads back a plant's posed vertices without wind, in the order of `PlantMesh::posed`. Stalls on the GPU.
    Result<std::vector<glm::vec3>> readVertices(const PosedMesh& posed);

private:
    struct Passes;

    Renderer();

    std::unique_ptr<Passes> passes_;
    std::string deviceName_;
};

} // namespace sward
