#include "core/scene/shot_sequence.h"
#include "tests/support/suite.h"

namespace sward::test {
namespace {

constexpr std::size_t megabyte = 1'000'000;

/// Plants with distinct seeds. The rules use no textures, which other caches would retain.
Project thicket(int plants) {
    Project project{.species = {{.id = 1,
                                 .name = "Thorn",
                                 .rules = "steps: 10\nmaterial plain = (color: \"#555\")\naxiom: A\nA -> F(random(0.5, "
                                          "1)) [+(30) A] /(90) [-(30) A]"}}};
    for (int id = 1; id <= plants; ++id)
        project.plants.push_back({.species = 1, .id = id, .position = {id, 0}, .seed = id, .start = -0.1 * id});
    return project;
}

/// Counted independently of the cache's own accounting.
std::size_t meshBytesIn(const GrowthSnapshot& growth) {
    std::size_t bytes = 0;
    for (const auto& [variant, meshes] : growth.meshes)
        for (const auto* byPosition : {&meshes.staticMeshes, &meshes.morphMeshes})
            for (const auto& [step, mesh] : *byPosition)
                bytes += mesh->bytes();
    return bytes;
}

std::size_t plantsShownIn(const Project& project, const GrowthSnapshot& growth, double time) {
    return composeScene(std::make_shared<const Project>(project), Ground::create(project), growth, {time})
        .plants.size();
}

} // namespace

class MemoryTest : public QObject {
    Q_OBJECT

    /// Sets the budget to `bytes` more than earlier tests have left in the process's caches.
    static std::size_t allow(std::size_t bytes) {
        processMemory().limit = processMemory().used.load() + bytes;
        return processMemory().limit.load();
    }

private Q_SLOTS:
    void cleanup() { processMemory().limit = defaultMemoryBudget(); }

    void scrubbingStaysWithinTheBudget() {
        const Project project = thicket(7);
        const auto scrub = [&](GrowthCache& cache, std::size_t budget) {
            for (const double time : {10.5, 9.5, 8.5, 7.5, 10.2}) {
                for (cache.update(project, {time}); cache.prefetch();)
                    QVERIFY(processMemory().used.load() <= budget);
                QVERIFY(processMemory().used.load() <= budget);
                for (std::size_t index = 0; index < project.plants.size(); ++index) {
                    const VariantMeshes& meshes = *cache.snapshot().findMeshes(project.plants[index], index);
                    QVERIFY(meshes.findExact(SceneTime{time}.positionOf(project.plants[index], *meshes.timeline)));
                }
            }
        };
        std::optional<GrowthCache> cache(GrowthOptions{.budget = {.isPreview = true}});
        scrub(*cache, processMemory().limit.load());
        const std::size_t unbounded = meshBytesIn(cache->snapshot());
        cache.emplace(GrowthOptions{.budget = {.isPreview = true}});
        // A visible mesh counts twice, for its GPU copy. Without room for the copies, variants would be rejected.
        const MemoryCharge gpuCopies(unbounded);
        scrub(*cache, allow(unbounded));
        QVERIFY(meshBytesIn(cache->snapshot()) < 3 * unbounded / 4);
        QVERIFY(meshBytesIn(cache->snapshot()) < processMemory().used.load() - gpuCopies.bytes());
    }

    void lodsAreDroppedBeforeVariantsAreRejected() {
        const std::size_t leftByEarlierTests = processMemory().used.load();
        const Project project = thicket(8);
        GrowthCache cache({.budget = {.isPreview = true}});
        const auto shownAt = [&](double time) {
            cache.update(project, {time});
            return composeScene(std::make_shared<const Project>(project), Ground::create(project), cache.snapshot(),
                                {time})
                .plants;
        };
        std::vector<float> heights;
        for (const PlacedPlant& plant : shownAt(10.1))
            heights.push_back(boundsOf(plant.posed.vertices()).max.y);
        const std::size_t fullBytes = meshBytesIn(cache.snapshot());

        // Other caches share the room that is kept for the GPU copies.
        processMemory().limit = fullBytes + std::max(fullBytes, leftByEarlierTests);
        const std::vector<PlacedPlant> reduced = shownAt(10.1);
        QVERIFY(cache.snapshot().isReduced);
        QVERIFY(meshBytesIn(cache.snapshot()) < fullBytes);
        QCOMPARE(reduced.size(), heights.size());
        for (const PlacedPlant& plant : reduced)
            SWARD_NEAR(boundsOf(plant.posed.vertices()).max.y / heights[plant.index], 1, 0.02);

        processMemory().limit = defaultMemoryBudget();
        shownAt(10.1);
        QVERIFY(!cache.snapshot().isReduced);
        QCOMPARE(meshBytesIn(cache.snapshot()), fullBytes);
    }

    void rejectedSpeciesIsNamedAndOthersAreShown() {
        Project project = thicket(40);
        project.species.push_back({.id = 2, .name = "Post", .rules = "axiom: F"});
        project.plants.push_back({.species = 2, .id = 1});
        const std::size_t budget = allow(12 * megabyte);
        GrowthCache cache({.budget = {.isPreview = true}});
        cache.update(project, {99});
        const GrowthSnapshot& growth = cache.snapshot();
        QVERIFY2(
            growth.rejectionMessage.starts_with("the 40 variants of 'Thorn' would take more than the memory budget"),
            growth.rejectionMessage.c_str());
        QVERIFY(processMemory().used.load() <= budget);
        QVERIFY(growth.findMeshes(project.plants[0], 0));
        QVERIFY(growth.findMeshes(project.plants[40], 40));
        QCOMPARE(plantsShownIn(project, growth, 99), growth.meshes.size());
        QVERIFY(!cache.update(project, {99}));

        processMemory().limit = defaultMemoryBudget();
        cache.update(project, {99});
        QCOMPARE(growth.rejectionMessage, "");
        QCOMPARE(plantsShownIn(project, growth, 99), 41U);
    }

    void renderFailsInsteadOfOmittingPlants() {
        allow(12 * megabyte);
        for (const bool compete : {false, true}) {
            Project project = thicket(compete ? 20'000 : 30);
            for (Plant& plant : project.plants)
                plant.individual = compete;
            const Result<> rendered = catchErrors([&] { ShotSequence(project, {}).stillFrame({}); });
            QVERIFY(!rendered);
            QVERIFY2(rendered.error().message.find("of 'Thorn' would take more than the memory budget") !=
                         std::string::npos,
                     rendered.error().message.c_str());
        }
    }

    void aMeshCountsEachOfItsArrays() {
        const PlantMesh mesh{.poses = FlatArray<PackedPose>(6),
                             .jointNodes = FlatArray<std::array<std::uint32_t, 2>>(2),
                             .morphRoles = std::vector<MorphRole>(2)};
        QCOMPARE(mesh.bytes(), 6 * sizeof(PackedPose) + 4 * sizeof(std::uint32_t) + 2 * sizeof(MorphRole));
    }

    void chargesAreReleasedOnDestruction() {
        const std::size_t before = processMemory().used.load();
        {
            GrowthCache cache;
            cache.update(thicket(2), {99});
            QVERIFY(processMemory().used.load() > before + meshBytesIn(cache.snapshot()));
        }
        QCOMPARE(processMemory().used.load(), before);
    }
};

SWARD_SUITE(MemoryTest)

} // namespace sward::test

#include "memory_test.moc"
