#include "tests/app/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QtEndian>

namespace sward::test {
namespace {

// JSON-escaped.
constexpr const char* hostileLayer = R"(=../../up \"草\"\n[node])";
constexpr const char* hostileSpecies = R"(/tmp/..\\x %d 樺)";

QJsonDocument jsonIn(const QString& path) {
    return QJsonDocument::fromJson(contentsOf(path));
}

QStringList namesOf(const QJsonValue& list) {
    QStringList names;
    for (const QJsonValue item : list.toArray())
        names.append(item["name"].toString());
    return names;
}

} // namespace

class ExportTest : public QObject, ScratchFolder {
    Q_OBJECT

    /// A 16 by 8 m ramp that rises 2 m along x, with grass in the +x +z quadrant and a post in the -x +z quadrant. The
    /// names must be JSON-escaped.
    QString ramp(const QByteArray& layer = "Lawn", const QByteArray& species = "Post") const {
        QImage heights(2, 2, QImage::Format_Grayscale8);
        heights.fill(0);
        heights.scanLine(0)[1] = heights.scanLine(1)[1] = 255;
        heights.save(folder_.filePath("ramp.png"));
        return writeProject(QByteArray(R"json("terrain": {"size": [16, 8], "heightmap": "ramp.png", "height": 2},
            "grass": [{"name": "LAYER", "density": 4, "areas": [{"rect": [0, 0, 8, 4]}]}],
            "species": [{"name": "SPECIES", "rules": ["steps: 1", "axiom: F(3)~leaf"]}],
            "plants": [{"species": "SPECIES", "position": [-4, 2], "rotation": 30}])json")
                                .replace("LAYER", layer)
                                .replace("SPECIES", species));
    }

    /// Returns the kit's folder, with a trailing slash.
    QString exportKit(const QString& project, const QString& kit, const QStringList& options = {}) const {
        const ProcessResult result =
            sward(QStringList{"export", project, "--for", kit, "-o", folder_.filePath(kit)} + options);
        QTest::qVerify(result.code == 0, "exported", qPrintable(result.errors), __FILE__, __LINE__);
        return folder_.filePath(kit) + '/';
    }

private Q_SLOTS:
    void init() { folder_ = QTemporaryDir(); }

    void aLandscapeReachesEveryExport() {
        const QString project = write("scene.sward.json", R"json({"format": "sward", "version": 2,
            "terrain": {"size": [16, 8]}, "season": 0.75, "snow": 0,
            "materials": [{"name": "Sand", "pattern": "sand", "areas": [{"rect": [0, -4, 8, 8]}]}],
            "water": [{"name": "Brook", "kind": "river", "width": 2, "points": [[-4, -9], [-4, 9]]}],
            "species": [{"name": "Post", "rules": ["organ blade = leaf(falls: 0.6)", "axiom: F(3)~blade"]}],
            "scatter": [{"name": "Wood", "density": 40, "spacing": 1, "species": [{"species": "Post"}],
                         "areas": [{"rect": [-8, -4, 16, 8]}]}]})json");
        const QString maps = exportKit(project, "maps");
        const QImage splat(maps + "ground-Sand-splat.png");
        QCOMPARE(splat.pixelColor(splat.width() / 4, splat.height() / 2).red(), 0);
        QCOMPARE(splat.pixelColor(splat.width() * 3 / 4, splat.height() / 2).red(), 255);
        QVERIFY(!QImage(maps + "ground-Sand-normal.png").isNull() && contentsOf(maps + "water.glb").size() > 1000);
        const QImage wood(maps + "Wood-density.png");
        QCOMPARE(wood.pixelColor(wood.width() / 4, wood.height() / 2).red(), 0);
        QCOMPARE(wood.pixelColor(wood.width() * 3 / 4, wood.height() / 2).red(), 255);

