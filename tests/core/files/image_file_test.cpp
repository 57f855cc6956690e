#include "core/files/image/height_map.h"
#include "core/files/image/image_file.h"
#include "core/project_io/project_file.h"
#include "core/project_io/project_json.h"
#include "core/terrain/ground.h"
#include "tests/support/grass_fixtures.h"
#include "tests/support/suite.h"

#include <tiffio.h>

#include <bit>
#include <cstring>

namespace sward::test {
namespace {

const std::filesystem::path imageInputs = "tests/fixtures/inputs";
const std::filesystem::path imageFixtures = "tests/fixtures/images";

/// Encodes the texels of the `six` images as letters, with a slash after each row: red, green, blue, white,
/// semi-transparent orange and transparent.
QString lettersOf(const Image& image) {
    const std::array<glm::u8vec4, 6> texels{{{255, 0, 0, 255},
                                             {0, 255, 0, 255},
                                             {0, 0, 255, 255},
                                             {255, 255, 255, 255},
                                             {200, 100, 50, 128},
                                             {0, 0, 0, 0}}};
    QString letters;
    for (int y = 0; y < image.height; ++y, letters += '/')
        for (int x = 0; x < image.width; ++x)
            letters += "RGBWO.?"[std::ranges::find(texels, image.at(x, y)) - texels.begin()];
    return letters;
}

/// Heights between 0 and 1, on a grid 40 samples wide.
Grid<float> testHills(int height = 24) {
    Grid<float> hills(40, height);
    for (int y = 0; y < hills.height; ++y)
        for (int x = 0; x < hills.width; ++x)
            hills.at(x, y) = static_cast<float>(0.5 + 0.25 * std::sin(x / 7.0) + 0.2 * std::cos(y / 5.0));
    return hills;
}

/// The largest difference from `testHills`.
double maxHeightError(const Result<HeightMap>& map, int height = 24) {
    const Grid<float> hills = testHills(height);
    if (!map || map->samples.width != hills.width || map->samples.height != hills.height)
        return 1;
    double error = 0;
    for (std::size_t index = 0; index < hills.values.size(); ++index)
        error = std::max(error, std::abs(map->samples.values[index] / 65535.0 - hills.values[index]));
    return error;
}

template <class T>
std::string rawBytesOf(const Grid<float>& values, std::endian order = std::endian::native) {
    std::string bytes;
    for (const float value : values.values) {
        const T stored = std::is_unsigned_v<T>
                             ? static_cast<T>(std::llround(double{value} * std::numeric_limits<T>::max()))
                             : static_cast<T>(value);
        auto parts = std::bit_cast<std::array<char, sizeof(T)>>(stored);
        if (order != std::endian::native)
            std::ranges::reverse(parts);
        bytes.append(parts.begin(), parts.end());
    }
    return bytes;
}

template <class T>
Result<HeightMap> roundTripTiff(const Grid<float>& values, bool tiled) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("heights.tif").toStdString();
    TIFF* tiff = TIFFOpen(path.c_str(), tiled ? "wb8" : "wl");
    const int format = std::is_unsigned_v<T>   ? SAMPLEFORMAT_UINT
                       : std::is_integral_v<T> ? SAMPLEFORMAT_INT
                                               : SAMPLEFORMAT_IEEEFP;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, values.width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, values.height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(T)));
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, format);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    const glm::ivec2 block(tiled ? 16 : values.width, tiled ? 16 : 1);
    if (tiled)
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, block.x);
    TIFFSetField(tiff, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, tiled ? block.y : 5);
    for (int top = 0; top < values.height; top += block.y) {
        for (int left = 0; left < values.width; left += block.x) {
            Grid<float> part(block.x, block.y);
            for (int y = 0; y < std::min(block.y, values.height - top); ++y)
                std::copy_n(&values.at(left, top + y), std::min(block.x, values.width - left), &part.at(0, y));
            std::string bytes = rawBytesOf<T>(part);
            const glm::uvec2 at(left, top);
            if (tiled)
                TIFFWriteTile(tiff, bytes.data(), at.x, at.y, 0, 0);
            else
                TIFFWriteScanline(tiff, bytes.data(), at.y, 0);
        }
    }
    TIFFClose(tiff);
    return readHeightMap(path);
}

