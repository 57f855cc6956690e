find_library(EPOXY epoxy REQUIRED)

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/kits/shaders/*)
set(embedder ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
set(embedded ${PROJECT_BINARY_DIR}/shaders/embedded.cpp)
add_custom_command(OUTPUT ${embedded} DEPENDS ${shaders} ${embedder} COMMENT "Embedding shaders"
  DEPFILE ${PROJECT_BINARY_DIR}/shaders/embedded.d
  COMMAND ${CMAKE_COMMAND} -DFROM=${PROJECT_SOURCE_DIR}/shaders -DOUT=${PROJECT_BINARY_DIR}/shaders -P ${embedder})
add_custom_target(sward-shaders DEPENDS ${embedded})
add_dependencies(generated-sources sward-shaders)

sward_add_layer(render/gl USES core/assets core/system PUBLIC ${EPOXY})
sward_add_layer(render/frame USES core/scene render/gl)
sward_add_layer(render/ground USES render/frame)
sward_add_layer(render/grass USES render/ground)
sward_add_layer(render/plants USES render/frame)
sward_add_layer(render/sky USES render/frame)
sward_add_layer(render/post USES render/frame)
sward_add_layer(render/overlay USES render/frame)
sward_add_layer(render USES core/export render/grass render/overlay render/plants render/post render/sky)

target_sources(sward-render-gl PRIVATE ${embedded})
set_source_files_properties(${embedded} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_dependencies(sward-render-gl sward-shaders)
target_compile_definitions(sward-render-gl PRIVATE EGL_NO_X11)
target_link_libraries(sward-render-gl PRIVATE $<$<BOOL:${WIN32}>:opengl32>)
