#pragma once

#include "core/scene/nursery.h"
#include "render/renderer.h"

namespace sward::test {

/// Draws a project as the command line does. A fault, or any error that the driver reports, is thrown.
class Studio {
public:
    Project project;
    View view{.size = {320, 240}};
    std::vector<Ring> rings;

    Image shoot(double time = 0) {
        nursery_.tend(project, {time});
        const Scene scene = compose(std::make_shared<const Project>(project),
                                    std::make_shared<const HeightField>(project.terrain), nursery_.garden(), {time});
        return orThrow(renderer->photograph({scene, view, {}, rings}));
    }

    /// The mean colour of the few pixels that show `point`.
    glm::vec3 colourAt(const Image& image, glm::vec3 point, int reach = 3) const {
        const glm::ivec2 centre = view.pixelOf(point);
        glm::vec4 sum(0);
        for (int y = -reach; y <= reach; ++y)
            for (int x = -reach; x <= reach; ++x)
                sum += glm::vec4(glm::vec3(image.at(centre.x + x, centre.y + y)), 1);
        return glm::vec3(sum) / sum.w;
    }

    const std::unique_ptr<Renderer> renderer = orThrow(Renderer::create());

private:
    Nursery nursery_;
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
