#pragma once

#include "core/io/export/export_job.h"
#include "core/io/png.h"

#include <nlohmann/json_fwd.hpp>

namespace sward {

/// A file of the `kits` folder, which is embedded at build time.
std::string_view kitSource(std::string_view name);

/// A folder that is exported to again and again. A manifest in it lists the files that are the kit's, so that stale
/// ones are removed and no other is touched. Names are relative to the folder. Throws a `Fault`.
class Kit {
public:
    enum Keeping {
        Own,      ///< It is written anew each time.
        Editable, ///< Likewise, until someone changes it.
        Sidecar,  ///< The engine takes it over, so it is written only if it is missing.
    };

    explicit Kit(ExportJob& job);

    void add(const std::string& name, std::string_view bytes, Keeping keeping = Own);
    void addJson(const std::string& name, const nlohmann::ordered_json& json);
    template <class Texel>
    void addPicture(const std::string& name, const Grid<Texel>& picture, Keeping keeping = Own) {
        add(name, orThrow(encodePng(picture)), keeping);
    }
    /// Under another name, if the folder has a README of its own.
    void addReadme();

    /// Whether the folder has such a file, and the kit did not put it there.
    bool isForeign(const std::string& name) const;

    void finish();

private:
    std::filesystem::path manifest() const;

    ExportJob& job_;
    std::map<std::string, std::string> before_; ///< By name: the hash of an editable file, or "own".
    std::map<std::string, std::string> now_;
};

/// To a tenth of a millimetre, which keeps text short.
double rounded(double value);
nlohmann::ordered_json jsonOf(glm::dvec3 vector);

} // namespace sward
