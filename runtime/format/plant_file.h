#pragma once

#include "core/assets/external_assets.h"
#include "core/plant/timeline/cut.h"
#include "core/plant/timeline/hand_edits.h"
#include "core/plant/timeline/stage_graph.h"

namespace sward::runtime {

/// The content of a .plant file.
struct PlantFile {
    struct Entry {
        int id = 0; ///< By which a morph stage names it.
        std::string name;
        std::string rules;
        StageGraph stages;
        ExternalAssets assets; ///< Decoded, so that the runtime needs no importer.
    };

    std::vector<Entry> species;           ///< The plant's own, then those that it changes into.
    std::map<std::string, double> values; ///< Params that the export has set.
    CopyOnWrite<HandEdits> edits;
    std::optional<std::uint64_t> seed; ///< Replaces the rules' seed, unless the game gives one.
    std::vector<Cut> cuts;             ///< Made in the editor. Every plant gets them as it reaches their ages.
};

std::string encodePlantFile(const PlantFile& file);
/// Throws `Error`.
PlantFile decodePlantFile(std::string_view bytes);

} // namespace sward::runtime
