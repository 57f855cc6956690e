#pragma once

#include "render/gl/objects.h"

#include <initializer_list>
#include <string_view>

namespace sward::gl {

/// The text of a file under shaders/, with its includes resolved. The build generates this function.
std::string_view shaderSource(std::string_view name);

class Program {
public:
    /// The extension of each name tells its stage. Throws a `Fault` with the driver's log.
    Program(std::initializer_list<std::string_view> stages) : Program(std::span(stages.begin(), stages.size())) {}
    explicit Program(std::span<const std::string_view> stages);

    void use() const { glUseProgram(object_.name()); }

private:
    Object object_;
};

/// One that is compiled when it is first needed, since most projects need few of them.
class LazyProgram {
public:
    LazyProgram(std::initializer_list<std::string_view> stages) : stages_(stages) {}

    const Program& operator*() { return program_ ? *program_ : program_.emplace(stages_); }
    const Program* operator->() { return &**this; }

private:
    std::vector<std::string_view> stages_;
    std::optional<Program> program_;
};

} // namespace sward::gl
