#include "app/cli/input.h"
#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/grass/grass_field.h"
#include "core/io/json_text.h"
#include "core/plant/nearest.h"
#include "core/terrain/ground.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace sward::cli {
namespace {

Json pointJson(glm::vec3 point) {
    const glm::dvec3 rounded = glm::round(glm::dvec3(point) * 1e6) / 1e6;
    return {rounded.x, rounded.y, rounded.z};
}

Json speciesFigures(const Species& species, Life& life, double position) {
    const PlantMesh mesh = orThrow(life.meshAt(position));
    const Bounds bounds =
        mesh.batches.empty() ? Bounds{glm::vec3(0), glm::vec3(0)} : boundsOf(verticesAt(mesh, Age(position).progress));
    const Deriver::Pointer word = orThrow(life.derivationAt(position));
    return {{"name", species.name},         {"modules", word ? word->word.size() : 0},
            {"segments", mesh.segments},    {"organs", mesh.organs},
            {"vertices", mesh.vertices()},  {"triangles", mesh.triangles()},
            {"min", pointJson(bounds.min)}, {"max", pointJson(bounds.max)}};
}

void printForPeople(const Json& figures, std::string_view unit) {
    for (const Json& plant : figures["species"])
        print(fmt::format("{}: {} modules, {} segments, {} organs, {} triangles, {:.3g} m tall\n",
                          plant["name"].get<std::string>(), withCommas(plant["modules"]), withCommas(plant["segments"]),
                          withCommas(plant["organs"]), withCommas(plant["triangles"]), plant["max"][1].get<double>()));
    for (const Json& layer : figures["grass"])
        print(fmt::format("{}: {} plants on {:.1f} {}²\n", layer["name"].get<std::string>(), withCommas(layer["count"]),
                          layer["area"].get<double>(), unit));
}

void info(const Arguments& arguments) {
    const Input input(arguments.files[0], arguments);
    input.checkRules();
    Json figures = {{"species", Json::array()}, {"grass", Json::array()}};
    for (const Species& species : input.species())
        input.grow(species, input.sowingOf(species), [&](Life& life) {
            figures["species"].push_back(speciesFigures(
                species, life, arguments.age ? life.course().positionOf(*arguments.age) : life.course().end()));
        });
    const GroundPointer ground = Ground::of(input.project());
    const double unit = input.project().unitsPerMetre();
    for (const GrassLayer& layer : input.project().grass) {
        const GrassCensus census = GrassField(layer, ground, Clearing::ofGrassIn(input.project())).census();
        figures["grass"].push_back({{"name", layer.name},
                                    {"area", std::round(census.area * unit * unit * 1e4) / 1e4},
                                    {"count", census.count}});
    }
    if (arguments.json)
        print(formatJson(figures));
    else
        printForPeople(figures, input.project().room ? "px" : "m");
}

} // namespace

Subcommand infoCommand() {
    return {"info",
            "Print the size of each species and grass layer",
            {"FILE", "--json", "--age", "--species", "--plant", "--layer", growthOptions},
            info};
}

} // namespace sward::cli
