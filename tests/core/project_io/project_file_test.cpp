#include "core/edit/paint_strokes.h"
#include "core/files/image/png.h"
#include "core/project_io/project_file.h"
#include "core/project_io/project_json.h"
#include "core/terrain/height_field.h"
#include "tests/core/files/read_text.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <QTemporaryDir>
#include <algorithm>

namespace sward::test {
namespace {

constexpr const char* handWrittenPath = "tests/fixtures/by_hand.sward.json";

Project openedProject(const std::filesystem::path& path) {
    Checked<Project> loaded = loadProject(path);
    if (!loaded.value)
        throw Error(describe(loaded.diagnostics.back()));
    return *loaded.value;
}

Project paintedProject() {
    Project project = openedProject(handWrittenPath);
    PaintStroke stroke(maskOf(project, {}), Ground::create(project), {});
    stroke.moveTo({-3, 4});
    stroke.moveTo({11, 4});
    setMask(project, {}, stroke.result());
    project.grass[0].name = "Wiese \"grün\" 草";
    project.grass[0].height = 0.1 + 0.2;
    project.grass[0].unknown = {{"note", "{\"z\":[1,2.5,null],\"a\":\"é\"}"}};
    project.species[0].rules += "\n\n# →\t\\\n";
    project.species[0].stages = StageGraph::standard(4);
    project.camera = Camera();
    return project;
}

} // namespace

class ProjectFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHandWrittenProjectOpens() {
        const Project project = openedProject(handWrittenPath);
        QCOMPARE(project.grass.at(0).density, 250.0);
        QCOMPARE(project.grass[0].areas.at(2).numbers, (std::vector<double>{9, -9, 14, -9, 14, -4}));
        QCOMPARE(project.findSpecies(project.plants.at(0).species)->rules, readText("tests/fixtures/sapling.lsys"));
        QCOMPARE(project.plants[0].seed, 7);
    }

    void aHeightMapStartsAtTheLowestCornerAndKeepsSixteenBits() {
        const GroundPointer ground = Ground::create(openedProject(handWrittenPath));
        SWARD_NEAR(ground->heightAt({16, -16}), 4, 1e-5);
        SWARD_NEAR(ground->heightAt({-16, 16}), 1, 1e-4);
        SWARD_NEAR(ground->heightAt({0, -16}), 4 * 258 / 65535.0, 1e-6);
        QVERIFY(!decodeHeightPng(readText("tests/fixtures/hill.png").substr(0, 50)));
    }

