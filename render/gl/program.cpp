#include "render/gl/program.h"

#include "core/base/result.h"

#include <fmt/format.h>

#include <array>

namespace sward::gl {
namespace {

Object compileShader(std::string_view name, std::string_view preamble) {
    const GLenum stage = name.ends_with(".vert")   ? GL_VERTEX_SHADER
                         : name.ends_with(".geom") ? GL_GEOMETRY_SHADER
                         : name.ends_with(".frag") ? GL_FRAGMENT_SHADER
                                                   : GL_COMPUTE_SHADER;
    requireDriverMemory();
    Object shader(glCreateShader(stage), [](GLuint old) { glDeleteShader(old); });
    std::string source(shaderSource(name));
    source.insert(source.find('\n') + 1, preamble);
    const char* text = source.data();
    const auto length = static_cast<GLint>(source.size());
    glShaderSource(shader.name(), 1, &text, &length);
    glCompileShader(shader.name());
    return shader;
}

} // namespace

bool enableParallelCompilation() {
    if (isSoftware() || !epoxy_has_gl_extension("GL_ARB_parallel_shader_compile"))
        return false;
    glMaxShaderCompilerThreadsARB(std::numeric_limits<GLuint>::max());
    return true;
}

Program::Program(std::span<const std::string_view> stages, std::string_view preamble)
    : object_(glCreateProgram(), [](GLuint old) { glDeleteProgram(old); }) {
    for (const std::string_view stage : stages)
        glAttachShader(object_.name(), shaders_.emplace_back(stage, compileShader(stage, preamble)).second.name());
    glLinkProgram(object_.name());
}

void Program::use() const {
    if (!shaders_.empty())
        requireLinked();
    glUseProgram(object_.name());
}

void Program::requireLinked() const {
    GLint succeeded = 0;
    glGetProgramiv(object_.name(), GL_LINK_STATUS, &succeeded);
    if (succeeded) {
        // The driver keeps a deleted shader for as long as it is attached.
        for (const auto& [name, shader] : shaders_)
            glDetachShader(object_.name(), shader.name());
        return shaders_.clear();
    }
    std::array<char, 4096> log{};
    std::vector<std::string_view> names;
    for (const auto& [name, shader] : shaders_) {
        names.push_back(name);
        glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &succeeded);
        glGetShaderInfoLog(shader.name(), log.size(), nullptr, log.data());
        if (!succeeded)
            throw Error(
                fmt::format("the graphics driver rejects the shader {}; try a newer driver\n{}", name, log.data()));
    }
    glGetProgramInfoLog(object_.name(), log.size(), nullptr, log.data());
    throw Error(fmt::format("the graphics driver cannot link {}; try a newer driver\n{}", fmt::join(names, " and "),
                            log.data()));
}

const Program& LazyProgram::with(std::initializer_list<std::string_view> macros) {
    std::string preamble;
    for (const std::string_view macro : macros)
        if (!macro.empty())
            preamble += fmt::format("#define {}\n", macro);
    return variants_.try_emplace(preamble, stages_, preamble).first->second;
}

} // namespace sward::gl
