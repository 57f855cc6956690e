cmake_minimum_required(VERSION 3.25)
project(Sward VERSION 0.1.0 LANGUAGES CXX)

option(SWARD_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests and the benchmark" ON)

include(GNUInstallDirs)
include(cmake/Toolchain.cmake)

add_subdirectory(core)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
