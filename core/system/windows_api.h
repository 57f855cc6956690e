#pragma once

// <windows.h> without the macros that clash with ordinary names. Only for files named *_windows.cpp.

#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <memory>
#include <system_error>

namespace sward {

using WindowsHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Takes ownership. The result is null if the call that gave `handle` failed.
inline WindowsHandle ownHandle(HANDLE handle = nullptr) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how Windows defines the constant.
    return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

inline std::error_code lastWindowsError() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

} // namespace sward