    void saveAsRoundTripsAndIsByteStable() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("é.sward.json").toStdString();
        const Project project = paintedProject();
        QVERIFY(saveProject(project, path));
        const std::string first = readText(path);
        const Project reopened = openedProject(path);
        QVERIFY(reopened.grass == project.grass);
        QVERIFY(reopened.plants == project.plants);
        QVERIFY(reopened.species[0] == project.species[0]);
        QVERIFY(reopened.unknown == project.unknown);
        QCOMPARE(reopened.species[1].rules, project.species[1].rules);
        const bool isSameDrive = std::filesystem::path(path).root_name() == std::filesystem::current_path().root_name();
        QCOMPARE(reopened.species[1].file.starts_with("../"), isSameDrive);
        QVERIFY(saveProject(reopened, path));
        QCOMPARE(readText(path), first);
    }

    void aValueOutOfRangeIsSavedSoThatTheProjectOpens() {
        Project project = paintedProject();
        project.grass[0].density = std::nan("");
        project.plants[0].edits.edit().forces = {{.position = {1, 1e12, -1e12}}};
        const Project reopened = projectFromJson(projectToJson(project)).value.value();
        QCOMPARE(reopened.grass[0].density, propertyOf<GrassLayer>("density").info.range.min);
        QCOMPARE(reopened.plants[0].edits->forces.at(0).position, glm::dvec3(1, 1e4, -1e4));
    }

    void eachTileAndEachRuleHasItsLine() {
        const QStringList lines = QString::fromStdString(projectToJson(paintedProject())).split('\n');
        QCOMPARE(lines.filter(QRegularExpression("^ *\\[-?\\d, 0, \"[0-9a-f* ]+\"\\],?$")).size(), 3);
        QCOMPARE(lines.filter(QRegularExpression("^ *\"axiom: F\",$")).size(), 1);
    }

    void errorsHaveLocations() {
        const std::string deep = "'x': " + std::string(300, '[') + std::string(300, ']');
        for (auto [members, expected] : std::vector<std::pair<std::string, std::string>>{
                 {"'grass': [{}, {'density': -1}]", "grass[1].density"},
                 {"'grass': [{'areas': [{'circle': [0, 0, 'a']}]}]", "grass[0].areas[0].circle[2]"},
                 {"'grass': [{'painted': [[0, 0, 'ff*4097']]}]", "grass[0].painted[0][2]"},
                 {"'grass': [{'seed': 1.5}]", "grass[0].seed"},
                 {"'terrain': {'size': [1, 16001]}", "terrain.size"},
                 {"'wind': []", "wind"},
                 {"'species': [{'name': 'Oak', 'rules': []}], 'plants': [{'species': 'Oka'}]", "plants[0].species"},
                 {"'species': [{'rules': [], 'stages': [{'kind': 'seed', 'next': [0]}]}]", "stages[0].next[0]"},
                 {"'wind': {}, 'wind': {}", "twice"},
                 {"\n'é': ?", "2:6"},
                 {deep, "256"}}) {
            std::string text = "{'format': 'sward', 'version': 1, " + members + "}";
            std::ranges::replace(text, '\'', '"');
            const Checked<Project> read = projectFromJson(text);
            QVERIFY2(!read.value, text.c_str());
            const std::string message = describe(read.diagnostics.at(0));
            QVERIFY2(message.find(expected) != std::string::npos, message.c_str());
        }
    }

    void aRiverHasAtMostAThousandPoints() {
        for (const int count : {1000, 1001}) {
            std::string points = "[0, 0]";
            for (int point = 1; point < count; ++point)
                points += fmt::format(", [{}, 0]", point * 0.01);
            const Diagnostics found =
                projectFromJson(R"({"format": "sward", "version": 2, "water": [{"kind": "river", "points": [)" +
                                points + "]}]}")
                    .diagnostics;
            QCOMPARE(found.empty() ? "" : found[0].message,
                     std::string(count == 1000 ? "" : "a river has more points than the limit of 1,000"));
        }
    }

    void aNewerVersionIsRefused() {
        const Checked<Project> read = projectFromJson(R"({"format": "sward", "version": 3})");
        QVERIFY(!read.value);
        QVERIFY(read.diagnostics.at(0).message.find("newer") != std::string::npos);
    }

    void anExportIsNotMistakenForRules() {
        QCOMPARE(loadProject("tests/fixtures/inputs/ramp-meshopt.glb").diagnostics.at(0).message,
                 "this is neither a project (.sward.json) nor a rule file (.lsys)");
    }

    void everyTruncationIsAnError() {
        const std::string text = readText(handWrittenPath);
        for (std::size_t length = 0; length <= text.rfind('}'); ++length)
            QVERIFY(hasErrors(projectFromJson(text.substr(0, length)).diagnostics));
    }

    void windowsTextReadsTheSame() {
        const QTemporaryDir folder;
        const auto windowsCopy = [&](const char* name) {
            const std::string path = folder.filePath(name).toStdString();
            QByteArray text = QByteArray::fromStdString(readText(std::string("tests/fixtures/") + name));
            orThrow(writeFile(path, "\xEF\xBB\xBF" + text.replace("\n", "\r\n").toStdString()));
            return std::filesystem::path(path);
        };
        windowsCopy("sapling.lsys");
        QFile::copy("tests/fixtures/hill.png", folder.filePath("hill.png"));
        QVERIFY(openedProject(windowsCopy("by_hand.sward.json")).species == openedProject(handWrittenPath).species);
    }

    void linksMayHaveBackslashes() {
        const auto [project, diagnostics] = projectFromText(
            R"({"format": "sward", "version": 2, "terrain": {"heightmap": "fixtures\\hill.png"},
                "species": [{"file": ".\\fixtures\\sapling.lsys"}]})",
            "tests/a.sward.json", MissingFiles::Fail);
        QVERIFY(diagnostics.empty());
        QCOMPARE(project.value().species[0].file, "./fixtures/sapling.lsys");
    }

    void aMissingFileThatShapesTheSceneIsAnError_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("fallback");
        QTest::newRow("filter") << R"("grass": [{"filters": [{"kind": "image", "image": "a.png"}]}])"
                                << "reads it as white";
        QTest::newRow("texture and filter")
            << R"("grass": [{"image": "a.png", "filters": [{"kind": "image", "image": "a.png"}]}])"
            << "reads it as white";
        QTest::newRow("crown")
            << R"("species": [{"name": "A", "rules": []}], "plants": [{"species": "A", "crown": {"mesh": "a.obj"}}])"
            << "without its crown shape";
    }

    void aMissingFileThatShapesTheSceneIsAnError() {
        QFETCH(QString, keys);
        QFETCH(QString, fallback);
        const std::string text = R"({"format": "sward", "version": 2, )" + keys.toStdString() + "}";
        QVERIFY(!projectFromText(text, "a.sward.json", MissingFiles::Fail).value);
        const auto [project, warnings] = projectFromText(text, "a.sward.json", MissingFiles::Warn);
        QVERIFY(project && !warnings.empty() && warnings.back().message.ends_with(fallback.toStdString()));
    }

    void aRoomKeepsTheLengthsOfItsSpecies() {
        const Project project =
            projectFromJson(R"({"format": "sward", "version": 1, "room": {}, "species": [{"rules": [], "clearing": 16,
    "stages": [{"id": 1, "kind": "seed", "next": [2]}, {"id": 2, "kind": "graze", "reach": 8}]}]})")
                .value.value();
        QVERIFY(projectFromJson(projectToJson(project)).value.value().species == project.species);
    }
};

SWARD_SUITE(ProjectFileTest)

} // namespace sward::test

#include "project_file_test.moc"
