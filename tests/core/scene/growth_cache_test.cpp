#include "core/lsystem/controls/control_values.h"
#include "core/lsystem/syntax/compiler.h"
#include "core/scene/growth_worker.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <future>

namespace sward::test {
namespace {

Project singlePlantProject(const std::string& rules = "steps: 3\naxiom: F\nF -> F[+F]") {
    return {.species = {{.id = 1, .rules = rules}}, .plants = {{.species = 1}}};
}

MeshPointer adultIn(const GrowthSnapshot& growth) {
    return growth.findMeshes(1)->staticMeshes.rbegin()->second;
}

} // namespace

class GrowthCacheTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void brokenRulesKeepTheLastGoodMeshes() {
        GrowthCache cache;
        QVERIFY(cache.update(singlePlantProject(), {1.5}));
        const MeshPointer good = adultIn(cache.snapshot());
        for (const char* broken : {"axiom: F[", "axiom: A(0)\nA(x) -> A(1/x)"}) {
            QVERIFY(cache.update(singlePlantProject(broken), {1.5}));
            QVERIFY(adultIn(cache.snapshot()) == good);
            QVERIFY(hasErrors(cache.snapshot().reports.at(1).diagnostics));
        }
        QVERIFY(cache.update(singlePlantProject("axiom: F"), {}));
        QVERIFY(adultIn(cache.snapshot()) != good);
        QVERIFY(cache.snapshot().reports.at(1).diagnostics.empty());
    }

    void onlyEditsThatChangeWordsRebuildMeshes() {
        GrowthCache cache;
        Project project = singlePlantProject();
        StageGraph& stages = project.species[0].stages = StageGraph::standard(3);
        cache.update(project, {99});
        const MeshPointer adult = adultIn(cache.snapshot());
        stages.find(2)->name = "Summer";
        project.plants[0].position = {3, 3};
        QVERIFY(!cache.update(project, {99}));
        stages.find(2)->seconds = 20;
        cache.update(project, {99});
        QVERIFY(adultIn(cache.snapshot()) == adult);
        QCOMPARE(cache.snapshot().duration(project), 21.0);
        stages.find(2)->steps = 4;
        QVERIFY(cache.update(project, {99}));
        QCOMPARE(adultIn(cache.snapshot())->segments, 16U);
    }

    void aChangedParamGivesWhatAFreshStartDoes() {
        const std::string rules = libraryRules("apple");
        const auto verticesOf = [](const GrowthCache& cache) {
            std::vector<std::pair<glm::vec3, glm::vec3>> all;
            for (const PosedVertex& vertex : adultIn(cache.snapshot())->posedVertices(0))
                all.emplace_back(vertex.position, vertex.colour);
            return all;
        };
        GrowthCache cache;
        cache.update(singlePlantProject(rules), {99});
        const auto before = verticesOf(cache);
        const TexturePointer card = adultIn(cache.snapshot())->batches.back().material.texture;
        for (const auto& [name, keepsWords] : {std::pair{"buttress", true}, {"limbCount", false}}) {
            const std::vector<lsys::ParamControl> params = lsys::findControls(lsys::LexedRules(rules)).params;
            const std::string changed =
                std::ranges::find(params, name, &lsys::ParamControl::name)->setTo(0.95).appliedTo(rules);
            QCOMPARE(lsys::haveSameWords(*lsys::compile(rules).value.value(), *lsys::compile(changed).value.value()),
                     keepsWords);
            GrowthCache fresh;
            fresh.update(singlePlantProject(changed), {99});
            cache.update(singlePlantProject(changed), {99});
            QVERIFY2(verticesOf(cache) == verticesOf(fresh) && verticesOf(cache) != before, name);
            QVERIFY(keepsWords || adultIn(cache.snapshot())->batches.back().material.texture == card);
        }
    }

