#include "app/cli/input.h"
#include "app/cli/options.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace sward::cli {
namespace {

void printSegments(const std::vector<Segment>& segments) {
    std::string line;
    for (const Segment& segment : segments) {
        line.clear();
        // A quarter turn leaves 6e-17 where 0 is meant.
        const float noise = 1e-9F * glm::length(glm::max(glm::abs(segment.from), glm::abs(segment.to)));
        for (const float value :
             {segment.from.x, segment.from.y, segment.from.z, segment.to.x, segment.to.y, segment.to.z}) {
            appendNumber(line, std::abs(value) < noise ? 0 : value);
            line += ' ';
        }
        appendNumber(line, segment.width);
        print(line += '\n');
    }
}

void derive(const Arguments& arguments) {
    if (arguments.age && (!arguments.segments || arguments.steps))
        throw UsageError("--age goes with --segments, and in place of --steps");
    if (arguments.count && arguments.segments)
        throw UsageError("use either --count or --segments");
    const Input input(arguments.files[0], arguments);
    const std::vector<Species>& species = input.project().species;
    if (species.size() > 1)
        throw UsageError(fmt::format("this project has {} species; name one, as in --species '{}'", species.size(),
                                     species[0].name));
    if (species.empty())
        throw Fault("there is no species to derive");
    input.checkRules();
    input.grow(species[0], [&](Grower& grower) {
        const int steps = arguments.steps.value_or(grower.schedule().lastStep());
        if (arguments.segments)
            return printSegments(orThrow(grower.segments(arguments.age.value_or(steps))));
        const auto derivation = orThrow(grower.derivation(steps));
        if (arguments.count)
            print(std::to_string(derivation->word.size()));
        else
            lsys::print(derivation->word, grower.program(), print);
        print("\n");
    });
}

} // namespace

Subcommand deriveCommand() {
    return {"derive",
            "Print a plant's word, or its segments",
            {"FILE", "--steps", "--age", "--count", "--segments", "--species", "--layer", growthOptions},
            derive};
}

} // namespace sward::cli
