#include "core/assets/mipmaps.h"
#include "core/base/hash.h"
#include "core/grass/atlas.h"
#include "core/grass/sprite_batch.h"
#include "core/grass/trampling.h"
#include "core/grass/tuft.h"
#include "core/grass/wind_field.h"
#include "tests/support/grass_fixtures.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <complex>
#include <set>

namespace sward::test {
namespace {

using RootPositions = std::set<std::pair<float, float>>;

Area squareArea() {
    return {AreaKind::Rect, {-5, -5, 10, 10}};
}

Project lawn(double density = 30, std::vector<Area> areas = {squareArea()}) {
    return {.grass = {{.density = density, .areas = std::move(areas)}}};
}

RootPositions rootPositions(const Project& project, glm::vec2 centre = {0, 0}, float from = 0, float to = 999) {
    RootPositions positions;
    for (const GrassRoot& root : rootsOf(project))
        if (const float distance = glm::distance(root.point(), centre); distance >= from && distance <= to)
            positions.emplace(root.position.x, root.position.z);
    return positions;
}

GrassAmount amountAt(const Project& project, glm::vec2 point) {
    return grassAt(buildGrassFields(project, Ground::create(project)), point);
}

} // namespace

class GrassFieldTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCountFollowsDensityAndArea() {
        for (const auto& [areas, area] : std::vector<std::pair<std::vector<Area>, double>>{
                 {{squareArea()}, 100},
                 {{{AreaKind::Circle, {8, 8, 4}}}, 50.27},
                 {{{AreaKind::Polygon, {0, 0, 10, 0, 10, 10, 5, 5, 0, 10}}}, 75},
                 {{squareArea(), squareArea(), {AreaKind::Rect, {0, 0, 10, 10}}}, 175},
                 {{{AreaKind::Rect, {6, 6, 500, 500}}}, 100},
                 // A soft edge of width w removes w/2 all round, and adds back 1.2 w² at the corners.
                 {{{AreaKind::Rect, {-5, -5, 10, 10}, 2}}, 64.8}}) {
            for (const double density : {17.3, 250.0}) {
                const Project project = lawn(density, areas);
                const GrassStats stats = GrassField(project.grass[0], Ground::create(project)).computeStats();
                QCOMPARE(rootPositions(project).size(), stats.count);
                SWARD_NEAR(stats.area, area, 0.02 * area);
                SWARD_NEAR(static_cast<double>(stats.count), density * area, 0.02 * density * area);
            }
        }
    }

    void raisingTheDensityMovesNoRoot() {
        Project project = lawn(20);
        brush(project, {}, {{4, 4}, {12, 9}});
        const RootPositions sparse = rootPositions(project);
        project.grass[0].density = 33;
        const RootPositions dense = rootPositions(project);
        QVERIFY(dense.size() > sparse.size());
        QVERIFY(std::ranges::includes(dense, sparse));
    }

    void editsMoveNoRootOutsideTheirRegion() {
        Project before = lawn();
        brush(before, {}, {{-12, -12}, {12, -12}});
        const glm::vec2 centre(4.6, 0);
        std::vector<Project> edited;
        for (const BrushKind kind :
             {BrushKind::Density, BrushKind::Height, BrushKind::Tint, BrushKind::Comb, BrushKind::Sculpt})
            for (const BrushMode mode : {BrushMode::Apply, BrushMode::Erase, BrushMode::Smooth})
                brush(edited.emplace_back(before), {kind, mode}, {centre, centre + 0.2F});
        edited.emplace_back(before).paths = {{.points = {centre}}};
        edited.emplace_back(before).grass[0].areas.push_back({AreaKind::Circle, {5, 0, 0.9}, 0.3});
        for (const Project& after : edited)
            QVERIFY(rootPositions(after, centre, 1.4F) == rootPositions(before, centre, 1.4F));
        QVERIFY(rootPositions(edited[0]).size() > rootPositions(before).size());
        QVERIFY(rootPositions(edited[1], centre, 0, 0.4F).empty());
    }

    void rootsAreSpreadMoreEvenlyThanByChance() {
        Grid<int> counts(10, 10);
        for (const auto& [x, z] : rootPositions(lawn(50)))
            ++counts.at(static_cast<int>(std::floor(x)) + 5, static_cast<int>(std::floor(z)) + 5);
        for (const int count : counts.values)
            SWARD_NEAR(count, 50, 3);
    }

