#include "core/grass/tuft.h"
#include "core/plant/nearest.h"
#include "render/grass/plant_lists.h"
#include "tests/render/studio.h"
#include "tests/support/growing.h"
#include "tests/support/odd_plants.h"
#include "tests/support/suite.h"

#include <unordered_set>

namespace sward::test {
namespace {

MeshPointer sharedMesh(Result<PlantMesh> mesh) {
    return std::make_shared<const PlantMesh>(orThrow(std::move(mesh)));
}

MeshPointer morphOf(Grower& grower, int step, Morphing morphing) {
    return sharedMesh(grower.morph({.step = step, .morphing = morphing}));
}

void require(bool kept, std::string_view otherwise) {
    if (!kept)
        throw Fault(std::string(otherwise));
}

/// Every vertex of `first` lies on one of `second`, by cells of that size.
bool liesOn(const std::vector<glm::vec3>& first, const std::vector<glm::vec3>& second, float tolerance) {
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

/// Those of the organs that have a size. A tube may have other rings in a morph than in a still.
std::vector<glm::vec3> organVertices(Renderer& renderer, const PosedMesh& posed) {
    const std::vector<glm::vec3> all = orThrow(renderer.readVertices(posed));
    std::vector<glm::vec3> organs;
    for (auto first = all.begin(); const Batch& batch : posed.mesh->batches) {
        for (std::uint32_t copy = 0; copy < batch.copies; ++copy) {
            const auto end = first + std::ssize(batch.shape->vertices);
            if (batch.kind == Batch::Organs && std::count(first, end, *first) < end - first)
                organs.insert(organs.end(), first, end);
            first = end;
        }
    }
    return organs;
}

/// The GPU shows what the CPU's tests have checked, and its organs arrive where the stills have them.
void checkOnGpu(Renderer& renderer, Grower& grower, int step, Morphing morphing) {
    const MeshPointer morph = morphOf(grower, step, morphing);
    const float tolerance = 1e-3F * morph->reach.radius() + 1e-6F;
    for (const float progress : {0.0F, 0.37F, 1.0F}) {
        if (morphing == Morphing::Nearest && progress < 1)
            continue;
        const std::vector<glm::vec3> drawn = orThrow(renderer.readVertices({morph, progress}));
        for (std::size_t index = 0; const PosedVertex& vertex : morph->posed(morph->keyAt(progress)))
            require(glm::distance(vertex.position, drawn[index++]) < tolerance, "a vertex is not where the CPU has it");
    }
    for (int end = morphing == Morphing::Nearest ? 1 : 0; end < 2; ++end) {
        const std::vector<glm::vec3> still = organVertices(renderer, {sharedMesh(grower.still(step + end))});
        const std::vector<glm::vec3> moving = organVertices(renderer, {morph, static_cast<float>(end)});
        require(liesOn(still, moving, tolerance) && liesOn(moving, still, tolerance), "an organ pops");
    }
}

/// By distance, since several vertices may be equally near.
void checkAgainstNanoflann(Renderer& renderer, const MeshPointer& mesh) {
    const float tolerance = 2e-5F * mesh->reach.radius() + 1e-7F;
    for (const auto& [fate, absent] : {std::pair{Fate::Arriving, 0.0F}, {Fate::Leaving, 1.0F}}) {
        const std::vector<glm::vec3> found = orThrow(renderer.readVertices({mesh, absent}));
        const FlatArray<PosedVertex> wanted = verticesAt(*mesh, absent);
        const FlatArray<PosedVertex> own = mesh->posed(mesh->keyAt(1 - absent));
        std::vector<glm::vec3> others;
        std::vector<glm::vec3> starts;
        for (std::size_t index = 0; index < own.size(); ++index) {
            (mesh->fates[own[index].joint] == fate ? starts : others).push_back(found[index]);
            require(std::abs(glm::distance(found[index], own[index].position) -
                             glm::distance(wanted[index].position, own[index].position)) < tolerance,
                    "a vertex has found another that is not the nearest");
        }
        require(others.empty() || liesOn(starts, others, tolerance), "a vertex does not start on the other plant");
    }
}

} // namespace

class GpuGrowthTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void randomPlantsKeepThePromises() {
        Studio studio;
        checkEveryPlant([&](Grower& grower) {
            for (const Morphing morphing : {Morphing::Lineage, Morphing::Nearest})
                checkOnGpu(*studio.renderer, grower, 1, morphing);
            checkAgainstNanoflann(*studio.renderer, morphOf(grower, 2, Morphing::Nearest));
        });
    }

