#include "core/grass/tuft.h"
#include "core/plant/mesh/nearest_vertex.h"
#include "render/grass/grass_draw_lists.h"
#include "tests/render/render_fixture.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/random_plants.h"
#include "tests/support/suite.h"

#include <unordered_set>

namespace sward::test {
namespace {

MeshPointer sharedMesh(Result<PlantMesh> mesh) {
    return std::make_shared<const PlantMesh>(orThrow(std::move(mesh)));
}

MeshPointer buildMorphMesh(PlantBuilder& builder, int step, Morphing morphing) {
    return sharedMesh(builder.buildMorphMesh({.step = step, .morphing = morphing}));
}

void require(bool ok, std::string_view message) {
    if (!ok)
        throw Error(std::string(message));
}

/// True if every point of `first` is near one of `second`, using a hash grid with cells of size `tolerance`.
bool allNear(const std::vector<glm::vec3>& first, const std::vector<glm::vec3>& second, float tolerance) {
    const auto cellOf = [tolerance](glm::vec3 point, glm::ivec3 step = glm::ivec3(0)) {
        const glm::i64vec3 cell(glm::ivec3(glm::floor(point / tolerance)) + step);
        return (cell.x * 1'000'003 + cell.y) * 1'000'033 + cell.z;
    };
    std::unordered_set<std::int64_t> cells;
    for (const glm::vec3 point : second)
        cells.insert(cellOf(point));
    return std::ranges::all_of(first, [&](glm::vec3 point) {
        for (int index = 13; index < 40; ++index)
            if (cells.contains(cellOf(point, glm::ivec3(index % 3, index / 3 % 3, index / 9 % 3) - 1)))
                return true;
        return false;
    });
}

/// Vertices of the organs with non-zero size. Tubes are skipped: their rings may differ between morph and static
/// meshes.
std::vector<glm::vec3> organVertices(Renderer& renderer, const PosedMesh& posed) {
    const std::vector<glm::vec3> all = orThrow(renderer.readVertices(posed));
    std::vector<glm::vec3> organs;
    for (auto first = all.begin(); const MeshBatch& batch : posed.mesh->batches) {
        for (std::uint32_t instance = 0; instance < batch.instanceCount; ++instance) {
            const auto end = first + std::ssize(batch.geometry->vertices);
            if (batch.kind == MeshBatch::Organs && std::count(first, end, *first) < end - first)
                organs.insert(organs.end(), first, end);
            first = end;
        }
    }
    return organs;
}

/// Checks that GPU vertices match the CPU's, and that organs match the static meshes at the ends of the step.
void checkOnGpu(Renderer& renderer, PlantBuilder& builder, int step, Morphing morphing) {
    const MeshPointer morph = buildMorphMesh(builder, step, morphing);
    const float tolerance = 1e-3F * morph->bounds.radius() + 1e-6F;
    for (const float progress : {0.0F, 0.37F, 1.0F}) {
        if (morphing == Morphing::Nearest && progress < 1)
            continue;
        const std::vector<glm::vec3> drawn = orThrow(renderer.readVertices({morph, progress}));
        for (std::size_t index = 0; const PosedVertex& vertex : morph->posedVertices(morph->keyframeAt(progress)))
            require(glm::distance(vertex.position, drawn[index++]) < tolerance, "a vertex is not where the CPU has it");
    }
    for (int end = morphing == Morphing::Nearest ? 1 : 0; end < 2; ++end) {
        const std::vector<glm::vec3> staticMesh =
            organVertices(renderer, {sharedMesh(builder.buildStaticMesh(step + end))});
        const std::vector<glm::vec3> moving = organVertices(renderer, {morph, static_cast<float>(end)});
        require(allNear(staticMesh, moving, tolerance) && allNear(moving, staticMesh, tolerance), "an organ pops");
    }
}

/// Compares distances, since several vertices may be equally near.
void checkAgainstCpuSearch(Renderer& renderer, const MeshPointer& mesh) {
    const float tolerance = 2e-5F * mesh->bounds.radius() + 1e-7F;
    for (const auto& [role, absent] : {std::pair{MorphRole::Arriving, 0.0F}, {MorphRole::Leaving, 1.0F}}) {
        const std::vector<glm::vec3> found = orThrow(renderer.readVertices({mesh, absent}));
        const FlatArray<PosedVertex> expected = verticesAt(*mesh, absent);
        const FlatArray<PosedVertex> own = mesh->posedVertices(mesh->keyframeAt(1 - absent));
        std::vector<glm::vec3> others;
        std::vector<glm::vec3> starts;
        for (std::size_t index = 0; index < own.size(); ++index) {
            (mesh->morphRoles[own[index].joint] == role ? starts : others).push_back(found[index]);
            require(std::abs(glm::distance(found[index], own[index].position) -
                             glm::distance(expected[index].position, own[index].position)) < tolerance,
                    "a vertex has found another that is not the nearest");
        }
        require(others.empty() || allNear(starts, others, tolerance), "a vertex does not start on the other plant");
    }
}

/// The distance from a colour of a `GpuGrassInstance` to a linear one, in 8-bit levels.
float levelsBetween(std::uint32_t packed, glm::vec3 colour) {
    return 255 * glm::distance(glm::vec3(glm::unpackUnorm4x8(packed)), glm::sqrt(colour));
}

} // namespace

class GpuGrowthTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomPlantsMatchCpu() {
        RenderFixture fixture;
        checkEveryPlant([&](PlantBuilder& builder) {
            for (const Morphing morphing : {Morphing::Lineage, Morphing::Nearest})
                checkOnGpu(*fixture.renderer, builder, 1, morphing);
            checkAgainstCpuSearch(*fixture.renderer, buildMorphMesh(builder, 2, Morphing::Nearest));
        });
    }

