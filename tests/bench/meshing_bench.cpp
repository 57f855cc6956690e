#include "core/scene/nursery.h"
#include "tests/bench/bench.h"

#include <fmt/format.h>

#include <chrono>

namespace sward::bench {
namespace {

using Values = std::map<std::string, double>;

Measurement timeMeshing(const std::string& path, const Values& values, bool growing) {
    const Species species{.rules = sourceFile(path)};
    PlantMesh mesh;
    const double time = timeOf([&] {
        Life life = sown({species, {}}, {.values = values});
        mesh = orThrow(growing ? life.morph(life.course().end() - 1) : life.still(life.course().end()));
    });
    const auto triangles = static_cast<double>(mesh.triangles());
    if (growing)
        return {
            time, triangles, "triangles", 0, {{"keys", mesh.keys}, {"MB", static_cast<double>(mesh.bytes()) / 1e6}}};
    return {time, triangles, "triangles", 0, {{"million a second", triangles / time / 1e3}}};
}

/// As the window does it: the slider changes the text, and the nursery brings the garden up to date.
Measurement timeSlider(const std::string& rules, const std::string& param, double time) {
    Project project{.species = {{.id = 1}}, .plants = {{.species = 1}}};
    Nursery nursery({.budget = {.isPreview = true}});
    int moves = 0;
    const auto move = [&](const Nursery::Glimpse& glimpse) {
        std::string& text = project.species[0].rules = rules;
        text.insert(text.find("= ", text.find("param " + param)) + 2, fmt::format("{} + ", ++moves * 0.01));
        if (!nursery.tend(project, {time}, {}, glimpse) || hasErrors(nursery.garden().reports.at(1).diagnostics))
            throw Fault("the slider regrows nothing");
    };
    const double untilShown = medianOf([&] {
        const auto start = std::chrono::steady_clock::now();
        std::optional<std::chrono::steady_clock::time_point> shown;
        move([&](const Garden& /*early*/) { shown = std::chrono::steady_clock::now(); });
        return std::chrono::duration<double, std::milli>(shown.value_or(std::chrono::steady_clock::now()) - start)
            .count();
    });
    const double untilWhole = timeOf([&] { move([](const Garden& /*early*/) {}); });
    const Growth& growth = *nursery.garden().growthOf(1);
    return {untilShown,
            static_cast<double>(growth.modules),
            "modules",
            0,
            {{"triangles", growth.adult().triangles()}, {"with the adult and all keys", untilWhole}}};
}

} // namespace

void measureMeshing(const Runner& run) {
    const std::string tree = "tests/bench/systems/tree.lsys";
    run("small tree", [&] { return timeMeshing(tree, {{"limbs", 6}, {"leaves", 48}}, false); });
    run("large tree", [&] { return timeMeshing(tree, {{"levels", 4}, {"limbs", 7}, {"leaves", 70}}, false); });
    for (const bool growing : {false, true})
        for (const char* name : {"game-birch", "birch", "oak"})
            run(fmt::format("{}, {}", name, growing ? "growing" : "still"),
                [&] { return timeMeshing(fmt::format("samples/species/{}.lsys", name), {}, growing); });

    const std::string bush = sourceFile("tests/bench/systems/slider.lsys");
    run("slider, full-grown", [&] { return timeSlider(bush, "spread", 1e9); });
    run("slider, within the last step", [&] { return timeSlider(bush, "spread", 8.5); });
}

} // namespace sward::bench
