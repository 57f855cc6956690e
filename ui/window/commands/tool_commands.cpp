#include "core/edit/rounding.h"
#include "ui/panes/viewport/tools.h"
#include "ui/state/workspace.h"
#include "ui/window/commands/commands.h"

namespace sward::ui {
namespace {

void scaleBrush(Toolbox& toolbox, double factor) {
    Brush brush = toolbox.brush();
    brush.radius = roundToDecimals(brush.radius * factor, 2);
    toolbox.setBrush(brush);
}

} // namespace

std::vector<Command> toolCommands(Workspace& workspace) {
    Toolbox& toolbox = workspace.toolbox;
    std::vector<Command> commands;
    for (ToolGroup group = tools().front().group; const Tool& tool : tools())
        commands.push_back({.info = tool.command,
                            .run = [&] { selectTool(toolbox, tool.command.id); },
                            .enabled = [&] { return tool.whyUnavailable(*workspace.document.project()) == nullptr; },
                            .checked = [&] { return toolbox.toolId() == tool.command.id; },
                            .startsGroup = std::exchange(group, tool.group) != tool.group,
                            .submenu = tool.group >= ToolGroup::Limbs ? "&Shaping" : ""});

    const auto mode = [&](BrushMode which, const char* id, const QString& text, const QString& sculptText,
                          const QString& tooltip, const char* key) {
        const auto sculpts = [&] { return toolbox.brush().kind == BrushKind::Sculpt; };
        return Command{.info = {id, text, tooltip, key, id},
                       .run = [&, which] { selectBrush(toolbox, toolbox.brush().kind, which); },
                       .enabled = [=] { return which != BrushMode::Flatten || sculpts(); },
                       .checked = [&, which] { return activeTool(toolbox).brush && toolbox.brush().mode == which; },
                       .dynamicText = [=] { return sculpts() ? sculptText : text; },
                       .startsGroup = which == BrushMode::Apply};
    };
    std::vector<Command> brushCommands{
        mode(BrushMode::Apply, "apply", "&Apply", "R&aise", "Make the brush add paint, or raise the terrain", "A"),
        mode(BrushMode::Erase, "erase", "&Erase", "Low&er", "Make the brush erase paint, or lower the terrain", "E"),
        mode(BrushMode::Smooth, "smooth", "&Smooth", "&Smooth", "Make the brush smooth the paint or the terrain", "S"),
        mode(BrushMode::Flatten, "flatten", "&Flatten", "&Flatten", "Make the brush flatten the terrain", ""),
        {{"smaller-brush", "Smaller Brush", "Decrease the brush radius", "["}, [&] { scaleBrush(toolbox, 0.8); }},
        {{"larger-brush", "Larger Brush", "Increase the brush radius", "]"}, [&] { scaleBrush(toolbox, 1.25); }}};
    for (Command& command : brushCommands)
        commands.emplace_back(std::move(command)).submenu = "&Brush";
    return commands;
}

} // namespace sward::ui
