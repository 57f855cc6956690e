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
    Program(std::initializer_list<std::string_view> stages);

    void use() const { glUseProgram(object_.name()); }

private:
    Object object_;
};

} // namespace sward::gl
