#pragma once

#include "core/edit/plant_structure.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/surface.h"

#include <fmt/format.h>

namespace sward::test::shaping {

using Stems = std::vector<StemSegment>;

/// Six metres tall, with a forked limb at each metre.
inline const std::string tree = "steps: 6\nthickness: pipe\nangle: 50\nparam n = 1 [0 .. 2]\naxiom: A\n"
                                "A -> F(0.5) F(0.5) /(137) Side A\ndecompose Side : n > 0.5 -> [&B]\n"
                                "B -> F(0.4) [+F(0.2) ~leaf(2)] /(90) B\n";

inline Project projectWith(const std::string& rules, const HandEdits& edits, const StageGraph& stages = {}) {
    Project project{.species = {{.id = 1, .rules = rules, .stages = stages}}, .plants = {{.species = 1, .id = 1}}};
    project.plants[0].edits.edit() = edits;
    return project;
}

inline PlantModel modelWith(const std::string& rules, const HandEdits& edits, const StageGraph& stages = {}) {
    return createPlantModelOrThrow(PlantSpecBuilder().build(projectWith(rules, edits, stages)).specOf(0),
                                   {.forceKeys = true});
}

inline PlantStructure adultOf(const std::string& rules, const HandEdits& edits = {}) {
    PlantModel model = modelWith(rules, edits);
    return {model.builder(), model.builder().lastStep()};
}

inline std::vector<glm::vec3> leavesOf(const Skeleton& skeleton) {
    std::vector<glm::vec3> leaves;
    for (const Node& node : skeleton.nodes)
        if (node.kind == NodeKind::Organ && node.width > 0)
            leaves.push_back(node.tip);
    return leaves;
}

inline std::ptrdiff_t countNear(const std::vector<glm::vec3>& points, glm::vec3 centre, float radius) {
    return std::ranges::count_if(points, [&](glm::vec3 point) { return glm::distance(point, centre) < radius; });
}

/// The stem that is nearest to a point.
inline std::uint32_t stemAt(const PlantStructure& plant, glm::vec3 point) {
    const std::vector<Node>& nodes = plant.skeleton().nodes;
    const auto distance = [&](const Node& node) {
        return node.kind == NodeKind::Stem ? glm::distance(node.tip, point) : 1e9F;
    };
    return static_cast<std::uint32_t>(std::ranges::min_element(nodes, {}, distance) - nodes.begin());
}

/// A limb that is drawn from the stem at `start`.
inline Limb limbAt(const PlantStructure& plant, glm::vec3 start, Polyline points) {
    points.insert(points.begin(), start);
    return plant.anchorLimb({.points = points}, {stemAt(plant, start), 1});
}

inline Bounds boundsOfStems(const Stems& stems) {
    Bounds bounds;
    for (const StemSegment& stem : stems)
        bounds.add(stem.to);
    return bounds;
}

inline Bend bendAt(const PlantStructure& plant, std::uint32_t node) {
    return plant.bendAt({node, 1});
}

/// Compares both ends of each morph mesh with the static meshes there.
inline std::string findPop(PlantModel& model) {
    for (int position = 0; position < model.timeline().end(); ++position) {
        const PlantMesh morph = orThrow(model.buildMorphMesh(position));
        for (const int end : {0, 1}) {
            const std::string difference = Surface(morph, std::abs(static_cast<float>(end) - 1e-6F))
                                               .differenceFrom(Surface(orThrow(model.buildStaticMesh(position + end))),
                                                               0.01F + 0.001F * morph.bounds.radius(), 0.05);
            if (!difference.empty())
                return fmt::format("from {}, at end {}: {}", position, end, difference);
        }
    }
    return "";
}

} // namespace sward::test::shaping
