#include "core/edit/shape_edits.h"
#include "core/files/mesh/mesh_file.h"
#include "core/plant/shaping/plant_shaper.h"
#include "core/project_io/project_json.h"
#include "tests/support/random_plants.h"
#include "tests/support/runtime_fixtures.h"
#include "tests/support/shaping_fixtures.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

namespace sward::test::shaping {
namespace {

float distanceToStems(const Skeleton& skeleton, glm::vec3 point) {
    float least = 1e9;
    for (const Node& node : skeleton.nodes)
        if (node.kind == NodeKind::Stem && node.width > 0)
            least = std::min(least, distanceToSegment(point, skeleton.baseOf(node), node.tip));
    return least;
}

const Limb lowLimb{.points = {{0.1, 1.25, 0}, {2, 1.6, 1}, {4, 1.2, 1}, {5, 2, 0}}};

} // namespace

class HandEditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBendMovesOnlyItsLimbAndKeepsLengths() {
        const std::string maple = libraryRules("maple");
        const PlantStructure before = adultOf(maple);
        const std::vector<Node>& nodes = before.skeleton().nodes;
        const std::uint32_t grabbed = stemAt(before, {3, 7, 0});
        const std::vector<std::uint32_t> limb = before.limbOf(grabbed);
        Bend bend = bendAt(before, grabbed);
        bend.turn = {10, 30, -40};
        const PlantStructure after = adultOf(maple, {.bends = {bend}});

