#include "app/cli/input.h"
#include "app/cli/options.h"

namespace sward::cli {
namespace {

void exportAssets(const Arguments& arguments) {
    if (arguments.roots == isMeshFormat(arguments.output))
        throw UsageError("this version exports meshes as .glb or .gltf, and --roots as .csv");
    const Input input(arguments.files[0], arguments);
    input.checkRules();
    orThrow(exportProject(input.project(), arguments.output,
                          {.animate = arguments.animate,
                           .ground = !arguments.noGround && !input.isSpecimen() && !arguments.layer,
                           .roots = arguments.roots,
                           .age = arguments.age,
                           .time = arguments.time,
                           .keys = arguments.keys,
                           .growth = arguments.growth,
                           .place = [&](Diagnostic diagnostic, const Species& species) {
                               return input.place(std::move(diagnostic), species);
                           }}));
}

} // namespace

Subcommand exportCommand() {
    return {"export",
            "Write plants, grass and ground as glTF",
            {"FILE", "-o,--output", "--animate", "--keys", "--roots", "--no-ground", "--age", "--time", "--species",
             "--layer", growthOptions},
            exportAssets};
}

} // namespace sward::cli
