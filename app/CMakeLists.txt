find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(sward ${sources})
target_link_libraries(sward PRIVATE sward-core sward-ui-window CLI11::CLI11)
target_compile_definitions(sward PRIVATE SWARD_VERSION="${PROJECT_VERSION}")
if(WIN32)
  target_sources(sward PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/sward.rc)
endif()
