#include "core/files/image/hdri_file.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/files/image/exr_header.h"
#include "core/files/image/image_file.h"
#include "core/files/image/png.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <fmt/format.h>
#include <stb/stb_image.h>

namespace sward {
namespace {

constexpr int maxFileWidth = 8192;

void requirePanorama(glm::ivec2 size) {
    if (size.y < 1 || std::abs(size.x - 2 * std::int64_t{size.y}) > 1 + size.x / 50)
        throw Error(
            fmt::format("this image is {} x {}, but an HDRI must be an equirectangular panorama, twice as wide as high",
                        size.x, size.y));
    if (size.x > maxFileWidth)
        throw Error(fmt::format("this HDRI is {} pixels wide, and the limit is {}", size.x, maxFileWidth));
}

Grid<glm::vec3> readExrColours(const std::filesystem::path& path, std::string_view bytes) {
    checkExrHeader(bytes);
    try {
        Imf::InputFile file(reinterpret_cast<const char*>(path.u8string().c_str()));
        const Imath::Box2i window = file.header().dataWindow();
        requirePanorama({window.size().x + 1, window.size().y + 1});
        Grid<glm::vec3> colours(window.size().x + 1, window.size().y + 1);
        Imf::FrameBuffer frame;
        for (int channel = 0; const char* name : {"R", "G", "B"}) {
            if (!file.header().channels().findChannel(name))
                throw Error(fmt::format("this EXR image has no {} channel", name));
            frame.insert(name, Imf::Slice::Make(Imf::FLOAT, &colours.values[0][channel++], window, sizeof(glm::vec3)));
        }
        file.setFrameBuffer(frame);
        file.readPixels(window.min.y, window.max.y);
        return colours;
    } catch (const Iex::BaseExc& error) {
        throw Error(fmt::format("this is not a readable EXR image: {:.300}", toValidUtf8(error.what())));
    }
}

Grid<glm::vec3> decodeRadiance(std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(bytes.size());
    glm::ivec2 size(0);
    if (!stbi_is_hdr_from_memory(data, length) || !stbi_info_from_memory(data, length, &size.x, &size.y, nullptr))
        throw Error("an HDRI must be a Radiance .hdr or an OpenEXR file");
    requirePanorama(size);
    // From memory, the decoder would take a file that is cut short for one that ends in black.
    struct Source {
        std::string_view rest;
        bool isCutShort = false;
    } source{bytes};
    const auto read = [](void* user, char* out, int wanted) {
        auto& [rest, isCutShort] = *static_cast<Source*>(user);
        const std::size_t count = rest.copy(out, static_cast<std::size_t>(wanted));
        rest.remove_prefix(count);
        if (count > 0 || wanted == 0)
            return static_cast<int>(count);
        // Past the end it would read zeros, which are empty runs, for ever.
        isCutShort = true;
        std::fill_n(out, wanted, 1);
        return wanted;
    };
    const stbi_io_callbacks callbacks{read, [](void* /*user*/, int /*skipped*/) {},
                                      [](void* user) { return static_cast<Source*>(user)->rest.empty() ? 1 : 0; }};
    const std::unique_ptr<float, void (*)(void*)> values(
        stbi_loadf_from_callbacks(&callbacks, &source, &size.x, &size.y, nullptr, 3), stbi_image_free);
    if (!values || source.isCutShort)
        throw Error("this Radiance image is damaged or incomplete");
    Grid<glm::vec3> colours(size.x, size.y);
    std::copy_n(values.get(), 3 * colours.values.size(), &colours.values[0].x);
    return colours;
}

} // namespace

Hdri readHdri(const std::filesystem::path& path) {
    const std::string bytes = readImageBytes(path);
    const Grid<glm::vec3> full = isExr(bytes) ? readExrColours(path, bytes) : decodeRadiance(bytes);
    const int factor = full.width > Hdri::maxWidth ? 2 : 1;
    Hdri hdri{{full.width / factor, full.height / factor, glm::vec3(0)}};
    for (int y = 0; y < hdri.radiance.height * factor; ++y)
        for (int x = 0; x < hdri.radiance.width * factor; ++x)
            if (const glm::vec3 colour = full.at(x, y); !glm::any(glm::isnan(colour)))
                hdri.radiance.at(x / factor, y / factor) +=
                    glm::clamp(colour, 0.0F, 1e7F) / static_cast<float>(factor * factor);
    return hdri;
}

} // namespace sward
