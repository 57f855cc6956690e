#include "core/edit/landscape_edits.h"
#include "core/edit/paint_strokes.h"
#include "core/export/exporter.h"
#include "core/grass/grass_field.h"
#include "core/project_io/project_file.h"
#include "core/project_io/project_json.h"
#include "core/scene/growth_cache.h"
#include "core/scene/picking.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

using Roots = std::set<std::pair<float, float>>;

const Area everywhere{AreaKind::Rect, {-50, -50, 100, 100}};

Project scatteredWood() {
    const std::string rules = "steps: 2\naxiom: !(0.3) F(4) [&(90) F(2)]";
    return {
        .terrain = {.size = {100, 100}},
        .species = {{.id = 1, .name = "A", .rules = rules}, {.id = 2, .name = "B", .rules = rules}},
        .scatter = {{.name = "Canopy", .density = 12, .spacing = 2, .species = {{1, 3}, {2, 1}}, .areas = {everywhere}},
                    {.name = "Herbs",
                     .density = 40,
                     .spacing = 0.5,
                     .clearance = 1.2,
                     .seed = 2,
                     .species = {{2}},
                     .areas = {everywhere}}}};
}

std::vector<Plant> plantsOf(const Project& project, std::size_t layer = 0) {
    Project placed;
    placeScatteredPlants(placed, {.layers = {buildMaskInputs(project).scatter().layers.at(layer)}});
    return placed.plants;
}

/// Of all layers, farther than `radius` from the origin.
Roots rootsBeyond(const Project& project, double radius) {
    Roots roots;
    for (std::size_t layer = 0; layer < project.scatter.size(); ++layer)
        for (const Plant& plant : plantsOf(project, layer))
            if (glm::length(plant.position) > radius)
                roots.emplace(plant.position.x, plant.position.y);
    return roots;
}

double distanceToNearest(const std::vector<Plant>& plants, glm::dvec2 point) {
    double nearest = 1e9;
    for (const Plant& plant : plants)
        nearest = plant.position == point ? nearest : std::min(nearest, glm::distance(plant.position, point));
    return nearest;
}

/// A wood on a lawn, in which the first species has a clearing.
Project woodOnLawn() {
    Project project = scatteredWood();
    project.species[0].clearing = 6;
    project.grass = {{.name = "Lawn", .density = 3, .areas = {{AreaKind::Rect, {-20, -20, 40, 40}}}}};
    return project;
}

GrassField lawnOf(const Project& project, const MaskInputs& inputs) {
    return buildGrassField(project, project.grass[0], inputs);
}

Roots grassRootsOf(const Project& project) {
    Roots all;
    lawnOf(project, buildMaskInputs(project)).forEachTileRoots([&](TileIndex, const std::vector<GrassRoot>& roots) {
        for (const GrassRoot& root : roots)
            all.emplace(root.position.x, root.position.z);
    });
    return all;
}

} // namespace

class ScatterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLayerKeepsItsSpacingSharesAndRanges() {
        const std::vector<Plant> plants = plantsOf(scatteredWood());
        // Matérn's second process keeps (1 - exp(-candidates in a disc)) plants for each disc.
        const double disc = 4 * glm::pi<double>();
        QVERIFY(static_cast<double>(plants.size()) > 0.95 * 1e4 * (1 - std::exp(-0.12 * disc)) / disc &&
                plants.size() < 1200);
        std::set<double> maturities;
        for (const Plant& plant : plants) {
            QVERIFY(distanceToNearest(plants, plant.position) >= 2 && plant.scale >= 0.849 && plant.scale <= 1.151);
            maturities.insert(plant.maturity);
        }
        QCOMPARE(maturities, (std::set{0.7, 0.85, 1.0}));
        SWARD_NEAR(static_cast<double>(std::ranges::count(plants, 1, &Plant::species)) /
                       static_cast<double>(plants.size()),
                   0.75, 0.05);
    }

    void aLayerKeepsClearOfThoseAboveAndOfPathsAndWater() {
        Project project = scatteredWood();
        project.paths = {{.width = 4, .points = {{-50, 20}, {50, 20}}}};
        project.water = {{.kind = WaterKind::River, .width = 8, .points = {{-50, -20}, {50, -20}}}};
        const std::vector<Plant> canopy = plantsOf(project);
        const std::vector<Plant> herbs = plantsOf(project, 1);
        const GroundPointer ground = Ground::create(project);
        QVERIFY(herbs.size() > 1500);
        for (const Plant& herb : herbs)
            QVERIFY(distanceToNearest(canopy, herb.position) >= 1.2 && std::abs(herb.position.y - 20) > 2 &&
                    ground->waterDepthAt(herb.position) < 0.05);
        project.scatter[1].waterDepth = 0.5;
        QVERIFY(std::ranges::any_of(plantsOf(project, 1),
                                    [&](const Plant& reed) { return ground->waterDepthAt(reed.position) > 0.3; }));
    }

    void aNewLayerGoesAboveThoseOfSmallerPlants() {
        Project project{.scatter = {{.name = "Oaks", .spacing = 8}, {.name = "Flowers", .spacing = 0.5}}};
        QCOMPARE(insertLayerBySize(project, {.name = "Willows", .spacing = 5}).index, 1U);
        QCOMPARE(insertLayerBySize(project, {.name = "Moss", .spacing = 0.2}).index, 3U);
        for (std::size_t index = 0; const char* name : {"Oaks", "Willows", "Flowers", "Moss"})
            QCOMPARE(project.scatter.at(index++).name, name);
    }

    void rowsAreStraightAndEven() {
        Project project = scatteredWood();
        project.scatter[0].rows = 5;
        const std::vector<Plant> plants = plantsOf(project);
        SWARD_NEAR(static_cast<double>(plants.size()), 1000, 30);
        for (const Plant& plant : plants)
            SWARD_NEAR(std::remainder(plant.position.y, 5), 0, 0.16);
    }

    void anEditMovesNothingOutsideItself() {
        const Project before = scatteredWood();
        Project erased = before;
        PaintStroke stroke(Mask::of(before.scatter[0]), Ground::create(before),
                           {.mode = BrushMode::Erase, .radius = 6});
        stroke.moveTo({0, 0});
        setMask(erased, {LayerKind::Scatter}, stroke.result());
        Project crossed = before;
        crossed.paths = {{.width = 3, .points = {{-4, 0}, {4, 0}}}};
        for (const Project& after : {erased, crossed})
            QVERIFY(rootsBeyond(after, 0) != rootsBeyond(before, 0) && rootsBeyond(after, 8) == rootsBeyond(before, 8));
    }

    void anUpdateGivesWhatAFreshStartDoes() {
        Project project = scatteredWood();
        project.scatter[1].filters = {MaskFilter::ofKind(FilterKind::Shade), MaskFilter::ofKind(FilterKind::Slope)};
        ScatterCache cache;
        ScatterPointer last = cache.update(project, {});
        QCOMPARE(cache.update(project, {}), last);
        const std::vector<std::function<void()>> edits{
            [&] {
                project.plants = {{.species = 1, .id = 1, .position = {31.5, 0}}};
            },
            [&] {
                addPath(project, {{-40, -40}, {-20, -30}});
            },
            [&] {
                project.water = {{.kind = WaterKind::River, .points = {{-50, 30}, {50, 35}}}};
            },
            [&] { project.terrain.moisture = 0.5; },
            [&] { project.water[0].points[1].y = 20; },
            [&] { project.terrain.hills = 4; },
            [&] {
                project.scatter[0].areas = {{AreaKind::Circle, {0, 0, 30}}};
            },
            [&] { std::swap(project.scatter[0], project.scatter[1]); },
            [&] { project.scatter.erase(project.scatter.begin()); }};
        for (const auto& edit : edits) {
            edit();
            QVERIFY(std::exchange(last, cache.update(project, {})) != last);
            const ScatterPointer fresh = ScatterCache().update(project, {});
            QVERIFY(
                std::ranges::equal(last->layers, fresh->layers, [](const Scatter::Layer& a, const Scatter::Layer& b) {
                    return std::ranges::equal(
                        a.plants->tiles(), b.plants->tiles(),
                        [](const auto& one, const auto& other) { return *one.second == *other.second; });
                }));
        }
    }

    void aPickedPlantIsPromotedAndNothingElseChanges() {
        Project project = scatteredWood();
        const Plant tree = plantsOf(project)[40];
        GrowthCache growth;
        growth.update(project, {99});
        const Scene scene =
            composeScene(std::make_shared<const Project>(project), Ground::create(project), growth.snapshot(), {99});
        const ScatterPick pick =
            pickScatteredPlant(scene, {{tree.position.x, 1, tree.position.y + 0.6}, -axisZ}, 0.001F).value();
        QVERIFY(pick.layer == 0 && pick.plant.position == tree.position);

        Roots expected = rootsBeyond(project, 0);
        expected.erase({tree.position.x, tree.position.y});
        promotePlant(project, pick.layer, pick.plant);
        project = projectFromJson(projectToJson(project)).value.value();
        QVERIFY(rootsBeyond(project, 0) == expected);
        QVERIFY(project.plants.at(0).seed == tree.seed && project.plants[0].rotation == tree.rotation);
    }

    void scatteredPlantsHaveTheClearingsOfPlacedOnes() {
        const Project project = woodOnLawn();
        const Roots roots = grassRootsOf(project);
        QVERIFY(roots.size() > 500 && roots.size() < 3000);
        Project placed = project;
        placed.scatter.clear();
        placed.plants = plantsOf(project);
        for (Plant& plant : placed.plants)
            plant.isFromLayer = false;
        QVERIFY(grassRootsOf(placed) == roots);
        QVERIFY(grassRootsOf(isolateGrass(project)) == roots);
        QVERIFY(grassRootsOf(isolateGrass(placed)) == roots);
    }

    void aClearingInADenseLayerIsLimited() {
        Project project = woodOnLawn();
        project.scatter[0].density = 2000;
        SWARD_NEAR(scatteredClearingsOf(project).at(1) * project.scatter[0].scale.y, 1.01, 0.01);
    }

    void theGrassThatAClearingChangesIsUpdated() {
        Project project = woodOnLawn();
        ScatterCache cache;
        const GroundPointer ground = Ground::create(project);
        const auto currentLawn = [&] { return lawnOf(project, {project, ground, cache.update(project, {})}); };
        const std::vector<std::function<void()>> edits{[&] { project.species[0].clearing = 3; },
                                                       [&] {
                                                           project.scatter[0].areas = {{AreaKind::Circle, {0, 0, 9}}};
                                                       },
                                                       [&] { project.scatter[0].hidden = true; },
                                                       [&] { project.scatter[0].hidden = false; },
                                                       [&] { project.scatter.clear(); }};
        for (const auto& edit : edits) {
            const GrassField before = currentLawn();
            QVERIFY(currentLawn().changesSince(before).empty());
            const Roots earlier = grassRootsOf(project);
            edit();
            const std::vector<Rectangle> changes = currentLawn().changesSince(before);
            Roots changed;
            std::ranges::set_symmetric_difference(earlier, grassRootsOf(project),
                                                  std::inserter(changed, changed.end()));
            QVERIFY(!changed.empty());
            for (const auto& root : changed)
                QVERIFY(std::ranges::any_of(changes, [&](const Rectangle& each) {
                    return each.contains({root.first, root.second});
                }));
        }
    }

    void aMillionPlantsShareAFewMeshesAndMoreAreRefused() {
        Project project = scatteredWood();
        project.terrain.size = {2000, 2000};
        project.scatter = {{.density = 28,
                            .spacing = 0.5,
                            .species = {{1}, {2}},
                            .areas = {Area::around({glm::vec2(-1000), glm::vec2(1000)})}}};
        GrowthCache growth;
        growth.update(project, {99});
        QVERIFY(growth.snapshot().scatter->layers.at(0).plants->count() > 1'000'000);
        QCOMPARE(growth.snapshot().meshes.size(), 4U);
        project.scatter[0].density = 5000;
        QVERIFY(catchErrors([&] { return buildMaskInputs(project); }).error().message.find("4,000,000") !=
                std::string::npos);
    }

    void renamingAndRemovingALayerUpdatesWhatNamesIt() {
        Project project = scatteredWood();
        project.scatter[1].filters = {{.kind = FilterKind::Plants, .layer = "Canopy"}};
        addPath(project, {{0, 0}, {9, 9}});
        renameLayer(project, {LayerKind::Scatter}, "Herbs");
        renameLayer(project, {LayerKind::Ground}, "Lane");
        QVERIFY(project.scatter[1].filters[0].layer == "Herbs 2" && project.paths[0].material == "Lane");
        removeLayer(project, {LayerKind::Scatter});
        removeLayer(project, {LayerKind::Ground});
        QVERIFY(project.scatter[0].filters.empty() && project.paths[0].material.empty());
    }

    void aSavedBiomeDressesAnotherAreaTwice() {
        Project source = scatteredWood();
        source.species.push_back({.id = 3, .name = "Unused", .rules = "axiom: F"});
        source.scatter[1].filters = {{.kind = FilterKind::Plants, .range = {0, 3}, .layer = "Canopy"}};
        source.materials = {groundPresets()[3]};
        const Project biome = extractBiome(source);
        Project project{.species = {{.id = 1, .name = "A", .rules = "axiom: FF"}}};
        applyBiome(project, biome, {AreaKind::Circle, {-8, 0, 6}});
        applyBiome(project, biome, {AreaKind::Circle, {8, 0, 6}});
        QVERIFY(project.species.size() == 2 && project.materials.size() == 1 && project.scatter.size() == 4);
        QCOMPARE(project.scatter[3].filters[0].layer, "Canopy 2");
        QVERIFY(!plantsOf(project, 3).empty());
        for (const Plant& plant : plantsOf(project, 3))
            QVERIFY(plant.species == 2 && glm::distance(plant.position, {8, 0}) <= 6);
    }

    void everyLayerOfEveryBiomeShows() {
        int count = 0;
        for (const auto& file : std::filesystem::directory_iterator("samples/biomes")) {
            const auto [biome, diagnostics] = loadProject(file.path());
            QVERIFY2(diagnostics.empty(), file.path().string().c_str());
            Project project{.terrain = {.size = {80, 80}},
                            .water = {{.kind = WaterKind::River, .points = {{-40, 0}, {40, 0}}}},
                            .folder = biome.value().folder};
            applyBiome(project, biome.value(), everywhere);
            const MaskInputs inputs = buildMaskInputs(project);
            for (const Scatter::Layer& layer : inputs.scatter().layers)
                QVERIFY2(layer.plants->count() > 0, layer.name.c_str());
            for (const GrassField& field : buildGrassFields(project, inputs))
                QVERIFY2(field.computeTileStats({0, 0}).count + field.computeTileStats({2, 0}).count +
                                 field.computeTileStats({-2, -1}).count >
                             0,
                         field.layer().name.c_str());
            ++count;
        }
        QCOMPARE(count, 6);
    }
};

SWARD_SUITE(ScatterTest)

} // namespace sward::test

#include "scatter_test.moc"
