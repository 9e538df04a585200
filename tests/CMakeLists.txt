# Each subfolder with C++ files is one GoogleTest program, test_<folder>; support/ holds their shared helpers.

find_package(GTest CONFIG REQUIRED)

# The time goes in the library, so optimising the tests themselves would only slow the build.
add_compile_options(-O0)

sluice_sources(support_sources support)
add_library(sluice_test_support STATIC ${support_sources})
sluice_target(sluice_test_support)
target_include_directories(sluice_test_support PUBLIC .)
target_link_libraries(sluice_test_support PUBLIC sluice GTest::gmock GTest::gtest_main)
target_compile_definitions(sluice_test_support PUBLIC SLUICE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                      SLUICE_PROGRAM="${PROJECT_BINARY_DIR}/sluice")

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM folders fuzz support CMakeLists.txt)
foreach(folder IN LISTS folders)
  sluice_sources(sources ${folder})
  if(NOT sources)
    continue()
  endif()
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE sluice_test_support)
  set_target_properties(test_${folder} PROPERTIES UNITY_BUILD_MODE GROUP RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(SLUICE_PRECOMPILE)
    target_precompile_headers(test_${folder} REUSE_FROM sluice_test_support)
  endif()
  add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES TIMEOUT 600)
endforeach()

add_dependencies(test_cli sluice_program)
if(TARGET sluice_mpi)
  add_dependencies(test_cli sluice_mpi)
endif()

# The fuzzer is not a test, and is built only when asked for.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  sluice_sources(sources fuzz)
  add_executable(sluice_fuzz EXCLUDE_FROM_ALL ${sources})
  target_include_directories(sluice_fuzz PRIVATE .)
  target_compile_definitions(sluice_fuzz PRIVATE SLUICE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(sluice_fuzz PRIVATE sluice)
  target_link_options(sluice_fuzz PRIVATE -fsanitize=fuzzer)
  set_target_properties(sluice_fuzz PROPERTIES UNITY_BUILD_MODE GROUP RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
