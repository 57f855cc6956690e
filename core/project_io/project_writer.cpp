#include "core/base/property_info.h"
#include "core/base/text.h"
#include "core/project_io/project_json.h"
#include "core/project_io/property_json.h"

#include <nlohmann/json.hpp>

namespace sward {
namespace {

template <class Tile>
void writeTiles(Json& object, std::string_view key, const TileMap<Tile>& map) {
    map.forEach([&](TileIndex index, const auto& tile) {
        object[std::string(key)].push_back({index.x, index.z, encodeTile(*tile)});
    });
}

class ProjectWriter {
public:
    explicit ProjectWriter(const Project& project) : project_(project) {}

    Json run() const {
        Json json = {{"format", "sward"}, {"version", projectVersion}};
        if (project_.room)
            json["room"] = toJson(*project_.room);
        if (!project_.room || project_.terrain != Terrain())
            json["terrain"] = toJson(project_.terrain);
        if (project_.site != SiteMaps())
            json["site"] = siteJson(project_.site);
        addProperties(json, project_.season);
        json["wind"] = toJson(project_.wind);
        if (project_.sky != Sky())
            json["sky"] = toJson(project_.sky);
        if (project_.post != PostProcess())
            json["post"] = toJson(project_.post);
        if (project_.camera)
            json["camera"] = toJson(*project_.camera);
        addList(json, "materials", project_.materials);
        addList(json, "water", project_.water);
        addList(json, "grass", project_.grass);
        addList(json, "species", project_.species);
        addList(json, "scatter", project_.scatter);
        addList(json, "plants", project_.plants);
        addList(json, "paths", project_.paths);
        addList(json, "tramplers", project_.tramplers);
        addList(json, "obstacles", project_.obstacles);
        if (project_.reference)
            json["reference"] = toJson(*project_.reference);
        if (project_.shot != Shot())
            json["shot"] = toJson(project_.shot);
        addList(json, "exports", project_.exports);
        writeUnknown(json, project_.unknown);
        return json;
    }

private:
    template <class Owner>
    void addProperties(Json& object, const Owner& owner) const {
        const Owner defaults;
        for (const Property<Owner>& property : Owner::properties()) {
            const PropertyValue value = property.get(owner);
            // A value out of range would keep the whole project from opening.
            if ((!property.info.sparse && (!property.applies || property.applies(owner))) ||
                value != property.get(defaults))
                writeProperty(object, property.info,
                              scaled(clampedToRange(value, property.info), property.info.isInMetres() ? unit_ : 1),
                              property.get(defaults));
        }
    }

    template <class Owner>
    Json toJson(const Owner& owner) const {
        Json object = leadingMembers(owner);
        addProperties(object, owner);
        addMembers(object, owner);
        writeUnknown(object, owner.unknown);
        return object;
    }

    /// Omits an empty list.
    void addList(Json& object, const char* key, const auto& items) const {
        for (const auto& item : items)
            object[key].push_back(toJson(item));
    }

    void addSpeciesName(Json& object, int id) const {
        if (const Species* species = project_.findSpecies(id))
            object["species"] = species->name;
    }

    Json pointsJson(const std::vector<glm::dvec2>& points) const {
        Json list = Json::array();
        for (const glm::dvec2 point : points)
            list.push_back({point.x * unit_, point.y * unit_});
        return list;
    }

    static Json siteJson(const SiteMaps& site) {
        Json object = Json::object();
        writeTiles(object, "dry", site.dry);
        writeTiles(object, "shade", site.shade);
        writeUnknown(object, site.unknown);
        return object;
    }

    // The members that come before an object's properties.

    static Json leadingMembers(const auto& /*owner*/) { return Json::object(); }
    static Json keyJson(std::uint64_t key) { return {{"key", fmt::format("{:016x}", key)}}; }
    static Json leadingMembers(const Cut& cut) { return keyJson(cut.key); }
    static Json leadingMembers(const Bend& bend) { return keyJson(bend.key); }
    static Json leadingMembers(const LimbHost& host) { return keyJson(host.key); }
    static Json leadingMembers(const Limb& limb) { return limb.key != 0 ? keyJson(limb.key) : Json::object(); }
    Json leadingMembers(const Plant& plant) const { return {{"species", project_.findSpecies(plant.species)->name}}; }
    Json leadingMembers(const ScatterShare& share) const {
        return {{"species", project_.findSpecies(share.species)->name}};
    }

