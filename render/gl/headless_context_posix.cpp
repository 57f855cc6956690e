#include "render/gl/headless_context.h"

#include <dlfcn.h>
#include <epoxy/egl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

namespace sward::gl {
namespace {

std::shared_ptr<void> createContextOn(EGLDeviceEXT device) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API))
        return nullptr;
    constexpr std::array<EGLint, 9> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                               4,
                                               EGL_CONTEXT_MINOR_VERSION,
                                               5,
                                               EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                               EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                               EGL_CONTEXT_OPENGL_DEBUG,
                                               EGL_TRUE,
                                               EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context == EGL_NO_CONTEXT || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return nullptr;
    return {context, [display](EGLContext old) {
                eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
                eglDestroyContext(display, old);
            }};
}

/// Lists hardware devices first, unless LIBGL_ALWAYS_SOFTWARE asks for software.
std::vector<EGLDeviceEXT> listDevices() {
    // libepoxy aborts on a missing library or function, so check for both first.
    if (!dlopen("libEGL.so.1", RTLD_LAZY) || !epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device"))
        return {};
    std::vector<EGLDeviceEXT> devices(16);
    EGLint count = 0;
    eglQueryDevicesEXT(static_cast<EGLint>(devices.size()), devices.data(), &count);
    devices.resize(static_cast<std::size_t>(count));
    const char* setting = std::getenv("LIBGL_ALWAYS_SOFTWARE");
    const bool wantsSoftware = setting && std::string_view(setting) != "0";
    std::stable_partition(devices.begin(), devices.end(), [&](EGLDeviceEXT device) {
        const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
        return epoxy_extension_in_string(extensions, "EGL_MESA_device_software") == wantsSoftware;
    });
    return devices;
}

} // namespace

Result<std::shared_ptr<void>> openHeadlessContext() {
    for (EGLDeviceEXT device : listDevices())
        if (std::shared_ptr<void> context = createContextOn(device))
            return context;
    return failure(std::string(noOpenGlMessage));
}

} // namespace sward::gl