        const auto gltfIn = [&](const QStringList& options) {
            sward(QStringList{"export", project, "-o", folder_.filePath("scene.gltf")} + options);
            return jsonIn(folder_.filePath("scene.gltf"));
        };
        const QJsonDocument winter = gltfIn({});
        QVERIFY(namesOf(winter["nodes"]).contains("Brook") && namesOf(winter["nodes"]).filter("Post").size() > 10);
        // Only the summer has a material for the leaves.
        QCOMPARE(gltfIn({"--set", "season=0.25"})["materials"].toArray().size(),
                 winter["materials"].toArray().size() + 1);
    }

    void variantsDifferAndLodsHaveFewerTriangles() {
        const QString birch = "samples/species/game-birch.lsys";
        QCOMPARE(
            sward({"export", birch, "--variants", "2", "--lods", "3", "--impostor", "-o", folder_.filePath("b%d.gltf")})
                .code,
            0);
        const QJsonDocument gltf = jsonIn(folder_.filePath("b2.gltf"));
        QCOMPARE(namesOf(gltf["nodes"]).join(','),
                 "game-birch 2_LOD0,game-birch 2_LOD1,game-birch 2_LOD2,game-birch 2_LOD3");
        QVERIFY(gltf["accessors"] != jsonIn(folder_.filePath("b1.gltf"))["accessors"]);
        int finer = INT_MAX;
        for (const QJsonValue mesh : gltf["meshes"].toArray()) {
            int indexCount = 0;
            for (const QJsonValue primitive : mesh["primitives"].toArray())
                indexCount += gltf["accessors"][primitive["indices"].toInt()]["count"].toInt();
            QVERIFY(indexCount < 0.7 * std::exchange(finer, indexCount));
        }
        QCOMPARE(finer, 3 * 12);
    }

    void anObjNamesOnlyMaterialsAndTexturesThatAreThere() {
        const QString obj = folder_.filePath("my scene.obj");
        const QString mtl = folder_.filePath("my_scene.mtl");
        QCOMPARE(sward({"export", ramp(), "-o", obj}).code, 0);
        QCOMPARE(wordsAfter("mtllib", obj), QStringList{"my_scene.mtl"});
        QStringList used = wordsAfter("usemtl", obj);
        used.removeDuplicates();
        QCOMPARE(used, wordsAfter("newmtl", mtl));
        QVERIFY(wordsAfter("map_Kd", mtl).size() >= 3);
        for (const QString& texture : wordsAfter("map_Kd", mtl))
            QVERIFY2(!QImage(folder_.filePath(texture)).isNull(), qPrintable(texture));
    }

    void aCropHasEveryBranchOnOnePivot() {
        const QString kit = exportKit("samples/drought.sward.json", "crop", {"--keys", "2"});
        const QJsonDocument crop = jsonIn(kit + "crop.json");
        QCOMPARE(namesOf(crop["stages"]).join(','), "Seed,Spring,Drought,Rain,Late summer,Left dry,Watered");
        QCOMPARE(crop["stages"][1]["next"].toArray(), (QJsonArray{"Drought", "Watered"}));
        QCOMPARE(crop["stages"][2]["care"], "dry");
        QCOMPARE(crop["stages"][6]["care"], "watered");
        QVERIFY(crop["stages"][5]["height"].toDouble() < 0.8 * crop["stages"][6]["height"].toDouble());
        for (const QJsonValue link : crop["links"].toArray())
            QVERIFY(link["clip"].isNull() ||
                    contentsOf(kit + "clips.glb").contains('"' + link["clip"].toString().toUtf8() + '"'));

        const QImage atlas(kit + "sprites.png");
        const auto pointOf = [](const QJsonValue& pair) { return QPoint(pair[0].toInt(), pair[1].toInt()); };
        const QPoint pivot = pointOf(crop["sprites"]["pivot"]);
        for (int stage = 1; stage < 7; ++stage) {
            const QPoint corner = pointOf(crop["stages"][stage]["sprite"]);
            QRect drawn;
            for (int y = 0; y < pointOf(crop["sprites"]["size"]).y(); ++y)
                for (int x = 0; x < pointOf(crop["sprites"]["size"]).x(); ++x)
                    drawn |= qAlpha(atlas.pixel(corner + QPoint(x, y))) > 60 ? QRect(x, y, 1, 1) : QRect();
            QVERIFY(qAlpha(atlas.pixel(corner + pivot - QPoint(0, 2))) > 60);
            const double height = crop["stages"][stage]["height"].toDouble();
            SWARD_NEAR((pivot.y() - drawn.top()) / crop["sprites"]["pixelsPerMetre"].toDouble(), height, 0.2 * height);
        }
    }

