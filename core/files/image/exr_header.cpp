#include "core/files/image/exr_header.h"

#include "core/base/result.h"

#include <cstdint>
#include <cstring>

namespace sward {

// After the magic number and the version, a header is a list of attributes that ends with a null byte. Each has a name
// and a type as C strings, then its size and its value. A multi-part file ends its headers with an empty one.
void checkExrHeader(std::string_view bytes) {
    const auto take = [&](std::size_t count) {
        if (count > bytes.size())
            throw Error("this is not a readable EXR image: its header is damaged or incomplete");
        const std::string_view taken = bytes.substr(0, count);
        bytes.remove_prefix(count);
        return taken;
    };
    const auto takeText = [&] {
        const std::string_view text = take(bytes.find('\0'));
        take(1);
        return text;
    };
    const auto takeNumber = [&] {
        std::uint32_t number = 0;
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    };
    takeNumber();
    const bool isMultiPart = (takeNumber() & 0x1000U) != 0;
    do {
        while (!takeText().empty()) {
            takeText();
            take(takeNumber());
        }
    } while (isMultiPart && !bytes.starts_with('\0'));
}

} // namespace sward
