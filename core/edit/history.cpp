#include "core/edit/history.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <span>

namespace sward {
namespace {

/// The bytes of each linked file that has been read, by its address.
std::map<const void*, std::size_t> assetsOf(const Project& project) {
    std::map<const void*, std::size_t> assets;
    const auto addGrid = [&](const auto& grid) {
        assets[grid.get()] = grid ? std::span(grid->values).size_bytes() : 0;
    };
    const auto addLevel = [&](const std::shared_ptr<const Level>& level) {
        if (level && !assets.contains(level.get()))
            for (const Level::Object& object : level->objects)
                assets[level.get()] +=
                    3 * std::span(object.positions).size_bytes() + std::span(object.indices).size_bytes();
    };
    addGrid(project.terrain.samples);
    addLevel(project.terrain.level);
    if (project.room)
        addGrid(project.room->picture);
    for (const GrassLayer& layer : project.grass)
        addGrid(layer.picture);
    for (const Obstacle& obstacle : project.obstacles)
        addLevel(obstacle.level);
    return assets;
}

/// Of what can be large.
std::size_t bytesAdded(const Project& now, const Project& before) {
    std::size_t tiles = now.terrain.sculpt.changedSince(before.terrain.sculpt).size() +
                        now.site.dry.changedSince(before.site.dry).size() +
                        now.site.shade.changedSince(before.site.shade).size();
    for (const GrassLayer& layer : now.grass) {
        for (std::size_t channel = 0; channel < ChannelCount; ++channel) {
            // Layers come and go, so it is set against the one that it has most in common with.
            const PaintMap& paint = layer.paint[channel];
            const auto own = static_cast<std::size_t>(&layer - now.grass.data());
            std::size_t least =
                paint.changedSince(own < before.grass.size() ? before.grass[own].paint[channel] : PaintMap()).size();
            for (auto old = before.grass.begin(); old != before.grass.end() && least > 0; ++old)
                least = std::min(least, paint.changedSince(old->paint[channel]).size());
            tiles += least;
        }
    }
    std::size_t bytes = tiles * sizeof(PaintTile) + now.plants.size() * sizeof(Plant);
    for (const Species& species : now.species)
        bytes += species.rules.size();
    for (const auto old = assetsOf(before); const auto& [asset, size] : assetsOf(now))
        bytes += old.contains(asset) ? 0 : size;
    return bytes;
}

} // namespace

History::History(Project project, std::size_t mostBytes)
    : entries_{{std::make_shared<const Project>(std::move(project))}}, mostBytes_(mostBytes), saved_(current()) {}

void History::record(Project project, std::string label, std::uint64_t run) {
    if (project == *current())
        return;
    if (run != 0 && run == openRun_)
        --position_;
    entries_.resize(position_ + 1);
    openRun_ = 0;
    // A run that ends where it began leaves nothing to undo.
    if (project == *current())
        return;
    const std::size_t added = bytesAdded(project, *current());
    entries_.push_back({std::make_shared<const Project>(std::move(project)), std::move(label), added});
    std::size_t bytes =
        std::transform_reduce(entries_.begin() + 1, entries_.end(), 0UL, std::plus(), std::mem_fn(&Entry::bytes));
    while (entries_.size() > mostEntries + 1 || (bytes > mostBytes_ && entries_.size() > 2)) {
        entries_.pop_front();
        bytes -= entries_.front().bytes;
    }
    position_ = entries_.size() - 1;
    openRun_ = run;
}

std::optional<std::string> History::undoLabel() const {
    return position_ > 0 ? std::optional(entries_[position_].label) : std::nullopt;
}

std::optional<std::string> History::redoLabel() const {
    return position_ + 1 < entries_.size() ? std::optional(entries_[position_ + 1].label) : std::nullopt;
}

void History::undo() {
    if (undoLabel())
        --position_;
    openRun_ = 0;
}

void History::redo() {
    if (redoLabel())
        ++position_;
    openRun_ = 0;
}

void History::revise(const std::function<void(Project&)>& change) {
    const auto reviseOne = [&](Snapshot& snapshot) {
        Project project = *snapshot;
        change(project);
        snapshot = std::make_shared<const Project>(std::move(project));
    };
    for (Entry& entry : entries_)
        reviseOne(entry.project);
    reviseOne(saved_);
}

void History::markSaved() {
    saved_ = current();
    openRun_ = 0;
}

} // namespace sward
