#include "render/frame/compute_rasteriser.h"

#include "core/base/result.h"

#include <algorithm>

namespace sward {
namespace {

std::size_t areaOf(glm::ivec2 size) {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

/// As shaders/raster/target.glsl lays them out.
std::size_t visibilityWordsOf(glm::ivec2 size) {
    return rasterHeaderWords + areaOf(size) * (2 * maxDeferredSamples + 1);
}

} // namespace

bool ComputeRasteriser::canDraw(glm::ivec2 size, int samples) {
    // A pixel takes 100 bytes.
    constexpr std::size_t maxPixels = 10'000'000;
    return samples > 1 && samples <= maxDeferredSamples && areaOf(size) <= maxPixels &&
           2 * std::max(size.x, size.y) <= gl::getInteger(GL_MAX_TEXTURE_SIZE) &&
           visibilityWordsOf(size) * sizeof(GLuint) <= gl::maxStorageBytes();
}

std::string_view ComputeRasteriser::macroOf(Stage stage) const {
    return stage == Stage::Shadows   ? "SHADOW"
           : stage == Stage::Resolve ? "RESOLVE"
           : hasWideAtomics_         ? "ATOMIC_INT64"
                                     : "";
}

void ComputeRasteriser::precompile(gl::LazyProgram& program) const {
    for (const Stage stage : {Stage::Shadows, Stage::Visibility, Stage::Resolve})
        program.with({macroOf(stage)});
}

void ComputeRasteriser::dispatch(std::size_t triangles, glm::uvec2 arguments) {
    const std::size_t firstId = std::exchange(nextId_, nextId_ + triangles);
    // A little under 2^32, since the shader rounds the count up.
    if (nextId_ > 4'000'000'000)
        throw Error("the view has more than 4 billion triangles; lower a layer's density");
    glUniform4ui(DispatchUniform, static_cast<GLuint>(firstId), static_cast<GLuint>(triangles), arguments.x,
                 arguments.y);
    if (resolves()) {
        const glm::uvec2 groups = (glm::uvec2(uniforms_.size) + imageGroupSide - 1U) / imageGroupSide;
        glDispatchCompute(groups.x, groups.y, 1);
    } else {
        const std::size_t groups = (triangles + rasterGroupTriangles - 1) / rasterGroupTriangles;
        gl::dispatch(std::max(groups, std::min<std::size_t>(groups * maxRasterCopies, minRasterGroups)));
    }
}

void ComputeRasteriser::clear(std::size_t words) {
    const std::size_t vectors = (words + 3) / 4;
    if (target_.bytes() < vectors * sizeof(glm::uvec4))
        target_.allocate(vectors * sizeof(glm::uvec4));
    target_.bindStorage(RasterTargetBuffer);
    clear_->use();
    glUniform1ui(ClearCountUniform, static_cast<GLuint>(vectors));
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    gl::dispatch(vectors / rasterGroupSize + 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

void ComputeRasteriser::runStage(Stage stage, const std::function<void()>& draw) {
    stage_ = stage;
    nextId_ = 1;
    uniformBuffer_.upload(std::array{uniforms_});
    uniformBuffer_.bindUniforms(RasterBlock);
    draw();
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void ComputeRasteriser::copyDepths() {
    copy_->use();
    glDepthFunc(GL_ALWAYS);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    triangle_.draw(GL_TRIANGLES, 3);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthFunc(GL_GEQUAL);
}

void ComputeRasteriser::drawShadowMaps(int side, const std::function<void()>& draw) {
    uniforms_ = {.size = glm::ivec2(side)};
    runStage(Stage::Shadows, draw);
}

void ComputeRasteriser::drawGBuffer(glm::ivec2 size, const std::function<void()>& draw) {
    if (size != gBufferSize_) {
        gBuffer_ = gl::makeTexture(GL_RGBA32UI, 2 * size);
        gl::setNearestFilter(gBuffer_);
        gBufferSize_ = size;
    }
    glBindImageTexture(RasterImage, gBuffer(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32UI);
    uniforms_ = {.size = size, .samples = std::min(gl::getInteger(GL_SAMPLES), maxDeferredSamples)};
    for (int index = 0; index < uniforms_.samples; ++index) {
        glm::vec2 position;
        glGetMultisamplefv(GL_SAMPLE_POSITION, static_cast<GLuint>(index), &position.x);
        uniforms_.sampleX[index] = position.x;
        uniforms_.sampleY[index] = position.y;
    }
    clear(visibilityWordsOf(size));
    runStage(Stage::Visibility, draw);
    if (!hasWideAtomics_) {
        uniforms_.writesIds = 1;
        runStage(Stage::Visibility, draw);
    }
    runStage(Stage::Resolve, draw);
}

std::uint32_t ComputeRasteriser::readTriangleCount() const {
    // NVIDIA's driver would move a buffer that is read to system memory.
    gl::Buffer count;
    count.copyFrom(target_, 0, 0, sizeof(std::uint32_t));
    return count.read<std::uint32_t>(1)[0];
}

} // namespace sward