    void rootsShowNoClumpsGridOrSeams() {
        const std::vector<GrassRoot> roots = rootsOf(lawn(50, {{AreaKind::Rect, {-16, -16, 32, 32}}}));
        // The squares straddle cell and tile borders. With uniform random points, counts would deviate by 7.
        Grid<int> counts(33, 33);
        for (const GrassRoot& root : roots)
            ++counts.at(static_cast<int>(root.position.x + 16.5F), static_cast<int>(root.position.z + 16.5F));
        for (int z = 1; z < 32; ++z)
            for (int x = 1; x < 32; ++x)
                SWARD_NEAR(counts.at(x, z), 50, 6);

        // A lattice or seam gives a spectral peak as high as the count; white noise gives about 1.
        double highest = 0;
        for (int waves = 1; waves < 48 * 48; ++waves) {
            std::complex<double> sum;
            for (const GrassRoot& root : std::span(roots).first(6400))
                sum +=
                    std::polar(1.0, 2 * std::numbers::pi *
                                        glm::dot(glm::dvec2(root.point()), glm::dvec2(waves % 48, waves / 48) / 2.0));
            highest = std::max(highest, std::norm(sum) / 6400);
        }
        QVERIFY2(highest < 16, qPrintable(QString::number(highest)));
    }

    void sculptingKeepsTheGrassOnTheGround() {
        Project project = lawn();
        const RootPositions before = rootPositions(project);
        brush(project, {.kind = BrushKind::Sculpt, .radius = 4}, {{0, 0}});
        QVERIFY(rootPositions(project) == before);
        const GroundPointer ground = Ground::create(project);
        SWARD_NEAR(ground->heightAt({0, 0}), 1, 1e-3);
        for (const GrassRoot& root : rootsOf(project))
            QCOMPARE(root.position.y, ground->heightAt(root.point()));
    }

    void pathsAndFiltersKeepGrassOff() {
        Project project = lawn(100);
        project.paths = {{.width = 2, .softness = 1, .points = {{-9, 0}, {0, 0}, {9, 0}}}};
        QVERIFY(std::ranges::none_of(rootsOf(project),
                                     [](const GrassRoot& root) { return std::abs(root.position.z) < 0.95F; }));
        SWARD_NEAR(static_cast<double>(rootsOf(project).size()), 7000, 140);

        project.paths.clear();
        project.terrain = {.hills = 4, .hillSize = 8};
        project.grass[0].filters = {{.kind = FilterKind::Slope, .range = {0, 15}},
                                    {.kind = FilterKind::Altitude, .range = {-0.5, 99}}};
        const GroundPointer ground = Ground::create(project);
        QVERIFY(rootsOf(project).size() > 200);
        QVERIFY(rootsOf(project).size() < 8000);
        for (const GrassRoot& root : rootsOf(project)) {
            QVERIFY(ground->slopeAt(root.point()) < 18);
            QVERIFY(root.position.y > -0.55F);
        }
    }

    void aBakedExclusionEqualsItsSamples() {
        Project project{.species = {{.id = 1}}, .plants = {{.species = 1, .position = {-7.5, 1}}}};
        project.species[0].clearing = 2;
        project.paths = {{.wear = 1, .verge = 0.8, .points = {{-12, 3}, {-4, 6}, {2, 2}}}};
        const ExclusionMask mask = ExclusionMask::forGrass(project);
        const TileIndex tile = TileIndex::at({-4, 4});
        const std::vector<float> baked = mask.clippedTo(tile.extent()).bakeTile(tile);
        QVERIFY(std::ranges::count(baked, 0) > 0 && std::ranges::count(baked, 1) > 0);
        for (std::size_t texel = 0; texel < baked.size(); ++texel)
            QVERIFY(baked[texel] == mask.at(centreOf(tile, texel)));
    }

    void reportsGrassAmountAtPoint() {
        Project project = lawn(200);
        brush(project, {.kind = BrushKind::Height, .height = 2}, {{3, 3}});
        QCOMPARE(amountAt(project, {0, 0}).density, 200);
        SWARD_NEAR(amountAt(project, {0, 0}).depth, 0.45, 1e-3);
        SWARD_NEAR(amountAt(project, {3, 3}).depth, 0.9, 0.01);
        QCOMPARE(amountAt(project, {6, 0}).depth, 0);
        project.grass[0].hidden = true;
        QCOMPARE(amountAt(project, {0, 0}).density, 0);
    }

    void aBladeKeepsItsLengthAsItBends() {
        Project project = lawn(1);
        project.grass[0].technique = GrassTechnique::Blades;
        project.grass[0].curl = 1;
        for (const GrassRoot& root : rootsOf(project)) {
            const Tuft blade(project.grass[0], root);
            float length = 0;
            for (int segment = 0; segment < 50; ++segment)
                length += glm::distance(blade.bladeEdge(0, static_cast<float>(segment) / 50),
                                        blade.bladeEdge(0, static_cast<float>(segment + 1) / 50));
            SWARD_NEAR(length / blade.height, 1, 0.03);
        }
    }