    void keyframesThatExceedAStorageBlockAreDrawn() {
        RenderFixture fixture;
        if (gl::maxStorageBytes() > 256 << 20)
            QSKIP("This driver's storage blocks are too large to fill.");
        fixture.project.species = {{.id = 1, .rules = "steps: 2\naxiom: F +(0) F F ~leaf\n+(a) -> +(a + 80)"}};
        fixture.project.plants = {{.species = 1, .id = 1}, {.species = 1, .id = 2, .position = {1, 0}}};
        PlantBuilder builder = builderOf(fixture.project.species[0].rules);
        const MeshPointer small = buildMorphMesh(builder, 1, Morphing::Lineage);
        QVERIFY(small->keyframeCount > 2);
        // An odd number of unused joints, so that the keyframes are not aligned.
        PlantMesh padded = *small;
        padded.jointCount = (gl::maxStorageBytes() / sizeof(PackedPose) / small->keyframeCount + 1) | 1U;
        padded.poses.resize(padded.jointCount * padded.keyframeCount);
        for (std::size_t keyframe = 0; keyframe < padded.keyframeCount; ++keyframe)
            std::copy_n(&small->poses[keyframe * small->jointCount], small->jointCount,
                        &padded.poses[keyframe * padded.jointCount]);
        const MeshPointer large = std::make_shared<const PlantMesh>(std::move(padded));
        for (const float progress : {0.0F, 0.6F, 1.0F})
            QVERIFY(orThrow(fixture.renderer->readVertices({large, progress})) ==
                    orThrow(fixture.renderer->readVertices({small, progress})));

        fixture.view.camera = {.eye = {0.5, 1.5, 5}, .target = {0.5, 1.5, 0}};
        const auto imageOf = [&](const MeshPointer& mesh, float secondProgress) {
            Scene scene = fixture.sceneAt(99);
            scene.plants.at(0).posed = {mesh, 0.1F};
            scene.plants.at(1).posed = {mesh, secondProgress};
            return orThrow(fixture.renderer->renderToImage({scene, fixture.view, fixture.quality}));
        };
        const Image expected = imageOf(small, 0.9F);
        QVERIFY(countDifferingPixels(imageOf(small, 0.1F), expected, obviousLevels) > 50);
        QCOMPARE(countDifferingPixels(imageOf(large, 0.9F), expected, obviousLevels), 0);
    }

    void librarySpeciesMatchCpu() {
        RenderFixture fixture;
        for (const std::string& name : librarySpecies()) {
            PlantBuilder builder = builderOf(libraryRules(name));
            const int step = builder.lastStep() * 2 / 3;
            const Result<> ok = catchErrors([&] {
                checkOnGpu(*fixture.renderer, builder, step, Morphing::Lineage);
                checkAgainstCpuSearch(*fixture.renderer, buildMorphMesh(builder, step, Morphing::Nearest));
            });
            QVERIFY2(ok, (name + ": " + (ok ? "" : ok.error().message)).c_str());
        }
    }