    void aCropNamesItsSignalsAndEndlessLoops() {
        const QString kit = exportKit("runtime/examples/chilli.sward.json", "crop", {"--keys", "2"});
        const QJsonDocument crop = jsonIn(kit + "crop.json");
        QCOMPARE(namesOf(crop["stages"]).join(','), "Seed,Growing,Fruiting,Harvest,Growing,Fruiting,Harvest");
        QCOMPARE(crop["stages"][2]["signal"], "harvest");
        QVERIFY(crop["stages"][3]["loop"].isUndefined());
        QCOMPARE(crop["stages"][6]["loop"], crop["stages"][4]["id"]);
    }

    void mapsAreOrientedAsDocumented() {
        const QString kit = exportKit(ramp(), "maps");
        const QImage density(kit + "Lawn-density.png");
        QCOMPARE(density.size(), QSize(128, 64));
        QCOMPARE(qGray(density.pixel(96, 48)), 255);
        QCOMPARE(qGray(density.pixel(32, 48)) + qGray(density.pixel(96, 16)), 0);
        const QImage ground(kit + "ground.png");
        SWARD_NEAR(qGray(ground.pixel(ground.width() / 4, 3)), 64, 1);
        QCOMPARE(jsonIn(kit + "maps.json")["ground"]["high"], 2);

        // The wind loops: the last frame differs from the first about as much as the second does.
        const QImage wind(kit + "wind.png");
        const int side = wind.width() / 8;
        const auto changeTo = [&](QPoint frame) {
            double sum = 0;
            for (int texel = 0; texel < side * side; ++texel) {
                const QPoint at(texel % side, texel / side);
                sum += std::abs(qRed(wind.pixel(at)) - qRed(wind.pixel(at + side * frame)));
            }
            return sum;
        };
        SWARD_NEAR(changeTo({7, 7}) / changeTo({1, 0}), 1, 0.2);
        QVERIFY(changeTo({0, 2}) > 1.5 * changeTo({1, 0}));
    }

    void unityGetsItsSizesAndAxes() {
        const QString kit = exportKit(ramp(), "unity") + "Sward/";
        const QJsonDocument scene = jsonIn(kit + "scene.json");
        QCOMPARE(scene["plants"][0]["position"].toArray(), (QJsonArray{4, 0.5, 2}));
        QCOMPARE(scene["plants"][0]["yaw"], -30);
        QCOMPARE(scene["terrain"]["size"].toArray(), (QJsonArray{16, 2, 8}));
        const QByteArray heights = contentsOf(kit + "maps/heights.raw");
        QCOMPARE(heights.size(), 2 * 65 * 65);
        SWARD_NEAR(qFromLittleEndian<quint16>(heights.data() + 96), 65535 / 4, 2);
        QCOMPARE(qGray(QImage(kit + scene["layers"][0]["map"].toString()).pixel(16, 16)), 255);
        QVERIFY(QFile::exists(kit + scene["forms"][0]["mesh"].toString()));
    }

