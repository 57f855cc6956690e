#include "core/edit/stroke.h"
#include "core/grass/atlas.h"
#include "core/grass/grass_field.h"
#include "core/grass/wind_field.h"
#include "tests/support/suite.h"

#include <algorithm>
#include <set>

namespace sward::test {
namespace {

using RootPlaces = std::set<std::pair<float, float>>;

constexpr Rectangle wholeField{{-16, -16}, {16, 16}};

Area squareArea() {
    return {AreaKind::Rect, {-5, -5, 10, 10}};
}

RootPlaces rootPlacesOf(const GrassLayer& layer) {
    const GrassField field(layer, wholeField);
    RootPlaces places;
    for (const Patch& patch : field.patchesIn(wholeField))
        for (const Root& root : field.rootsOf(patch))
            places.emplace(root.point.x, root.point.y);
    return places;
}

GrassLayer brushed(const GrassLayer& layer, std::initializer_list<glm::vec2> path, bool erases = false) {
    Stroke stroke(layer, wholeField, {}, erases);
    for (const glm::vec2 point : path)
        stroke.moveTo(point);
    return stroke.result();
}

RootPlaces placesAround(RootPlaces places, glm::vec2 centre, float from, float to) {
    std::erase_if(places, [&](const auto& place) {
        const float distance = glm::distance({place.first, place.second}, centre);
        return distance < from || distance > to;
    });
    return places;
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
                 {{{AreaKind::Rect, {6, 6, 500, 500}}}, 100}}) {
            for (const double density : {17.3, 250.0}) {
                const GrassLayer layer{.density = density, .areas = areas};
                const GrassCensus census = GrassField(layer, wholeField).census();
                QCOMPARE(rootPlacesOf(layer).size(), census.count);
                SWARD_NEAR(census.area, area, 0.02 * area);
                SWARD_NEAR(static_cast<double>(census.count), density * area, 0.02 * density * area);
            }
        }
    }

    void raisingTheDensityMovesNoRoot() {
        GrassLayer layer = brushed({.density = 20, .areas = {squareArea()}}, {{4, 4}, {12, 9}});
        const RootPlaces sparse = rootPlacesOf(layer);
        layer.density = 33;
        const RootPlaces dense = rootPlacesOf(layer);
        QVERIFY(dense.size() > sparse.size() && std::ranges::includes(dense, sparse));
    }

    void aStrokeChangesOnlyWhatItTouches() {
        const GrassLayer before = brushed({.areas = {squareArea()}}, {{-12, -12}, {12, -12}});
        for (const bool erases : {false, true}) {
            const glm::vec2 centre = erases ? glm::vec2(0, 0) : glm::vec2(8, -10);
            const GrassLayer after = brushed(before, {centre}, erases);
            QVERIFY(after.sown.find({-2, -2}) && after.sown.find({-2, -2}) == before.sown.find({-2, -2}));
            QVERIFY(placesAround(rootPlacesOf(after), centre, 1.1F, 99) ==
                    placesAround(rootPlacesOf(before), centre, 1.1F, 99));
            QCOMPARE(placesAround(rootPlacesOf(after), centre, 0, 0.4F).empty(), erases);
        }
    }

    void aStrokeFollowsItsPathAlone() {
        QVERIFY(brushed({}, {{-4, 1}, {4, 1}}) == brushed({}, {{-4, 1}, {0, 1}, {4, 1}, {2, 1}}));
    }

    void rootsAreSpreadMoreEvenlyThanByChance() {
        Grid<int> counts(10, 10);
        for (const auto& [x, z] : rootPlacesOf({.density = 50, .areas = {squareArea()}}))
            ++counts.at(static_cast<int>(std::floor(x)) + 5, static_cast<int>(std::floor(z)) + 5);
        for (const int count : counts.values)
            SWARD_NEAR(count, 50, 3);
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

    void mipmapsKeepTheirCoverage() {
        const auto coverageOf = [](const Image& image) {
            return static_cast<double>(
                       std::ranges::count_if(image.values, [](glm::u8vec4 texel) { return texel.a >= 128; })) /
                   static_cast<double>(image.values.size());
        };
        const std::vector<Image> levels = coverageKeepingMipmaps(paintGrassAtlas());
        QVERIFY(levels.size() > 3 && coverageOf(levels[0]) > 0.1);
        for (const Image& level : levels)
            SWARD_NEAR(coverageOf(level), coverageOf(levels[0]), 0.02);
    }
};

SWARD_SUITE(GrassFieldTest)

} // namespace sward::test

#include "grass_field_test.moc"
