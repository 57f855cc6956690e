cmake_minimum_required(VERSION 3.25)
project(Sward VERSION 0.2.0 LANGUAGES CXX)

option(SWARD_WERROR "Treat compiler warnings as errors" OFF)
set(SWARD_SANITIZE "" CACHE STRING "What to pass to -fsanitize=")
option(SWARD_RUNTIME_ONLY "Build only the runtime, for games on any platform" OFF)
option(BUILD_TESTING "Build the tests and the benchmark" ON)

include(GNUInstallDirs)
include(cmake/Toolchain.cmake)
include(cmake/Layers.cmake)

include(core/Portable.cmake)
include(runtime/Runtime.cmake)
if(SWARD_RUNTIME_ONLY)
  return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS OpenGLWidgets Widgets)

# What the linter needs built: shaders with their includes resolved, and the tests' moc files.
add_custom_target(generated-sources)

add_subdirectory(core)
add_subdirectory(render)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
