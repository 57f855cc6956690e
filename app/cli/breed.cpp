#include "app/cli/input.h"
#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/io/files.h"
#include "core/io/project_file.h"

#include <fmt/format.h>

namespace sward::cli {
namespace {

namespace fs = std::filesystem;

/// A species' name cannot steer a file out of the folder.
std::string fileStemOf(std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return isAscii(c) && !isDigit(c) && !isLower(c) && !isUpper(c); }, '-');
    name.erase(0, name.find_first_not_of('-'));
    return name.empty() || name.size() > 200 ? "plant" : name;
}

Site siteOf(const Project& project, const Species& species, const Arguments& arguments) {
    const auto first = std::ranges::find(project.plants, species.id, &Plant::species);
    return project.site.at(arguments.place.value_or(first == project.plants.end() ? glm::dvec2(0) : first->position));
}

void breed(const Arguments& arguments) {
    const Input input(arguments.files[0], arguments);
    const Species& species = input.onlySpecies();
    input.checkRules();

    // The seed is the family's: each member is grown from its rules' own, as it will be from its file.
    GrowthOptions options = arguments.growth;
    Breeding breeding = arguments.breeding;
    breeding.seed = std::exchange(options.seed, std::nullopt).value_or(breeding.seed);
    Site site = siteOf(input.whole(), species, arguments);
    for (const auto& [name, figure] : {std::pair("water", &site.water), std::pair("light", &site.light)})
        if (const auto given = options.values.extract(name))
            *figure *= std::clamp(given.mapped(), 0.0, 1.0);

    const Result<std::vector<Offspring>> family = attempt([&] {
        const Breeder breeder(input.sowingOf(species), options, site);
        return breeder.select({breeder.founder()}, breeding);
    });
    if (!family)
        throw Fault(input.place(family.error(), species));
    if (family->empty())
        throw Fault("no mutant of these rules differs and grows; give them a param, a number or a branch to vary");

    const fs::path folder = arguments.output;
    if (std::error_code error; fs::create_directories(folder, error), error)
        throw Fault("cannot make this folder: " + error.message(), {.file = folder.string()});
    for (int number = 0; const Offspring& child : *family) {
        const fs::path path = folder / fmt::format("{}-{:02}.lsys", fileStemOf(species.name), ++number);
        orThrow(writeFile(path, relinkedRules(child.rules, species.folderWithin(input.whole().folder), folder)));
        print(fmt::format("{}\t{:.4g}\t{:.4g}\t{:.4g}\t{:.4g}\n", path.string(), child.score, child.physique.light,
                          child.physique.wood, child.physique.height));
    }
}

} // namespace

Subcommand breedCommand() {
    return {"breed",
            "Write mutated and selected descendants as rule files",
            {"FILE", "-o,--output", "--offspring", "--generations", "--mutation", "--at", "--species", growthOptions},
            breed};
}

} // namespace sward::cli
