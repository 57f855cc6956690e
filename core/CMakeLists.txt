find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
find_library(TINYGLTF tinygltf REQUIRED)
find_path(UTF8CPP utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

sward_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(sward-core STATIC ${sources})
target_include_directories(sward-core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(sward-core SYSTEM PRIVATE ${UTF8CPP})
target_compile_definitions(sward-core PUBLIC SWARD_VERSION="${PROJECT_VERSION}")
target_link_libraries(sward-core
  PUBLIC fmt::fmt glm::glm nlohmann_json::nlohmann_json tl::expected Threads::Threads
  PRIVATE PNG::PNG TBB::tbb ${TINYGLTF})
target_precompile_headers(sward-core PRIVATE ${SWARD_COMMON_HEADERS})
