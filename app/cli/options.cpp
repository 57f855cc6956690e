#include "app/cli/subcommand.h"
#include "core/base/text.h"
#include "core/plant/mesh/plant_mesh.h"
#include "core/system/process_memory.h"

#include <fmt/format.h>

#include <charconv>

namespace sward::cli {
namespace {

using Text = const std::string&;

template <class Number>
Number parseInRange(std::string_view text, Number min, Number max) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !(value >= min && value <= max))
        throw UsageError(fmt::format("expected a {}number from {} to the limit of {}, but found '{}'",
                                     std::is_integral_v<Number> ? "whole " : "", min, max, text));
    return value;
}

std::vector<std::string_view> splitExactly(std::string_view text, char separator, std::size_t count,
                                           std::string_view example) {
    std::vector<std::string_view> parts = split(text, separator);
    if (parts.size() != count)
        throw UsageError(fmt::format("expected something like {}, but found '{}'", example, text));
    return parts;
}

void readSetting(Text text, Arguments& arguments) {
    const auto parts = splitExactly(text, '=', 2, "spread=40");
    const std::string name(parts[0]);
    arguments.settings[name] = parts[1];
    arguments.growth.values.erase(name);
    if (parseNumber(parts[1]))
        arguments.growth.values[name] = parseInRange(parts[1], -1e300, 1e300);
}

void readSize(Text text, Arguments& arguments) {
    const std::string lower = lowerCase(text);
    const auto parts = splitExactly(lower, 'x', 2, "1920x1080");
    arguments.size = {parseInRange(parts[0], 1, maxImageSide), parseInRange(parts[1], 1, maxImageSide)};
}

void readCamera(Text text, Arguments& arguments) {
    const auto parts = splitExactly(text, ',', 6, "4,2,6,0,1,0");
    const auto at = [&](std::size_t index) { return parseInRange(parts[index], -1e9, 1e9); };
    arguments.camera = Camera{{at(0), at(1), at(2)}, {at(3), at(4), at(5)}};
    if (arguments.camera->eye == arguments.camera->target)
        throw UsageError("the camera position and the look-at point must differ");
}

void readSitePosition(Text text, Arguments& arguments) {
    const auto parts = splitExactly(text, ',', 2, "4,-2");
    arguments.sitePosition = {parseInRange(parts[0], -1e6, 1e6), parseInRange(parts[1], -1e6, 1e6)};
}

/// Returns the index of `text` in `names`, ignoring case.
std::size_t parseChoice(Text text, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, lowerCase(text), lowerCase);
    if (found == names.end())
        throw UsageError(fmt::format("expected one of {}, but found '{}'", fmt::join(names, ", "), text));
    return static_cast<std::size_t>(found - names.begin());
}

void readStyle(Text text, Arguments& arguments) {
    constexpr auto names = std::to_array<std::string_view>({"shaded", "plain", "wireframe", "skeleton", "overdraw"});
    arguments.style = static_cast<RenderStyle>(parseChoice(text, names));
}

void readLighting(Text text, Arguments& arguments) {
    std::vector<std::string_view> names;
    std::ranges::transform(lightingPresets(), std::back_inserter(names), &LightingPreset::name);
    arguments.lighting = &lightingPresets()[static_cast<std::size_t>(parseChoice(text, names))];
}

template <bool Arguments::*Flag>
void setFlag(Text /*text*/, Arguments& arguments) {
    arguments.*Flag = true;
}

void readKit(Text text, Arguments& arguments) {
    std::vector<std::string_view> names;
    for (const ExportFormatInfo& info : exportFormats())
        if (info.extension.empty())
            names.push_back(info.key);
    arguments.kit = std::ranges::find(exportFormats(), names[parseChoice(text, names)], &ExportFormatInfo::key)->format;
}

void readFrames(Text text, Arguments& arguments) {
    const auto parts = text.find('-') == std::string::npos ? std::vector<std::string_view>(2, text)
                                                           : splitExactly(text, '-', 2, "0-99");
    const auto first = parseInRange<std::int64_t>(parts[0], 0, INT32_MAX);
    arguments.frames = {first, parseInRange<std::int64_t>(parts[1], first, INT32_MAX)};
}

