#pragma once

// Owners of OpenGL objects. The context that made one must be current when it is destroyed.

#include <epoxy/gl.h>
#include <glm/glm.hpp>
#include <span>
#include <utility>

namespace sward::gl {

class Object {
public:
    using Deleter = void (*)(GLuint);

    Object() = default;
    Object(GLuint name, Deleter deleter) : name_(name), deleter_(deleter) {}
    Object(Object&& other) noexcept { *this = std::move(other); }
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(deleter_, other.deleter_);
        return *this;
    }

    ~Object() {
        if (name_ != 0)
            deleter_(name_);
    }

    GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
    Deleter deleter_ = nullptr;
};

class Buffer {
public:
    Buffer();

    /// The contents are lost.
    void allocate(std::size_t bytes, const void* data = nullptr);

    template <class Values>
    void upload(const Values& values) {
        allocate(std::span(values).size_bytes(), values.data());
    }

    GLuint name() const { return object_.name(); }
    std::size_t bytes() const { return bytes_; }
    void bindStorage(GLuint index) const { glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, name()); }
    void bindUniforms(GLuint index) const { glBindBufferBase(GL_UNIFORM_BUFFER, index, name()); }

private:
    Object object_;
    std::size_t bytes_ = 0;
};

/// Filtered linearly.
Object makeTexture(GLenum format, glm::ivec2 size, int levels = 1, GLint wrap = GL_CLAMP_TO_EDGE);
Object makeRenderbuffer(GLenum format, glm::ivec2 size, int samples);
Object makeFramebuffer();
Object makeVertexArray();

int limit(GLenum name);

/// Throws a `Fault` if the driver could not make the framebuffer.
void requireComplete(const Object& framebuffer, glm::ivec2 size);

/// Starts collecting the driver's reports of errors and undefined behaviour.
void watchForErrors();

/// Throws a `Fault` with the first report since the last call.
void requireNoErrors();

} // namespace sward::gl
