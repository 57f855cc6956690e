#include "core/files/image/png.h"

#include "core/base/flat_array.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <png.h>

#include <cstring>

namespace sward {
namespace {

/// Reads heights with libpng's full API, since its simplified API applies gamma, which would distort them.
class PngReader {
public:
    explicit PngReader(std::string_view bytes) : rest_(bytes) {
        png_set_read_fn(png_, this, [](png_structp png, png_bytep out, std::size_t count) {
            std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
            if (rest.size() < count)
                png_error(png, "it is truncated");
            std::memcpy(out, rest.data(), count);
            rest.remove_prefix(count);
        });
    }
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;

    Grid<std::uint16_t> readHeights() {
        png_read_info(png_, info_);
        const auto width = static_cast<int>(png_get_image_width(png_, info_));
        const auto height = static_cast<int>(png_get_image_height(png_, info_));
        requireImageFits("image", {width, height});
        png_set_expand_16(png_);
        png_set_strip_alpha(png_);
        png_set_rgb_to_gray(png_, PNG_ERROR_ACTION_NONE, 1.0 / 3, 1.0 / 3);
        png_set_swap(png_);
        png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);

        Grid<std::uint16_t> heights(width, height);
        std::vector<png_bytep> rows(static_cast<std::size_t>(height));
        for (int row = 0; png_bytep & start : rows)
            start = reinterpret_cast<png_bytep>(&heights.at(0, row++));
        png_read_image(png_, rows.data());
        return heights;
    }

private:
    [[noreturn]] static void fail(png_structp /*png*/, png_const_charp reason) {
        throw Error(fmt::format("this is not a readable PNG image: {}", reason));
    }

    std::string_view rest_;
    png_structp png_ =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail, [](png_structp, png_const_charp) {});
    png_infop info_ = png_create_info_struct(png_);
};

template <class Texel>
Result<std::string> encodeAs(png_uint_32 format, const Grid<Texel>& image) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height),
                  .format = format};
    // A safe upper bound: deflate expands incompressible data by far less.
    png_alloc_size_t size = image.values.size() * 5 + static_cast<std::size_t>(image.height) * 2 + 4096;
    FlatArray<char> bytes(size);
    if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.values.data(), 0, nullptr))
        return failure(fmt::format("cannot encode the image: {}", static_cast<const char*>(png.message)));
    return std::string(bytes.data(), size);
}

} // namespace

void requireImageFits(std::string_view what, glm::ivec2 size) {
    if (std::max(size.x, size.y) > maxImageSide)
        throw Error(fmt::format("this {} is {} x {}, and the limit is {} per side", what, size.x, size.y,
                                withCommas(maxImageSide)));
}

Result<std::string> encodePng(const Image& image) {
    return encodeAs(PNG_FORMAT_RGBA, image);
}

Result<std::string> encodePng(const Grid<std::uint8_t>& values) {
    return encodeAs(PNG_FORMAT_GRAY, values);
}

Result<std::string> encodePng(const Grid<std::uint16_t>& values) {
    return encodeAs(PNG_FORMAT_LINEAR_Y, values);
}

bool isPng(std::string_view bytes) {
    return bytes.starts_with("\x89PNG");
}

Result<Grid<std::uint16_t>> decodeHeightPng(std::string_view bytes) {
    return catchErrors([&] { return PngReader(bytes).readHeights(); });
}

} // namespace sward
