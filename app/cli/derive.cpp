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
    const Species& species = input.onlySpecies();
    input.checkRules();
    input.grow(species, input.sowingOf(species), [&](Life& life) {
        Grower& grower = life.grower();
        if (arguments.segments && arguments.steps)
            return printSegments(orThrow(grower.segments(*arguments.steps)));
        if (arguments.segments)
            return printSegments(
                orThrow(life.segments(arguments.age ? life.course().positionOf(*arguments.age) : life.course().end())));
        const auto derivation = orThrow(grower.derivation(arguments.steps.value_or(life.plannedSteps())));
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
            {"FILE", "--steps", "--age", "--count", "--segments", "--species", "--plant", "--layer", growthOptions},
            derive};
}

} // namespace sward::cli
