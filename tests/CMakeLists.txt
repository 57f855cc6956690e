find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

sward_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/support)
add_library(sward-test-support OBJECT ${sources})
target_link_libraries(sward-test-support PUBLIC sward-core Qt6::Test)
target_compile_definitions(sward-test-support PUBLIC QT_NO_KEYWORDS)

# One program for each folder of tests, since linking and Qt's headers cost more than the tests do.
function(sward_add_tests folder)
  sward_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  add_executable(${folder}-tests ${sources})
  set_target_properties(${folder}-tests PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${folder}-tests PRIVATE sward-test-support ${ARGN})
  target_precompile_headers(${folder}-tests PRIVATE ${SWARD_COMMON_HEADERS} <QTest>)
  target_compile_options(${folder}-tests PRIVATE -O1)
  add_test(NAME ${folder} COMMAND ${folder}-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

sward_add_tests(core rapidcheck)
