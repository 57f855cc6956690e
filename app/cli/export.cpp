#include "app/cli/input.h"
#include "app/cli/long_task.h"
#include "app/cli/subcommand.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace sward::cli {
namespace {

ExportFormat formatOf(const Arguments& arguments, const ExportPreset& preset) {
    const std::optional<ExportFormat> named = formatOfFile(arguments.output);
    const bool namesAsset = named && named <= ExportFormat::Runtime;
    if (arguments.roots && (arguments.kit || namesAsset))
        throw UsageError("--roots writes only a .csv file; remove --for, or give -o a .csv name");
    if (arguments.kit && namesAsset)
        throw UsageError("--for writes a folder; give -o a folder name");
    if (arguments.roots || arguments.kit)
        return arguments.kit.value_or(ExportFormat::Roots);
    if (!namesAsset && (!arguments.preset || preset.format <= ExportFormat::Runtime || preset.isTimelapse()))
        throw UsageError("unknown output format; use .glb, .gltf or .obj for meshes, .plant for the runtime, --for for "
                         "a kit, --roots for a .csv file, or 'sward render' for a timelapse");
    return namesAsset ? *named : preset.format;
}

void exportAssets(const Arguments& arguments) {
    if (!arguments.preset)
        formatOf(arguments, {});
    Input input(arguments.files[0], arguments);
    ExportPreset preset = input.preset();
    preset.format = formatOf(arguments, preset);
    const bool isBatch = preset.variants > 1 || preset.lods > 1 || preset.impostor;
    if ((preset.lods > 1 || preset.impostor) && !preset.isMesh() && !arguments.preset)
        throw UsageError("--lods and --impostor are for .glb, .gltf and .obj; kits choose their own LODs");
    if (preset.variants > 1 && preset.isGrassOnly() && !arguments.preset)
        throw UsageError("--variants is for plants, and this format has only grass");
    if (preset.variants > 1 && preset.format == ExportFormat::Runtime && !arguments.preset)
        throw UsageError("a .plant file needs no --variants, since the game chooses each plant's seed");
    if ((arguments.age || arguments.time) && preset.format == ExportFormat::Runtime)
        throw UsageError("a .plant file needs no --age or --time, since the game grows the plant from its seed");
    if (preset.compress && !preset.isGltf() && !arguments.preset)
        throw UsageError("--compress is for .glb and .gltf");
    if (preset.atlas && preset.format == ExportFormat::Obj && !arguments.preset)
        throw UsageError("--atlas needs vertex colours, which OBJ lacks; use .glb or .gltf");
    if (preset.pose == ExportPose::Growing && !preset.canAnimate() && !preset.isWholeSpecies() && !arguments.preset)
        throw UsageError("this format cannot store growth animation; use .glb, .gltf or the kit for a 3D engine");
    if (input.isSinglePlant() || (isBatch && !arguments.preset))
        preset.subject = ExportSubject::Plant;
    input.narrowTo(preset);
    input.checkRules();
    preset.ground = preset.ground && !input.isSinglePlant() && !arguments.layer;

    LongTask task(arguments.files[0]);
    ExportOptions options{preset,          arguments.age,        arguments.time, arguments.growth,
                          task.reporter(), input.errorLocator(), input.files()};
    options.growth.budget.stop = task.stopToken();
    if (arguments.estimate) {
        const ExportSummary summary = orThrow(estimateExport(input.project(), options));
        print(fmt::format("{}, {} in {}\n", formatCount(summary.triangles, "triangle"), formatBytes(summary.bytes),
                          formatCount(summary.files, "file")));
    } else {
        orThrow(exportProject(input.project(), arguments.output, options));
    }
}

} // namespace

Subcommand exportCommand() {
    return {"export",
            "Write plants, grass and ground as meshes, or as a kit for an engine",
            {"FILE",     "-o,--output", "--for",   "--preset",    "--animate",  "--keys",
             "--split",  "--variants",  "--lods",  "--impostor",  "--atlas",    "--compress",
             "--budget", "--instanced", "--roots", "--no-ground", "--estimate", "--age",
             "--time",   "--species",   "--plant", "--layer",     growthOptions},
            exportAssets};
}

} // namespace sward::cli