    void everySpeciesKeepsThePromises() {
        Studio studio;
        for (const std::string& name : librarySpecies()) {
            Grower grower = growerOf(libraryRules(name));
            const int step = grower.lastStep() * 2 / 3;
            const Result<> kept = attempt([&] {
                checkOnGpu(*studio.renderer, grower, step, Morphing::Lineage);
                checkAgainstNanoflann(*studio.renderer, morphOf(grower, step, Morphing::Nearest));
            });
            QVERIFY2(kept, (name + ": " + (kept ? "" : kept.error().message)).c_str());
        }
    }

    void theNearestVerticesBetweenTwoSpeciesAreNanoflanns() {
        Studio studio;
        Grower fern = growerOf(libraryRules("fern"));
        Grower daisy = growerOf(libraryRules("daisy"));
        checkAgainstNanoflann(*studio.renderer, sharedMesh(turnBetween(orThrow(fern.still(fern.lastStep())),
                                                                       orThrow(daisy.still(daisy.lastStep())))));
    }

    void aLeafRidesUpALengtheningStemInBothModes() {
        Studio studio;
        Grower grower = growerOf("axiom: F(1)[+~leaf(0.5)]A\nF(l) -> F(l)F(2*l)\nA -> F(1)[-~petal]");
        for (const Morphing morphing : {Morphing::Lineage, Morphing::Nearest}) {
            const MeshPointer morph = morphOf(grower, 0, morphing);
            const std::vector<glm::vec3> leaf = organVertices(*studio.renderer, {sharedMesh(grower.still(0))});
            for (const float progress : {0.0F, 0.25F, 0.6F, 1.0F}) {
                const std::vector<glm::vec3> organs = organVertices(*studio.renderer, {morph, progress});
                for (std::size_t index = 0; index < leaf.size(); ++index)
                    QVERIFY(glm::distance(organs.at(index), leaf[index] + 2 * progress * axisY) < 1e-3F);
            }
        }
    }

    void neitherModeNorASpeciesMorphPopsOrUploadsWhileScrubbing() {
        Studio studio;
        studio.project.wind.speed = 0;
        // With no ground for a shadow, whose texels shift when a plant outgrows its adult.
        studio.project.terrain.size = {0.1, 0.1};
        studio.view.camera = {.eye = {0, 2, 7}, .target = {0, 2, 0}};
        studio.project.species = {{.id = 1, .rules = "angle: 40\naxiom: FA\nA -> [+F~leaf(0.6)A][-F~leaf(0.6)A]"},
                                  {.id = 2, .rules = "axiom: F(3)@O(1)"}};
        studio.project.species[0].stages =
            graphOf({{}, {.morphing = Morphing::Nearest}, {.kind = StageKind::Morph, .species = 2}, {}});
        studio.project.plants = {{.species = 1}};
        for (const double boundary : {2, 3, 4}) {
            const Image at = studio.shoot(boundary);
            for (const double time : {boundary - 1e-4, boundary + 1e-4})
                SWARD_NEAR(differingPixels(studio.shoot(time), at), 0, 8);
            QVERIFY(differingPixels(studio.shoot(boundary - 0.5), at) > 200);
            QVERIFY(studio.bytesToShoot(boundary - 0.3) < 8000);
        }
    }

    void aChangeOfMaterialFadesIn() {
        Studio studio;
        studio.project.wind.speed = 0;
        studio.view.camera = {.eye = {0, 1, 2}, .target = {0, 1, 0}};
        studio.project.species = {{.id = 1,
                                   .rules = "material dull = (color: \"#803020\")\nmaterial lamp = (color: "
                                            "\"#803020\", glow: 4)\naxiom: ;(dull) !(0.5) F(2)\n;(m) -> ;(lamp)"}};
        studio.project.plants = {{.species = 1}};
        const auto redAt = [&](double time) { return studio.colourAt(studio.shoot(time), {0, 1, 0}, 8).r; };
        SWARD_NEAR(redAt(1.001), redAt(1), 2);
        QVERIFY(redAt(1.5) > redAt(1) + 20 && redAt(1.5) < redAt(2) - 20);
    }