    void speciesMorphMatchesCpuSearch() {
        RenderFixture fixture;
        PlantBuilder fern = builderOf(libraryRules("fern"));
        PlantBuilder daisy = builderOf(libraryRules("daisy"));
        checkAgainstCpuSearch(*fixture.renderer,
                              sharedMesh(buildSpeciesMorph(orThrow(fern.buildStaticMesh(fern.lastStep())),
                                                           orThrow(daisy.buildStaticMesh(daisy.lastStep())))));
    }

    void leafFollowsGrowingStemInBothModes() {
        RenderFixture fixture;
        PlantBuilder builder = builderOf("axiom: F(1)[+~leaf(0.5)]A\nF(l) -> F(l)F(2*l)\nA -> F(1)[-~petal]");
        for (const Morphing morphing : {Morphing::Lineage, Morphing::Nearest}) {
            const MeshPointer morph = buildMorphMesh(builder, 0, morphing);
            const std::vector<glm::vec3> leaf =
                organVertices(*fixture.renderer, {sharedMesh(builder.buildStaticMesh(0))});
            for (const float progress : {0.0F, 0.25F, 0.6F, 1.0F}) {
                const std::vector<glm::vec3> organs = organVertices(*fixture.renderer, {morph, progress});
                for (std::size_t index = 0; index < leaf.size(); ++index)
                    QVERIFY(glm::distance(organs.at(index), leaf[index] + 2 * progress * axisY) < 1e-3F);
            }
        }
    }

    void scrubbingMorphsNeitherPopsNorUploads() {
        RenderFixture fixture;
        fixture.project.wind.speed = 0;
        // No shadows, whose texels shift when a plant is far outside its adult bounds, as the first species is here.
        fixture.project.sky.overcast = 1;
        fixture.project.terrain.size = {0.1, 0.1};
        fixture.project.sky.backdrop = Backdrop::None;
        // Screen-space occlusion would spread a sample that an edge crosses to its neighbours.
        fixture.quality = {.samples = 1, .ambientOcclusion = false, .isPreview = true};
        fixture.view.camera = {.eye = {0, 2, 7}, .target = {0, 2, 0}};
        fixture.project.species = {{.id = 1, .rules = "angle: 40\naxiom: FA\nA -> [+F~leaf(0.6)A][-F~leaf(0.6)A]"},
                                   {.id = 2, .rules = "axiom: F(3)@O(1)"}};
        fixture.project.species[0].stages =
            graphOf({{}, {.morphing = Morphing::Nearest}, {.kind = StageKind::Morph, .species = 2}, {}});
        fixture.project.plants = {{.species = 1}};
        for (const double boundary : {2, 3, 4}) {
            const Image at = fixture.render(boundary);
            // So short a time shifts the shading by a few levels at most, but an edge may cross a sample.
            for (const double time : {boundary - 1e-6, boundary + 1e-6})
                SWARD_NEAR(countDifferingPixels(fixture.render(time), at, 4), 0, 8);
            QVERIFY(countDifferingPixels(fixture.render(boundary - 0.5), at, obviousLevels) > 200);
            QVERIFY(fixture.bytesUploadedAt(boundary - 0.3) < 8000);
        }
    }

    void aChangeOfMaterialFadesIn() {
        RenderFixture fixture;
        fixture.project.wind.speed = 0;
        fixture.view.camera = {.eye = {0, 1, 2}, .target = {0, 1, 0}};
        fixture.project.species = {{.id = 1,
                                    .rules = "material dull = (color: \"#803020\")\nmaterial lamp = (color: "
                                             "\"#803020\", glow: 4)\naxiom: ;(dull) !(0.5) F(2)\n;(m) -> ;(lamp)"}};
        fixture.project.plants = {{.species = 1}};
        const auto redAt = [&](double time) { return fixture.colourAt(fixture.render(time), {0, 1, 0}, 8).r; };
        SWARD_NEAR(redAt(1.001), redAt(1), 2);
        QVERIFY(redAt(1.5) > redAt(1) + 20);
        QVERIFY(redAt(1.5) < redAt(2) - 20);
    }

