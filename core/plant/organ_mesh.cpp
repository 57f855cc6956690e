#include "core/plant/organ_mesh.h"

namespace sward {
namespace {

/// Joins rows of `columns` vertices between a first and a last vertex, which stand alone.
void stitch(OrganMesh& mesh, std::uint32_t columns, bool closed) {
    const auto last = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
    const std::uint32_t lastRow = last - columns;
    for (std::uint32_t column = 0; column < (closed ? columns : columns - 1); ++column) {
        const std::uint32_t next = (column + 1) % columns;
        mesh.indices.insert(mesh.indices.end(), {0, 1 + next, 1 + column, lastRow + column, lastRow + next, last});
        for (std::uint32_t row = 1; row < lastRow; row += columns)
            mesh.indices.insert(mesh.indices.end(), {row + column, row + next, row + columns + next, row + column,
                                                     row + columns + next, row + columns + column});
    }
}

/// Lies along the heading with its face up.
OrganMesh buildBlade(const lsys::Organ& organ) {
    struct Row {
        float along;
        float width;
    };
    constexpr std::array<Row, 6> ovate{{{0, 0}, {0.12F, 0.62F}, {0.34F, 1}, {0.6F, 0.86F}, {0.82F, 0.44F}, {1, 0}}};
    const auto fold = static_cast<float>(glm::radians(organ.fold));
    const auto droop = static_cast<float>(glm::radians(organ.droop));

    OrganMesh mesh;
    glm::vec3 midrib{0};
    float reached = 0;
    for (const Row& row : ovate) {
        midrib += glm::angleAxis(-droop * (row.along + reached) / 2, axisX) * axisY * (row.along - reached);
        reached = row.along;
        const glm::quat bend = glm::angleAxis(-droop * row.along, axisX);
        for (const float side : {-1.0F, 0.0F, 1.0F}) {
            if (row.width == 0 && side != 0)
                continue;
            const glm::quat half = bend * glm::angleAxis(-fold * side, axisY);
            const float shade = (side == 0 ? 1.15F : 0.92F) * glm::mix(0.85F, 1.1F, row.along);
            mesh.vertices.push_back({midrib + half * axisX * (side * row.width * static_cast<float>(organ.width) / 2),
                                     0, half * axisZ, shade});
        }
    }
    stitch(mesh, 3, false);
    return mesh;
}

OrganMesh buildBall(const lsys::Organ& organ) {
    constexpr int rows = 6;
    constexpr int columns = 10;
    const glm::vec3 radii = glm::vec3(organ.width, 1, organ.width) / 2.0F;
    OrganMesh mesh{.solid = true};
    for (int row = 0; row <= rows; ++row) {
        const float latitude = glm::pi<float>() * static_cast<float>(row) / rows;
        for (int column = 0; column < (row % rows == 0 ? 1 : columns); ++column) {
            const float longitude = glm::two_pi<float>() * static_cast<float>(column) / columns;
            const glm::vec3 direction{std::sin(latitude) * std::sin(longitude), -std::cos(latitude),
                                      std::sin(latitude) * std::cos(longitude)};
            mesh.vertices.push_back({direction * radii, 0, glm::normalize(direction / radii), 1});
        }
    }
    stitch(mesh, columns, true);
    return mesh;
}

} // namespace

OrganMesh buildOrgan(const lsys::Organ& organ) {
    OrganMesh mesh = organ.form == lsys::OrganForm::Ball ? buildBall(organ) : buildBlade(organ);
    for (const PlantVertex& vertex : mesh.vertices)
        mesh.radius = std::max(mesh.radius, glm::length(vertex.position));
    return mesh;
}

} // namespace sward
