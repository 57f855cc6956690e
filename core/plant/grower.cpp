#include "core/plant/grower.h"

#include "core/base/hash.h"
#include "core/base/memo.h"
#include "core/base/text.h"
#include "core/lsystem/drawing.h"
#include "core/plant/baking.h"
#include "core/plant/thinning.h"

#include <fmt/format.h>

#include <utility>

namespace sward {
namespace {

constexpr std::size_t mostCheckpointBytes = std::size_t{64} << 20U;

} // namespace

Result<Grower> Grower::create(std::shared_ptr<const lsys::Program> program, lsys::Conditions conditions,
                              const StageGraph& stages, lsys::Budget budget) {
    return attempt([&] {
        const lsys::Environment environment = orThrow(lsys::bind(*program, conditions, 0));
        Grower grower;
        grower.program_ = std::move(program);
        grower.useFiles({});
        grower.conditions_ = std::move(conditions);
        grower.schedule_ = Schedule(stages, environment.steps);
        grower.budget_ = std::move(budget);
        grower.ownSteps_ = environment.steps;
        grower.height_ = environment.height;
        if (grower.schedule_.lastStep() > lsys::maxSteps)
            throw Fault(
                fmt::format("the stages add up to more steps than the limit of {}", withCommas(lsys::maxSteps)));
        grower.endAt(grower.schedule_.lastStep());
        return grower;
    });
}

void Grower::useFiles(LinkedLooks files) {
    wardrobe_ = std::make_shared<Wardrobe>(program_, std::move(files));
    cardsAreBaked_ = false;
}

Wardrobe& Grower::wardrobe() {
    using Recipe =
        std::tuple<std::uint64_t, std::size_t, std::string, std::map<std::string, double>, std::vector<FileStamp>>;
    static Memo<Recipe, std::optional<BakedCard>> baked(24);
    // In the order of the text, so that a card may show cards that are declared above it.
    for (std::size_t index = 0; index < program_->organs.size() && !cardsAreBaked_; ++index) {
        if (program_->organs[index].drawing.empty())
            continue;
        const auto bake = [&] {
            const Figure figure = flesh(orThrow(drawingOnCard(program_->organs[index])));
            return bakeCard(
                orThrow(buildMesh(partsOf(figure.skeleton), {&figure.spans, 1}, *wardrobe_, budget_.triangles)));
        };
        if (const std::optional<BakedCard> card = baked.get(
                {hashName(program_->source), index, schedule_.tableAt(0), conditions_.values, files().stamps}, bake))
            wardrobe_->setCard(index, *card);
    }
    cardsAreBaked_ = true;
    return *wardrobe_;
}

void Grower::endAt(int step) {
    if (std::exchange(lastStep_, step) == step)
        return;
    heightFactor_.reset();
    impostors_.clear();
    queriesAwaitScale_ = height_ && program_->hasQueries();
}

// The factor depends on the plant, and the plant on the queries. Asking in turn need not settle, so it is asked once.
void Grower::scaleQueries() {
    Grower unscaled = orThrow(create(program_, conditions_, {}, budget_));
    unscaled.schedule_ = schedule_;
    unscaled.wardrobe_ = wardrobe_;
    unscaled.lastStep_ = lastStep_;
    unscaled.conditions_.scale = 1;
    unscaled.queriesAwaitScale_ = false;
    conditions_.scale = unscaled.heightFactor();
    checkpoints_.clear();
    checkpointBytes_ = 0;
    queriesAwaitScale_ = false;
}

lsys::Conditions Grower::conditionsFor(int step) const {
    lsys::Conditions conditions = conditions_;
    conditions.table = schedule_.tableAt(step);
    return conditions;
}

std::shared_ptr<const lsys::Derivation> Grower::keep(lsys::Derivation derivation) {
    latest_ = std::make_shared<const lsys::Derivation>(std::move(derivation));
    if (checkpointBytes_ + latest_->word.bytes() <= mostCheckpointBytes &&
        checkpoints_.emplace(latest_->generation, latest_).second)
        checkpointBytes_ += latest_->word.bytes();
    return latest_;
}

Result<std::shared_ptr<const lsys::Derivation>> Grower::derivation(int step) {
    return attempt([&] {
        if (queriesAwaitScale_)
            scaleQueries();
        const auto later = checkpoints_.upper_bound(step);
        auto current = later == checkpoints_.begin() ? keep(orThrow(lsys::start(*program_, conditionsFor(0), budget_)))
                                                     : std::prev(later)->second;
        if (latest_->generation <= step && latest_->generation > current->generation)
            current = latest_;
        while (current->generation < step)
            current = keep(orThrow(lsys::step(*current, *program_, conditionsFor(current->generation), budget_)));
        return current;
    });
}

Result<std::shared_ptr<const lsys::Derivation>> Grower::retrace(int step, lsys::Lineage* lineage,
                                                                lsys::Chronicle* chronicle) {
    return attempt([&] {
        const auto before = orThrow(derivation(std::max(step - 1, 0)));
        if (step > 0)
            return keep(orThrow(lsys::step(*before, *program_, conditionsFor(step - 1), budget_, lineage, chronicle)));
        if (lineage)
            *lineage = {{0, static_cast<std::uint32_t>(before->word.size())}};
        return keep(orThrow(lsys::start(*program_, conditionsFor(0), budget_, chronicle)));
    });
}

Result<Skeleton> Grower::drawing(int step, lsys::Chronicle* chronicle) {
    return attempt([&] { return draw(*orThrow(derivation(step)), true, chronicle); });
}

Result<Skeleton> Grower::drawingOnCard(const lsys::Organ& card, lsys::Chronicle* chronicle) const {
    return attempt([&] {
        lsys::Word word{.symbols = {program_->plainSymbol(card.drawing).value_or(lsys::openBracket)}};
        if (program_->drawsRandomNumbers)
            word.keys = {program_->symbols[word.symbols[0]].nameKey};
        // Every seed has the same cards, so that the variants of a species share their textures.
        lsys::Conditions conditions = conditionsFor(0);
        conditions.seed.reset();
        return orThrow(lsys::draw(word, orThrow(lsys::bind(*program_, conditions, 0)), budget_, false, chronicle));
    });
}

// A word is drawn under the stage that made it.
lsys::Environment Grower::environmentOf(int generation) const {
    return orThrow(lsys::bind(*program_, conditionsFor(std::max(generation - 1, 0)), generation));
}

Skeleton Grower::draw(const lsys::Derivation& derivation, bool byModule, lsys::Chronicle* chronicle) const {
    return orThrow(lsys::draw(derivation.word, environmentOf(derivation.generation), budget_, byModule, chronicle));
}

Figure Grower::figureOf(const lsys::Derivation& derivation, bool byModule, bool curved) const {
    return flesh(draw(derivation, byModule), environmentOf(derivation.generation).pipe, curved);
}

Result<Transition> Grower::transition(int step, CornerLoss loss, bool curved) {
    return attempt([&] {
        const auto from = orThrow(derivation(std::max(step, 0)));
        lsys::Lineage lineage;
        const auto to = orThrow(retrace(step + 1, &lineage, nullptr));
        const Figure before =
            step < 0 ? Figure{{.firstPiece = {1, 1}, .standing = {0, 0}}} : figureOf(*from, true, curved);
        const Figure after = figureOf(*to, true, curved);
        throwIfStopped(budget_.stop);
        return Transition(relate({from->word, before}, {to->word, after}, lineage, *program_, loss), before, after);
    });
}

Result<std::vector<Segment>> Grower::segments(double age) {
    return attempt([&] {
        std::vector<Segment> found;
        if (const Age at(age); !at.whole()) {
            const Transition path = orThrow(transition(at.step, CornerLoss::Tuck, false));
            const Spans spans = path.at(at.progress);
            for (std::size_t limb = 0; limb < spans.size(); ++limb)
                if (path.kinship().limbs[limb].kind == PieceKind::Stem)
                    found.push_back(
                        {spans[limb].base.position, spans[limb].tip.position, path.widthAt(limb, at.progress)});
        } else if (at.step >= 0) {
            const Skeleton skeleton = draw(*orThrow(derivation(at.step)), false);
            for (const Piece& piece : skeleton.pieces)
                if (piece.kind == PieceKind::Stem)
                    found.push_back({skeleton.baseOf(piece), piece.tip, piece.width});
        }
        return found;
    });
}

PlantMesh Grower::unscaledMesh(std::span<const Part> parts, std::span<const Spans> keys, int coarseness) {
    throwIfStopped(budget_.stop);
    Result<PlantMesh> built = buildMesh(parts, keys, wardrobe(), budget_.triangles, coarseness);
    if (!built && built.error().excess > 0)
        built.error().message += budget_.isPreview ? " in the preview" : "; use fewer steps";
    return orThrow(std::move(built));
}

double Grower::heightFactor() {
    if (!heightFactor_ && height_) {
        const Figure adult = figureOf(*orThrow(derivation(lastStep_)), false);
        const Bounds bounds = boundsOf(unscaledMesh(partsOf(adult.skeleton), {&adult.spans, 1}).posed(0));
        heightFactor_ = bounds.max.y > 1e-12F ? *height_ / bounds.max.y : 1;
    }
    return heightFactor_.value_or(1);
}

PlantMesh Grower::scaledMesh(std::span<const Part> parts, std::span<const Spans> keys, int coarseness) {
    PlantMesh built = unscaledMesh(parts, keys, coarseness);
    if (height_)
        built.scale(static_cast<float>(heightFactor()));
    return built;
}

Result<PlantMesh> Grower::mesh(std::span<const Part> parts, std::span<const Spans> keys) {
    return attempt([&] { return scaledMesh(parts, keys, 0); });
}

PlantMesh Grower::meshOfStep(int step, std::span<const Part> parts, std::span<const Spans> keys) {
    PlantMesh built = scaledMesh(parts, keys, 0);
    built.step = step;
    constexpr std::size_t mostTrianglesInADraft = 40'000;
    if (!forCrowds_ && (!budget_.forSoftware || built.triangles() <= mostTrianglesInADraft))
        return built;

    const std::vector<ShapePointer> shapes = organShapesOf(parts, wardrobe());
    for (int level = 1; level <= coarserLevels; ++level) {
        // Far away the path between the ends needs fewer keys.
        std::vector<Spans> thin;
        for (std::size_t key = 0; key < keys.size(); key += std::max<std::size_t>((keys.size() - 1) / 2, 1))
            thin.push_back(thinned(parts, keys[key], shapes, level));
        built.coarser.push_back(std::make_shared<const PlantMesh>(scaledMesh(parts, thin, level)));
    }
    for (std::size_t end = 0; end < 2 && forCrowds_; ++end) {
        std::weak_ptr<const Impostor>& known = impostors_[step + (end == 1 && keys.size() > 1 ? 1 : 0)];
        const PlantMesh& sitter = *built.coarser.front();
        if (built.impostors[end] = known.lock(); !built.impostors[end])
            known = built.impostors[end] =
                std::make_shared<const Impostor>(bakeImpostor(sitter, sitter.keyAt(static_cast<float>(end))));
    }
    return built;
}

Result<PlantMesh> Grower::still(int step) {
    return attempt([&] {
        const Figure figure = step < 0 ? Figure() : figureOf(*orThrow(derivation(step)), false);
        return meshOfStep(step, partsOf(figure.skeleton), {&figure.spans, 1});
    });
}

Result<PlantMesh> Grower::morph(int step) {
    return attempt([&] {
        const Transition path = orThrow(transition(step));
        const Kinship& kinship = path.kinship();
        PlantMesh built = meshOfStep(step, kinship.limbs, path.keys());
        const auto shown = [](const Share& share) { return share.whole() ? share.piece : noPiece; };
        for (auto& pieces : built.pieces)
            pieces = {shown(kinship.before[pieces[0]]), shown(kinship.after[pieces[0]])};
        return built;
    });
}

} // namespace sward
