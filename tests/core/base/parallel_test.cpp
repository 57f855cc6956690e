#include "core/base/parallel.h"
#include "tests/support/suite.h"

#include <random>

namespace sward::test {

class ParallelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachNodeOfATreeComesOnceAndAfterItsParent() {
        struct Node {
            std::size_t parent = 0;
        };
        for (const std::size_t reach : {1UL, 20UL, 100'000UL}) {
            std::mt19937_64 random(reach);
            std::vector<Node> nodes(5 * rangeLength + 7);
            std::vector<std::size_t> wanted(nodes.size());
            for (std::size_t node = 1; node < nodes.size(); ++node) {
                nodes[node].parent = node - 1 - random() % std::min(reach, node);
                wanted[node] = wanted[nodes[node].parent] + 1;
            }
            std::vector<std::size_t> depths(nodes.size());
            parallelDownTree(nodes, [&](std::size_t node) { depths[node] += depths[nodes[node].parent] + 1; });
            QCOMPARE(depths, wanted);
        }
    }
};

SWARD_SUITE(ParallelTest)

} // namespace sward::test

#include "parallel_test.moc"
