#pragma once

// RAII wrappers for OpenGL objects. An object's context must be current when it is destroyed.

#include "core/assets/image.h"
#include "core/system/process_memory.h"
#include "render/gl/shader_interface.h"

#include <epoxy/gl.h>
#include <glm/glm.hpp>

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace sward::gl {

/// Owns an OpenGL object name.
class Object {
public:
    using Deleter = void (*)(GLuint);

    Object() = default;
    /// `bytes` are charged to the memory budget for the object's lifetime.
    Object(GLuint name, Deleter deleter, std::size_t bytes = 0) : name_(name), deleter_(deleter), charge_(bytes) {}
    Object(Object&& other) noexcept { *this = std::move(other); }

    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(deleter_, other.deleter_);
        std::swap(charge_, other.charge_);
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
    MemoryCharge charge_;
};

/// An OpenGL buffer, charged to the memory budget.
class Buffer {
public:
    Buffer();

    /// Discards the contents, and may change the name, so bind it afterwards. A zero-size buffer can still be bound.
    void allocate(std::size_t bytes, const void* data = nullptr);
    void write(std::size_t offset, std::span<const std::byte> bytes) const;
    void copyFrom(const Buffer& source, std::size_t sourceOffset, std::size_t offset, std::size_t bytes) const;
    void fillWithZeros() const { glClearNamedBufferData(name(), GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT, nullptr); }

    template <class Values>
    void upload(const Values& values) {
        allocate(std::span(values).size_bytes(), values.data());
    }

    /// Stalls on the GPU.
    template <class Value>
    std::vector<Value> read(std::size_t count, std::size_t first = 0) const {
        std::vector<Value> values(count);
        glGetNamedBufferSubData(name(), static_cast<GLintptr>(first * sizeof(Value)),
                                static_cast<GLsizeiptr>(count * sizeof(Value)), values.data());
        return values;
    }

    GLuint name() const { return object_.name(); }
    std::size_t bytes() const { return charge_.bytes(); }
    void bindStorage(GLuint index) const {
        wasBoundAsStorage_ = true;
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, index, name());
    }
    /// `offset` must be a multiple of 256, the largest alignment that a driver may ask for.
    void bindStorage(GLuint index, std::size_t offset, std::size_t bytes) const {
        wasBoundAsStorage_ = true;
        glBindBufferRange(GL_SHADER_STORAGE_BUFFER, index, name(), static_cast<GLintptr>(offset),
                          static_cast<GLsizeiptr>(bytes));
    }
    void bindUniforms(GLuint index) const { glBindBufferBase(GL_UNIFORM_BUFFER, index, name()); }

private:
    Object object_;
    MemoryCharge charge_;
    mutable bool wasBoundAsStorage_ = false;
};

/// Creates a 2D texture with linear filtering.
Object makeTexture(GLenum format, glm::ivec2 size, int levels = 1, GLint wrap = GL_CLAMP_TO_EDGE);
/// Creates a 2D texture array with linear filtering.
Object makeTextureArray(GLenum format, glm::ivec3 size, int levels);
/// Creates a 3D texture with linear filtering.
Object makeVolume(GLenum format, glm::ivec3 size, int levels = 1, GLint wrap = GL_CLAMP_TO_EDGE);
/// Creates a texture with the image and its mipmaps.
Object uploadImage(const Image& image, GLenum format, GLint wrap = GL_CLAMP_TO_EDGE);
/// Creates a texture that shows the first level of `array` in another format of the same size.
Object makeArrayView(const Object& array, GLenum format, int layers);
Object makeMultisampledTexture(GLenum format, glm::ivec2 size, int samples);
Object makeFramebuffer();

/// A 2D texture with a framebuffer that draws into it.
class RenderTexture {
public:
    explicit RenderTexture(GLenum format) : format_(format) { resize({1, 1}); }

    /// Loses the contents if the size changes.
    void resize(glm::ivec2 size);
    /// Makes it the target, and sets the viewport.
    void drawInto(glm::ivec2 size);
    /// Runs the program in use, which includes shaders/common/image_pass.glsl, for each texel.
    void compute(glm::ivec2 size);

    glm::ivec2 size() const { return size_; }
    GLuint name() const { return texture_.name(); }
    GLuint framebuffer() const { return framebuffer_.name(); }
    const Object& texture() const { return texture_; }

private:
    GLenum format_;
    glm::ivec2 size_{0};
    Object texture_;
    Object framebuffer_ = makeFramebuffer();
};

