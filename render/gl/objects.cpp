#include "render/gl/objects.h"

#include "core/base/result.h"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace sward::gl {

namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): per thread, like the GL context.
thread_local std::size_t uploadedByteCount = 0;

/// Checks that there is enough memory for its storage, which the caller allocates.
Object createTexture(GLenum target, GLenum format, glm::ivec2 size, double layers) {
    std::size_t bits = 0;
    for (const GLenum channel :
         std::array<GLenum, 5>{GL_INTERNALFORMAT_RED_SIZE, GL_INTERNALFORMAT_GREEN_SIZE, GL_INTERNALFORMAT_BLUE_SIZE,
                               GL_INTERNALFORMAT_ALPHA_SIZE, GL_INTERNALFORMAT_DEPTH_SIZE}) {
        GLint channelBits = 0;
        glGetInternalformativ(target, format, channel, 1, &channelBits);
        bits += static_cast<std::size_t>(channelBits);
    }
    const auto bytes = static_cast<std::size_t>(layers * size.x * size.y) * bits / 8;
    requireDriverMemory(bytes);
    GLuint name = 0;
    glCreateTextures(target, 1, &name);
    return {name, [](GLuint old) { glDeleteTextures(1, &old); }, bytes};
}

Object createBuffer() {
    GLuint name = 0;
    glCreateBuffers(1, &name);
    return {name, [](GLuint old) { glDeleteBuffers(1, &old); }};
}

void setSampling(const Object& texture, GLint minFilter, GLint wrap) {
    glTextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, minFilter);
    for (const GLenum axis : std::array<GLenum, 3>{GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTextureParameteri(texture.name(), axis, wrap);
}

} // namespace

Buffer::Buffer() : object_(createBuffer()) {
    allocate(0);
}

void Buffer::allocate(std::size_t bytes, const void* data) {
    // Small buffers are reallocated every frame, and the per-frame check covers them.
    if (bytes > 1'000'000)
        requireDriverMemory(bytes);
    // NVIDIA's driver would overwrite the old contents while a queued compute shader has yet to read them.
    if (data && std::exchange(wasBoundAsStorage_, false))
        object_ = createBuffer();
    charge_.set(bytes);
    uploadedByteCount += data ? bytes : 0;
    glNamedBufferData(name(), bytes == 0 ? 64 : static_cast<GLsizeiptr>(bytes), bytes == 0 ? nullptr : data,
                      GL_DYNAMIC_DRAW);
}

void Buffer::write(std::size_t offset, std::span<const std::byte> bytes) const {
    uploadedByteCount += bytes.size();
    glNamedBufferSubData(name(), static_cast<GLintptr>(offset), std::ssize(bytes), bytes.data());
}

void Buffer::copyFrom(const Buffer& source, std::size_t sourceOffset, std::size_t offset, std::size_t bytes) const {
    glCopyNamedBufferSubData(source.name(), name(), static_cast<GLintptr>(sourceOffset), static_cast<GLintptr>(offset),
                             static_cast<GLsizeiptr>(bytes));
}

void IndexBuffer::upload(const std::vector<std::uint32_t>& indices) {
    buffer_.upload(indices);
    glVertexArrayElementBuffer(vertexArray_.name(), buffer_.name());
}

void IndexBuffer::draw(std::size_t instances) const {
    glBindVertexArray(vertexArray_.name());
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(count()), GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(instances));
}

void IndexBuffer::drawRange(std::size_t first, std::size_t indices) const {
    glBindVertexArray(vertexArray_.name());
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(first * sizeof(GLuint));
    glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices), GL_UNSIGNED_INT, offset);
}

void IndexBuffer::drawIndirect(std::size_t offset) const {
    glBindVertexArray(vertexArray_.name());
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    glDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, reinterpret_cast<const void*>(offset));
}

