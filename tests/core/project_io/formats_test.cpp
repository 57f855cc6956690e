#include "core/files/json_text.h"
#include "core/grass/grass_field.h"
#include "core/project_io/project_file.h"
#include "core/project_io/project_json.h"
#include "core/scene/plant_spec.h"
#include "tests/core/files/read_text.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

#include <QTemporaryDir>
#include <set>

namespace sward::test {
namespace {

/// These files were written by a release, and must never change.
const std::filesystem::path versionOne = "tests/fixtures/formats/v1";
constexpr auto frozenNames = std::to_array({"garden.sward.json", "level.sward.json", "room.sward.json"});
/// These have the keys that version 2 added.
const std::filesystem::path versionTwo = "tests/fixtures/formats/v2";

void collectKeys(const Json& json, const std::string& path, std::set<std::string>& keys) {
    for (auto item = json.begin(); json.is_structured() && item != json.end(); ++item)
        collectKeys(*item, json.is_object() ? *keys.insert(path + '.' + item.key()).first : path, keys);
}

void collectSchemaKeys(const Json& schema, const std::string& path, std::set<std::string>& keys) {
    if (schema.contains("items"))
        collectSchemaKeys(schema["items"], path, keys);
    const Json members = schema.is_object() ? schema.value("properties", Json::object()) : Json::object();
    for (auto member = members.begin(); member != members.end(); ++member)
        collectSchemaKeys(*member, *keys.insert(path + '.' + member.key()).first, keys);
}

/// Checks the keys that version 2 stores in another form, and removes both forms.
void takeMigratedKeys(Json& old, Json& saved) {
    const auto takeRange = [](Json& owner, const char* key, const Json& any, Json& filters) {
        const Json range = owner.value(key, any);
        owner.erase(key);
        if (range == any)
            return;
        QCOMPARE(filters.at(0).dump(),
                 Json({{"kind", key}, {"mode", "keep"}, {"range", range}, {"softness", 0}}).dump());
        filters.erase(0);
    };
    for (std::size_t index = 0; index < old["grass"].size(); ++index) {
        Json& filters = saved["grass"][index]["filters"];
        takeRange(old["grass"][index], "slope", {0, 90}, filters);
        takeRange(old["grass"][index], "altitude", {-99'999, 99'999}, filters);
        QVERIFY(filters.empty());
        saved["grass"][index].erase("filters");
    }
    for (std::size_t index = 0; old.contains("species") && index < old["species"].size(); ++index) {
        QVERIFY(old["species"][index]["share"] ==
                (saved.contains("scatter") ? saved["scatter"][0]["species"][index]["share"] : Json(1)));
        old["species"][index].erase("share");
    }
    if (old.contains("planting")) {
        takeRange(old["planting"], "slope", {0, 90}, saved["scatter"][0]["filters"]);
        for (const auto& [key, value] : old["planting"].items())
            QVERIFY2(saved["scatter"][0][key] == value, key.c_str());
        old.erase("planting");
        saved.erase("scatter");
    }
}

bool hasLocation(const Diagnostic& diagnostic) {
    return diagnostic.location.line > 0 || !diagnostic.location.jsonPath.empty();
}

} // namespace

class FormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void versionOneRoundTripsFromAnotherFolder() {
        const QTemporaryDir folder;
        const std::filesystem::path moved = folder.filePath("Wiese – 草").toStdString();
        std::filesystem::copy(versionOne, moved, std::filesystem::copy_options::recursive);
        for (const char* name : frozenNames) {
            const auto [project, diagnostics] = loadProject(moved / name);
            QVERIFY2(diagnostics.empty(), name);
            Json saved = Json::parse(projectToJson(project.value()));
            saved["version"] = 1;
            for (std::size_t plant = 0; plant < project->plants.size(); ++plant)
                saved["plants"][plant].erase("id");
            Json expected = Json::parse(readText(versionOne / name));
            takeMigratedKeys(expected, saved);
            QCOMPARE(formatJson(saved), formatJson(expected));
        }
    }

    void aUsersOwnKeysInVersionOneSurviveTheNewOnes() {
        const auto [project, diagnostics] = projectFromJson(
            R"({"format": "sward", "version": 1, "water": "weekly", "season": "late", "grass": [{"filters": 3}]})");
        const Json saved = Json::parse(projectToJson(project.value()));
        QVERIFY(saved["v1_water"] == "weekly" && saved["v1_season"] == "late" && saved["grass"][0]["v1_filters"] == 3);
    }

