#include "core/export/exporter.h"
#include "core/files/files.h"
#include "core/files/image/image_file.h"
#include "core/files/json_text.h"
#include "core/files/mesh/mesh_file.h"
#include "core/grass/tuft.h"
#include "tests/support/grass_fixtures.h"
#include "tests/support/suite.h"

#include <nlohmann/json.hpp>

namespace sward::test {
namespace {

constexpr glm::vec2 tall{-5, -2};
constexpr glm::vec2 combed{0, 2};
constexpr glm::vec2 red{5, -2};
constexpr glm::vec2 dry{5, 2};
constexpr glm::vec2 plain{-5, 2};

Project plainLawn() {
    return {.terrain = {.size = {16, 8}},
            .grass = {{.name = "Lawn", .density = 10, .areas = {{AreaKind::Rect, {-8, -4, 16, 8}}}}}};
}

Project paintedLawn() {
    Project project = plainLawn();
    brush(project, {.kind = BrushKind::Height, .height = 2}, {tall});
    brush(project, {.kind = BrushKind::Comb}, {combed - glm::vec2(1, 0), combed + glm::vec2(1, 0)});
    brush(project, {.kind = BrushKind::Tint, .tint = {255, 0, 0}}, {red});
    SiteStroke stroke(project.site.dry, Ground::create(project)->extent(), {.kind = BrushKind::Moisture, .level = 0});
    stroke.moveTo(dry);
    project.site.dry = stroke.result();
    return project;
}

class ExportedKit {
public:
    ExportedKit(const Project& project, ExportFormat format) {
        orThrow(exportProject(project, folder_.path().toStdString(), {{.format = format}}));
    }

    std::string pathOf(const std::string& name) const { return folder_.path().toStdString() + "/" + name; }
    std::string read(const std::string& name) const { return orThrow(readFile(pathOf(name), 1U << 28U, "256 MB")); }

    /// `extent` is the lowest x and z, and the size.
    glm::ivec4 texelAt(const std::string& name, glm::vec4 extent, glm::vec2 point) const {
        const Image map = decodeImage(read(name));
        const glm::ivec2 texel =
            (point - glm::vec2(extent)) / glm::vec2(extent.z, extent.w) * glm::vec2(map.width, map.height);
        return map.at(texel.x, texel.y);
    }

private:
    QTemporaryDir folder_;
};

} // namespace

class PaintMapsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void unityAndUnrealGetThePaint() {
        for (const ExportFormat format : {ExportFormat::Unity, ExportFormat::Unreal}) {
            const ExportedKit kit(paintedLawn(), format);
            const Json layer = Json::parse(kit.read("Sward/scene.json")).at("layers").at(0);
            const Json& paint = layer.at("paint");
            const std::array<float, 4> extent = paint.at("extent");
            const auto at = [&](const char* map, glm::vec2 point) {
                return kit.texelAt("Sward/" + paint.at(map).get<std::string>(),
                                   {extent[0], extent[1], extent[2], extent[3]}, point);
            };
            const auto heightAt = [&](glm::vec2 point) { return std::exp2(4 * (at("shape", point).r - 128) / 127.0); };
            QCOMPARE(at("shape", plain), glm::ivec4(128, 128, 128, 255));
            QCOMPARE(at("tint", plain).a, 0);
            SWARD_NEAR(heightAt(tall), 2, 0.04);
            QVERIFY(at("shape", combed).g > 240 && at("shape", combed).b == 128);
            QCOMPARE(at("tint", red), glm::ivec4(255, 0, 0, 255));
            SWARD_NEAR(heightAt(dry), minGrowth, 0.01);
            QVERIFY(at("tint", dry).a > 240 && at("tint", dry).r > at("tint", dry).b);

            // Or the shaders would apply the paint a second time.
            const auto meshOf = [](const Json& owner) {
                return "Sward/" + owner.at("meshes").at(0).get<std::string>();
            };
            QVERIFY(kit.read(meshOf(format == ExportFormat::Unity ? paint : layer)) ==
                    ExportedKit(plainLawn(), format).read(meshOf(layer)));
        }
    }

    void unitysPlainMeshHasTheMeanPaint() {
        // The grass is on the left, so the drought on the right does not count.
        Project project = paintedLawn();
        project.grass = plainLawn().grass;
        project.grass[0].areas = {{AreaKind::Rect, {-8, -4, 8, 8}}};
        brush(project, {.kind = BrushKind::Height, .radius = 30, .height = 2}, {tall});
        brush(project, {.kind = BrushKind::Tint, .radius = 30, .tint = {255, 0, 0}}, {tall});
        const ExportedKit kit(project, ExportFormat::Unity);
        const Json layer = Json::parse(kit.read("Sward/scene.json")).at("layers").at(0);
        const auto tipOf = [&](const Json& owner) {
            const MeshAsset::Object mesh =
                orThrow(readMeshAsset(kit.pathOf("Sward/" + owner.at("meshes").at(0).get<std::string>())))
                    .objects.at(0);
            const auto top = std::ranges::max_element(mesh.positions, {}, [](glm::vec3 point) { return point.y; });
            return std::pair(top->y, mesh.tints.at(static_cast<std::size_t>(top - mesh.positions.begin())));
        };
        const auto [height, colour] = tipOf(layer);
        const auto [plainHeight, plainColour] = tipOf(layer.at("paint"));
        SWARD_NEAR(height / plainHeight, 2, 0.04);
        QVERIFY(colour.r > 0.1F && colour.g < 0.01F * colour.r && plainColour.g > plainColour.r);
    }

    void theGrassMapsHaveTheLean() {
        const ExportedKit kit(paintedLawn(), ExportFormat::Maps);
        QCOMPARE(kit.texelAt("Lawn-lean.png", {-8, -4, 16, 8}, plain), glm::ivec4(128, 128, 0, 255));
        const glm::ivec4 lean = kit.texelAt("Lawn-lean.png", {-8, -4, 16, 8}, combed);
        QVERIFY(lean.r > 240 && lean.g == 128);
    }
};

SWARD_SUITE(PaintMapsTest)

} // namespace sward::test

#include "paint_maps_test.moc"