    Json leadingMembers(const Area& area) const {
        Json numbers = Json::array();
        if (area.kind == AreaKind::Polygon)
            numbers = pointsJson(area.corners());
        else
            for (const double number : area.numbers)
                numbers.push_back(number * unit_);
        return {{areaKeys[static_cast<std::size_t>(area.kind)], numbers}};
    }

    // The members that come after them.

    void addMembers(Json& /*object*/, const auto& /*owner*/) const {}
    void addMembers(Json& object, const Path& path) const { object["points"] = pointsJson(path.points); }
    static void addPoints(Json& object, const Polyline& points) {
        for (const glm::dvec3 point : points)
            object["points"].push_back({point.x, point.y, point.z});
    }
    void addMembers(Json& object, const Limb& limb) const {
        addPoints(object, limb.points);
        if (limb.host)
            object["host"] = toJson(*limb.host);
    }
    static void addMembers(Json& object, const CrownStroke& stroke) { addPoints(object, stroke.points); }
    static void addMembers(Json& object, const Crown& crown) { addPoints(object, crown.points); }
    void addMembers(Json& object, const Plant& plant) const {
        addList(object, "bends", plant.edits->bends);
        addList(object, "forces", plant.edits->forces);
        if (plant.edits->crown)
            object["crown"] = toJson(*plant.edits->crown);
        addList(object, "strokes", plant.edits->strokes);
        addList(object, "limbs", plant.edits->limbs);
        addList(object, "cuts", plant.cuts);
        addList(object, "events", plant.events);
    }
    void addMembers(Json& object, const Shot& shot) const { addList(object, "keys", shot.keys); }
    void addMembers(Json& object, const ExportPreset& preset) const { addSpeciesName(object, preset.species); }

    void addMembers(Json& object, const Terrain& terrain) const {
        if (terrain.raw != RawLayout())
            object["raw"] = toJson(terrain.raw);
        addList(object, "objects", terrain.objects);
        writeTiles(object, "sculpt", terrain.sculpt);
    }

    void addMask(Json& object, const auto& layer) const {
        addList(object, "areas", layer.areas);
        addList(object, "filters", layer.filters);
        for (std::size_t channel = 0; channel < ChannelCount; ++channel)
            writeTiles(object, channelKeys[channel], layer.paint[channel]);
    }

    void addMembers(Json& object, const GroundLayer& layer) const { addMask(object, layer); }

    void addMembers(Json& object, const GrassLayer& layer) const {
        addSpeciesName(object, layer.species);
        addMask(object, layer);
    }

    void addMembers(Json& object, const ScatterLayer& layer) const {
        addList(object, "species", layer.species);
        if (!layer.promoted.empty())
            object["promoted"] = pointsJson(layer.promoted);
        addMask(object, layer);
    }

    void addMembers(Json& object, const Water& water) const {
        if (water.kind == WaterKind::River)
            object["points"] = pointsJson(water.points);
    }

    void addMembers(Json& object, const Trampler& trampler) const {
        object["path"] = pointsJson(trampler.path);
        if (!trampler.times.empty())
            object["times"] = trampler.times;
    }

    void addMembers(Json& object, const Stage& stage) const {
        addSpeciesName(object, stage.species);
        for (const auto& [name, value] : stage.values)
            object["values"][name] = value;
        object["next"] = stage.next;
    }

    void addMembers(Json& object, const Species& species) const {
        if (species.file.empty())
            object["rules"] = split(species.rules, '\n');
        addList(object, "stages", species.stages.nodes);
    }

    const Project& project_;
    double unit_ = project_.unitsPerMetre();
};

} // namespace

std::string projectToJson(const Project& project) {
    return formatJson(ProjectWriter(project).run());
}

} // namespace sward
