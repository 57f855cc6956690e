#pragma once

#include <string_view>

namespace sward {

inline bool isExr(std::string_view bytes) {
    return bytes.starts_with("v/1\x01");
}

/// Throws `Error` if an attribute is longer than the file. OpenEXR would first allocate it, up to 2 GB.
void checkExrHeader(std::string_view bytes);

} // namespace sward
