#include "core/io/import/paintbox.h"

#include <fmt/format.h>

#include <algorithm>

namespace sward::importing {
namespace {

constexpr std::size_t mostMaterials = 16;

/// The used colours, in rising order. While they are too many, the one most like its forerunner gives way to it.
std::vector<std::size_t> chosenColours(const ColourMap& colours, std::size_t first, const Trial& trial) {
    std::set<std::size_t> used{first};
    for (const std::size_t material : trial.materials)
        if (material >= 1 && material <= colours.size())
            used.insert(material - 1);
    std::vector chosen(used.begin(), used.end());
    while (chosen.size() > mostMaterials) {
        std::pair<float, std::size_t> closest{INFINITY, 0};
        for (std::size_t index = 1; index < chosen.size(); ++index)
            if (chosen[index] != first)
                closest = std::min(closest, {glm::distance(glm::sqrt(colours[chosen[index]].linear()),
                                                           glm::sqrt(colours[chosen[index - 1]].linear())),
                                             index});
        chosen.erase(chosen.begin() + static_cast<std::ptrdiff_t>(closest.second));
    }
    return chosen;
}

} // namespace

void declareColours(Draft& draft, Names& names, const std::string& function, const ColourMap& colours,
                    std::size_t first, const Trial* trial) {
    const auto declare = [&](std::size_t index) {
        std::string name = names.claim(fmt::format("colour{}", index));
        draft.add(fmt::format("material {} = (color: \"{}\")", name, colours[index].hex()));
        return name;
    };
    const std::string own = declare(first);
    if (function.empty())
        return;
    if (!trial) {
        for (std::size_t index = 0; index < colours.size(); ++index)
            declare(index);
        return draft.add(fmt::format("let {}(x) = clamp(x, 0, 255) + 1", function));
    }
    const std::vector<std::size_t> chosen = chosenColours(colours, first, *trial);
    std::string body;
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        const std::string name = chosen[index] == first ? own : declare(chosen[index]);
        body += index > 0 && index % 4 == 0 ? "\n   " : "";
        body += index + 1 < chosen.size() ? fmt::format(" x < {} ? {} :", chosen[index + 1], name) : " " + name;
    }
    draft.add(fmt::format("let {}(x) ={}", function, body));
}

} // namespace sward::importing
