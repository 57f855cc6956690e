#include "render/gl/objects.h"

#include "core/base/result.h"

#include <array>
#include <fmt/format.h>

namespace sward::gl {

Buffer::Buffer() {
    GLuint name = 0;
    glCreateBuffers(1, &name);
    object_ = {name, [](GLuint old) { glDeleteBuffers(1, &old); }};
}

void Buffer::allocate(std::size_t bytes, const void* data) {
    bytes_ = bytes;
    glNamedBufferData(name(), static_cast<GLsizeiptr>(bytes), data, GL_DYNAMIC_DRAW);
}

Object makeTexture(GLenum format, glm::ivec2 size, int levels, GLint wrap) {
    GLuint name = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &name);
    glTextureStorage2D(name, levels, format, size.x, size.y);
    glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTextureParameteri(name, GL_TEXTURE_WRAP_S, wrap);
    glTextureParameteri(name, GL_TEXTURE_WRAP_T, wrap);
    return {name, [](GLuint old) { glDeleteTextures(1, &old); }};
}

Object makeRenderbuffer(GLenum format, glm::ivec2 size, int samples) {
    GLuint name = 0;
    glCreateRenderbuffers(1, &name);
    glNamedRenderbufferStorageMultisample(name, samples > 1 ? samples : 0, format, size.x, size.y);
    return {name, [](GLuint old) { glDeleteRenderbuffers(1, &old); }};
}

Object makeFramebuffer() {
    GLuint name = 0;
    glCreateFramebuffers(1, &name);
    return {name, [](GLuint old) { glDeleteFramebuffers(1, &old); }};
}

Object makeVertexArray() {
    GLuint name = 0;
    glCreateVertexArrays(1, &name);
    return {name, [](GLuint old) { glDeleteVertexArrays(1, &old); }};
}

int limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void requireComplete(const Object& framebuffer, glm::ivec2 size) {
    if (glCheckNamedFramebufferStatus(framebuffer.name(), GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Fault(
            fmt::format("this graphics driver cannot draw a picture of {} x {}; use a smaller size", size.x, size.y));
}

void watchForErrors() {
    glEnable(GL_DEBUG_OUTPUT);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    for (const GLenum type : std::array<GLenum, 3>{GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR,
                                                   GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR})
        glDebugMessageControl(GL_DONT_CARE, type, GL_DONT_CARE, 0, nullptr, GL_TRUE);
}

void requireNoErrors() {
    const GLenum code = glGetError();
    std::string first;
    std::array<char, 4096> text{};
    while (glGetDebugMessageLog(1, text.size(), nullptr, nullptr, nullptr, nullptr, nullptr, text.data()) > 0)
        if (first.empty())
            first = text.data();
    if (code == GL_OUT_OF_MEMORY)
        throw Fault("the graphics card is out of memory; use a smaller picture or fewer steps");
    if (code != GL_NO_ERROR || !first.empty())
        throw Fault(fmt::format("the graphics driver reported error {:#x}: {}", code, first));
}

} // namespace sward::gl
