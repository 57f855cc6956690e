#include "render/frame/scene_target.h"

namespace sward {
namespace {

// By `SceneTarget::Attachment`.
constexpr std::array<GLenum, 3> formats{GL_RGBA16F, GL_RGBA8, GL_DEPTH_COMPONENT32F};
constexpr std::array<GLenum, 3> attachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT};

/// Above this size, multisampling would take gigabytes for no visible gain.
constexpr std::int64_t maxMultisampledPixels = 20'000'000;

} // namespace

void SceneTarget::begin(glm::ivec2 size, int samples, Contents contents) {
    samples = std::int64_t{size.x} * size.y > maxMultisampledPixels
                  ? 1
                  : std::min({samples, gl::getInteger(GL_MAX_COLOR_TEXTURE_SAMPLES),
                              gl::getInteger(GL_MAX_DEPTH_TEXTURE_SAMPLES)});
    if (size != size_ || samples != samples_ || contents != contents_) {
        size_ = {};
        samples_ = samples;
        contents_ = contents;
        allocate(size);
        size_ = size;
    }
    glNamedFramebufferDrawBuffers(drawFramebuffer(), hasNormals() ? 2 : 1, attachments.data());
    glBindFramebuffer(GL_FRAMEBUFFER, drawFramebuffer());
    glViewport(0, 0, size_.x, size_.y);
    // The sky fills every uncovered pixel, so colour is not cleared.
    hasForwardSamples_ = !hasGBuffer();
    if (hasForwardSamples_)
        glClear(GL_DEPTH_BUFFER_BIT);
}

void SceneTarget::beginForward() {
    if (!std::exchange(hasForwardSamples_, true))
        rasteriser_.copyDepths();
}

void SceneTarget::allocate(glm::ivec2 size) {
    multisampled_ = gl::makeFramebuffer();
    resolved_ = gl::makeFramebuffer();
    multisampledTextures_ = {};
    copies_ = {};
    for (const Attachment index : {Colour, Normals, Depth}) {
        const bool isUsed = index != Normals || hasNormals();
        // A compute shader cannot write to a depth format.
        textures_[index] =
            gl::makeTexture(index == Depth && hasGBuffer() ? GL_R32F : formats[index], isUsed ? size : glm::ivec2(1));
        if (isUsed && !hasGBuffer())
            glNamedFramebufferTexture(resolved_.name(), attachments[index], textures_[index].name(), 0);
        if (isUsed && isMultisampled()) {
            multisampledTextures_[index] = gl::makeMultisampledTexture(formats[index], size, samples_);
            glNamedFramebufferTexture(multisampled_.name(), attachments[index], multisampledTextures_[index].name(), 0);
        }
    }
    gl::setNearestFilter(textures_[Depth]);
    gl::requireComplete(isMultisampled() ? multisampled_ : resolved_, size);
}

void SceneTarget::precompile() {
    lighting_.with({});
    lighting_.with({"FORWARD_SAMPLES"});
}

void SceneTarget::lightGBuffer() {
    lighting_.with({hasForwardSamples_ ? "FORWARD_SAMPLES" : ""}).use();
    for (std::size_t index = 0; const GLuint unit : std::array<GLuint, 3>{PassUnit, NormalsUnit, DepthUnit})
        glBindTextureUnit(unit, multisampledTextures_[index++].name());
    glBindTextureUnit(SecondInputUnit, rasteriser_.gBuffer());
    glBindImageTexture(NormalsImage, normals(), 0, GL_FALSE, 0, GL_WRITE_ONLY, formats[Normals]);
    glBindImageTexture(DepthsImage, depths(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
    gl::dispatchOver(textures_[Colour], formats[Colour], {size_, 1}, {imageGroupSide, imageGroupSide, 1});
}

void SceneTarget::bindCopy(GLuint colourUnit, GLuint depthUnit) {
    resolve();
    for (const auto& [index, unit] : {std::pair{Colour, colourUnit}, {Depth, depthUnit}}) {
        if (!isMultisampled()) {
            if (copies_[index].name() == 0)
                copies_[index] = gl::makeTexture(formats[index], size_);
            glCopyImageSubData(textures_[index].name(), GL_TEXTURE_2D, 0, 0, 0, 0, copies_[index].name(), GL_TEXTURE_2D,
                               0, 0, 0, 0, size_.x, size_.y, 1);
            gl::setNearestFilter(copies_[index]);
        }
        glBindTextureUnit(unit, (isMultisampled() ? textures_ : copies_)[index].name());
    }
}

void SceneTarget::resolve() {
    if (hasGBuffer())
        return lightGBuffer();
    for (std::size_t index = 0; isMultisampled() && index < (hasNormals() ? 2 : 1); ++index) {
        glNamedFramebufferReadBuffer(multisampled_.name(), attachments[index]);
        glNamedFramebufferDrawBuffer(resolved_.name(), attachments[index]);
        glBlitNamedFramebuffer(multisampled_.name(), resolved_.name(), 0, 0, size_.x, size_.y, 0, 0, size_.x, size_.y,
                               GL_COLOR_BUFFER_BIT | (index == Colour ? GL_DEPTH_BUFFER_BIT : 0), GL_NEAREST);
    }
}

} // namespace sward