void setNearestFilter(const Object& texture) {
    glTextureParameteri(texture.name(), GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture.name(), GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void writeLayer(const Object& array, int layer, const Image& image, int level) {
    uploadedByteCount += std::span(image.values).size_bytes();
    glTextureSubImage3D(array.name(), level, 0, 0, layer, image.width, image.height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                        image.values.data());
}

void writeTexels(const Object& texture, int level, glm::ivec2 begin, glm::ivec2 size, int rowLength, GLenum format,
                 GLenum type, std::span<const std::byte> first) {
    uploadedByteCount += first.size() * static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, rowLength);
    glTextureSubImage2D(texture.name(), level, begin.x, begin.y, size.x, size.y, format, type, first.data());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

std::size_t maxStorageBytes() {
    GLint64 bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    return static_cast<std::size_t>(std::min<GLint64>(bytes, INT32_MAX));
}

void requireStorageFor(std::size_t bytes, std::string_view what, std::string_view remedy) {
    if (const std::size_t maxBytes = maxStorageBytes(); bytes > maxBytes)
        throw Error(fmt::format("{} would take more than the {} MB that this graphics driver can hold; {}", what,
                                maxBytes >> 20U, remedy));
}

std::size_t uploadedBytes() {
    return uploadedByteCount;
}

Object makeTexture(GLenum format, glm::ivec2 size, int levels, GLint wrap) {
    Object texture = createTexture(GL_TEXTURE_2D, format, size, levels > 1 ? 4.0 / 3 : 1);
    glTextureStorage2D(texture.name(), levels, format, size.x, size.y);
    setSampling(texture, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR, wrap);
    return texture;
}

Object makeTextureArray(GLenum format, glm::ivec3 size, int levels) {
    Object texture = createTexture(GL_TEXTURE_2D_ARRAY, format, size, size.z * (levels > 1 ? 4.0 / 3 : 1));
    glTextureStorage3D(texture.name(), levels, format, size.x, size.y, size.z);
    setSampling(texture, levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR, GL_CLAMP_TO_EDGE);
    return texture;
}

Object makeVolume(GLenum format, glm::ivec3 size, int levels, GLint wrap) {
    Object texture = createTexture(GL_TEXTURE_3D, format, size, size.z * (levels > 1 ? 8.0 / 7 : 1));
    glTextureStorage3D(texture.name(), levels, format, size.x, size.y, size.z);
    setSampling(texture, levels > 1 ? GL_LINEAR_MIPMAP_NEAREST : GL_LINEAR, wrap);
    return texture;
}

Object uploadImage(const Image& image, GLenum format, GLint wrap) {
    const auto levels = std::bit_width(static_cast<unsigned>(std::max(image.width, image.height)));
    Object texture = makeTexture(format, {image.width, image.height}, static_cast<int>(levels), wrap);
    writeTexture(texture, image, GL_RGBA, GL_UNSIGNED_BYTE);
    glGenerateTextureMipmap(texture.name());
    return texture;
}

Object makeArrayView(const Object& array, GLenum format, int layers) {
    GLuint name = 0;
    glGenTextures(1, &name);
    glTextureView(name, GL_TEXTURE_2D_ARRAY, array.name(), format, 0, 1, 0, static_cast<GLuint>(layers));
    return {name, [](GLuint old) { glDeleteTextures(1, &old); }};
}

void RenderTexture::resize(glm::ivec2 size) {
    if (size == size_)
        return;
    texture_ = makeTexture(format_, size);
    glNamedFramebufferTexture(framebuffer(), GL_COLOR_ATTACHMENT0, name(), 0);
    requireComplete(framebuffer_, size);
    size_ = size;
}

void RenderTexture::drawInto(glm::ivec2 size) {
    resize(size);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer());
    glViewport(0, 0, size.x, size.y);
}

void RenderTexture::compute(glm::ivec2 size) {
    resize(size);
    dispatchOver(texture_, format_, {size, 1}, {imageGroupSide, imageGroupSide, 1});
}

ScopedTriangleQuery::ScopedTriangleQuery(std::uint64_t* triangles) : triangles_(triangles) {
    if (!triangles_)
        return;
    glGenQueries(1, &query_);
    glBeginQuery(GL_PRIMITIVES_GENERATED, query_);
}

ScopedTriangleQuery::~ScopedTriangleQuery() {
    if (!triangles_)
        return;
    glEndQuery(GL_PRIMITIVES_GENERATED);
    glGetQueryObjectui64v(query_, GL_QUERY_RESULT, triangles_);
    glDeleteQueries(1, &query_);
}

Object makeMultisampledTexture(GLenum format, glm::ivec2 size, int samples) {
    Object texture = createTexture(GL_TEXTURE_2D_MULTISAMPLE, format, size, samples);
    glTextureStorage2DMultisample(texture.name(), samples, format, size.x, size.y, GL_TRUE);
    return texture;
}

Object makeFramebuffer() {
    GLuint name = 0;
    glCreateFramebuffers(1, &name);
    return {name, [](GLuint old) { glDeleteFramebuffers(1, &old); }};
}

Object makeVertexArray(std::initializer_list<Attribute> attributes) {
    GLuint name = 0;
    glCreateVertexArrays(1, &name);
    for (const auto [location, components, type, offset] : attributes) {
        if (type == GL_UNSIGNED_INT)
            glVertexArrayAttribIFormat(name, location, components, type, offset);
        else
            glVertexArrayAttribFormat(name, location, components, type, type == GL_UNSIGNED_BYTE, offset);
        glVertexArrayAttribBinding(name, location, 0);
        glEnableVertexArrayAttrib(name, location);
    }
    return {name, [](GLuint old) { glDeleteVertexArrays(1, &old); }};
}

void dispatch(std::size_t groups) {
    // The per-dimension limit that OpenGL guarantees.
    constexpr std::size_t maxGroups = 65'535;
    const std::size_t rows = (groups + maxGroups - 1) / maxGroups;
    if (rows > 0)
        glDispatchCompute(static_cast<GLuint>((groups + rows - 1) / rows), static_cast<GLuint>(rows), 1);
}

void dispatchOver(const Object& image, GLenum format, glm::ivec3 size, glm::ivec3 groupSize, int level) {
    glBindImageTexture(OutputImage, image.name(), level, GL_TRUE, 0, GL_READ_WRITE, format);
    const glm::uvec3 groups((size + groupSize - 1) / groupSize);
    glDispatchCompute(groups.x, groups.y, groups.z);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT |
                    GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

bool isSoftware() {
    return std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("llvmpipe");
}

void requireDriverMemory(std::size_t bytes) {
    constexpr std::size_t workingMemory = 96'000'000;
    requireFreeMemory(bytes + workingMemory);
}

int getInteger(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

void requireComplete(const Object& framebuffer, glm::ivec2 size) {
    if (glCheckNamedFramebufferStatus(framebuffer.name(), GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Error(
            fmt::format("this graphics driver cannot render an image of {} x {}; use a smaller size", size.x, size.y));
}

void requireStorageBlocks() {
    for (const GLenum stage :
         std::array<GLenum, 2>{GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, GL_MAX_GEOMETRY_SHADER_STORAGE_BLOCKS})
        if (getInteger(stage) < storageBlocksPerStage ||
            getInteger(GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS) < storageBlocksPerProgram)
            throw Error(
                fmt::format("Sward needs {} storage buffers in each shader stage and {} in a program, which this "
                            "graphics driver does not offer; try a newer driver",
                            storageBlocksPerStage, storageBlocksPerProgram));
}

void enableDebugOutput() {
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
    if (code == GL_CONTEXT_LOST)
        throw Error("the graphics driver was reset; try again, with a smaller image or a lower quality");
    if (code == GL_OUT_OF_MEMORY)
        throw Error("the graphics card is out of memory; use a smaller image size or fewer steps");
    if (code != GL_NO_ERROR || !first.empty())
        throw Error(fmt::format("the graphics driver reported error {:#x}: {}", code, first));
}

} // namespace sward::gl
