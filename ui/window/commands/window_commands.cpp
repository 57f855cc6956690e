#include "ui/panes/viewport/viewport.h"
#include "ui/window/commands/commands.h"

namespace sward::ui {

std::vector<Command> windowCommands(PaneLayouts& layouts, Viewport& viewport, QWidget& rules,
                                    std::function<void()> showStartPage) {
    const auto layout = [&](Layout value, const CommandInfo& info) {
        return Command{.info = info,
                       .run =
                           [&layouts, &viewport, &rules, value] {
                               layouts.select(value);
                               (value == Layout::Rules && rules.isVisible() ? rules : viewport).setFocus();
                           },
                       .checked = [&layouts, value] { return layouts.current() == value; }};
    };
    return {
        layout(Layout::Paint,
               {"layout-paint", "&Paint Scene", "Arrange the panes for painting grass and placing plants", "Ctrl+1"}),
        layout(Layout::Shape, {"layout-shape", "S&hape Plants",
                               "Arrange the panes for shaping a species with its controls", "Ctrl+2"}),
        layout(Layout::Rules,
               {"layout-rules", "&Write Rules", "Arrange the panes for writing rules and stages", "Ctrl+3"}),
        {.info = {"viewport-alone", "Maximise &Viewport", "Give the viewport the whole window, or restore the panes",
                  "F11"},
         .run =
             [&] {
                 layouts.setViewportMaximised(!layouts.isViewportMaximised());
                 viewport.setFocus();
             },
         .checked = [&] { return layouts.isViewportMaximised(); },
         .startsGroup = true},
        {{"reset-layout", "&Reset Layout", "Restore this layout's default arrangement of the panes"},
         [&] { layouts.reset(); }},
        {{"start-page", "&Start Page", "Show the samples and the species library"}, std::move(showStartPage)},
    };
}

} // namespace sward::ui