    void aPlantThatIsAlignedToTheSlopeIsTiltedInKits() {
        ramp();
        const QString project = writeProject(R"json("terrain": {"size": [16, 8], "heightmap": "ramp.png", "height": 2},
            "species": [{"name": "Post", "rules": "axiom: F(3)"}], "plants": [{"species": "Post", "align": 1}])json");
        // The ramp rises by 1 in 8 toward +X, which is -X in Unity.
        const double degrees = 7.125;
        SWARD_NEAR(jsonIn(exportKit(project, "unity") + "Sward/scene.json")["plants"][0]["roll"].toDouble(), -degrees,
                   0.05);
        SWARD_NEAR(jsonIn(exportKit(project, "unreal") + "Sward/scene.json")["plants"][0]["pitch"].toDouble(), degrees,
                   0.05);
    }

    void unrealGetsItsSizesAndAxes() {
        const QString kit = exportKit(ramp(), "unreal") + "Sward/";
        const QJsonDocument scene = jsonIn(kit + "scene.json");
        QCOMPARE(scene["plants"][0]["position"].toArray(), (QJsonArray{-400, 200, 50}));
        const QImage heights(kit + "maps/heights.png");
        QCOMPARE(heights.size(), QSize(505, 253));
        QCOMPARE(heights.format(), QImage::Format_Grayscale16);
        const QJsonValue land = scene["landscape"];
        SWARD_NEAR(land["corner"][0].toDouble() + 126 * land["scale"][0].toDouble(), -400, 0.1);
        SWARD_NEAR(land["corner"][2].toDouble() +
                       (heights.pixelColor(126, 9).rgba64().red() - 32768) / 128.0 * land["scale"][2].toDouble(),
                   50, 0.1);
        QCOMPARE(qGray(QImage(kit + scene["layers"][0]["map"].toString()).pixel(380, 190)), 255);
    }

    void exportingAgainTouchesOnlyItsOwnFiles() {
        write("godot/project.godot", "mine");
        write("godot/README.md", "mine");
        const QString kit = exportKit(ramp(), "godot");
        const auto first = filesIn(kit);
        exportKit(ramp(), "godot");
        QVERIFY(filesIn(kit) == first);

        write("godot/sward/materials/Grass_Lawn.tres", "edited");
        write("godot/sward/grass/mine.tscn", "mine");
        QVERIFY(
            sward({"export", ramp(), "--for", "godot", "-o", kit}).errors.contains("Grass_Lawn.tres has been edited"));
        QVERIFY(QFile::exists(kit + "sward/grass/Lawn.tscn"));
        QVERIFY(QFile::exists(kit + "sward/scenes/ground.tscn"));

        // A manifest that has been tampered with cannot remove anything outside.
        const QString outside = write("outside.txt", "mine");
        write("godot/.sward-godot",
              contentsOf(kit + ".sward-godot") + "own ../outside.txt\nown " + outside.toUtf8() + "\n");
        const auto last = filesIn(exportKit(ramp("Turf"), "godot", {"--no-ground"}));
        QVERIFY(last.contains("sward/grass/Turf.tscn"));
        QVERIFY(!last.contains("sward/grass/Lawn.tscn"));
        QVERIFY(!last.contains("sward/scenes/ground.tscn"));
        QCOMPARE(last["sward/materials/Grass_Lawn.tres"], "edited");
        for (const QString& path : {kit + "project.godot", kit + "README.md", kit + "sward/grass/mine.tscn", outside})
            QCOMPARE(contentsOf(path), "mine");

        const ProcessResult clash = sward({"export", ramp("mine"), "--for", "godot", "-o", kit});
        QVERIFY(clash.code == 1);
        QVERIFY(clash.errors.contains("Sward did not write this file"));
        QVERIFY(filesIn(kit) == last);
    }

