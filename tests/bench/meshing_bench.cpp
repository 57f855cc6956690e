#include "core/scene/nursery.h"
#include "tests/bench/bench.h"

#include <fmt/format.h>

namespace sward::bench {

void measureMeshing(Report& report) {
    for (const char* name : {"game-birch", "birch", "oak"}) {
        const Species species{.rules = sourceFile(fmt::format("samples/species/{}.lsys", name))};
        const auto sown = [&] { return sow({species, {}}, {}).value.value(); };
        const int step = sown().course().end();
        PlantMesh mesh;
        const double still = timeOf([&] { mesh = orThrow(sown().still(step)); });
        report.push_back({"mesh", fmt::format("{}: rules to mesh", name), still, static_cast<double>(mesh.triangles()),
                          "triangles"});
        const double morph = timeOf([&] { mesh = orThrow(sown().morph(step - 1)); });
        report.push_back(
            {"mesh",
             fmt::format("{}: rules to {} keys, {:.1f} MB", name, mesh.keys, static_cast<double>(mesh.bytes()) / 1e6),
             morph, static_cast<double>(mesh.triangles()), "triangles"});
    }
}

} // namespace sward::bench