    void aSpriteIsSixVerticesAtTheDepthOfItsFoot() {
        const Project room{.room = Room(),
                           .grass = {{.technique = GrassTechnique::Sprites,
                                      .density = 2,
                                      .height = 1,
                                      .width = 0.5,
                                      .areas = {{AreaKind::Rect, {2, 2, 8, 8}}}}}};
        const std::vector<SpriteVertex> vertices = buildSprites({room.grass[0], Ground::create(room)});
        const std::vector<GrassRoot> roots = rootsOf(room);
        QCOMPARE(sizeof(SpriteVertex), 24U);
        QCOMPARE(vertices.size(), 6 * roots.size());
        std::set<float> frames;
        for (std::size_t index = 0; index < roots.size(); ++index) {
            const SpriteVertex& top = vertices[6 * index];
            const SpriteVertex& bottom = vertices[6 * index + 4];
            QVERIFY(bottom.position - top.position == glm::vec3(8, 16, 0));
            QVERIFY(bottom.position.z == -bottom.position.y);
            QVERIFY(bottom.colour.g < top.colour.g);
            SWARD_NEAR(bottom.position.y, roots[index].position.z * 16, 0.5);
            frames.insert(top.uv.x);
        }
        QCOMPARE(frames.size(), 4U);
    }

    void aTrailFollowsThePathAndRecovers() {
        const Trampler trampler{.speed = 2, .start = 1, .recovery = 2, .path = {{0, 0}, {4, 0}, {4, 4}}};
        QVERIFY((Trail{trampler, 0}.position() == glm::vec2(0, 0) && Trail{trampler, 4}.position() == glm::vec2(4, 2)));
        const std::vector<TrampleSegment> segments = Trail{trampler, 4}.trampleSegments();
        QCOMPARE(segments.size(), 3U);
        QVERIFY(segments[0].from == glm::vec2(2, 0));
        QVERIFY(segments[0].recovered == glm::vec2(1, 0.5));
        QCOMPARE((Trail{trampler, 9}.trampleSegments().size()), 1U);
        QVERIFY((Trail{trampler, 9}.trampleSegments()[0].heading == glm::vec2(0, 1)));
    }

    void theWindGustsAndLoopsInTimeAndSpace() {
        const WindField wind({.direction = 90, .speed = 5, .loop = 7});
        QVERIFY(glm::distance(wind.mean(), {0, 5}) < 1e-5F);
        const glm::vec2 now = wind.velocityAt({3, 1}, 1.25);
        QVERIFY(now == wind.velocityAt({3, 1}, 1.25 + 7000));
        QVERIFY(glm::distance(now, wind.velocityAt({3 + windTileMetres, 1}, 1.25)) < 1e-2F);
        QVERIFY(glm::distance(now, wind.velocityAt({3, 1}, 3)) > 0.05F);
        QVERIFY(glm::distance(wind.velocityAt({3, 1}, 6.99999), wind.velocityAt({3, 1}, 0)) < 1e-2F);
    }

    void gustsTravelDownwind() {
        const WindField wind({.direction = 0, .speed = 5});
        const auto changeOver = [&](float metres) {
            float sum = 0;
            for (int x = 0; x < 64; ++x)
                sum += glm::distance(wind.velocityAt({x, x * 3}, 0),
                                     wind.velocityAt({static_cast<float>(x) + metres, x * 3}, 0.5));
            return sum;
        };
        QVERIFY(changeOver(2.5) < 0.5F * changeOver(0));
        QVERIFY(changeOver(2.5) < 0.5F * changeOver(-2.5));
    }

    void mipmapsKeepTheirCoverage() {
        const auto coverageOf = [](const Image& image) {
            return static_cast<double>(
                       std::ranges::count_if(image.values, [](glm::u8vec4 texel) { return texel.a >= 128; })) /
                   static_cast<double>(image.values.size());
        };
        Image comb(301, 77);
        for (std::size_t index = 0; index < comb.values.size(); ++index)
            comb.values[index].a = mix32(static_cast<std::uint32_t>(index % 301)) % 4 == 0 ? 255 : 0;
        for (const auto& [atlas, tolerance] : {std::pair(AtlasSpec({}, 1).build(), 0.02), {comb, 0.025}}) {
            const std::vector<Image> levels = buildAtlasMipmaps(atlas);
            QVERIFY(levels.size() > 3);
            QVERIFY(coverageOf(levels[0]) > 0.1);
            for (const Image& level : levels)
                SWARD_NEAR(coverageOf(level), coverageOf(levels[0]), tolerance);
        }
    }
};

SWARD_SUITE(GrassFieldTest)

} // namespace sward::test

#include "grass_field_test.moc"