/// A member of the vertices in vertex buffer 0. The shader sees bytes as floats from 0 to 1.
struct Attribute {
    GLuint location;
    GLint components;
    GLenum type;
    GLuint offset;
};

Object makeVertexArray(std::initializer_list<Attribute> attributes = {});

void setNearestFilter(const Object& texture);
void writeLayer(const Object& array, int layer, const Image& image, int level);
void writeTexels(const Object& texture, int level, glm::ivec2 begin, glm::ivec2 size, int rowLength, GLenum format,
                 GLenum type, std::span<const std::byte> first);

/// Uploads the texels from `begin` to `end`; by default, all of them.
template <class Texel>
void writeTexture(const Object& texture, const Grid<Texel>& texels, GLenum format, GLenum type, int level = 0,
                  glm::ivec2 begin = {0, 0}, std::optional<glm::ivec2> end = {}) {
    writeTexels(texture, level, begin, end.value_or(glm::ivec2(texels.width, texels.height)) - begin, texels.width,
                format, type, std::as_bytes(std::span(&texels.at(begin.x, begin.y), 1)));
}

/// Draws without vertex attributes: the shader generates or fetches vertices from gl_VertexID.
class EmptyVertexArray {
public:
    void draw(GLenum mode, std::size_t vertices) const {
        glBindVertexArray(object_.name());
        glDrawArrays(mode, 0, static_cast<GLsizei>(vertices));
    }

private:
    Object object_ = makeVertexArray();
};

/// Triangle indices, also without vertex attributes.
class IndexBuffer {
public:
    void upload(const std::vector<std::uint32_t>& indices);
    GLuint count() const { return static_cast<GLuint>(buffer_.bytes() / sizeof(GLuint)); }
    void draw(std::size_t instances = 1) const;
    void drawRange(std::size_t first, std::size_t indices) const;
    /// Draws the command at `offset` in the bound indirect buffer.
    void drawIndirect(std::size_t offset) const;

private:
    Object vertexArray_ = makeVertexArray();
    Buffer buffer_;
};

/// Enables or disables a capability, and always disables it at the end of the scope.
class ScopedCapability {
public:
    ScopedCapability(GLenum capability, bool on) : capability_(capability) { (on ? glEnable : glDisable)(capability); }
    ~ScopedCapability() { glDisable(capability_); }
    ScopedCapability(const ScopedCapability&) = delete;
    ScopedCapability& operator=(const ScopedCapability&) = delete;

private:
    GLenum capability_;
};

/// Counts the triangles drawn within its scope. Does nothing if `triangles` is null.
class ScopedTriangleQuery {
public:
    explicit ScopedTriangleQuery(std::uint64_t* triangles);
    ~ScopedTriangleQuery();
    ScopedTriangleQuery(const ScopedTriangleQuery&) = delete;
    ScopedTriangleQuery& operator=(const ScopedTriangleQuery&) = delete;

private:
    std::uint64_t* triangles_;
    GLuint query_ = 0;
};

/// Dispatches compute work groups, split into rows to fit the driver's limit. The last row may have surplus groups.
/// shaders/common/dispatch.glsl recovers the linear index.
void dispatch(std::size_t groups);

/// Runs a compute shader over every texel of an image, and makes its writes visible.
void dispatchOver(const Object& image, GLenum format, glm::ivec3 size, glm::ivec3 groupSize, int level = 0);

/// Throws `std::bad_alloc` unless `bytes` plus the driver's working memory are free. Software drivers crash when they
/// run out.
void requireDriverMemory(std::size_t bytes = 0);

int getInteger(GLenum name);
bool isSoftware();
/// The maximum size of a shader storage block.
std::size_t maxStorageBytes();
/// Throws an `Error` that names `what` if `bytes` exceeds that.
void requireStorageFor(std::size_t bytes, std::string_view what, std::string_view remedy);
/// Total bytes that this thread has uploaded to buffers and textures.
std::size_t uploadedBytes();

/// Throws `Error` if the framebuffer is incomplete.
void requireComplete(const Object& framebuffer, glm::ivec2 size);

inline constexpr int storageBlocksPerStage = 8;
inline constexpr int storageBlocksPerProgram = 16;
/// Throws `Error` unless the driver offers that many. OpenGL 4.5 guarantees none before the fragment stage.
void requireStorageBlocks();

/// Starts logging the driver's messages about errors and undefined behaviour.
void enableDebugOutput();

/// Throws `Error` with the first driver message since the last call, if any.
void requireNoErrors();

} // namespace sward::gl
