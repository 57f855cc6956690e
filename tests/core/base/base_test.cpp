#include "core/base/bvh.h"
#include "core/base/lru_cache.h"
#include "core/base/parallel.h"
#include "core/base/shadow_grid.h"
#include "core/base/text.h"
#include "core/system/process_memory.h"
#include "core/system/worker.h"
#include "tests/support/suite.h"

#include <future>
#include <random>
#include <stdexcept>

namespace sward::test {

class BaseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // A slab that fills one layer of cells passes exp(-density * path / 4) of the light from each direction above.
    void aShadowGridAttenuatesByTheBeerLambertLaw() {
        for (const bool withBentNormals : {false, true}) {
            const Bounds bounds{glm::vec3(-1), glm::vec3(1)};
            const float side = 2 + 0.2F * bounds.radius();
            const float cell = side / 20;
            ShadowGrid grid(bounds, 21, 0);
            for (int x = -10; x <= 10; ++x)
                for (int z = -10; z <= 10; ++z)
                    grid.addFoliage(glm::vec3(x, 0, z) * cell, 4 * cell * cell);
            grid.propagateLight(withBentNormals);
            const glm::vec3 below(0, -3 * cell, 0);
            SWARD_NEAR(grid.visibilityAt(-below), 1, 1e-5);
            SWARD_NEAR(grid.visibilityAt(below),
                       (std::exp(-1.0) + 4 * std::exp(-std::sqrt(2.0)) + 4 * std::exp(-std::sqrt(3.0))) / 9, 1e-4);
            if (withBentNormals)
                QVERIFY(grid.skyAt(below).w == grid.visibilityAt(below) && grid.skyAt(below).y > 0.6F);
        }
    }

    void topDownVisitsEachNodeOnceAfterItsParent() {
        struct Node {
            std::size_t parent = 0;
        };
        for (const std::size_t maxParentDistance : {1U, 20U, 100'000U}) {
            std::mt19937_64 random(maxParentDistance);
            std::vector<Node> nodes(5 * parallelGrainSize + 7);
            std::vector<std::size_t> expected(nodes.size());
            for (std::size_t node = 1; node < nodes.size(); ++node) {
                nodes[node].parent = node - 1 - random() % std::min(maxParentDistance, node);
                expected[node] = expected[nodes[node].parent] + 1;
            }
            std::vector<std::size_t> depths(nodes.size());
            parallelTopDown(nodes, [&](std::size_t node) { depths[node] += depths[nodes[node].parent] + 1; });
            QCOMPARE(depths, expected);
        }
    }

    void lruCacheStaysWithinItsBudgetFraction() {
        MemoryBudget budget{.limit = 16'000};
        LruCache<int, std::size_t> cache(
            100, [](const std::size_t& bytes) { return bytes; }, budget);
        for (int key = 0; key < 10; ++key)
            cache.get(key, [] { return std::size_t{250}; });
        QCOMPARE(budget.used.load(), 1000U);
    }

    void workerSurvivesAJobThatThrows() {
        std::promise<std::string> outcome;
        Worker worker([&](const Diagnostic& cause) { std::exchange(outcome, {}).set_value(cause.message); });
        const auto outcomeOf = [&](const std::function<void()>& job) {
            std::future<std::string> future = outcome.get_future();
            worker.submit([job](const std::stop_token& /*stop*/) { job(); });
            return future.get();
        };
        QVERIFY(outcomeOf([] { requireFreeMemory(std::size_t{1} << 60U); }).starts_with("there is not enough memory"));
        QCOMPARE(outcomeOf([] { throw std::out_of_range("no such key"); }), "internal error: no such key");
        QCOMPARE(outcomeOf([&] { std::exchange(outcome, {}).set_value("ran"); }), "ran");
    }

    // A lost wake-up during shutdown hangs only some of the time, hence the repeats.
    void workerShutsDownWhenIdleAndWhenBusy() {
        for (int round = 0; round < 2000; ++round) {
            const bool staysBusy = round % 2 == 1;
            std::promise<void> started;
            const std::future<void> hasStarted = started.get_future();
            bool hasEnded = false;
            {
                Worker worker([](const Diagnostic& cause) { QFAIL(cause.message.c_str()); });
                worker.submit([&](const std::stop_token& stop) {
                    started.set_value();
                    while (staysBusy && !stop.stop_requested())
                        std::this_thread::yield();
                    hasEnded = true;
                });
                while (!staysBusy && !worker.isIdle())
                    std::this_thread::yield();
                hasStarted.wait();
            }
            QVERIFY(hasEnded);
        }
    }

    void aBvhFindsWhatASearchOfEverySegmentFinds() {
        std::mt19937 random(3);
        const auto step = [&] {
            std::uniform_real_distribution<float> offset(-1, 1);
            return glm::vec3{offset(random), offset(random), offset(random)};
        };
        for (const std::size_t count : {0U, 1U, 2U, 9U, 10U, 1003U}) {
            std::vector<glm::vec3> line(count, glm::vec3(0));
            for (std::size_t index = 1; index < count; ++index)
                line[index] = line[index - 1] + step();
            const Bvh bvh(line);
            std::size_t visits = 0;
            for (int query = 0; query < 200; ++query) {
                const glm::vec3 point = 12.0F * step();
                const auto distanceTo = [&](std::size_t index) {
                    return distanceToSegment(point, line[index], line[index + 1]);
                };
                float expected = 10;
                for (std::size_t segment = 0; segment + 1 < count; ++segment)
                    expected = std::min(expected, distanceTo(segment));
                float radius = 10;
                bvh.forEachNear({point, point}, radius, [&](std::size_t segment) {
                    radius = std::min(radius, distanceTo(segment));
                    ++visits;
                });
                QCOMPARE(radius, expected);
            }
            QVERIFY(visits / 200 < 60);
        }
    }

    void aNullByteIsNotReportedAsInvalidUtf8() {
        QVERIFY(requireUtf8(std::string_view("a\0b", 3)).error().message.starts_with("this text has a null byte"));
        QVERIFY(requireUtf8("a\xFF").error().message.starts_with("this is not UTF-8"));
    }
};

SWARD_SUITE(BaseTest)

} // namespace sward::test

#include "base_test.moc"
