#include "core/export/exporter.h"
#include "core/files/files.h"
#include "core/files/json_text.h"
#include "core/project_io/project_json.h"
#include "tests/support/plant_fixtures.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

#include <QTemporaryDir>
#include <algorithm>
#include <cstring>

namespace sward::test {
namespace {

Result<std::string> exportedBytes(const Project& project, const ExportOptions& options) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("out.glb").toStdString();
    return exportProject(project, path, options).and_then([&](const ExportSummary&) {
        return readFile(path, 1U << 28U, "256 MB");
    });
}

class Glb {
public:
    explicit Glb(const std::string& bytes) {
        std::uint32_t length = 0;
        std::memcpy(&length, &bytes.at(12), sizeof length);
        json = Json::parse(bytes.substr(20, length));
        binary_ = bytes.substr(28 + length);
    }

    const Json& accessor(const Json& index) const { return json.at("accessors").at(index.get<std::size_t>()); }

    std::vector<float> scalars(const Json& index, std::size_t components = 1) const {
        const Json& view = json.at("bufferViews").at(accessor(index).at("bufferView").get<std::size_t>());
        std::vector<float> values(components * accessor(index).at("count").get<std::size_t>());
        std::memcpy(values.data(), &binary_.at(view.value("byteOffset", 0U)), values.size() * sizeof(float));
        return values;
    }

    Json json;

private:
    std::string binary_;
};

Project poleProject(const std::string& rules = "steps: 2\naxiom: F\nF -> FF") {
    return {.species = {{.id = 1, .name = "Pole", .rules = rules}}, .plants = {{.species = 1}}};
}

Project lawnProject(const std::string& name, double density, double side) {
    return {
        .terrain = {.size = {side, side}},
        .grass = {{.name = name, .density = density, .areas = {{AreaKind::Rect, {-side / 2, -side / 2, side, side}}}}}};
}

} // namespace

class ExporterTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStaticMeshHasTheHeightOfItsAge() {
        for (const auto& [age, height] : {std::pair{2.0, 4.0}, {0.5, 1.5}}) {
            const Glb glb(orThrow(exportedBytes(poleProject(), {{.ground = false}, age})));
            const Json& positions =
                glb.accessor(glb.json.at("/meshes/0/primitives/0/attributes/POSITION"_json_pointer));
            SWARD_NEAR(positions["min"][1].get<double>(), 0, 1e-5);
            SWARD_NEAR(positions["max"][1].get<double>(), height, 0.03);
        }
    }

    void growthReachesEachAgeASecondLater() {
        const Glb glb(orThrow(exportedBytes(poleProject(), {{.pose = ExportPose::Growing, .ground = false}})));
        QCOMPARE(glb.json.at("/animations/0/name"_json_pointer).get<std::string>(), "grow");
        const Json& sampler = glb.json.at("/animations/0/samplers/0"_json_pointer);
        QCOMPARE(glb.scalars(sampler["input"]), (std::vector<float>{0, 1, 2, 3}));
        QCOMPARE(glb.scalars(sampler["output"]), (std::vector<float>{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}));
        const Json& ageZero = glb.accessor(glb.json.at("/meshes/0/primitives/0/targets/1/POSITION"_json_pointer));
        SWARD_NEAR(ageZero["min"][1].get<double>(), -3, 1e-3);
    }

    void aTransplantMovesTheNodeAtItsTime() {
        Project project = poleProject();
        project.plants = {{.species = 1, .id = 1, .position = {2, 0}, .start = 10, .rate = 2}, {.species = 1, .id = 2}};
        project.species[0].stages =
            graphOf({{.steps = 1, .seconds = 1}, {.kind = StageKind::Transplant, .seconds = 4, .offset = {0, 6}}});
        const Glb glb(orThrow(exportedBytes(project, {{.pose = ExportPose::Growing}})));
        const Json& animation = glb.json.at("animations").at(0);
        QCOMPARE(animation.at("/channels/1/target/path"_json_pointer).get<std::string>(), "translation");
        const std::vector<float> times = glb.scalars(animation["samplers"][1]["input"]);
        const std::vector<float> positions = glb.scalars(animation["samplers"][1]["output"], 3);
        const auto keyframe = [&](std::size_t key) {
            return glm::vec4(times.at(key), positions.at(3 * key), positions.at(3 * key + 1),
                             positions.at(3 * key + 2));
        };
        QCOMPARE(keyframe(0), glm::vec4(11, 2, 0, 0));
        QCOMPARE(keyframe(times.size() / 2), glm::vec4(12, 2, 0.75, 3));
        QCOMPARE(keyframe(times.size() - 1), glm::vec4(13, 2, 0, 6));
    }

    void aSpeciesChangeKeepsBothMaterialsOfOneName() {
        Project project = poleProject("material m = (roughness: 0.25)\naxiom: ;(m)F");
        project.species.push_back({.id = 2, .name = "Lamp", .rules = "material m = (roughness: 0.5)\naxiom: ;(m)F"});
        project.species[0].stages = graphOf({{.kind = StageKind::Morph, .species = 2}});
        const Glb glb(orThrow(exportedBytes(project, {{.pose = ExportPose::Growing, .ground = false}})));
        std::vector<double> roughness;
        for (const Json& material : glb.json.at("materials"))
            roughness.push_back(material.at("/pbrMetallicRoughness/roughnessFactor"_json_pointer));
        QCOMPARE(roughness, (std::vector{0.25, 0.5}));
    }

    void grassAndGroundComeWithTheirTextures() {
        const Glb glb(orThrow(exportedBytes(lawnProject("Lawn", 5, 4), {})));
        QCOMPARE(glb.json.at("images").size(), 2U);
        QVERIFY(glb.json.at("materials").dump().find("MASK") != std::string::npos);
    }

    void aSmallScatterLayerDoesNotStarveGodotGrass() {
        const char* const text = R"({"format": "sward", "version": 1, "terrain": {"size": [100, 100]},
            "species": [{"name": "Bead", "rules": ["organ bead = fruit(detail: 3) ", "axiom: F(0.2)~bead(0.05) "]}],
            "grass": [{"density": 5, "areas": [{"rect": [-50, -50, 100, 100]}]},
                      {"species": "Bead", "density": 10, "areas": [{"rect": [0, 0, 16, 16]}]}]})";
        const Project project = projectFromJson(text).value.value();
        ExportOptions options{{.format = ExportFormat::Godot}};
        options.preset.budget = 200'000;
        const std::uint64_t triangles = orThrow(estimateExport(project, options)).triangles;
        QVERIFY2(triangles > 50'000, qPrintable(QString::number(triangles)));
        QVERIFY2(triangles <= 200'000, qPrintable(QString::number(triangles)));
    }

    void anOversizedExportNamesItsLimit() {
        for (const auto& [project, limit] : {std::pair{lawnProject("Lawn", 1000, 2000), "limit"},
                                             {poleProject("steps: 40\naxiom: F\nF -> FFF"), "--max-modules"}}) {
            const Result<std::string> bytes =
                exportedBytes(project, {.preset = {.budget = 0}, .growth = {.budget = {.modules = 100000}}});
            QVERIFY(!bytes);
            QVERIFY(bytes.error().message.find(limit) != std::string::npos);
        }
    }

    void csvNamesAreEscaped() {
        const std::string csv =
            orThrow(exportedBytes(lawnProject("=1,\"a\"", 10, 4), {{.format = ExportFormat::Roots}}));
        QVERIFY2(csv.starts_with("layer,x,y,z,height\n\"'=1,\"\"a\"\"\","), csv.c_str());
        QCOMPARE(std::ranges::count(csv, '\n'), 161);
    }
};

SWARD_SUITE(ExporterTest)

} // namespace sward::test

#include "exporter_test.moc"
