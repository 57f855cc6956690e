#include "core/base/lru_cache.h"
#include "core/base/parallel.h"
#include "core/base/shadow_grid.h"
#include "core/base/text.h"
#include "core/system/process_memory.h"
#include "core/system/worker.h"
#include "tests/support/suite.h"

#include <QSemaphore>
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
        QSemaphore done;
        std::string message;
        Worker worker([&](const Diagnostic& cause) {
            message = cause.message;
            done.release();
        });
        worker.submit([](const std::stop_token& /*stop*/) { requireFreeMemory(std::size_t{1} << 60U); });
        QVERIFY(done.tryAcquire(1, 120'000));
        QVERIFY(message.starts_with("there is not enough memory"));
        worker.submit([](const std::stop_token& /*stop*/) { throw std::out_of_range("no such key"); });
        QVERIFY(done.tryAcquire(1, 120'000));
        QCOMPARE(message, "internal error: no such key");
        worker.submit([&](const std::stop_token& /*stop*/) { done.release(); });
        QVERIFY(done.tryAcquire(1, 120'000));
    }

    void aNullByteIsNotReportedAsInvalidUtf8() {
        QVERIFY(requireUtf8(std::string_view("a\0b", 3)).error().message.starts_with("this text has a null byte"));
        QVERIFY(requireUtf8("a\xFF").error().message.starts_with("this is not UTF-8"));
    }
};

SWARD_SUITE(BaseTest)

} // namespace sward::test

#include "base_test.moc"
