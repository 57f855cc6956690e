#pragma once

#include "core/scene/nursery.h"
#include "render/gl/objects.h"
#include "render/renderer.h"

namespace sward::test {

inline glm::vec3 meanOf(const Image& image, glm::ivec2 begin, glm::ivec2 end) {
    glm::vec4 sum(0);
    for (int y = begin.y; y < end.y; ++y)
        for (int x = begin.x; x < end.x; ++x)
            sum += glm::vec4(glm::vec3(image.at(x, y)), 1);
    return glm::vec3(sum) / sum.w;
}

inline int differingPixels(const Image& a, const Image& b) {
    int count = 0;
    for (std::size_t index = 0; index < a.values.size(); ++index)
        count += glm::distance(glm::vec3(a.values[index]), glm::vec3(b.values[index])) > 60 ? 1 : 0;
    return count;
}

/// Draws a project as the command line does. A fault, or any error that the driver reports, is thrown.
class Studio {
public:
    Project project;
    View view{.size = {320, 240}};
    Quality quality;
    std::vector<Guide> guides;
    Display display;

    Image shoot(double time = 0) {
        nursery_.tend(project, {time});
        ground_ = Ground::of(project, ground_);
        const Scene scene = compose(std::make_shared<const Project>(project), ground_, nursery_.garden(), {time});
        return orThrow(renderer->photograph({scene, view, quality, guides, nullptr, display}));
    }

    /// What a frame uploads.
    std::size_t bytesToShoot(double time = 0) {
        const std::size_t before = gl::uploadedBytes();
        shoot(time);
        return gl::uploadedBytes() - before;
    }

    /// The mean colour of the few pixels that show `point`.
    glm::vec3 colourAt(const Image& image, glm::vec3 point, int reach = 3) const {
        const glm::ivec2 centre = view.pixelOf(point);
        return meanOf(image, centre - reach, centre + reach + 1);
    }

    const std::unique_ptr<Renderer> renderer = orThrow(Renderer::create());

private:
    Nursery nursery_;
    GroundPointer ground_;
};

inline bool isGreen(glm::vec3 colour) {
    return colour.g > colour.r + 8 && colour.g > colour.b + 20;
}

inline bool isRed(glm::vec3 colour) {
    return colour.r > 2 * colour.g && colour.r > 2 * colour.b;
}

/// The box around the pixels that are pure red, with x and y as in the picture; and how many they are.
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
