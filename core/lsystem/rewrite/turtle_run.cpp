#include "core/lsystem/rewrite/turtle_run.h"

#include "core/base/parallel.h"
#include "core/lsystem/rewrite/interpreter.h"
#include "core/lsystem/rewrite/side_branches.h"

#include <cassert>

namespace sward::lsys {
namespace {

TurtleSetup makeTurtleSetup(const Environment& environment) {
    const Program& program = *environment.program;
    return {.settings = environment.turtle,
            .organs = program.organs,
            .palette = program.palette,
            .foliageMaterial = program.foliageMaterial(),
            .imageMaterial = program.imageMaterial(),
            .polygonMaterial = program.materials.empty() ? program.foliageMaterial() : 0,
            .profileCount = program.profiles.size(),
            .surroundings = *environment.surroundings,
            .avoidsObstacles = program.avoidsObstacles,
            .scale = environment.scale,
            .usesPipeModel = program.pipe.has_value(),
            .source = program.source,
            .axiomRange = program.axiomRange};
}

/// One turtle follows the main axes, and leaves the side branches to others.
class TurtleRun {
public:
    TurtleRun(const Word& word, const Word& interpreted, const ModuleMap* moduleMap, const RewritePass& pass,
              const RuleSet& drawRules, Skeleton& skeleton, const ModuleVisitor& visit)
        : word_(word), interpreted_(interpreted), moduleMap_(moduleMap), pass_(pass), drawRules_(drawRules),
          skeleton_(skeleton), visit_(visit) {}

    void run() {
        const std::vector<SideBranch> branches =
            pass_.trace ? std::vector<SideBranch>()
                        : findSideBranches(word_, interpreted_, moduleMap_, *pass_.environment.program);
        std::size_t nodes = 0;
        for (const SideBranch& branch : branches)
            nodes += branch.nodes;
        skeleton_.nodes.reserve(std::max(nodes + nodes / 4, word_.size() / 2));
        const std::vector<std::vector<Start>> tasks = drawMainAxes(branches);
        parallelFor(tasks.size(), [&](std::size_t task) { drawBranches(tasks[task]); });
    }

private:
    struct Start {
        const SideBranch* branch;
        Turtle::State state;
        std::uint32_t node;
    };

    std::size_t indexOf(std::size_t module) const { return moduleMap_ ? moduleMap_->first[module] : module; }

    std::vector<std::vector<Start>> drawMainAxes(std::span<const SideBranch> branches) {
        constexpr std::size_t modulesPerTask = 6000;
        Turtle turtle(makeTurtleSetup(pass_.environment), skeleton_);
        Interpreter interpreter(interpreted_, pass_, drawRules_, turtle);
        const bool tracesNodes = moduleMap_ && pass_.trace && pass_.trace->isDetailed;
        FlatArray<std::uint32_t> nodeProducers{noApplication};
        std::vector<std::vector<Start>> tasks;
        std::size_t taskSize = modulesPerTask;
        auto branch = branches.begin();
        for (std::size_t module = 0; module <= word_.size(); ++module) {
            if (module % 65'536 == 0)
                throwIfStopped(pass_.budget.stop);
            for (std::size_t next = interpreter.next(); tracesNodes && next < indexOf(module); ++next) {
                interpreter.advanceTo(next + 1);
                nodeProducers.resize(skeleton_.nodes.size(), pass_.trace->producerOf(next));
            }
            interpreter.advanceTo(indexOf(module));
            if (visit_)
                visit_(module, turtle);
            if (branch == branches.end() || branch->begin != module)
                continue;
            if (!interpreter.isCutting() && !turtle.inPolygon()) {
                if (taskSize >= modulesPerTask) {
                    tasks.emplace_back();
                    taskSize = 0;
                }
                taskSize += indexOf(branch->end) - indexOf(module);
                tasks.back().push_back({&*branch, turtle.state(), turtle.nextNode()});
                turtle.skipNodes(branch->nodes);
                interpreter.jumpTo(indexOf(module = branch->end), branch->endValue);
            }
            ++branch;
        }
        if (tracesNodes)
            pass_.trace->producers = std::move(nodeProducers);
        return tasks;
    }

    void drawBranches(std::span<const Start> starts) const {
        throwIfStopped(pass_.budget.stop);
        Turtle turtle(makeTurtleSetup(pass_.environment), skeleton_);
        Interpreter interpreter(interpreted_, pass_, drawRules_, turtle);
        for (const auto& [branch, state, node] : starts) {
            turtle.resume(state, node);
            interpreter.jumpTo(indexOf(branch->begin), branch->firstValue);
            for (std::size_t module = branch->begin + 1; visit_ && module <= branch->end; ++module) {
                interpreter.advanceTo(indexOf(module));
                visit_(module, turtle);
            }
            interpreter.advanceTo(indexOf(branch->end));
            assert(turtle.nextNode() == node + branch->nodes);
        }
    }

    const Word& word_;
    const Word& interpreted_;
    const ModuleMap* moduleMap_;
    const RewritePass& pass_;
    const RuleSet& drawRules_;
    Skeleton& skeleton_;
    const ModuleVisitor& visit_;
};

} // namespace

Skeleton drawWord(const Word& word, const Word& interpreted, const ModuleMap* moduleMap, const RewritePass& pass,
                  const RuleSet& drawRules, const ModuleVisitor& visit) {
    Skeleton skeleton;
    TurtleRun(word, interpreted, moduleMap, pass, drawRules, skeleton, visit).run();
    return skeleton;
}

} // namespace sward::lsys