    void namesAreEscapedAndStayInsideTheFolder() {
        const QString project = ramp(hostileLayer, hostileSpecies);
        const auto before = filesIn(folder_.path());
        for (const char* kit : {"godot", "three", "gamemaker", "unity", "unreal", "crop", "maps"})
            QCOMPARE(sward({"export", project, "--for", kit, "-o", folder_.filePath("a/b/c/") + kit}).code, 0);
        for (const char* file : {"a/b/c/s.obj", "a/b/c/s.gltf"})
            QCOMPARE(sward({"export", project, "-o", folder_.filePath(file)}).code, 0);

        const QRegularExpression plain(R"(^a/b/c(/\.?[\w-]+(\.\w+)*|/Packages~)+$)",
                                       QRegularExpression::UseUnicodePropertiesOption);
        const auto after = filesIn(folder_.path());
        for (const auto& [name, bytes] : after.asKeyValueRange()) {
            QVERIFY2(before.contains(name) || plain.match(name).hasMatch(), qPrintable(name));
            QVERIFY2(!bytes.contains("\n[node]") || name.endsWith(".glb"), qPrintable(name));
        }
        QCOMPARE(jsonIn(folder_.filePath("a/b/c/maps/maps.json"))["layers"][0]["name"], "=../../up \"草\"\n[node]");
        QVERIFY(namesOf(jsonIn(folder_.filePath("a/b/c/s.gltf"))["nodes"])
                    .contains(QString(hostileSpecies).replace("\\\\", "\\")));
        QVERIFY(after.contains("a/b/c/godot/sward/grass/up_草_node.tscn"));
    }

    void aFailedExportLeavesTheFolderUnchanged() {
        const QString project = ramp();
        const QString kit = exportKit(project, "godot");
        const QString old = write("old.glb", "older");
        ramp("Turf");
        const auto before = filesIn(folder_.path());
        for (const auto& [result, code, message] : std::vector<std::tuple<ProcessResult, int, const char*>>{
                 {swardOnAFullDisk({"export", project, "-o", old}), 1, "File too large"},
                 {swardOnAFullDisk({"export", project, "-o", folder_.filePath("new.obj")}), 1, "File too large"},
                 {swardOnAFullDisk({"export", project, "--for", "godot", "-o", kit}), 1, "File too large"},
                 {swardOnAFullDisk({"export", project, "--for", "unity", "-o", folder_.filePath("new/kit")}), 1,
                  "File too large"},
                 {sward({"export", project, "-o", "/dev/full", "--roots"}), 1, "No space left"},
                 {sward({"export", project, "--for", "maps", "-o", old + "/kit"}), 1, "cannot make this folder"},
                 {sward({"export", "samples/species/oak.lsys", "--variants", "1000", "-o", old}), 1,
                  "the limit is 50,000,000"},
                 {swardInterrupted(
                      {"export", "samples/species/oak.lsys", "--variants", "1000", "-o", folder_.filePath("%d.glb")}),
                  -1, "Growing"}}) {
            QVERIFY2(result.errors.contains(message), qPrintable(message + (": " + result.errors)));
            QCOMPARE(result.code, code);
        }
        QVERIFY(filesIn(folder_.path()) == before);
        QVERIFY(!QFile::exists(folder_.filePath("new")));
    }

    void flagsOverrideAPresetAndEstimateWritesNothing() {
        const QString project = writeProject(
            R"json("species": [{"name": "A", "rules": ["axiom: F"]}, {"name": "B", "rules": ["axiom: FF"]}],
            "exports": [{"name": "Game", "subject": "plant", "species": "B", "variants": 3},
                        {"name": "Hero", "subject": "plant", "species": "B", "plant": 7}])json");
        const QString file = folder_.filePath("b.gltf");
        QVERIFY(
            sward({"export", project, "--preset", "Hero", "-o", file}).errors.contains("the id 7, which no longer"));
        QVERIFY(sward({"export", project, "--preset", "Game", "-o", file, "--estimate"}).out.contains("triangles, "));
        QVERIFY(!QFile::exists(file));
        QCOMPARE(sward({"export", project, "--preset", "Game", "--variants", "2", "-o", file}).code, 0);
        QCOMPARE(namesOf(jsonIn(file)["nodes"]), (QStringList{"B 1", "B 2"}));
        QVERIFY(sward({"export", project, "--preset", "game", "-o", file}).errors.contains("'Game'"));
    }
};

SWARD_SUITE(ExportTest)

} // namespace sward::test

#include "export_test.moc"
