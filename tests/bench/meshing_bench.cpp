#include "core/scene/nursery.h"
#include "tests/bench/bench.h"

#include <fmt/format.h>

namespace sward::bench {

void measureMeshing(Report& report) {
    const Species birch{.rules = sourceFile("samples/species/birch.lsys")};
    const auto sown = [&] { return sow(birch, Plant::seedOfRules, {}).value.value(); };
    for (const int step : {6, 16}) {
        PlantMesh mesh;
        const double still = timeOf([&] { mesh = orThrow(sown().still(step)); });
        report.push_back({"mesh", fmt::format("birch, step {}: rules to mesh", step), still,
                          static_cast<double>(mesh.triangles()), "triangles"});

        const double morph = timeOf([&] { mesh = orThrow(sown().morph(step - 1)); });
        report.push_back({"mesh",
                          fmt::format("birch, step {}: rules to {} keys, {:.1f} MB", step, mesh.keys,
                                      static_cast<double>(mesh.bytes()) / 1e6),
                          morph, static_cast<double>(mesh.triangles()), "triangles"});
    }
}

} // namespace sward::bench