    void stageEditKeepsEarlierMeshes() {
        const std::vector<void (*)(Stage&)> edits{[](Stage& stage) { stage.values["k"] = 3; },
                                                  [](Stage& stage) { stage.water = 0.5; },
                                                  [](Stage& stage) { stage.kind = StageKind::Prune; }};
        for (const auto edit : edits) {
            Project project = singlePlantProject("param k = 2\naxiom: A\nA -> F(k)[+A]A");
            project.species[0].stages = graphOf({{.steps = 3}, {.steps = 2}});
            GrowthCache cache({.budget = {.isPreview = true}});
            for (cache.update(project, {0}); cache.prefetch();)
                ;
            const VariantMeshes before = *cache.snapshot().findMeshes(1);

            edit(*project.species[0].stages.find(3));
            for (cache.update(project, {0}); cache.prefetch();)
                ;
            const VariantMeshes& after = *cache.snapshot().findMeshes(1);
            for (const auto& [position, mesh] : after.morphMeshes)
                QCOMPARE(before.morphMeshes.contains(position) && before.morphMeshes.at(position) == mesh,
                         position < 3);
            QCOMPARE(after.adult().bounds.max,
                     orThrow(plantModelIn(project, 0).buildStaticMesh(after.lastPosition)).bounds.max);
        }
    }

    void keptStagesAreRescaledWhenLaterOnesChangeTheHeight() {
        Project project = singlePlantProject("height: 2\naxiom: A\nA -> FA");
        project.species[0].stages = graphOf({{.steps = 2}, {.steps = 2}});
        GrowthCache cache;
        cache.update(project, {1.75});
        project.species[0].stages.find(3)->steps = 6;
        cache.update(project, {1.75});
        SWARD_NEAR(boundsOf(cache.snapshot().findMeshes(1)->morphMeshes.at(1)->posedVertices(1)).max.y, 0.5, 1e-3);
    }

    void quickPoseIsPublishedBeforeFullBuild() {
        const auto withAngle = [](int angle, const char* more = "") {
            return singlePlantProject(fmt::format("steps: 3\naxiom: F\nF -> F[+({})F]\n{}", angle, more));
        };
        GrowthCache cache({.budget = {.isPreview = true}});
        std::vector<GrowthSnapshot> partials;
        const auto update = [&](const Project& project, double age) {
            partials.clear();
            cache.update(project, {.age = age}, {},
                         [&](GrowthSnapshot partial) { partials.push_back(std::move(partial)); });
            return partials.size();
        };
        const auto shownIn = [](const GrowthSnapshot& growth) {
            return boundsOf(growth.findMeshes(1)->findNearest(1.5).vertices());
        };
        QCOMPARE(update(withAngle(20), 1.5), 0U);
        const GrowthSnapshot before = cache.snapshot();

        QCOMPARE(update(withAngle(40), 1.5), 1U);
        QVERIFY(adultIn(partials[0]) == adultIn(before));
        QVERIFY(partials[0].reports == before.reports);
        QVERIFY(cache.snapshot().findMeshes(1)->morphMeshes.at(1)->keyframeCount > 1);
        SWARD_NEAR(shownIn(partials[0]).min.x, shownIn(cache.snapshot()).min.x, 0.01);
        QVERIFY(std::abs(shownIn(partials[0]).min.x - shownIn(before).min.x) > 0.2F);

        QCOMPARE(update(withAngle(50), 3), 0U);
        const GrowthSnapshot good = cache.snapshot();
        QCOMPARE(update(withAngle(60, "interpret F : generation > 2 -> f(1/0)"), 1.5), 1U);
        QVERIFY(cache.snapshot().meshes == good.meshes);
        QVERIFY(hasErrors(cache.snapshot().reports.at(1).diagnostics));
    }

    void partialSnapshotsArePublishedPerBatch() {
        Project project = singlePlantProject();
        const int count = 8 * static_cast<int>(std::thread::hardware_concurrency());
        project.plants.clear();
        for (int id = 1; id <= count; ++id)
            project.plants.push_back({.species = 1, .id = id, .seed = id});
        std::vector<GrowthSnapshot> partials;
        GrowthCache cache({.budget = {.isPreview = true}});
        cache.update(project, {99}, {}, [&](GrowthSnapshot partial) { partials.push_back(std::move(partial)); });
        QVERIFY(partials.size() > 1);
        for (const GrowthSnapshot& partial : partials) {
            QCOMPARE(partial.meshes.size(), partial.variantsDone);
            QCOMPARE(partial.variantsDone + partial.variantsToDo, project.plants.size());
            QVERIFY(partial.findMeshes(project.plants.back(), project.plants.size() - 1));
        }
        QCOMPARE(cache.snapshot().variantsToDo, 0U);
    }