    void versionOneOpensAndSavesWithOwnKeysThatVersionTwoDefines() {
        const Json base = Json::parse(R"({"format": "sward", "version": 1, "terrain": {}, "sky": {}, "planting": {},
            "grass": [{}], "species": [{"name": "A", "rules": "axiom: F", "stages": [{"id": 1, "kind": "seed"}]}],
            "plants": [{"species": "A", "cuts": [{"key": "1"}]}], "paths": [{"points": [[0, 0]]}], "obstacles": [{}],
            "shot": {"keys": [{}]}, "exports": [{}]})");
        const auto survives = [&](const std::string& object, const std::string& key) {
            Json file = base;
            file[Json::json_pointer(object)][key] = {{"mine", {true}}};
            const std::optional<Project> project = projectFromJson(file.dump()).value;
            const std::string saved = project ? projectToJson(*project) : "";
            return saved.find("mine") != std::string::npos && projectFromJson(saved).value.has_value();
        };
        for (const auto& [object, key] :
             std::vector<std::pair<std::string, std::string>>{{"", "reference"},
                                                              {"/terrain", "moisture"},
                                                              {"/sky", "kind"},
                                                              {"/grass/0", "dead"},
                                                              {"/species/0", "hidden"},
                                                              {"/species/0/stages/0", "signal"},
                                                              {"/plants/0", "name"},
                                                              {"/plants/0", "events"},
                                                              {"/plants/0/cuts/0", "played"},
                                                              {"/paths/0", "wear"},
                                                              {"/obstacles/0", "units"},
                                                              {"/shot/keys/0", "season"},
                                                              {"/exports/0", "plant"},
                                                              {"/planting", "species"}})
            QVERIFY2(survives(object, key), key.c_str());
        for (const Property<ScatterLayer>& row : ScatterLayer::properties())
            if (const std::string key(row.info.key);
                key != "spacing" && key != "maturity" && key != "scale" && key != "variants")
                QVERIFY2(survives("/planting", key), key.c_str());
    }

    void versionTwoIsSavedUnchanged() {
        for (const auto& file : std::filesystem::directory_iterator(versionTwo)) {
            const std::string text = readText(file.path());
            const auto [project, diagnostics] = projectFromJson(text);
            QVERIFY2(diagnostics.empty(), file.path().string().c_str());
            QCOMPARE(projectToJson(project.value()), text);
        }
    }

    void versionOneGrowsTheSamePlants() {
        QStringList counts;
        for (const char* name : frozenNames) {
            const Project project = loadProject(versionOne / name).value.value();
            for (const GrassField& field : buildGrassFields(project, Ground::create(project)))
                counts << QString::number(field.computeStats().count);
            for (const Species& species : project.species) {
                PlantModel model = createPlantModelOrThrow({species, project, 7}, {});
                counts << QString::number(orThrow(model.derivationAt(4))->word.size());
            }
        }
        QCOMPARE(counts.join(' '), "2744 120 12 91 21 4 1250 95");
    }

    void theFrozenFilesHaveEveryKey() {
        std::set<std::string> used;
        for (const char* name : frozenNames)
            collectKeys(Json::parse(readText(versionOne / name)), "", used);
        for (const auto& file : std::filesystem::directory_iterator(versionTwo))
            collectKeys(Json::parse(readText(file.path())), "", used);
        std::set<std::string> known;
        collectSchemaKeys(Json::parse(projectSchema()), "", known);
        QVERIFY(known.size() > 150);
        for (const std::string& key : known)
            QVERIFY2(used.contains(key), key.c_str());
    }

    void everyTruncationIsReportedWithALocation() {
        const std::string text = readText(versionOne / "garden.sward.json");
        for (std::size_t length = 1; length <= text.rfind('}'); ++length) {
            const auto [project, diagnostics] = projectFromJson(text.substr(0, length));
            QVERIFY2(!project, qPrintable(QString::number(length)));
            QVERIFY2(hasLocation(diagnostics.at(0)), qPrintable(QString::number(length)));
        }
    }

    void everyInvalidValueIsReportedWithALocation() {
        std::vector files{versionTwo / "landscape.sward.json"};
        for (const char* name : frozenNames)
            files.push_back(versionOne / name);
        for (const std::filesystem::path& file : files) {
            const Json whole = Json::parse(readText(file));
            const Json leaves = whole.flatten();
            for (auto leaf = leaves.begin(); leaf != leaves.end(); ++leaf) {
                std::vector<Json> badValues{Json{{"a", 1}}, leaf->is_string() ? Json(3) : Json("three")};
                if (leaf->is_number() && leaf.key().find("/values/") == std::string::npos)
                    badValues.insert(badValues.end(), {1e300, -1e300});
                if (leaf.key().ends_with("/species") && !leaf.key().starts_with("/exports"))
                    badValues.emplace_back("Nobody");
                for (const Json& badValue : badValues) {
                    Json broken = whole;
                    broken[Json::json_pointer(leaf.key())] = badValue;
                    const Diagnostics found = projectFromJson(broken.dump()).diagnostics;
                    QVERIFY2(hasErrors(found), (leaf.key() + " = " + badValue.dump()).c_str());
                    QVERIFY2(std::ranges::all_of(found, hasLocation), (leaf.key() + " = " + badValue.dump()).c_str());
                }
            }
        }
    }
};

SWARD_SUITE(FormatsTest)

} // namespace sward::test

#include "formats_test.moc"
