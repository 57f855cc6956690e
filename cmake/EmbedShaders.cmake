# Resolves each shader's includes, writes it to OUT for the linter, and gathers them all in one C++ file.
# Run as: cmake -DFROM=shaders -DOUT=build/shaders -P EmbedShaders.cmake

file(GLOB_RECURSE stages RELATIVE ${FROM} ${FROM}/*.vert ${FROM}/*.geom ${FROM}/*.frag ${FROM}/*.comp)
set(rows "")
foreach(stage IN LISTS stages)
  file(READ ${FROM}/${stage} text)
  set(included "")
  while(text MATCHES "#include \"([^\"]+)\"")
    set(name ${CMAKE_MATCH_1})
    string(FIND "${text}" "${CMAKE_MATCH_0}" begin)
    string(LENGTH "${CMAKE_MATCH_0}" length)
    math(EXPR end "${begin} + ${length}")
    string(SUBSTRING "${text}" 0 ${begin} before)
    string(SUBSTRING "${text}" ${end} -1 after)
    set(piece "")
    list(FIND included ${name} seen)
    if(seen EQUAL -1)
      file(READ ${FROM}/${name} piece)
      list(APPEND included ${name})
    endif()
    set(text "${before}${piece}${after}")
  endwhile()
  file(WRITE ${OUT}/${stage} "${text}")
  string(APPEND rows "{\"${stage}\", R\"glsl(${text})glsl\"},\n")
endforeach()

file(WRITE ${OUT}/embedded.cpp "#include \"render/gl/program.h\"
#include <map>
std::string_view sward::gl::shaderSource(std::string_view name) {
static const std::map<std::string_view, std::string_view> sources{\n${rows}};
return sources.at(name);
}
")
