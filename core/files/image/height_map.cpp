#include "core/files/image/height_map.h"

#include "core/base/text.h"
#include "core/files/image/exr_header.h"
#include "core/files/image/image_file.h"
#include "core/files/image/png.h"
#include "core/files/image/tiff_file.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <fmt/format.h>

namespace sward {
namespace {

std::string findHeightChannel(const Imf::ChannelList& channels) {
    std::vector<std::string> names;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel)
        names.emplace_back(channel.name());
    if (names.empty())
        throw Error("this EXR image has no channels");
    return std::ranges::min(names, {}, [](const std::string& name) {
        // Channel names may have a layer prefix, as in "height.R".
        const std::string baseName = name.substr(name.rfind('.') + 1);
        return baseName == "Y" || baseName == "R" ? 0 : baseName == "A" ? 2 : 1;
    });
}

/// Reads one channel of an OpenEXR file: Y or R, or else the first that is not alpha. Throws `Error`.
Grid<float> readExrValues(const std::filesystem::path& path, std::string_view bytes) {
    checkExrHeader(bytes);
    try {
        Imf::InputFile file(reinterpret_cast<const char*>(path.u8string().c_str()));
        const Imath::Box2i window = file.header().dataWindow();
        const glm::ivec2 size(window.size().x + 1, window.size().y + 1);
        requireImageFits("image", size);
        Grid<float> values(size.x, size.y);
        Imf::FrameBuffer frame;
        frame.insert(findHeightChannel(file.header().channels()),
                     Imf::Slice::Make(Imf::FLOAT, values.values.data(), window));
        file.setFrameBuffer(frame);
        file.readPixels(window.min.y, window.max.y);
        return values;
    } catch (const Iex::BaseExc& error) {
        throw Error(fmt::format("this is not a readable EXR image: {:.300}", toValidUtf8(error.what())));
    }
}

/// Survey data marks missing samples with NaN, -9999, -32768 or the largest floats.
bool isNoData(float value) {
    return std::isnan(value) || value <= -9999 || value > 1e30F;
}

HeightMap quantiseHeights(const Grid<float>& values) {
    glm::vec2 range(std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest());
    for (const float value : values.values)
        if (!isNoData(value))
            range = {std::min(range.x, value), std::max(range.y, value)};
    if (range.x > range.y)
        throw Error("this height map contains no valid heights");
    if (range.y > maxGroundDistance)
        throw Error(fmt::format("this height map contains the invalid height {:g}; check its format", range.y));

    HeightMap map{{values.width, values.height}};
    // Resampling and lossy compression overshoot a little.
    if (range.x < -0.01F || range.y > 1.01F)
        map.elevationRange = range;
    const glm::dvec2 limits = map.elevationRange.value_or(glm::vec2(0, 1));
    std::ranges::transform(values.values, map.samples.values.begin(), [&](float value) {
        const double fraction = ((isNoData(value) ? range.x : value) - limits.x) / std::max(limits.y - limits.x, 1e-9);
        return static_cast<std::uint16_t>(std::lround(std::clamp(fraction, 0.0, 1.0) * 65535));
    });
    return map;
}

} // namespace

Result<HeightMap> readHeightMap(const std::filesystem::path& path, const RawLayout& raw) {
    Result<HeightMap> result = catchErrors([&] {
        const std::string bytes = readImageBytes(path);
        if (isRawHeightMap(path)) {
            const RawLayout layout = resolveRawLayout(path, bytes, raw);
            HeightMap map = quantiseHeights(decodeRawValues(bytes, layout));
            map.layout = layout;
            return map;
        }
        if (isPng(bytes))
            return HeightMap{orThrow(decodeHeightPng(bytes))};
        if (isTiff(bytes))
            return quantiseHeights(applyOrientation(decodeTiffValues(bytes), tiffOrientation(bytes)));
        if (isExr(bytes))
            return quantiseHeights(readExrValues(path, bytes));
        throw Error("a height map must be a PNG, TIFF or EXR image, or a .raw, .r16 or .r32 file");
    });
    if (!result)
        result.error().location.file = path.string();
    return result;
}

} // namespace sward