    void grassGrowsRootByRootAsTheExportsHaveIt() {
        Studio studio;
        studio.quality.grassSpacing = 0;
        studio.project.wind.speed = 0;
        studio.view.camera = {.eye = {0, 5, 4}, .target = {0, 0, 0}};
        studio.project.grass = {{.technique = Technique::Blades,
                                 .density = 100,
                                 .start = 1,
                                 .seconds = 4,
                                 .areas = {{AreaKind::Rect, {-1, -1, 2, 2}}}}};
        PaintTile dry;
        dry.fill(170);
        for (const bool isDry : {false, true}) {
            forEachTile({{-8, -8}, {8, 8}},
                        [&](TileIndex tile) { studio.project.site.dry.set(tile, isDry ? dry : PaintTile{}); });
            const GrassField field = fieldsOf(studio.project, Ground::of(studio.project))[0];
            std::map<std::uint32_t, Root> roots;
            field.forEachPatch([&](TileIndex /*tile*/, const std::vector<Root>& own) {
                for (const Root& root : own)
                    roots[root.key] = root;
            });
            for (const auto& [time, sprouted] : {std::pair{1.0, 0.0}, {2, 0.5}, {5, 1}}) {
                studio.shoot(time);
                double standing = 0;
                for (const DrawnGrass& blade : studio.renderer->readGrass(0)) {
                    SWARD_NEAR(blade.height, Tuft(field, roots.at(blade.key), time).height, 2e-3F);
                    standing += blade.height > 0 ? 1 : 0;
                    QVERIFY(time < 5 ||
                            (blade.height < 0.8F * Tuft(field.layer(), roots.at(blade.key)).height) == isDry);
                }
                SWARD_NEAR(standing / 400, sprouted, 0.08);
            }
        }
    }

    void anAnimalCropsTheGrassWhichGrowsBack() {
        Studio studio;
        studio.view.camera = {.eye = {0, 5, 4}, .target = {0, 0, 0}};
        studio.project.grass = {
            {.technique = Technique::Blades, .density = 100, .areas = {{AreaKind::Rect, {-1, -0.2, 2, 0.4}}}}};
        studio.project.tramplers = {{.speed = 10, .grazes = true, .regrowth = 20, .path = {{-5, 0}, {5, 0}}}};
        const auto heightAt = [&](double time) {
            studio.shoot(time);
            float sum = 0;
            for (const DrawnGrass& blade : studio.renderer->readGrass(0))
                sum += blade.height;
            return sum;
        };
        SWARD_NEAR(heightAt(1) / heightAt(0), 0.17F, 0.03F);
        SWARD_NEAR(heightAt(10.5) / heightAt(0), 0.575F, 0.03F);
        SWARD_NEAR(heightAt(30) / heightAt(0), 1, 0.01F);
    }

    void aLayerOfFlowersGrowsThroughItsSteps() {
        Studio studio;
        studio.view.camera = {.eye = {0, 1, 4}, .target = {0, 0.5, 0}};
        studio.project.species = {{.id = 1,
                                   .rules = "steps: 2\nmaterial stem = ()\nmaterial red = (color: \"#ff0000\")\naxiom: "
                                            "A\nA -> FB\nB -> ;(red)@O(0.5)"}};
        studio.project.grass = {{.species = 1,
                                 .density = 5,
                                 .height = 1,
                                 .seconds = 6,
                                 .stagger = 0.2,
                                 .areas = {{AreaKind::Rect, {-1, -1, 2, 2}}}}};
        const Image inBud = studio.shoot(3);
        QVERIFY(RedPixels(inBud).count < 20 && differingPixels(inBud, studio.shoot(0)) > 300);
        const int opening = RedPixels(studio.shoot(4.5)).count;
        QVERIFY(opening > 200 && RedPixels(studio.shoot(6)).count > 1.5 * opening);
    }

    void anObstacleIsDrawn() {
        Studio studio;
        studio.project.obstacles = {{.shape = ObstacleShape::Sphere, .size = {2, 2, 2}, .colour = {255, 0, 0}}};
        const Image picture = studio.shoot();
        QVERIFY(isRed(studio.colourAt(picture, {0, 1, 0})) && !isRed(studio.colourAt(picture, {0, 2.4, 0})));
    }
};
SWARD_SUITE(GpuGrowthTest)

} // namespace sward::test

#include "growth_test.moc"
