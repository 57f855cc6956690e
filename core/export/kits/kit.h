#pragma once

#include "core/export/common/export_job.h"
#include "core/files/image/png.h"
#include "core/files/manifest.h"

#include <nlohmann/json_fwd.hpp>

namespace sward {

/// Returns a file of the `kits` folder, which is embedded at build time.
std::string_view kitSource(std::string_view name);

/// An export folder that can be written repeatedly: its `Manifest` keeps edited files and removes stale ones. Names are
/// relative to the folder. Methods throw `Error`.
class Kit {
public:
    /// What to do if a file of that name exists.
    enum Ownership {
        Owned,    ///< A foreign file is an error; an edited one is kept.
        Editable, ///< A foreign or edited file is kept.
        Sidecar,  ///< The engine takes it over, so it is written only if missing.
    };

    explicit Kit(ExportJob& job);

    static std::filesystem::path manifestIn(const std::filesystem::path& folder, const ExportPreset& preset);

    void add(const std::string& name, std::string_view bytes, Ownership ownership = Owned);
    void addJson(const std::string& name, const nlohmann::ordered_json& json);
    void addGlb(const std::string& name, const ExportScene& scene);
    template <class Texel>
    void addImage(const std::string& name, const Grid<Texel>& image, Ownership ownership = Owned) {
        add(name, orThrow(encodePng(image)), ownership);
    }
    /// Downscales the texture if the budget requires it.
    void addTexture(const std::string& name, const Image& texture, Ownership ownership = Owned,
                    ColourSpace space = ColourSpace::Srgb) {
        addImage(name, job_.fitTexture(texture, space), ownership);
    }
    /// Adds the licence too. Uses another name if the folder has its own README.
    void addReadme();

    /// Whether the file exists and was not written by the kit.
    bool isForeign(const std::string& name) const { return manifest_.isForeign(name); }

    void finish();

private:
    ExportJob& job_;
    Manifest manifest_;
};

/// Rounds to four decimals (0.1 mm), to keep text short.
double roundForJson(double value);
nlohmann::ordered_json toJson(glm::dvec3 vector);

} // namespace sward
