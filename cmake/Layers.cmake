# sward_add_layer(FOLDER [PLATFORM] [USES FOLDER...] [PUBLIC LIBRARY...] [PRIVATE LIBRARY...])
#
# Makes a library of the files directly in FOLDER, named like sward-core-plant-mesh. It can use only layers that were
# added before it, so there is no cycle. tests/core/layering_test.cpp holds the #includes to the same list, which it
# reads from layers.txt in the build folder.

set(SWARD_LAYER_LIST ${PROJECT_BINARY_DIR}/layers.txt)
file(WRITE ${SWARD_LAYER_LIST} "")

# Removes the files for the other kind of system, NAME_posix.cpp or NAME_windows.cpp, from the list in VARIABLE.
function(sward_filter_by_system variable)
  if(WIN32)
    list(FILTER ${variable} EXCLUDE REGEX "_posix(_test)?\\.cpp$")
  else()
    list(FILTER ${variable} EXCLUDE REGEX "_windows\\.cpp$")
  endif()
  return(PROPAGATE ${variable})
endfunction()

function(sward_add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer PLATFORM "" "USES;PUBLIC;PRIVATE")
  string(REPLACE / - target sward/${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp ${PROJECT_SOURCE_DIR}/${folder}/*.h)
  sward_filter_by_system(sources)
  add_library(${target} STATIC ${sources})
  # <windows.h> defines macros with common names, which must not reach other files.
  list(FILTER sources INCLUDE REGEX "_windows\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  if(layer_PLATFORM)
    # It implements functions that core/base declares, so its objects are linked whatever the order of the libraries.
    target_link_libraries(${target} INTERFACE $<TARGET_OBJECTS:${target}>)
  endif()
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${target} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})

  set(reachable ${folder})
  foreach(used IN LISTS layer_USES)
    string(REPLACE / - other sward/${used})
    if(NOT TARGET ${other})
      message(FATAL_ERROR "${folder} uses ${used}, which must be added before it")
    endif()
    target_link_libraries(${target} PUBLIC ${other})
    get_target_property(inherited ${other} SWARD_REACHABLE)
    list(APPEND reachable ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES reachable)
  set_target_properties(${target} PROPERTIES SWARD_REACHABLE "${reachable}")
  list(JOIN reachable " " line)
  file(APPEND ${SWARD_LAYER_LIST} "${line}\n")
endfunction()
