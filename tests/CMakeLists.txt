find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.cpp support/*.h)
add_library(sward-test-support OBJECT ${sources})
target_link_libraries(sward-test-support PUBLIC sward-core Qt6::Test)

# One program for each folder of tests, since linking and Qt's headers cost more than the tests do.
function(sward_add_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 ARG XVFB "" "LIBRARIES;PROPERTIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
  sward_filter_by_system(sources)
  add_executable(${folder}-tests ${sources})
  set_target_properties(${folder}-tests PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${folder}-tests PRIVATE sward-test-support ${ARG_LIBRARIES})
  target_compile_options(${folder}-tests PRIVATE -O1)
  # One CTest test a class, so that they can run side by side.
  set(display 100)
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  # Else a class that is added to an existing file would not run until CMake next does.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  foreach(source IN LISTS sources)
    file(STRINGS ${source} lines REGEX "^SWARD_SUITE")
    foreach(line IN LISTS lines)
      string(REGEX REPLACE "SWARD_SUITE\\((.*)\\)" "\\1" class ${line})
      if(ARG_XVFB)
        # Windows on one display would take the focus from each other. The numbers differ, since searches would race.
        math(EXPR display "${display} + 10")
        set(launcher xvfb-run --auto-servernum --server-num=${display} "--server-args=-screen 0 1920x1080x24")
      endif()
      add_test(NAME ${folder}.${class} COMMAND ${launcher} $<TARGET_FILE:${folder}-tests> ${class}
               WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
      set_tests_properties(${folder}.${class} PROPERTIES LABELS ${folder} ${ARG_PROPERTIES})
    endforeach()
  endforeach()
  # The linter needs the moc files, and should not have to wait for the libraries.
  set_target_properties(${folder}-tests PROPERTIES AUTOGEN_ORIGIN_DEPENDS OFF)
  add_dependencies(generated-sources ${folder}-tests_autogen)
endfunction()

sward_add_tests(core LIBRARIES sward-runtime-api)
file(RELATIVE_PATH layers ${PROJECT_SOURCE_DIR} ${SWARD_LAYER_LIST})
target_compile_definitions(core-tests PRIVATE SWARD_LAYER_LIST="${layers}")
if(WIN32)
  target_sources(core-tests PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows/sward.rc)
  return()
endif()
# So that saving_faults_posix_test.cpp can fail each of these calls in turn.
target_link_options(core-tests PRIVATE LINKER:--wrap=fopen,--wrap=fwrite,--wrap=fflush,--wrap=fsync,--wrap=rename)
sward_add_tests(render LIBRARIES sward-render)
sward_add_tests(ui XVFB LIBRARIES sward-ui-window PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=xcb)
# It is one function, which on a busy machine takes longer than Qt's five minutes.
set_property(TEST ui.MonkeyTest APPEND PROPERTY ENVIRONMENT QTEST_FUNCTION_TIMEOUT=3600000)
sward_add_tests(app LIBRARIES Qt6::Gui PROPERTIES ENVIRONMENT SWARD=$<TARGET_FILE:sward>)
add_dependencies(app-tests sward)

foreach(client validator three three_kit unity unreal gamemaker)
  add_test(NAME ${client} COMMAND node tests/clients/${client}.test.js WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${client} PROPERTIES LABELS ${client} ENVIRONMENT SWARD=$<TARGET_FILE:sward>)
endforeach()

# Links every object of the portable layers and nothing else of Sward, so a call to any other layer fails to link.
add_executable(portable-test portable/portable_test.cpp)
set_target_properties(portable-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(portable-test PRIVATE sward-core-serial)
set(archives "")
foreach(target IN LISTS SWARD_PORTABLE_TARGETS)
  target_link_libraries(portable-test PRIVATE $<TARGET_OBJECTS:${target}>)
  list(APPEND archives $<TARGET_FILE:${target}>)
endforeach()
add_dependencies(portable-test ${SWARD_PORTABLE_TARGETS})
add_test(NAME portable.growth COMMAND portable-test)
add_test(NAME portable.symbols COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DARCHIVES=${archives}"
         -P ${CMAKE_CURRENT_SOURCE_DIR}/portable/CheckSymbols.cmake)
set_tests_properties(portable.growth portable.symbols PROPERTIES LABELS portable)

# A C program that links only the shared library.
enable_language(C)
add_executable(runtime-client clients/runtime_client.c)
set_target_properties(runtime-client PROPERTIES C_STANDARD 99 RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(runtime-client PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
target_link_libraries(runtime-client PRIVATE sward-runtime)
foreach(client runtime csharp)
  add_test(NAME ${client} COMMAND node tests/clients/${client}.test.js WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${client} PROPERTIES LABELS ${client} ENVIRONMENT
    "SWARD=$<TARGET_FILE:sward>;LIBSWARD=$<TARGET_FILE:sward-runtime>;RUNTIME_CLIENT=$<TARGET_FILE:runtime-client>")
endforeach()

# Compiled in every build, so that it stays in step; only clang can link it.
add_library(sward-fuzzers OBJECT fuzz/fuzzers.cpp)
target_link_libraries(sward-fuzzers PUBLIC sward-core sward-runtime-api)
if(SWARD_SANITIZE MATCHES fuzzer)
  add_executable(sward-fuzz)
  target_link_libraries(sward-fuzz PRIVATE sward-fuzzers -fsanitize=fuzzer)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS bench/*.cpp bench/*.h)
add_executable(sward-bench ${sources})
target_link_libraries(sward-bench PRIVATE sward-core sward-runtime sward-ui-window CLI11::CLI11)
# Built in, so that it runs on any machine that it is copied to.
file(GLOB inputs CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/bench/systems/*.lsys
     ${PROJECT_SOURCE_DIR}/runtime/examples/chilli.sward.json)
qt_add_resources(sward-bench inputs BASE ${PROJECT_SOURCE_DIR} PREFIX / FILES ${inputs})
