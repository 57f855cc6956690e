find_library(EPOXY epoxy REQUIRED)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
set(embedder ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
set(embedded ${PROJECT_BINARY_DIR}/shaders/embedded.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS ${shaders} ${embedder} COMMENT "Embedding shaders"
  COMMAND ${CMAKE_COMMAND} -DFROM=${PROJECT_SOURCE_DIR}/shaders -DOUT=${PROJECT_BINARY_DIR}/shaders -P ${embedder})
add_custom_target(sward-shaders DEPENDS ${embedded})
add_dependencies(generated-sources sward-shaders)

sward_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(sward-render STATIC ${sources} ${embedded})
add_dependencies(sward-render sward-shaders)
target_compile_definitions(sward-render PRIVATE EGL_NO_X11)
target_link_libraries(sward-render PUBLIC sward-core ${EPOXY})
target_precompile_headers(sward-render PRIVATE ${SWARD_COMMON_HEADERS})
