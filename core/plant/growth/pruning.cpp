#include "core/plant/growth/pruning.h"

#include "core/base/hash.h"

#include <algorithm>
#include <cassert>

namespace sward {
namespace {

/// Grazing leaves everything below this height.
constexpr double stubbleMetres = 0.03;

using Marks = std::vector<bool>;

Marks outsideShape(const Skeleton& skeleton, const PruneOp& op) {
    const glm::vec2 size = pruneShapeSize(skeleton, op);
    Marks marks;
    for (const Node& node : skeleton.nodes) {
        const glm::vec3 at = (skeleton.baseOf(node) + node.tip) / 2.0F / glm::vec3(size.x, size.y, size.x);
        const float out = glm::length(xz(at));
        switch (op.shape) {
        case PruneShape::Top: marks.push_back(at.y > 1); break;
        case PruneShape::Dome:
            marks.push_back(glm::length(glm::vec2(out, std::max(at.y - 0.4F, 0.0F) / 0.6F)) > 1);
            break;
        case PruneShape::Box: marks.push_back(at.y > 1 || std::max(std::abs(at.x), std::abs(at.z)) > 0.8F); break;
        case PruneShape::Cone: marks.push_back(out > 1.25F * (1 - at.y)); break;
        }
    }
    return marks;
}

Marks withinBite(const Skeleton& skeleton, const PruneOp& op, double metres) {
    const auto isNearPath = [&](glm::vec2 point) {
        for (std::size_t end = 0; end < op.path.size(); ++end)
            if (distanceToSegment(point, op.path[end > 0 ? end - 1 : 0], op.path[end]) <= op.radius)
                return true;
        return op.path.empty();
    };
    const std::vector<float> beyond = skeleton.computeLengthsToTips();
    Marks marks;
    for (const Node& node : skeleton.nodes) {
        const glm::vec3 at = (skeleton.baseOf(node) + node.tip) * static_cast<float>(metres / 2);
        marks.push_back(at.y > stubbleMetres && at.y <= op.reach &&
                        (beyond[marks.size()] + node.length / 2) * metres <= op.bite && isNearPath(xz(at)));
    }
    return marks;
}

Marks withinVolume(const Skeleton& skeleton, const PruneOp& op, double metres) {
    const glm::dmat3 axes = op.volume.axes();
    Marks marks;
    for (const Node& node : skeleton.nodes) {
        const glm::dvec3 middle = glm::dvec3(skeleton.baseOf(node) + node.tip) * (metres / 2);
        marks.push_back((op.volume.surfaceNear((middle - op.volume.centre) * axes).distance <= 0) ==
                        (op.kind == PruneOp::InsideVolume));
    }
    return marks;
}

bool isHarvested(const lsys::Program& program, const Node& node, const PruneOp& op) {
    return node.kind == NodeKind::Organ && std::ranges::count(op.organs, program.organs[node.shapeIndex].name) > 0;
}

Marks harvestedOrgans(const PruneTarget& target, const PruneOp& op) {
    Marks marks;
    for (const Node& node : target.skeleton.nodes)
        marks.push_back(isHarvested(target.program, node, op) &&
                        target.canPick(target.skeleton.moduleOf(static_cast<std::uint32_t>(marks.size()))));
    return marks;
}

std::span<const Node> nodesIn(const Skeleton& skeleton, IndexRange range) {
    return std::span(skeleton.nodes).subspan(range.begin, range.end - range.begin);
}

CutRange cutRangeOver(const Skeleton& skeleton, IndexRange modules) {
    return {modules, {skeleton.firstNode[modules.begin], skeleton.firstNode[modules.end]}};
}

/// Whether the nodes form a single leaf, flower or fruit with its stalk: either one module draws them all, or the stems
/// are one unbranched stalk with the organs at its end.
bool drawsOneOrgan(const Skeleton& skeleton, IndexRange nodes) {
    std::optional<std::uint32_t> firstDrawn;
    std::uint32_t lastDrawn = 0;
    std::uint32_t lastStem = 0;
    bool hasOrgan = false;
    bool isStalk = true;
    for (std::uint32_t index = nodes.begin; index < nodes.end; ++index) {
        const Node& node = skeleton.nodes[index];
        if (node.kind == NodeKind::Move)
            continue;
        firstDrawn = firstDrawn.value_or(index);
        lastDrawn = index;
        if (node.kind == NodeKind::Stem) {
            isStalk = isStalk && !hasOrgan && node.parent >= lastStem;
            lastStem = index;
        } else {
            hasOrgan = true;
        }
    }
    return hasOrgan && (isStalk || skeleton.moduleOf(*firstDrawn) == skeleton.moduleOf(lastDrawn));
}

/// Buds sprout only where a shoot is cut, not a single organ.
bool cutsShoot(const PruneTarget& target, const CutRange& cut) {
    if (std::ranges::count(nodesIn(target.skeleton, cut.nodes), NodeKind::Stem, &Node::kind) == 0)
        return false;
    const auto symbols = std::span(target.word.symbols).subspan(cut.modules.begin, cut.modules.end - cut.modules.begin);
    return !drawsOneOrgan(target.skeleton, cut.nodes) ||
           std::ranges::any_of(symbols, [&](lsys::SymbolId symbol) { return target.apices[symbol]; });
}

/// A cut between the corners of a polygon would leave it open.
bool canCutAt(const PruneTarget& target, std::uint32_t node) {
    const NodeKind kind = target.skeleton.nodes[node].kind;
    const lsys::SymbolId symbol = target.word.symbols[target.skeleton.moduleOf(node)];
    return kind == NodeKind::Stem || kind == NodeKind::Organ || !target.program.symbols[symbol].command;
}

/// A module that does not move the turtle, such as a leaf, is cut alone; any other with the rest of its branch.
CutRange cutRangeAt(const PruneTarget& target, std::uint32_t module, double buds) {
    const Skeleton& skeleton = target.skeleton;
    const bool draws = skeleton.firstNode[module] < skeleton.firstNode[module + 1];
    if (draws && skeleton.turtleNode[module] == skeleton.turtleNode[module + 1])
        return cutRangeOver(skeleton, {module, module + 1});
    CutRange cut = cutRangeOver(skeleton, {module, target.word.endOfBranch(module)});
    cut.buds = cutsShoot(target, cut) ? buds : 0;
    return cut;
}

} // namespace

glm::vec2 pruneShapeSize(const Skeleton& skeleton, const PruneOp& op) {
    glm::vec2 size(1e-20F);
    for (const Node& node : skeleton.nodes)
        size = glm::max(size, {glm::length(xz(node.tip)), node.tip.y});
    return glm::max(size * static_cast<float>(op.keep), 1e-20F);
}

std::uint32_t PruneTarget::partToCut(std::uint32_t node) const {
    const std::uint32_t firstAdded = skeleton.firstAddedNode();
    for (; node >= firstAdded; node = skeleton.nodes[node].parent)
        if (const NodeKind kind = skeleton.nodes[node].kind; kind == NodeKind::Stem || kind == NodeKind::Organ)
            return static_cast<std::uint32_t>(word.size()) + node - firstAdded;
    if (node == 0)
        return 0;
    std::uint32_t module = skeleton.moduleOf(node);
    while (!canCutAt(*this, node) && module > 0 && program.symbols[word.symbols[module]].name != "{")
        --module;
    return module;
}

bool PruneTarget::canPick(std::uint32_t part) const {
    if (part >= word.size())
        return skeleton.nodes[skeleton.firstAddedNode() + part - word.size()].kind == NodeKind::Organ;
    const CutRange cut = cutRangeAt(*this, part, 1);
    return cut.buds == 0 && !apices[word.symbols[part]] && drawsOneOrgan(skeleton, cut.nodes);
}

CutRanges PruneTarget::findCutRanges(const PruneOp& op, double metres) const {
    assert(!skeleton.firstNode.empty());
    const auto cutAt = [&](std::uint32_t module) {
        CutRange cut = cutRangeAt(*this, module, op.buds);
        cut.regrows = op.regrows && canPick(module);
        cut.isKeyed = op.kind == PruneOp::Branch || program.isStochastic;
        return cut;
    };

    if (op.kind == PruneOp::Branch) {
        const auto module = static_cast<std::uint32_t>(std::ranges::find(word.keys, op.key) - word.keys.begin());
        return module < word.keys.size() && !word.isBracket(module) ? CutRanges{cutAt(module)} : CutRanges();
    }
    const Marks marks = op.kind == PruneOp::ToShape   ? outsideShape(skeleton, op)
                        : op.kind == PruneOp::Graze   ? withinBite(skeleton, op, metres)
                        : op.kind == PruneOp::Harvest ? harvestedOrgans(*this, op)
                                                      : withinVolume(skeleton, op, metres);
    CutRanges cuts;
    for (std::uint32_t node = 1; node < skeleton.firstAddedNode();)
        node = marks[node] && canCutAt(*this, node) ? cuts.emplace_back(cutAt(skeleton.moduleOf(node))).nodes.end
                                                    : node + 1;
    return cuts;
}

std::vector<std::uint32_t> PruneTarget::findPartsToTrim(const PruneOp& op, double metres,
                                                        const CutRanges& earlier) const {
    const Marks marks = withinVolume(skeleton, op, metres);
    CutIds isGone(marks.size());
    markCuts(earlier, skeleton, isGone);
    std::vector<std::uint32_t> parts;
    for (std::uint32_t index = 1; index < marks.size(); ++index) {
        const Node& node = skeleton.nodes[index];
        isGone[index] |= isGone[node.parent];
        // A crown shape hides a node by taking its width.
        const bool isShown = node.kind == NodeKind::PolygonVertex || (node.kind != NodeKind::Move && node.width > 0);
        if (isGone[index] > 0 || !marks[index] || !isShown)
            continue;
        isGone[index] = 1;
        if (const std::uint32_t part = partToCut(index); parts.empty() || part != parts.back())
            parts.push_back(part);
    }
    return parts;
}

CutRanges PruneTarget::findAddedCuts(const PruneOp& op, double metres) const {
    const Marks bitten = op.kind == PruneOp::Graze ? withinBite(skeleton, op, metres) : Marks();
    const auto isCut = [&](std::uint32_t index) {
        const Node& node = skeleton.nodes[index];
        return op.kind == PruneOp::Graze
                   ? bitten[index] && (node.kind == NodeKind::Stem || node.kind == NodeKind::Organ)
                   : isHarvested(program, node, op);
    };
    CutRanges cuts;
    if (const std::uint32_t node = op.kind == PruneOp::Branch ? skeleton.findAdded(op.key) : noNode; node != noNode)
        cuts.push_back({.nodes = {node, node + 1}});
    for (std::uint32_t node = skeleton.firstAddedNode();
         (op.kind == PruneOp::Harvest || op.kind == PruneOp::Graze) && node < skeleton.nodes.size(); ++node)
        if (isCut(node))
            cuts.push_back({.nodes = {node, node + 1}});
    return cuts;
}

CutRanges PruneTarget::findShadedBranches(std::span<const float> light, std::span<const lsys::ShadowCaster> foliage,
                                          double minLight) const {
    assert(light.size() == foliage.size());
    // Prefix sums over the nodes: area-weighted light above the minimum, and stem count.
    std::vector<glm::dvec2> sums{glm::dvec2(0)};
    for (std::size_t node = 0; node < light.size(); ++node)
        sums.push_back(sums.back() + glm::dvec2((light[node] - minLight) * foliage[node].area,
                                                skeleton.nodes[node].kind == NodeKind::Stem));

    CutRanges cuts;
    std::vector<std::uint32_t> open;
    for (std::uint32_t module = 0; module < word.size(); ++module) {
        if (word.symbols[module] == lsys::openBracket)
            open.push_back(module + 1);
        if (word.symbols[module] != lsys::closeBracket)
            continue;
        const IndexRange nodes{skeleton.firstNode[open.back()], skeleton.firstNode[module]};
        if (const glm::dvec2 sum = sums[nodes.end] - sums[nodes.begin]; sum.x < 0 && sum.y > 0)
            cuts.push_back({{open.back(), module}, nodes});
        open.pop_back();
    }
    return outermost(std::move(cuts));
}

lsys::Splice PruneTarget::buildStump(const CutRange& cut, const lsys::Word& bud) const {
    lsys::Splice splice{cut.modules.begin, cut.modules.end};
    const std::uint64_t key = cut.isKeyed ? word.keyAt(splice.begin) : mix64(splice.begin);
    const auto write = [&](lsys::SymbolId symbol, std::span<const double> values = {}) {
        splice.replacement.append(symbol, values, word, combine64(word.keyAt(splice.begin), splice.replacement.size()));
    };
    if (cut.regrows) {
        write(bud.symbols[0], bud.values);
        return splice;
    }

    double length = 0;
    double radius = 0;
    for (const Node& node : nodesIn(skeleton, cut.nodes)) {
        length += node.kind == NodeKind::Stem ? node.length : 0;
        radius = std::max<double>(radius, glm::length(node.tip));
    }
    for (const auto& [node, lost] : skeleton.prunedWood)
        length += node >= cut.nodes.begin && node < cut.nodes.end ? lost : 0;
    if (program.pipe && length > 0)
        write(program.stump.wood, std::array{length, radius});

    if (cut.buds > 0 && program.stump.mark)
        write(*program.stump.mark);
    const int buds = program.stump.mark || bud.size() == 0 ? 0 : static_cast<int>(cut.buds + unit64(mix64(key)));
    for (int index = 0; index < buds; ++index) {
        const double chance = unit64(combine64(~key, static_cast<std::uint64_t>(index)));
        write(lsys::openBracket);
        write(program.stump.roll, std::array{std::round(360 * (unit64(mix64(~key)) + (index + 0.3 * chance) / buds))});
        write(program.stump.pitch, std::array{std::round((buds == 1 ? 12 : 24) + 18 * chance)});
        write(bud.symbols[0], bud.values);
        write(lsys::closeBracket);
    }
    return splice;
}

void markCuts(const CutRanges& cuts, const Skeleton& skeleton, CutIds& cutIds) {
    for (std::uint32_t number = 0; const CutRange& cut : cuts)
        std::fill(cutIds.begin() + cut.nodes.begin, cutIds.begin() + cut.nodes.end, ++number);
    for (std::size_t node = skeleton.firstAddedNode(); node < skeleton.nodes.size(); ++node)
        if (const std::uint32_t carrier = cutIds[skeleton.nodes[node].parent]; carrier > 0)
            cutIds[node] = carrier;
}

CutRanges outermost(CutRanges cuts) {
    std::ranges::stable_sort(cuts, {},
                             [](const CutRange& cut) { return std::pair(cut.modules.begin, ~cut.modules.end); });
    CutRanges kept;
    for (const CutRange& cut : cuts)
        if (kept.empty() || cut.modules.begin >= kept.back().modules.end)
            kept.push_back(cut);
    return kept;
}

} // namespace sward