Result<HeightMap> readAsFile(const std::string& name, std::string_view bytes, const RawLayout& layout = {}) {
    const QTemporaryDir folder;
    return readHeightMap(writeIn(folder, name, bytes), layout);
}

} // namespace

class ImageFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void webpAndTiffKeepTheirColoursAndAlpha() {
        for (const char* name : {"six.webp", "six.tif", "six-16-planar.tif"})
            QCOMPARE(lettersOf(decodeImage(readImageBytes(imageFixtures / name))), "RGB/WO./");
        const Image palette = decodeImage(readImageBytes(imageFixtures / "six-palette.tif"));
        QCOMPARE(lettersOf(palette), "RGB/W?"
                                     "?/");
        QCOMPARE(palette.at(1, 1), glm::u8vec4(200, 100, 50, 255));
    }

    void exifOrientationIsApplied() {
        const Image photo = decodeImage(readImageBytes(imageInputs / "exif6.jpg"));
        QCOMPARE(glm::ivec2(photo.width, photo.height), glm::ivec2(64, 96));
        QVERIFY(photo.at(32, 20).r > 200);
        QVERIFY(photo.at(32, 20).g < 50);
        for (const char* name : {"six-turned.webp", "six-turned.png"}) {
            QCOMPARE(lettersOf(decodeImage(readImageBytes(imageFixtures / name))), "WR/OG/.B/");
            QCOMPARE(lettersOf(decodeImage(readImageBytes(imageFixtures / name), PixelOrder::Stored)), "RGB/WO./");
        }
    }

    void allEightOrientationsAreApplied() {
        const QTemporaryDir folder;
        // As ImageMagick's -auto-orient shows them.
        const std::array expected{"RGB/WO./",  "BGR/.OW/",  ".OW/BGR/",  "WO./RGB/",
                                  "RW/GO/B./", "WR/OG/.B/", ".B/OG/WR/", "B./GO/RW/"};
        for (int orientation = 1; const char* letters : expected) {
            const auto withOrientation = [&](const char* name) {
                const std::string path = writeIn(folder, name, readImageBytes(imageFixtures / name));
                TIFF* tiff = TIFFOpen(path.c_str(), "r+");
                TIFFSetField(tiff, TIFFTAG_ORIENTATION, orientation);
                TIFFRewriteDirectory(tiff);
                TIFFClose(tiff);
                return lettersOf(decodeImage(readImageBytes(path)));
            };
            QCOMPARE(withOrientation("six.tif"), letters);
            QCOMPARE(withOrientation("six-palette.tif"), QString(letters).replace('O', '?').replace('.', '?'));
            ++orientation;
        }
    }

    void aTruncatedFileIsRefused() {
        for (const char* name : {"six.webp", "six.tif", "metres-tiled.exr"}) {
            const std::string whole = readImageBytes(imageFixtures / name);
            for (std::size_t length = 0; length < whole.size() / 2; length += 3) {
                QVERIFY2(!catchErrors([&] { return decodeImage(whole.substr(0, length)); }), name);
                QVERIFY2(!readAsFile(name, whole.substr(0, length)), name);
            }
        }
    }

    void anExrAttributeThatIsLongerThanTheFileIsRefused() {
        std::string bytes = readImageBytes(imageFixtures / "metres-tiled.exr");
        bytes.insert(8, std::string_view("note\0string\0\0\0\0\x70", 16));
        const Result<HeightMap> map = readAsFile("long.exr", bytes);
        QVERIFY(!map && map.error().message.find("header is damaged") != std::string::npos);
    }

    void rampFixturesAreLinear() {
        const auto groundOf = [](const char* name) {
            return Ground::create(loadProject(imageInputs / name).value.value());
        };
        const GroundPointer tiff = groundOf("height-tiff.sward.json");
        const GroundPointer raw = groundOf("raw-big-endian.sward.json");
        for (int step = -16; step <= 16; ++step) {
            SWARD_NEAR(tiff->heightAt({5, step}), 2 - step / 8.0, 0.001);
            SWARD_NEAR(raw->heightAt({step, 5}), 50 + step * 30 / 16.0, 0.01);
        }
    }

    void tiffHeightsKeepSixteenBits() {
        for (const bool tiled : {false, true}) {
            SWARD_NEAR(maxHeightError(roundTripTiff<std::uint8_t>(testHills(), tiled)), 0, 0.5 / 255);
            SWARD_NEAR(maxHeightError(roundTripTiff<std::uint16_t>(testHills(), tiled)), 0, 1e-5);
            SWARD_NEAR(maxHeightError(roundTripTiff<std::uint32_t>(testHills(), tiled)), 0, 1e-5);
            SWARD_NEAR(maxHeightError(roundTripTiff<float>(testHills(), tiled)), 0, 1e-5);
            SWARD_NEAR(maxHeightError(roundTripTiff<double>(testHills(), tiled)), 0, 1e-5);
        }
    }

    void elevationsAreNormalisedWithNoDataLowest() {
        Grid<float> survey(2, 2);
        survey.values = {-20, 31, 235, -32'768};
        for (const Result<HeightMap>& map :
             {roundTripTiff<std::int16_t>(survey, false), roundTripTiff<float>(survey, true),
              readAsFile("survey.r32", rawBytesOf<float>(survey))}) {
            QCOMPARE(map.value().elevationRange, glm::vec2(-20, 235));
            QCOMPARE(map->samples.values, (std::vector<std::uint16_t>{0, 13'107, 65'535, 0}));
        }
        // The file contains 100 + 10 x + y.
        const HeightMap exr = orThrow(readHeightMap(imageFixtures / "metres-tiled.exr"));
        QCOMPARE(exr.elevationRange, glm::vec2(100, 142));
        SWARD_NEAR(exr.samples.at(2, 1), 32'767.5, 0.5);
    }

    void aSquareRawFileNeedsNoSettings() {
        for (const std::endian order : {std::endian::little, std::endian::big}) {
            for (const char* name : {"a.raw", "a.R16"})
                SWARD_NEAR(maxHeightError(readAsFile(name, rawBytesOf<std::uint16_t>(testHills(40), order)), 40), 0,
                           1e-5);
            for (const char* name : {"a.raw", "a.r32"})
                SWARD_NEAR(maxHeightError(readAsFile(name, rawBytesOf<float>(testHills(40), order)), 40), 0, 1e-5);
        }
        // 8-bit data in the high byte is equally smooth in either byte order.
        QCOMPARE(readAsFile("a.r16", std::string("\0\1\0\5\0\2\0\7\0\1\0\4\0\0\0\3\0\1", 18)).value().samples.at(1, 0),
                 5 * 256);
    }

    void rawSettingsOverrideTheGuesses() {
        const std::string wide = rawBytesOf<std::uint16_t>(testHills(), std::endian::big);
        QCOMPARE(readAsFile("a.raw", wide).error().message,
                 "1,920 bytes do not form a square of 16-bit heights; set the RAW width or format");
        QCOMPARE(readAsFile("a.raw", wide, {.width = 41}).error().message,
                 "1,920 bytes do not form a grid of 16-bit heights that is 41 wide; check the RAW width and format");
        SWARD_NEAR(maxHeightError(readAsFile("a.raw", wide, {.width = 40})), 0, 1e-5);
        QVERIFY(maxHeightError(readAsFile("a.raw", wide, {.width = 40, .byteOrder = ByteOrder::Little})) > 0.5);
        SWARD_NEAR(maxHeightError(readAsFile("a.raw", rawBytesOf<std::uint8_t>(testHills()), {40, RawFormat::Uint8})),
                   0, 0.5 / 255);
        QVERIFY(readAsFile("a.r32", wide, {.width = 20}).error().message.find("invalid height") != std::string::npos);
    }

    void rawSettingsAreSaved() {
        const QTemporaryDir folder;
        writeIn(folder, "a.raw", rawBytesOf<float>(testHills(), std::endian::big));
        const Project project{.terrain = {.heightmap = "a.raw", .raw = {40, RawFormat::Float32, ByteOrder::Big}}};
        const Project opened = loadProject(writeIn(folder, "a.sward.json", projectToJson(project))).value.value();
        QCOMPARE(opened.terrain.raw, project.terrain.raw);
        SWARD_NEAR(maxHeightError(HeightMap{*opened.terrain.samples}), 0, 1e-5);
    }
};

SWARD_SUITE(ImageFileTest)

} // namespace sward::test

#include "image_file_test.moc"
