#include "core/system/windows_api.h"
#include "render/gl/headless_context.h"

#include <array>

// Asks laptops with two GPUs for the faster one.
extern "C" {
// NOLINTBEGIN(readability-identifier-naming): the drivers look for these names.
__declspec(dllexport) extern const DWORD NvOptimusEnablement = 1;
__declspec(dllexport) extern const DWORD AmdPowerXpressRequestHighPerformance = 1;
// NOLINTEND(readability-identifier-naming)
}

namespace sward::gl {
namespace {

// From WGL_ARB_create_context.
constexpr int majorVersion = 0x2091;
constexpr int minorVersion = 0x2092;
constexpr int contextFlags = 0x2094;
constexpr int debugBit = 1;
constexpr int profileMask = 0x9126;
constexpr int coreProfileBit = 1;
using CreateContext = HGLRC(WINAPI*)(HDC, HGLRC, const int*);

/// The function that makes a modern context can be looked up only while an old one is current.
HGLRC createCoreContext(HDC device) {
    HGLRC legacy = wglCreateContext(device);
    if (!legacy)
        return nullptr;
    wglMakeCurrent(device, legacy);
    const auto create =
        reinterpret_cast<CreateContext>(reinterpret_cast<void*>(wglGetProcAddress("wglCreateContextAttribsARB")));
    constexpr std::array attributes{majorVersion, 4, minorVersion, 5, profileMask, coreProfileBit, contextFlags,
                                    debugBit,     0};
    HGLRC context = create ? create(device, nullptr, attributes.data()) : nullptr;
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(legacy);
    return context;
}

} // namespace

// WGL has no context without a window, so this makes one that is never shown.
Result<std::shared_ptr<void>> openHeadlessContext() {
    const WNDCLASSW windowClass{.style = CS_OWNDC,
                                .lpfnWndProc = DefWindowProcW,
                                .hInstance = GetModuleHandleW(nullptr),
                                .lpszClassName = L"SwardHeadless"};
    RegisterClassW(&windowClass);
    const std::shared_ptr<HWND__> window(CreateWindowExW(0, windowClass.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1,
                                                         nullptr, nullptr, windowClass.hInstance, nullptr),
                                         DestroyWindow);
    HDC device = window ? GetDC(window.get()) : nullptr;
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 32};
    HGLRC context = device && SetPixelFormat(device, ChoosePixelFormat(device, &format), &format)
                        ? createCoreContext(device)
                        : nullptr;
    if (!context)
        return failure(std::string(noOpenGlMessage));
    wglMakeCurrent(device, context);
    return std::shared_ptr<void>(context, [window](HGLRC old) {
        wglMakeCurrent(nullptr, nullptr);
        wglDeleteContext(old);
    });
}

} // namespace sward::gl
