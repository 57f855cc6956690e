#pragma once

#include "render/gl/objects.h"

#include <initializer_list>
#include <map>
#include <string>
#include <vector>

namespace sward::gl {

/// Returns the source of a file under shaders/, with includes and imports resolved. The build generates this function.
std::string_view shaderSource(std::string_view name);

/// Whether the driver compiles shaders on threads of its own. If so, it is told to use all cores.
bool enableParallelCompilation();

/// A shader program. The driver may still be compiling it until it is first used.
class Program {
public:
    /// Each file's extension selects its stage.
    Program(std::initializer_list<std::string_view> stages) : Program(std::span(stages.begin(), stages.size())) {}
    /// `preamble` follows each stage's version line.
    explicit Program(std::span<const std::string_view> stages, std::string_view preamble = {});

    /// Throws `Error` with the driver's log if it does not compile or link.
    void use() const;

private:
    void requireLinked() const;

    Object object_;
    /// With their files' names, until the program is known to be linked.
    mutable std::vector<std::pair<std::string_view, Object>> shaders_;
};

/// A program that is compiled on first request, since most projects need only a few.
class LazyProgram {
public:
    LazyProgram(std::initializer_list<std::string_view> stages) : stages_(stages) {}

    /// The variant in which these macros are defined. Empty names are ignored.
    const Program& with(std::initializer_list<std::string_view> macros);
    const Program& operator*() { return with({}); }
    const Program* operator->() { return &**this; }

private:
    std::vector<std::string_view> stages_;
    std::map<std::string, Program> variants_;
};

} // namespace sward::gl
