#include "core/plant/life_story.h"

#include "core/base/parallel.h"
#include "core/plant/bearing.h"

#include <algorithm>
#include <numeric>

namespace sward {
namespace {

/// Each part is told by the last passage that it takes part in.
std::vector<std::uint32_t> limbsToldBy(std::span<const Passage> passages, std::size_t index) {
    const Kinship& kinship = passages[index].kinship();
    std::vector<std::uint32_t> limbs;
    for (std::uint32_t limb = 0; limb < kinship.limbs.size(); ++limb)
        if (index + 1 == passages.size() || !kinship.after[limb].whole())
            limbs.push_back(limb);
    return limbs;
}

Spans pick(const Spans& spans, const std::vector<std::uint32_t>& indices) {
    Spans picked(indices.size());
    std::ranges::transform(indices, picked.begin(), [&](std::uint32_t index) { return spans[index]; });
    return picked;
}

Spans placeShares(const std::vector<Share>& shares, const Spans& figure) {
    Spans placed(shares.size());
    std::ranges::transform(shares, placed.begin(), [&](const Share& share) { return share.within(figure); });
    return placed;
}

/// The limbs of every passage at that moment. Those not yet born, and those lost, ride on the limbs that are there.
std::vector<Spans> poseAllLimbs(std::span<const Passage> passages, const Beat& moment) {
    const auto current = static_cast<std::size_t>(moment.step);
    std::vector<Spans> limbs(passages.size());
    limbs[current] = passages[current].keysOf(moment.frozenAt(0))[0];
    for (std::size_t later = current + 1; later < limbs.size(); ++later)
        limbs[later] = placeShares(passages[later].kinship().before,
                                   pick(limbs[later - 1], passages[later - 1].kinship().limbOfNew));
    for (std::size_t earlier = current; earlier-- > 0;)
        limbs[earlier] = placeShares(passages[earlier].kinship().after,
                                     pick(limbs[earlier + 1], passages[earlier + 1].kinship().limbOfOld));
    return limbs;
}

/// How far the plant strays from a straight line through the beat, as a share of its size.
float strayOf(const Passage& passage, const Beat& beat) {
    const std::vector<Spans> keys = passage.keysOf(beat);
    // Where an organ ends, and a point to its side, so that its turning counts.
    const auto marksOf = [](const Pose& pose) {
        return glm::mat2x3(pose.position + pose.rotation * axisY * pose.size,
                           pose.position + pose.rotation * axisX * (pose.size / 2));
    };
    float stray = 0;
    for (const float share : {0.25F, 0.5F, 0.75F}) {
        const float place = share * static_cast<float>(keys.size() - 1);
        const Spans& before = keys[static_cast<std::size_t>(place)];
        const Spans& after = keys[static_cast<std::size_t>(std::ceil(place))];
        const float size = glm::mix(sizeOf(keys.front()), sizeOf(keys.back()), share);
        for (std::size_t limb = 0; limb < before.size(); ++limb) {
            const glm::mat2x3 gaps = marksOf(blendPoses(before[limb].tip, after[limb].tip, glm::fract(place))) -
                                     marksOf(keys.front()[limb].tip) * (1 - share) -
                                     marksOf(keys.back()[limb].tip) * share;
            stray = std::max({stray, glm::length(gaps[0]) / size, glm::length(gaps[1]) / size});
        }
    }
    return stray;
}

void appendParts(const Transition& transition, const std::vector<std::uint32_t>& told, std::uint32_t& polygons,
                 LifeStory& story) {
    const Kinship& kinship = transition.kinship();
    const Spans start = transition.at(0);
    const Spans finish = transition.at(1);
    const std::uint32_t firstPolygon = polygons;
    std::vector<std::uint32_t> partOfLimb(kinship.limbs.size());
    for (const std::uint32_t limb : told) {
        partOfLimb[limb] = static_cast<std::uint32_t>(story.parts.size());
        Part part = kinship.limbs[limb];
        part.parent = partOfLimb[part.parent];
        if (part.kind == PieceKind::Corner) {
            part.shape += firstPolygon;
            polygons = std::max(polygons, part.shape + 1);
        }
        part.earlierMaterial = part.material;
        story.parts.push_back(part);
        story.keys.back().push_back(kinship.after[limb].whole() ? finish[limb] : start[limb]);
    }
}

} // namespace

std::size_t countLifeParts(std::span<const Passage> passages) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < passages.size(); ++index)
        count += limbsToldBy(passages, index).size();
    return count;
}

std::vector<double> chooseKeyPlaces(std::span<const Passage> passages, std::span<const Beat> beats, std::size_t wanted,
                                    std::size_t most) {
    std::vector<double> places{0};
    if (beats.size() >= most) {
        for (std::size_t key = 1; key < most; ++key)
            places.push_back(std::round(static_cast<double>(key * beats.size()) / static_cast<double>(most - 1)));
        return places;
    }

    std::vector<float> strays(beats.size());
    parallelFor(beats.size(), [&](std::size_t index) {
        strays[index] = strayOf(passages[static_cast<std::size_t>(beats[index].step)], beats[index]);
    });
    // A chord strays from its arc by the square of its length.
    constexpr float tolerance = 0.003F;
    std::vector<std::size_t> intervals(beats.size(), 1);
    for (std::size_t keys = beats.size() + 1; keys < std::min(wanted, most) && !beats.empty(); ++keys) {
        const auto worst = std::ranges::max_element(strays);
        if (*worst <= tolerance)
            break;
        const auto count = static_cast<float>(++intervals[static_cast<std::size_t>(worst - strays.begin())]);
        *worst *= (count - 1) * (count - 1) / (count * count);
    }
    for (std::size_t index = 0; index < intervals.size(); ++index)
        for (std::size_t key = 1; key <= intervals[index]; ++key)
            places.push_back(static_cast<double>(index) +
                             static_cast<double>(key) / static_cast<double>(intervals[index]));
    return places;
}

LifeStory tellLifeStory(std::span<const Passage> passages, std::span<const Beat> moments) {
    LifeStory story{.keys = std::vector<Spans>(moments.size() + 1)};
    // Last to first, so that the root is part 0.
    std::vector<std::vector<std::uint32_t>> told(passages.size());
    std::uint32_t polygons = 0;
    for (std::size_t index = passages.size(); index-- > 0;) {
        told[index] = limbsToldBy(passages, index);
        appendParts(passages[index].untouched(), told[index], polygons, story);
    }
    parallelFor(moments.size(), [&](std::size_t key) {
        const std::vector<Spans> limbs = poseAllLimbs(passages, moments[key]);
        story.keys[key].reserve(story.parts.size());
        for (std::size_t index = passages.size(); index-- > 0;)
            for (const std::uint32_t limb : told[index])
                story.keys[key].push_back(limbs[index][limb]);
    });
    return story;
}

} // namespace sward
