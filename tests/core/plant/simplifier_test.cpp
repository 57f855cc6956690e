#include "core/export/common/morph_clip.h"
#include "core/plant/bake/software_rasteriser.h"
#include "core/plant/mesh/simplifier.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <numeric>

namespace sward::test {
namespace {

/// Per pixel of a side view: how many triangles with an alpha-tested texture cover it.
std::vector<int> countLeafLayers(const PlantMesh& mesh, int horizontalAxis) {
    constexpr int side = 256;
    std::vector<int> layers(std::size_t{side} * side);
    const FlatArray<PosedVertex> vertices = mesh.posedVertices(0);
    std::size_t first = 0;
    for (const MeshBatch& batch : mesh.batches) {
        const FlatArray<std::uint32_t>& indices = batch.geometry->indices;
        for (std::size_t triangle = 0; batch.material.twoSided && triangle < batch.triangles(); ++triangle) {
            std::array<glm::vec2, 3> at{};
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const std::size_t vertex = first + 3 * triangle / indices.size() * batch.geometry->vertices.size() +
                                           indices[3 * triangle % indices.size() + corner];
                const glm::vec3 point = (vertices[vertex].position - mesh.bounds.centre()) / mesh.bounds.radius();
                at[corner] = (glm::vec2(point[horizontalAxis], point.y) + 1.0F) * (side / 2.0F);
            }
            const glm::ivec2 low = glm::min(glm::min(at[0], at[1]), at[2]);
            const glm::ivec2 size = glm::ivec2(glm::max(glm::max(at[0], at[1]), at[2])) - low + 1;
            for (int index = 0; index < size.x * size.y; ++index) {
                const glm::ivec2 pixel = low + glm::ivec2(index % size.x, index / size.x);
                const auto isLeftOf = [&](std::size_t edge) {
                    return perpDot(at[(edge + 1) % 3] - at[edge], glm::vec2(pixel) + 0.5F - at[edge]) > 0;
                };
                if (isLeftOf(0) == isLeftOf(1) && isLeftOf(1) == isLeftOf(2))
                    ++layers.at(static_cast<std::size_t>(pixel.y) * side + static_cast<std::size_t>(pixel.x));
            }
        }
        first += batch.vertices();
    }
    return layers;
}

/// The pixels that the mesh covers, in a side view of `bounds`.
double coverageOf(const PlantMesh& mesh, float keyframe, const Bounds& bounds) {
    const glm::vec2 centre = bounds.centre();
    const Rectangle view{centre - bounds.radius(), centre + bounds.radius()};
    const Image image = SoftwareRasteriser(mesh, keyframe).render(glm::mat3(1), view, {256, 256}).colours;
    return static_cast<double>(std::ranges::count_if(image.values, [](glm::u8vec4 texel) { return texel.a > 127; }));
}

} // namespace

class SimplifierTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachLodHalvesTheTrianglesAndKeepsTheCoverage_data() {
        QTest::addColumn<QString>("species");
        for (const char* name : {"game-oak", "game-birch", "game-spruce", "tomato", "fern"})
            QTest::newRow(name) << name;
    }

    void eachLodHalvesTheTrianglesAndKeepsTheCoverage() {
        QFETCH(QString, species);
        PlantBuilder builder = builderOf(libraryRules(species.toStdString()));
        const PlantMesh full = orThrow(builder.buildStaticMesh(builder.lastStep()));
        const double coverage = coverageOf(full, 0, full.bounds);
        MeshSimplifier simplifier(full, builder.organLibrary());
        std::size_t before = full.triangles();
        for (int lod = 1; lod <= maxLod; ++lod) {
            const PlantMesh mesh = simplifier.build(lod);
            QVERIFY2(100 * mesh.triangles() <= 55 * before, qPrintable(QString::number(lod)));
            SWARD_NEAR(coverageOf(mesh, 0, full.bounds) / coverage, 1, 0.2);
            before = mesh.triangles();
        }
        QVERIFY(before <= 1500);
    }

    void aGrowingLodKeepsTheYoungPlantsOutline() {
        PlantModel model = plantModelOf(libraryRules("game-birch"));
        SampledGrowth growth = sampleGrowth(model, 0, 14, 15, 15, 1);
        growth.clip.keyframes.pop_back();
        const PlantMesh full = growth.builder.lods().buildLod(growth.clip.nodes, growth.clip.keyframes);
        const PlantMesh coarse = MeshSimplifier(full, growth.builder.organLibrary()).build(3);
        for (const float keyframe : {1.0F, 2.0F, 3.0F, 5.0F, 8.0F, 14.0F}) {
            const Bounds bounds = boundsOf(full.posedVertices(keyframe));
            SWARD_NEAR(boundsOf(coarse.posedVertices(keyframe)).radius() / bounds.radius(), 1, 0.15);
            SWARD_NEAR(coverageOf(coarse, keyframe, bounds) / coverageOf(full, keyframe, bounds), 1, 0.3);
        }
    }

    void thinnedPetalsAreWidenedAndNotLengthened() {
        PlantBuilder builder = builderOf("organ p = petal(length: 1, width: 0.05, detail: 0)\naxiom: Ring(200)\n"
                                         "interpret Ring(n) : n > 0 -> [+(1.8*n) ~p] Ring(n - 1)");
        const PlantMesh coarse = orThrow(builder.buildStaticMesh(0, {2}));
        // Each petal has two triangles, so more than half are gone.
        QVERIFY(coarse.triangles() < 200);
        for (const PosedVertex& vertex : coarse.posedVertices(0))
            QVERIFY(glm::length(vertex.position) < 1.05F);
    }

    void fruitAmongLeavesIsNotBlownUp() {
        PlantBuilder builder = builderOf(
            "organ f = fruit(length: 0.07, width: 0.07, detail: 1)\nsteps: 9\naxiom: A\n"
            "A -> F(0.4) /(80) [+(40) A] [-(40) A] [~leaf] [+ ~leaf] [- ~leaf] [& ~leaf] [^ ~leaf] [f(0.1) ~f]");
        const PlantMesh coarse = orThrow(builder.buildStaticMesh(9, {3}));
        const auto fruit = std::ranges::find_if(
            coarse.batches, [](const MeshBatch& batch) { return batch.isInstanced() && !batch.material.twoSided; });
        QVERIFY(fruit != coarse.batches.end() && fruit->instanceCount > 6 && fruit->instanceCount < 128);
        const auto lengthOf = [](const Geometry& geometry) {
            Bounds bounds;
            for (const PlantVertex& vertex : geometry.vertices)
                bounds.add(vertex.position);
            return bounds.max.y - bounds.min.y;
        };
        QVERIFY(lengthOf(*fruit->geometry) < 2.1F * lengthOf(*builder.organLibrary().organGeometry(fruit->organ, 5)));
    }

    void theGameOakHasAtMostFiveLayersOfLeaves() {
        PlantBuilder builder = builderOf(libraryRules("game-oak"));
        for (const int axis : {0, 2}) {
            std::vector<int> layers = countLeafLayers(orThrow(builder.buildStaticMesh(builder.lastStep())), axis);
            std::erase(layers, 0);
            const double mean = std::accumulate(layers.begin(), layers.end(), 0.0) / static_cast<double>(layers.size());
            QVERIFY2(mean > 2 && mean <= 5, qPrintable(QString::number(mean)));
        }
    }
};

SWARD_SUITE(SimplifierTest)

} // namespace sward::test

#include "simplifier_test.moc"
