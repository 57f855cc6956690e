#pragma once

#include "core/plant/plant_mesh.h"

#include <array>
#include <optional>
#include <string>

namespace sward::test {

/// The triangles of a posed plant that are large enough to see.
class Surface {
public:
    explicit Surface(const PlantMesh& mesh, float progress = 0);

    double sheetArea() const { return sheetArea_; }

    /// What stems and fruit hold. It is negative if they face inward.
    double volume() const { return volume_; }

    /// How the two differ, in words; empty if what shows of each lies within `tolerance` of the other.
    std::string differenceFrom(const Surface& other, float tolerance, double volumeShare) const;

private:
    using Corners = std::array<glm::vec3, 3>;

    bool isNear(glm::vec3 point, float tolerance, std::size_t& hint) const;
    bool hides(glm::vec3 point) const;
    std::optional<glm::vec3> strayFrom(const Surface& other, float tolerance) const;

    std::vector<Corners> triangles_;
    std::vector<Corners> solids_;
    double sheetArea_ = 0;
    double volume_ = 0;
};

} // namespace sward::test
