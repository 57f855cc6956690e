#pragma once

#include "core/scene/growth_cache.h"
#include "render/gl/objects.h"
#include "render/renderer.h"

namespace sward::test {

inline glm::vec3 meanColour(const Image& image, glm::ivec2 begin, glm::ivec2 end) {
    glm::vec4 sum(0);
    for (int y = begin.y; y < end.y; ++y)
        for (int x = begin.x; x < end.x; ++x)
            sum += glm::vec4(glm::vec3(image.at(x, y)), 1);
    return glm::vec3(sum) / sum.w;
}

/// Counts the pixels where any channel differs by more than `levels` of 255.
inline int countDifferingPixels(const Image& a, const Image& b, int levels = 0) {
    int count = 0;
    for (std::size_t index = 0; index < a.values.size(); ++index) {
        const glm::ivec4 difference = glm::abs(glm::ivec4(a.values[index]) - glm::ivec4(b.values.at(index)));
        count += glm::any(glm::greaterThan(difference, glm::ivec4(levels))) ? 1 : 0;
    }
    return count;
}

/// For checks that an image has changed: a difference of more levels than this is plain to see.
inline constexpr int obviousLevels = 60;

/// Renders a project as the command line does. Throws on any error, including driver errors.
class RenderFixture {
public:
    Project project;
    View view{.size = {320, 240}};
    Quality quality;
    std::vector<OverlayLine> overlayLines;
    DisplayOptions display;

    Scene sceneAt(double time) {
        growthCache_.update(project, {time});
        ground_ = Ground::create(project, ground_);
        return composeScene(std::make_shared<const Project>(project), ground_, growthCache_.snapshot(), {time});
    }

    Image render(double time = 0) {
        const Scene scene = sceneAt(time);
        return orThrow(renderer->renderToImage({scene, view, quality, overlayLines, nullptr, display}));
    }

    /// Renders a frame and returns the bytes that it uploaded.
    std::size_t bytesUploadedAt(double time = 0) {
        const std::size_t before = gl::uploadedBytes();
        render(time);
        return gl::uploadedBytes() - before;
    }

    /// Mean colour of the pixels around the projection of `point`.
    glm::vec3 colourAt(const Image& image, glm::vec3 point, int radius = 3) const {
        const glm::ivec2 centre = view.pixelOf(point);
        return meanColour(image, centre - radius, centre + radius + 1);
    }

    const std::unique_ptr<Renderer> renderer = orThrow(Renderer::create());

private:
    GrowthCache growthCache_;
    GroundPointer ground_;
};

inline bool isGreen(glm::vec3 colour) {
    return colour.g > colour.r + 8 && colour.g > colour.b + 20;
}

inline bool isRed(glm::vec3 colour) {
    return colour.r > 2 * colour.g && colour.r > 2 * colour.b;
}

/// Count and image-space bounding box of the red pixels.
struct RedPixels {
    Bounds box;
    int count = 0;

    explicit RedPixels(const Image& image, int firstRow = 0, int endRow = maxImageSide) {
        for (int y = firstRow; y < std::min(endRow, image.height); ++y) {
            for (int x = 0; x < image.width; ++x) {
                if (isRed(image.at(x, y))) {
                    box.add(glm::vec3(x, y, 0));
                    ++count;
                }
            }
        }
    }
};

} // namespace sward::test