        const std::vector<bool> isCarried = before.markCarried(limb);
        QVERIFY(std::ranges::count(isCarried, true) < std::ssize(nodes) / 2);
        QCOMPARE(after.skeleton().nodes.size(), nodes.size());
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const Node& node = after.skeleton().nodes[index];
            QVERIFY(isCarried[index] || node.tip == nodes[index].tip);
            SWARD_NEAR(glm::distance(node.tip, after.skeleton().baseOf(node)), nodes[index].length, 1e-4);
        }
        QVERIFY(glm::distance(after.skeleton().nodes[grabbed].tip, nodes[grabbed].tip) > 0.05F);
    }

    void theGrabbedPointFollowsTheDragAsThePreviewShows() {
        const PlantStructure before = adultOf(tree);
        const std::uint32_t top = stemAt(before, {0, 5, 0});
        const std::vector<std::uint32_t> limb = before.limbOf(top);
        const glm::vec3 target(2, 4.4, 0);
        Bend bend = bendAt(before, top);
        bend.turn = solveBend(before.skeleton(), limb, 1, bend, target);
        const PlantStructure after = adultOf(tree, {.bends = {bend}});
        QVERIFY(glm::distance(after.skeleton().nodes[top].tip, target) < 0.15F);

        Skeleton dragged = before.skeleton();
        applyBend(dragged, spreadBend(dragged, limb, 1, bend));
        const auto straight = std::make_shared<const PlantMesh>(orThrow(modelWith(tree, {}).buildStaticMesh(6)));
        const Surface preview(moveJoints({straight}, before.skeleton(), dragged));
        QCOMPARE(
            preview.differenceFrom(Surface(orThrow(modelWith(tree, {.bends = {bend}}).buildStaticMesh(6))), 0.05F, 0.2),
            "");
    }

    void aLimbIsTwistedLengthenedAndThickened() {
        const PlantStructure before = adultOf(tree);
        const std::uint32_t top = stemAt(before, {0, 6, 0});
        Bend bend = bendAt(before, top);
        bend.twist = 90;
        bend.length = 1.5;
        const PlantStructure after = adultOf(tree, {.bends = {bend}});
        const Node& tip = after.skeleton().nodes[top];
        QVERIFY(glm::distance(tip.tip, {0, 9, 0}) < 1e-3F);
        SWARD_NEAR(glm::dot(tip.rotation * axisX, before.skeleton().nodes[top].rotation * axisX), 0, 1e-3);

        const auto trunkRadius = [&](double thickness) {
            bend = bendAt(before, top);
            bend.thickness = thickness;
            PlantModel model = modelWith(tree, {.bends = {bend}});
            return model.builder().poses().buildPosedSkeleton(model.instantAt(6), true).poses[1].base.size;
        };
        SWARD_NEAR(trunkRadius(2) / trunkRadius(1), 2, 1e-4);
    }

    void aBendSurvivesParamsOrIsReportedLost() {
        const PlantStructure before = adultOf(tree);
        const std::uint32_t side = stemAt(before, before.skeleton().nodes[4].tip);
        QVERIFY(before.limbOf(side).front() != 1);
        Bend bend = bendAt(before, side);
        bend.turn = {0, 40, 0};
        const auto with = [](const std::string& from, const std::string& to) {
            return std::string(tree).replace(tree.find(from), from.size(), to);
        };
        const std::string longer = with("F(0.4)", "F(0.6)");
        QVERIFY(adultOf(longer, {.bends = {bend}}).lostBends().empty());
        QVERIFY(adultOf(longer, {.bends = {bend}}).skeleton().nodes[side].tip !=
                adultOf(longer).skeleton().nodes[side].tip);
        QCOMPARE(adultOf(with("n = 1", "n = 0"), {.bends = {bend}}).lostBends(), std::vector<std::size_t>{0});
    }

    void aDrawnLimbChangesOnlyTheGirthBelowIt() {
        const auto posedWith = [](const HandEdits& edits) {
            PlantModel model = modelWith(tree, edits);
            return model.builder().poses().buildPosedSkeleton(model.instantAt(6), true);
        };
        const PosedSkeleton before = posedWith({});
        const PosedSkeleton after = posedWith({.limbs = {lowLimb}});
        for (std::size_t index = 1; index < before.poses.size(); ++index) {
            const NodePose& pose = before.poses[index];
            QVERIFY(after.poses[index].tip.position == pose.tip.position);
            const bool isTrunk = xz(pose.tip.position) == glm::vec2(0);
            if (isTrunk && pose.tip.position.y < 1.6F && pose.tip.size > 0)
                QVERIFY(after.poses[index].base.size > pose.base.size);
            else if (!isTrunk || pose.base.position.y > 2.9F)
                QCOMPARE(after.poses[index].tip.size, pose.tip.size);
        }
        const Node& first = after.skeleton.nodes[before.poses.size() + 1];
        QVERIFY(glm::distance(after.skeleton.baseOf(first), {0, 1.25, 0}) < 1e-4F);

        Limb off = lowLimb;
        off.enabled = false;
        QCOMPARE(posedWith({.limbs = {off}}).poses.size(), before.poses.size());
    }

    void aDrawnLimbBearsShootsOnEverySpecies() {
        for (const std::string& name : librarySpecies()) {
            const std::string rules = libraryRules(name);
            const PlantStructure natural = adultOf(rules);
            const double size =
                std::ranges::max(natural.skeleton().nodes, {}, [](const Node& node) { return node.tip.y; }).tip.y;
            Limb limb = lowLimb;
            for (glm::dvec3& point : limb.points)
                point *= size / 6;
            const PlantStructure drawn = adultOf(rules, {.limbs = {limb}});
            for (const glm::dvec3 point : std::span(limb.points).subspan(1))
                QVERIFY2(distanceToStems(drawn.skeleton(), point) < 1e-3 * size, name.c_str());
            QVERIFY2(drawn.skeleton().addedIds.size() > 40, name.c_str());
        }
    }

    void aDrawnLimbGrowsAndStartsAtTheNearestStemThatIsLeft() {
        PlantModel model = modelWith(tree, {.limbs = {lowLimb}});
        PlantModel plain = modelWith(tree, {});
        double last = 0;
        for (double age = 2; age <= 6; age += 0.5) {
            const double added = lengthOf(orThrow(model.segments(age))) - lengthOf(orThrow(plain.segments(age)));
            QVERIFY(added > last);
            last = added;
        }
        const StageGraph felled = graphOf({{.steps = 6}});
        Project project = projectWith(tree, {.limbs = {lowLimb}}, felled);
        const DerivationCache::Pointer word = model.builder().derivations().derivation(6);
        project.plants[0].cuts = {{.age = 6, .time = 1e3, .key = word->word.keys[1]}};
        PlantModel cut = plantModelIn(project, 0);
        const Stems left = orThrow(cut.segments(cut.timeline().end()));
        QVERIFY(left[0].to == glm::vec3(0, 0.5, 0) && left[1].from == left[0].to);
    }

    void aBendCarriesTheLimbsThatAreDrawnOnIt() {
        const PlantStructure plain = adultOf(tree);
        const Limb limb = limbAt(plain, {0, 4, 0}, {{2, 4.5, 0}, {4, 4, 0}});
        const PlantStructure first = adultOf(tree, {.limbs = {limb}});
        const Limb twig = limbAt(first, {2, 4.5, 0}, {{2, 5, 1}});
        Limb fixed = limbAt(plain, {0, 3, 0}, {{-2, 3, 0}});
        fixed.followsHost = false;
        const HandEdits drawn{.limbs = {limb, twig, fixed}};
        const PlantStructure before = adultOf(tree, drawn);

        HandEdits edits = drawn;
        Bend& bend = edits.bends.emplace_back(bendAt(plain, stemAt(plain, {0, 2, 0})));
        bend.turn = {0, 0, 30};
        bend.twist = 40;
        const PlantStructure after = adultOf(tree, edits);
        Skeleton previewed = before.skeleton();
        const std::uint32_t grabbed = stemAt(before, {0, 2, 0});
        applyBend(previewed, spreadBend(previewed, before.limbOf(grabbed), 1, bend));
        for (const glm::vec3 point : {glm::vec3(4, 4, 0), glm::vec3(2, 5, 1)}) {
            const glm::vec3 carried = previewed.nodes[stemAt(before, point)].tip;
            QVERIFY(glm::distance(carried, point) > 1 && distanceToStems(after.skeleton(), carried) < 0.01F);
        }
        QVERIFY(glm::distance(previewed.nodes[stemAt(before, {-2, 3, 0})].tip, {-2, 3, 0}) < 1e-4F);
        QVERIFY(distanceToStems(after.skeleton(), {-2, 3, 0}) < 1e-4F);

        // A limb that is drawn on the bent trunk is where it was drawn, and goes back with the trunk.
        const glm::vec3 start = after.skeleton().nodes[stemAt(plain, {0, 5, 0})].tip;
        edits.limbs = {limbAt(adultOf(tree, {.bends = {bend}}), start, {start + glm::vec3(0, 0, 3)})};
        QVERIFY(distanceToStems(adultOf(tree, edits).skeleton(), start + glm::vec3(0, 0, 3)) < 0.01F);
        bend.enabled = false;
        QVERIFY(glm::distance(adultOf(tree, edits).limbFits()[0].points[0], {0, 5, 0}) < 0.01);
    }

    void aDrawnLimbIsBent() {
        const PlantStructure before = adultOf(tree, {.limbs = {lowLimb}});
        const std::uint32_t tip = stemAt(before, lowLimb.points.back());
        Bend bend = bendAt(before, tip);
        bend.turn = {0, 50, 0};
        Skeleton previewed = before.skeleton();
        applyBend(previewed, spreadBend(previewed, before.limbOf(tip), 1, bend));
        const PlantStructure after = adultOf(tree, {.bends = {bend}, .limbs = {lowLimb}});
        QVERIFY(after.lostBends().empty());
        QVERIFY(glm::distance(after.skeleton().nodes[tip].tip, before.skeleton().nodes[tip].tip) > 0.5F);
        for (std::size_t node = 0; node < previewed.nodes.size(); ++node)
            QVERIFY(glm::distance(after.skeleton().nodes.at(node).tip, previewed.nodes[node].tip) < 1e-3F);
        QVERIFY(glm::distance(glm::vec3(after.limbFits()[0].points.back()), previewed.nodes[tip].tip) < 1e-3F);
        QCOMPARE(adultOf(tree, {.bends = {bend}}).lostBends().size(), 1U);
    }

    void anUnevenCrownHasHollowsAndStaysInItsShape() {
        const Crown smooth{.size = {10, 8, 10}};
        Crown uneven = smooth;
        uneven.unevenness = 0.5;
        const CrownVolume shape(smooth, {});
        const CrownVolume lobed(uneven, {});
        std::vector<float> depths;
        for (const glm::vec3 point : shape.findCells(0.5F, {-0.3F, 0}, 10'000))
            depths.push_back(lobed.distanceTo(point) - shape.distanceTo(point));
        QVERIFY(std::ranges::min(depths) == 0 && std::ranges::max(depths) > 0.8F && lobed.distanceTo({0, 0, 0}) < 0);
    }

    void aCrownFillsItsVolumeAndStaysInside_data() {
        QTest::addColumn<QString>("species");
        QTest::addColumn<int>("shape");
        for (const char* name : {"game-oak", "maple", "spruce"})
            for (const Crown::Shape shape : {Crown::Sphere, Crown::Box, Crown::Cone})
                QTest::addRow("%s %d", name, shape) << name << static_cast<int>(shape);
    }

    void aCrownFillsItsVolumeAndStaysInside() {
        QFETCH(QString, species);
        QFETCH(int, shape);
        const Crown crown{.shape = static_cast<Crown::Shape>(shape), .centre = {1, 8, 0}, .size = {14, 8, 10}};
        const CrownVolume volume(crown, {});
        const std::vector<glm::vec3> leaves =
            leavesOf(adultOf(libraryRules(species.toStdString()), {.crown = crown}).skeleton());
        for (const glm::vec3 leaf : leaves)
            QVERIFY(volume.distanceTo(leaf) < 0.8F);
        const std::vector<glm::vec3> cells = volume.findCells(1, {-100, 0}, 10'000);
        QVERIFY(cells.size() > 200);
        const auto filled =
            std::ranges::count_if(cells, [&](glm::vec3 cell) { return countNear(leaves, cell, 1.3F) > 0; });
        QVERIFY2(filled > std::ssize(cells) * 95 / 100, qPrintable(QString("%1 of %2").arg(filled).arg(cells.size())));
    }

    void aCrownKeepsTheTrunksLeanAndGirth() {
        const std::string oak = libraryRules("game-oak");
        Bend bend = bendAt(adultOf(oak), stemAt(adultOf(oak), {0, 2.5, 0}));
        bend.turn = {0, 0, -25};
        const auto trunkOf = [&](const std::optional<Crown>& crown) {
            PlantModel model = modelWith(oak, {.bends = {bend}, .crown = crown});
            return model.builder().poses().buildPosedSkeleton(model.instantAt(model.timeline().end()), true).poses[1];
        };
        const NodePose bent = trunkOf({});
        const NodePose shaped = trunkOf(Crown{.shape = Crown::Dome, .centre = {1, 8, 0}, .size = {16, 4, 14}});
        SWARD_NEAR(shaped.tip.position.x / shaped.tip.position.y, bent.tip.position.x / bent.tip.position.y, 0.1);
        QVERIFY(bent.tip.position.x > 0.2F * bent.tip.position.y);
        SWARD_NEAR(shaped.base.size / bent.base.size, 1, 0.1);
        // One that holds far less wood.
        SWARD_NEAR(trunkOf(Crown{.centre = {1, 9, 0}, .size = {9, 2.5, 8}}).base.size / bent.base.size, 1, 0.1);
    }

    void volumesHaveTheirShapes() {
        const CrownVolume box(Crown{.shape = Crown::Box, .centre = {0, 2, 0}, .size = {4, 2, 1}, .rotation = 90}, {});
        SWARD_NEAR(box.distanceTo({0, 2, 3}), 1, 1e-5);
        SWARD_NEAR(box.distanceTo({0, 2, 0}), -0.5, 1e-5);
        SWARD_NEAR(CrownVolume(Crown{.size = {4, 4, 4}}, {}).distanceTo({3, 0, 0}), 1, 1e-3);

        const CrownVolume hedge(Crown{.shape = Crown::Hedge, .points = {{0, 0, 0}, {4, 1, 0}}}, {});
        SWARD_NEAR(hedge.distanceTo({2, 1, 1}), 0.6, 1e-5);
        SWARD_NEAR(hedge.distanceTo({2, 2.4, 0}), 0.5, 1e-5);
        QVERIFY(hedge.distanceTo({-0.38, 0.5, 0.38}) < 0 && hedge.distanceTo({-0.42, 0.5, 0}) > 0);

        const Polyline loop{{-2, 1, 0}, {2, 1, 0}, {2, 2, 0}, {-1, 2, 0}, {-1, 5, 0}, {-2, 5, 0}};
        const CrownVolume letter(crownFromOutline(loop, {0, 0, 1}), {});
        QVERIFY(letter.distanceTo({1.5, 1.5, 0.5}) < 0 && letter.distanceTo({-1.5, 4, 0}) < 0);
        QVERIFY(letter.distanceTo({1, 4, 0}) > 0);

        const auto mesh = std::make_shared<const MeshAsset>(orThrow(readMeshAsset("samples/garden/rabbit.obj")));
        const CrownVolume rabbit(Crown{.mesh = "rabbit", .meshAsset = mesh}, {});
        // Inside two of its parts, whose faces there must not count.
        QVERIFY(rabbit.distanceTo({0.1, 0.45, 0}) < -0.18F);
        SWARD_NEAR(rabbit.distanceTo({0, 0.36, 0.5}), 0.21, 0.04);
    }

    void aHedgeAndAFigureAreCoveredInLeaves() {
        const auto mesh = std::make_shared<const MeshAsset>(orThrow(readMeshAsset("samples/garden/rabbit.obj")));
        for (const Crown& crown :
             {Crown{.shape = Crown::Hedge, .points = {{0, 0, 0}, {3, 0, 1}, {5, 0, 4}}, .clipped = true},
              Crown{.mesh = "rabbit", .meshAsset = mesh, .clipped = true}}) {
            const CrownVolume volume(crown, {});
            const std::vector<glm::vec3> leaves = leavesOf(adultOf(libraryRules("box"), {.crown = crown}).skeleton());
            for (const glm::vec3 leaf : leaves)
                QVERIFY(volume.distanceTo(leaf) < 0.12F);
            std::vector<glm::vec3> surface = volume.findCells(0.15F, {-0.06F, 0}, 10'000);
            std::erase_if(surface, [](glm::vec3 point) { return point.y < 0.15F; });
            QVERIFY(surface.size() > 30);
            for (const glm::vec3 point : surface)
                QVERIFY(countNear(leaves, point, 0.18F) > 0);
        }
    }

    void brushesAddAndRemoveFoliage() {
        const std::string oak = libraryRules("game-oak");
        const glm::vec3 inside(3, 8, 0);
        const glm::vec3 outside(10, 7, 0);
        const std::vector<glm::vec3> natural = leavesOf(adultOf(oak).skeleton());
        const auto brushed = [&](CrownStroke::Kind kind, glm::vec3 at) {
            return leavesOf(
                adultOf(oak, {.strokes = {{.kind = kind, .points = {at}, .radius = 2.5, .amount = 0.5}}}).skeleton());
        };
        QVERIFY(countNear(natural, outside, 2) == 0 &&
                countNear(brushed(CrownStroke::AddSpace, outside), outside, 2) > 20);
        QVERIFY(countNear(natural, inside, 1.5F) > 10 &&
                countNear(brushed(CrownStroke::RemoveSpace, inside), inside, 1.5F) == 0);
        const std::vector<glm::vec3> thinned = brushed(CrownStroke::ThinLeaves, inside);
        SWARD_NEAR(static_cast<double>(countNear(thinned, inside, 2.5F)) /
                       static_cast<double>(countNear(natural, inside, 2.5F)),
                   0.5, 0.15);
        QCOMPARE(countNear(thinned, {-4, 8, 0}, 3), countNear(natural, {-4, 8, 0}, 3));
    }

    void theRestRegrowsOnlyIfAsked() {
        const std::string oak = libraryRules("game-oak");
        const PlantStructure before = adultOf(oak);
        Bend bend = bendAt(before, stemAt(before, {0, 4, 0}));
        bend.turn = {0, 0, -45};
        const auto leavesOnTheLeft = [&] {
            return countNear(leavesOf(adultOf(oak, {.bends = {bend}}).skeleton()), {-4, 9, 0}, 2);
        };
        const std::ptrdiff_t left = leavesOnTheLeft();
        bend.regrows = true;
        QVERIFY(leavesOnTheLeft() > left + 20);
    }

    void forcesTurnThePlant() {
        const auto centreWith = [](const Force& force) {
            return foliageBounds(adultOf(tree, {.forces = {force}}).skeleton()).centre();
        };
        const glm::vec3 calm = centreWith({.strength = 0});
        QVERIFY(centreWith({.kind = Force::Wind, .direction = 90}).z > calm.z + 0.4F);
        QVERIFY(centreWith({.position = {-6, 4, 0}, .radius = 8}).x < calm.x - 0.3F);
    }

    void denseClippingCoversTheCutSurface() {
        const auto topLeaves = [](bool dense) {
            PlantModel model = modelWith(
                libraryRules("box"), {},
                graphOf({{.steps = 12},
                         {.kind = StageKind::Prune, .shape = PruneShape::Box, .keep = 0.55, .dense = dense}}));
            return leavesOf(PlantStructure(model.builder(), 12).skeleton()).size();
        };
        QVERIFY(topLeaves(true) > 3 * topLeaves(false) + 100);
        QVERIFY(!Stage().dense);
        QVERIFY(std::ranges::find(stagePresets(), StageKind::Prune, [](const StagePreset& each) {
                    return each.stage.kind;
                })->stage.dense);
    }

    void laterDenseCutsDoNotChangeEarlierOnes() {
        const auto modelOf = [](int cuts) {
            std::vector<Stage> stages;
            for (int cut = 0; cut < cuts; ++cut)
                stages.insert(stages.end(),
                              {{.steps = cut == 0 ? 6 : 1}, {.kind = StageKind::Prune, .keep = 0.7, .dense = true}});
            return modelWith("axiom: A\nA -> F [&(50) ~leaf(9) A] /(137) A", {}, graphOf(stages));
        };
        const auto leavesAt = [](PlantModel& model, int step) {
            return leavesOf(PlantStructure(model.builder(), step).skeleton());
        };
        PlantModel few = modelOf(7);
        PlantModel many = modelOf(14);
        const std::vector<glm::vec3> third = leavesAt(few, 8);
        QVERIFY(leavesAt(many, 8) == third);
        // This needs more cuts than stay fitted.
        for (int step = 9; step <= 19; ++step)
            QVERIFY(leavesAt(many, step).size() > 500);
        QVERIFY(leavesAt(many, 8) == third);
    }

    void shapedPlantsDoNotPop() {
        Bend bend = bendAt(adultOf(tree), stemAt(adultOf(tree), {0, 4, 0}));
        bend.turn = {0, 0, 35};
        const Crown crown{.centre = {0, 4, 0}, .size = {3, 2, 3}};
        for (const HandEdits& edits : {HandEdits{.bends = {bend}, .forces = {{.kind = Force::Wind}}},
                                       HandEdits{.crown = crown}, HandEdits{.limbs = {lowLimb}}}) {
            PlantModel model = modelWith(tree, edits);
            QCOMPARE(findPop(model), "");
        }
        const Stage clip{.kind = StageKind::Prune, .keep = 0.6, .dense = true};
        PlantModel clipped =
            modelWith("axiom: A\nA -> F [&(50) ~leaf(9) A] /(137) A", {}, graphOf({{.steps = 3}, clip, {.steps = 1}}));
        QCOMPARE(findPop(clipped), "");
    }

    void anyRulesCanBeEdited() {
        int count = 0;
        checkEveryPlant([&](PlantBuilder& builder) {
            if (++count % 8 != 0)
                return;
            const HandEdits edits{
                .forces = {{}}, .crown = Crown{.centre = {0, 2, 0}, .size = {2, 2, 2}}, .limbs = {lowLimb}};
            PlantModel model = modelWith(builder.program().source, edits, graphOf({{.steps = 2}}));
            for (const PosedVertex& vertex : orThrow(model.buildMorphMesh(1)).posedVertices(0.5F))
                if (!std::isfinite(glm::length(vertex.position)))
                    throw Error("a vertex is not finite");
        });
    }

    void editsAreSavedAndReachTheRuntime() {
        Bend bend = bendAt(adultOf(tree), stemAt(adultOf(tree), {0, 4, 0}));
        bend.turn = {0, 0, 35};
        const auto mesh = std::make_shared<const MeshAsset>(orThrow(readMeshAsset("samples/garden/rabbit.obj")));
        Project project = projectWith(tree, {.bends = {bend},
                                             .forces = {{.kind = Force::Wind}},
                                             .crown = Crown{.mesh = "rabbit.obj", .size = {4, 4, 4}},
                                             .strokes = {{.kind = CrownStroke::ThinLeaves, .points = {{0, 3, 0}}}},
                                             .limbs = {lowLimb}});
        QVERIFY(projectFromJson(projectToJson(project)).value.value().plants == project.plants);

        project.plants[0].edits.edit().crown->meshAsset = mesh;
        PlantModel model = plantModelIn(project, 0);
        const Stems stems = orThrow(model.segments(model.timeline().end()));
        const std::string file = plantFileOf(project);
        const std::vector<float> live = segmentsOf(createPlant(loadSpecies(file), -1, 100));
        QCOMPARE(live.size(), 7 * stems.size());
        QCOMPARE(live.end()[-3], stems.back().to.y);
    }

    void badEditsAreNamed() {
        const auto errorOf = [](const std::string& members) {
            const Diagnostics found =
                projectFromJson(
                    R"({"format": "sward", "version": 2, "species": [{"name": "A", "rules": "axiom: F"}], "plants": [{"species": "A", )" +
                    members + "}]}")
                    .diagnostics;
            return found.empty() ? "" : found[0].location.jsonPath + ": " + found[0].message;
        };
        QCOMPARE(errorOf(R"("crown": {"shape": "box", "centre": [0, 1, 0], "size": [1, 2, 3]})"), "");
        QCOMPARE(errorOf(R"("limbs": [{"points": [[0, 1, 0]]}])"),
                 R"(plants[0].limbs[0]: a limb needs "points", a list of at least 2 [x, y, z])");
        QVERIFY(errorOf(R"("limbs": [{"points": [[0, 1], [0, 2]]}])").starts_with("plants[0].limbs[0].points[0]: "));
        QVERIFY(errorOf(R"("crown": {"shape": "ball"})").starts_with("plants[0].crown.shape: "));
        QVERIFY(errorOf(R"("bends": [{}])").starts_with("plants[0].bends[0]: "));
    }
};

SWARD_SUITE(HandEditsTest)

} // namespace sward::test::shaping

#include "hand_edits_test.moc"