/// Returns a function that sets a preset or shot property. A parsed number must be within the property's range.
template <class Owner>
std::function<void(Owner&)> makePropertySetter(std::string_view key, Text text, std::optional<double> fixed) {
    const Property<Owner>& row = propertyOf<Owner>(key);
    const auto [min, max] = row.info.range;
    const double value = fixed ? *fixed
                         : row.info.kind == PropertyKind::Integer
                             ? parseInRange(text, static_cast<int>(min), static_cast<int>(max))
                             : parseInRange(text, min, max);
    return [&row, value](Owner& owner) { row.set(owner, value); };
}

Option::Reader setsPreset(std::string_view key, std::optional<double> fixed = {}) {
    return [=](Text text, Arguments& arguments) {
        arguments.presetChanges.push_back(makePropertySetter<ExportPreset>(key, text, fixed));
    };
}

Option::Reader setsShot(std::string_view key, std::optional<double> fixed = {}) {
    return [=](Text text, Arguments& arguments) {
        arguments.shotChanges.push_back(makePropertySetter<Shot>(key, text, fixed));
    };
}

void addFile(Text text, Arguments& arguments) {
    arguments.files.push_back(text);
}

} // namespace

const std::vector<Option>& options() {
    static const std::vector<Option> table{
        {"FILE", "PATH", "A project (.sward.json) or a rule file (.lsys)", addFile, Option::Required},
        {"FILES", "PATH", "Projects and rule files", addFile, Option::List},
        {"SOURCE", "PATH", "A cpfg model (.l), a Fractint file (.l), or Houdini rules as text", addFile,
         Option::Required},
        {"--from", "NOTATION", "cpfg, fractint or houdini (default: detect from the text)",
         [](Text t, Arguments& a) { a.notation = static_cast<Notation>(parseChoice(t, notationNames)); }},
        {"--name", "NAME", "The entry of a Fractint file", [](Text t, Arguments& a) { a.entry = t; }},
        {"-o,--output", "OUT", "The file or folder to write", [](Text t, Arguments& a) { a.output = t; },
         Option::Required},
        {"--steps", "N", "Number of derivation steps (default: from the file)",
         [](Text t, Arguments& a) { a.steps = parseInRange(t, 0, lsys::maxSteps); }},
        {"--age", "A", "Age in steps: 3.5 is halfway from step 3 to step 4",
         [](Text t, Arguments& a) {
             a.age = parseInRange<double>(t, -1, lsys::maxSteps);
             a.growth.maxAge = static_cast<int>(std::ceil(*a.age));
         }},
        {"--time", "T", "Time on the timeline, in seconds",
         [](Text t, Arguments& a) { a.time = parseInRange(t, 0.0, 1e9); }},
        {"--species", "NAME", "Only this species, at the origin", [](Text t, Arguments& a) { a.species = t; }},
        {"--layer", "NAME", "Only this grass layer", [](Text t, Arguments& a) { a.layer = t; }},
        {"--plant", "N", "Only this placed plant, counted from 0, with its hand edits",
         [](Text t, Arguments& a) { a.plant = parseInRange<std::size_t>(t, 0, 1'000'000'000); }},
        {"--compare", "", "Render each variation of a species' stages, side by side", setFlag<&Arguments::compare>},
        {"--offspring", "N", "Offspring kept in each generation, and written (default: 8)",
         [](Text t, Arguments& a) { a.breeding.offspring = parseInRange<std::size_t>(t, 1, 256); }},
        {"--generations", "N", "Generations of selection; 0 mutates without selecting (default: 5)",
         [](Text t, Arguments& a) { a.breeding.generations = parseInRange(t, 0, 1000); }},
        {"--mutation", "M", "Mutation strength, from 0 to 1 (default: 0.5)",
         [](Text t, Arguments& a) { a.breeding.mutation = parseInRange(t, 0.0, 1.0); }},
        {"--at", "X,Z", "Position whose water and light drive selection (default: the first plant's)",
         readSitePosition},
        {"--count", "", "Print the number of modules", setFlag<&Arguments::count>},
        {"--segments", "", "Print 'x0 y0 z0 x1 y1 z1 width' for each stem segment", setFlag<&Arguments::segments>},
        {"--json", "", "Print JSON", setFlag<&Arguments::json>},
        {"--size", "WxH", "Image size (default: that of the shot, 1280x720, or of the room)", readSize},
        {"--camera", "X,Y,Z,TX,TY,TZ", "Camera position and look-at point", readCamera},
        {"--hour", "H", "Time of day, in hours (default: from the project)",
         [](Text t, Arguments& a) { a.hour = parseInRange(t, 5.0, 19.0); }},
        {"--lighting", "NAME", "afternoon, noon, golden-hour, overcast, misty-morning, studio or stylised",
         readLighting},
        {"--style", "NAME", "Plant shading: shaded, plain (clay), wireframe, skeleton or overdraw", readStyle},
        {"--lod", "N", "Show this LOD of the plants, as exports build it",
         [](Text t, Arguments& a) { a.growth.lod = parseInRange(t, 0, maxLod); }},
        {"--grid", "", "Show a 1 m grid on the ground", setFlag<&Arguments::grid>},
        {"--figure", "", "Show a 1.8 m scale figure beside the plant", setFlag<&Arguments::scaleFigure>},
        {"--from", "T", "Start time of a timelapse, in seconds (default: 0)", setsShot("from")},
        {"--to", "T", "End time of a timelapse, in seconds (default: end of timeline)", setsShot("to")},
        {"--fps", "N", "Frames per second (default: 30)", setsShot("fps")},
        {"--length", "S", "Retime the growth to take S seconds; the wind keeps its speed", setsShot("length")},
        {"--turntable", "", "Orbit the camera once around its look-at point", setsShot("turns", 1)},
        {"--frames", "A-B", "Render only these frames, counted from 0", readFrames},
        {"--supersample", "N", "Average N x N jittered samples in each pixel (default: 2)", setsShot("supersampling")},
        {"--transparent", "", "Transparent background: no sky, and no ground under a single plant",
         setsPreset("transparent", 1)},
        {"--for", "KIT", "Write a kit folder: godot, three, gamemaker, unity, unreal, crop (growth stages) or maps",
         readKit},
        {"--preset", "NAME", "Start from one of the project's export presets",
         [](Text t, Arguments& a) { a.preset = t; }},
        {"--animate", "", "Write the growth as an animation named 'grow'",
         setsPreset("pose", static_cast<double>(ExportPose::Growing))},
        {"--keys", "N", "Maximum keyframes per mesh (default: as needed)", setsPreset("keys")},
        {"--split", "", "Write a separate mesh for each growth step", setsPreset("split", 1)},
        {"--variants", "N", "Export N seeds of a species; %d in OUT gives each its own file", setsPreset("variants")},
        {"--lods", "N", "Number of LODs", setsPreset("lods")},
        {"--impostor", "", "Add a billboard cross (impostor) as the last LOD", setsPreset("impostor", 1)},
        {"--atlas", "", "Merge a plant's materials into bark and one foliage atlas, as kits do",
         setsPreset("atlas", 1)},
        {"--compress", "", "Compress glTF with EXT_meshopt_compression", setsPreset("compress", 1)},
        {"--budget", "N", "Triangle budget of a scene; 0 for no limit (default: 2000000)", setsPreset("budget")},
        {"--instanced", "", "Write grass with EXT_mesh_gpu_instancing", setsPreset("instanced", 1)},
        {"--roots", "", "Write the roots of the grass as CSV", setFlag<&Arguments::roots>},
        {"--no-ground", "", "Omit the ground", setsPreset("ground", 0)},
        {"--estimate", "", "Print the triangle count and file size, and write nothing", setFlag<&Arguments::estimate>},
        {"--seed", "S", "The random seed of every plant; for breed, of the mutations",
         [](Text t, Arguments& a) { a.growth.seed = parseInRange<std::uint64_t>(t, 0, UINT64_MAX); }, Option::Optional,
         true},
        {"--set", "NAME=VALUE", "Override a param, water, light or season", readSetting, Option::Repeated, true},
        {"--max-modules", "N", "Maximum modules in a word (default: 50 million)",
         [](Text t, Arguments& a) { a.growth.budget.modules = parseInRange<std::size_t>(t, 1, lsys::maxModuleLimit); },
         Option::Optional, true},
        {"--max-work", "N", "Maximum modules rewritten over all steps (default: 2 billion)",
         [](Text t, Arguments& a) { a.growth.budget.work = parseInRange<std::uint64_t>(t, 1, UINT64_MAX); },
         Option::Optional, true},
        {"--memory", "MB", "Memory budget for grown plants (default: half of the RAM)",
         [](Text t, Arguments& /*a*/) {
             processMemory().limit = parseInRange<std::size_t>(t, 1, 100'000'000) * 1'000'000;
         },
         Option::Optional, true},
        {"--threads", "N", "Worker threads; results do not depend on it",
         [](Text t, Arguments& a) { a.threads = parseInRange<std::size_t>(t, 1, 4096); }},
    };
    return table;
}

} // namespace sward::cli