    void cancelledUpdateResumesWithoutError() {
        GrowthCache cache;
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(!cache.update(singlePlantProject(), {}, stop.get_token()));
        QVERIFY(cache.update(singlePlantProject(), {}));
        QVERIFY(cache.snapshot().findMeshes(1));
        QVERIFY(cache.snapshot().reports.at(1).diagnostics.empty());
    }

    void thePreviewShowsTheLastStepThatFits() {
        const auto stoppedAt = [](const std::string& rules, const lsys::Budget& budget) {
            GrowthCache cache({.budget = budget});
            cache.update(singlePlantProject(rules), {50.5});
            const VariantMeshes& meshes = *cache.snapshot().findMeshes(1);
            const Diagnostics& found = cache.snapshot().reports.at(1).diagnostics;
            const bool isValid = !hasErrors(found) && meshes.findExact(49.5)->mesh == adultIn(cache.snapshot());
            return isValid ? found.at(0).message : "not shown";
        };
        const std::string doubling = "steps: 99\nheight: 1\naxiom: F\nF -> FF";
        QCOMPARE(stoppedAt(doubling, {.modules = 1000, .isPreview = true}),
                 "step 10 needs 1,024 modules, and the limit is 1,000 in the preview, so step 9 is shown");
        QCOMPARE(stoppedAt(doubling, {.modules = 100'000, .triangles = 800, .isPreview = true}),
                 "at step 6 the plant has 828 triangles, and the limit is 800 in the preview, so step 5 is shown");
        QVERIFY(stoppedAt("steps: 99\naxiom: A(1)\nA(n) -> A(2*n)\ninterpret A(n) : n > 1 -> A(n/2)A(n/2)",
                          {.modules = 1000, .isPreview = true})
                    .ends_with("step 9 is shown"));
    }

    void largePlantGetsLodsOnlyWithoutAGpu() {
        const auto lodCount = [](int steps, bool isSoftware) {
            GrowthCache cache({.budget = {.isPreview = true, .forSoftwareRenderer = isSoftware}});
            cache.update(
                singlePlantProject(fmt::format("steps: {}\naxiom: A\nA -> F[+(31)A]/(77)[-(23)A]~leaf", steps)), {99});
            return adultIn(cache.snapshot())->lods.size();
        };
        QCOMPARE((std::array{lodCount(12, true), lodCount(12, false), lodCount(3, true)}),
                 (std::array<std::size_t, 3>{2, 0, 0}));
    }

    void raisingTheBudgetResumesGrowth() {
        GrowthCache cache({.budget = {.modules = 5, .isPreview = true}});
        const Project project = singlePlantProject();
        cache.update(project, {99});
        QCOMPARE(cache.snapshot().findMeshes(1)->lastStep, 1);
        cache.setBudget(1, {.modules = 500, .isPreview = true});
        cache.update(project, {99});
        QCOMPARE(cache.snapshot().findMeshes(1)->lastStep, 3);
        QVERIFY(cache.snapshot().reports.at(1).diagnostics.empty());
    }

    void workerPrefetchesEveryStepOfTheLatestRules() {
        std::promise<void> finished;
        std::once_flag once;
        GrowthWorker worker(
            [&](const std::shared_ptr<const GrowthSnapshot>& growth) {
                const VariantMeshes* meshes = growth->findMeshes(1);
                if (meshes && meshes->lastStep == 3 && meshes->morphMeshes.size() == 4)
                    std::call_once(once, [&] { finished.set_value(); });
            },
            [](const Diagnostic& cause) { QFAIL(cause.message.c_str()); });
        worker.request(std::make_shared<const Project>(singlePlantProject("steps: 16\naxiom: F\nF -> FF")), 0);
        worker.request(std::make_shared<const Project>(singlePlantProject()), 1.5);
        QVERIFY(finished.get_future().wait_for(std::chrono::minutes(2)) == std::future_status::ready);
    }
};

SWARD_SUITE(GrowthCacheTest)

} // namespace sward::test

#include "growth_cache_test.moc"