    void grassGrowthMatchesCpu() {
        RenderFixture fixture;
        fixture.quality.grassSpacing = 0;
        fixture.project.wind.speed = 0;
        fixture.view.camera = {.eye = {0, 5, 4}, .target = {0, 0, 0}};
        fixture.project.grass = {{.technique = GrassTechnique::Blades,
                                  .density = 100,
                                  .start = 1,
                                  .seconds = 4,
                                  .areas = {{AreaKind::Rect, {-1, -1, 2, 2}}}}};
        PaintTile dry;
        dry.fill(170);
        for (const bool isDry : {false, true}) {
            forEachTile({{-8, -8}, {8, 8}},
                        [&](TileIndex tile) { fixture.project.site.dry.set(tile, isDry ? dry : PaintTile{}); });
            const GrassField field =
                buildGrassFields(fixture.project, {fixture.project, Ground::create(fixture.project)})[0];
            std::map<std::uint32_t, GrassRoot> roots;
            field.forEachTileRoots([&](TileIndex /*tile*/, const std::vector<GrassRoot>& own) {
                for (const GrassRoot& root : own)
                    roots[root.key] = root;
            });
            for (const auto& [time, sprouted] : {std::pair{1.0, 0.0}, {2, 0.5}, {5, 1}}) {
                fixture.render(time);
                double sproutCount = 0;
                for (const GpuGrassInstance& blade : fixture.renderer->readGrass(0)) {
                    const Tuft expected(field, roots.at(blade.key), time);
                    SWARD_NEAR(blade.height, expected.height, 2e-3F);
                    // The GPU rounds each channel to a level.
                    SWARD_NEAR(levelsBetween(blade.rootColourAndArea, expected.rootColour), 0, 1);
                    SWARD_NEAR(levelsBetween(blade.tipColourAndGust, expected.tipColour), 0, 1);
                    sproutCount += blade.height > 0 ? 1 : 0;
                    QVERIFY(time < 5 ||
                            (blade.height < 0.8F * Tuft(field.layer(), roots.at(blade.key)).height) == isDry);
                }
                SWARD_NEAR(sproutCount / 400, sprouted, 0.08);
            }
        }
    }

    void grazedGrassGrowsBack() {
        RenderFixture fixture;
        fixture.view.camera = {.eye = {0, 5, 4}, .target = {0, 0, 0}};
        fixture.project.grass = {
            {.technique = GrassTechnique::Blades, .density = 100, .areas = {{AreaKind::Rect, {-1, -0.2, 2, 0.4}}}}};
        fixture.project.tramplers = {{.speed = 10, .grazes = true, .regrowth = 20, .path = {{-5, 0}, {5, 0}}}};
        const auto heightAt = [&](double time) {
            fixture.render(time);
            float sum = 0;
            for (const GpuGrassInstance& blade : fixture.renderer->readGrass(0))
                sum += blade.height;
            return sum;
        };
        SWARD_NEAR(heightAt(1) / heightAt(0), 0.17F, 0.03F);
        SWARD_NEAR(heightAt(10.5) / heightAt(0), 0.575F, 0.03F);
        SWARD_NEAR(heightAt(30) / heightAt(0), 1, 0.01F);
    }

    void aLayerOfFlowersGrowsThroughItsSteps() {
        RenderFixture fixture;
        fixture.view.camera = {.eye = {0, 1, 4}, .target = {0, 0.5, 0}};
        fixture.project.species = {{.id = 1,
                                    .rules =
                                        "steps: 2\nmaterial stem = ()\nmaterial red = (color: \"#ff0000\")\naxiom: "
                                        "A\nA -> FB\nB -> ;(red)@O(0.5)"}};
        fixture.project.grass = {{.species = 1,
                                  .density = 5,
                                  .height = 1,
                                  .seconds = 6,
                                  .stagger = 0.2,
                                  .areas = {{AreaKind::Rect, {-1, -1, 2, 2}}}}};
        const Image inBud = fixture.render(3);
        QVERIFY(RedPixels(inBud).count < 20);
        QVERIFY(countDifferingPixels(inBud, fixture.render(0), obviousLevels) > 300);
        const int opening = RedPixels(fixture.render(4.5)).count;
        QVERIFY(opening > 200);
        QVERIFY(RedPixels(fixture.render(6)).count > 1.5 * opening);
    }

    void anObstacleIsDrawn() {
        RenderFixture fixture;
        fixture.project.obstacles = {{.shape = ObstacleShape::Sphere, .size = {2, 2, 2}, .colour = {255, 0, 0}}};
        const Image image = fixture.render();
        QVERIFY(isRed(fixture.colourAt(image, {0, 1, 0})));
        QVERIFY(!isRed(fixture.colourAt(image, {0, 2.4, 0})));
    }
};
SWARD_SUITE(GpuGrowthTest)

} // namespace sward::test

#include "gpu_growth_test.moc"
