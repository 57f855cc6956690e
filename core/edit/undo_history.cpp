#include "core/edit/undo_history.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <span>

namespace sward {
namespace {

/// Returns the size in bytes of each loaded asset, keyed by its address.
std::map<const void*, std::size_t> assetSizes(const Project& project) {
    std::map<const void*, std::size_t> assets;
    const auto addGrid = [&](const auto& grid) {
        assets[grid.get()] = grid ? std::span(grid->values).size_bytes() : 0;
    };
    const auto addMesh = [&](const std::shared_ptr<const MeshAsset>& mesh) {
        if (mesh && !assets.contains(mesh.get()))
            for (const MeshAsset::Object& object : mesh->objects)
                assets[mesh.get()] +=
                    3 * std::span(object.positions).size_bytes() + std::span(object.indices).size_bytes();
    };
    addGrid(project.terrain.samples);
    addMesh(project.terrain.meshAsset);
    if (project.room)
        addGrid(project.room->loadedImage);
    for (const GrassLayer& layer : project.grass)
        addGrid(layer.loadedImage);
    for (const GroundLayer& layer : project.materials)
        for (const auto& image :
             {layer.images.colours, layer.images.normals, layer.images.roughness, layer.images.heights})
            addGrid(image);
    forEachLayer(project, [&](const auto& layer, LayerRef /*reference*/) {
        for (const MaskFilter& filter : layer.filters)
            addGrid(filter.loadedImage);
    });
    for (const Obstacle& obstacle : project.obstacles)
        addMesh(obstacle.meshAsset);
    return assets;
}

/// Counts only data that can be large: paint and sculpt tiles, plants, rule text and assets.
std::size_t estimateAddedBytes(const Project& after, const Project& before) {
    std::size_t tiles = after.terrain.sculpt.changedSince(before.terrain.sculpt).size() +
                        after.site.dry.changedSince(before.site.dry).size() +
                        after.site.shade.changedSince(before.site.shade).size();
    forEachLayer(after, [&](const auto& layer, LayerRef own) {
        visitLayers(before, own.kind, [&](const auto& earlier) {
            for (std::size_t channel = 0; channel < ChannelCount; ++channel) {
                // Layer indices can change, so diff against the old layer that shares the most tiles.
                const PaintMap& paint = layer.paint[channel];
                const PaintMap sameIndex = own.index < earlier.size() ? earlier[own.index].paint[channel] : PaintMap();
                std::size_t minChanged = paint.changedSince(sameIndex).size();
                for (auto old = earlier.begin(); old != earlier.end() && minChanged > 0; ++old)
                    minChanged = std::min(minChanged, paint.changedSince(old->paint[channel]).size());
                tiles += minChanged;
            }
        });
    });
    std::size_t bytes = tiles * sizeof(PaintTile) + after.plants.size() * sizeof(Plant);
    for (const Species& species : after.species)
        bytes += species.rules.size();
    for (const auto old = assetSizes(before); const auto& [asset, size] : assetSizes(after))
        bytes += old.contains(asset) ? 0 : size;
    return bytes;
}

} // namespace

UndoHistory::UndoHistory(Project project, std::size_t maxBytes)
    : entries_{{std::make_shared<const Project>(std::move(project))}}, maxBytes_(maxBytes), saved_(current()) {}

void UndoHistory::push(Project project, std::string label, std::uint64_t mergeId) {
    if (project == *current())
        return;
    if (mergeId != 0 && mergeId == openMergeId_)
        --index_;
    entries_.resize(index_ + 1);
    openMergeId_ = 0;
    // Merged edits that end at their starting state leave nothing to undo.
    if (project == *current())
        return;
    const std::size_t added = estimateAddedBytes(project, *current());
    entries_.push_back({std::make_shared<const Project>(std::move(project)), std::move(label), added});
    std::size_t bytes = std::transform_reduce(entries_.begin() + 1, entries_.end(), std::size_t{0}, std::plus(),
                                              std::mem_fn(&Entry::bytes));
    while (entries_.size() > maxEntries + 1 || (bytes > maxBytes_ && entries_.size() > 2)) {
        entries_.pop_front();
        bytes -= entries_.front().bytes;
    }
    index_ = entries_.size() - 1;
    openMergeId_ = mergeId;
}

std::optional<std::string> UndoHistory::undoLabel() const {
    return index_ > 0 ? std::optional(entries_[index_].label) : std::nullopt;
}

std::optional<std::string> UndoHistory::redoLabel() const {
    return index_ + 1 < entries_.size() ? std::optional(entries_[index_ + 1].label) : std::nullopt;
}

void UndoHistory::undo() {
    if (undoLabel())
        --index_;
    openMergeId_ = 0;
}

void UndoHistory::redo() {
    if (redoLabel())
        ++index_;
    openMergeId_ = 0;
}

void UndoHistory::applyToAll(const std::function<void(Project&)>& change) {
    const auto applyTo = [&](ProjectSnapshot& snapshot) {
        Project project = *snapshot;
        change(project);
        snapshot = std::make_shared<const Project>(std::move(project));
    };
    for (Entry& entry : entries_)
        applyTo(entry.project);
    applyTo(saved_);
}

void UndoHistory::markSaved() {
    saved_ = current();
    openMergeId_ = 0;
}

} // namespace sward
