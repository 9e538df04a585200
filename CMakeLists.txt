cmake_minimum_required(VERSION 3.25)
project(Sluice VERSION 0.1.0 DESCRIPTION "An open simulation platform" LANGUAGES CXX)

option(SLUICE_TESTS "Build the tests" ON)
option(SLUICE_PYTHON "Build the Python package" ON)
option(SLUICE_PRECOMPILE "Precompile the standard headers, for the shortest edit-and-build cycle" OFF)

include(cmake/settings.cmake)

find_package(Boost 1.81 CONFIG REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(UNITS_LIBRARY udunits2 REQUIRED)
find_library(YAML_LIBRARY yaml REQUIRED)
find_library(NLOPT_LIBRARY nlopt REQUIRED)

# The library: everything under src/ but the programs.
sluice_sources(library_sources src)
list(FILTER library_sources EXCLUDE REGEX "^src/(cli|mpi|server)/")
add_library(sluice SHARED ${library_sources})
sluice_target(sluice)
target_include_directories(sluice PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                         $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
target_link_libraries(sluice PUBLIC $<BUILD_INTERFACE:fmt::fmt> $<BUILD_INTERFACE:Threads::Threads>)
target_link_libraries(sluice PRIVATE Boost::headers nlohmann_json::nlohmann_json ${CSV_LIBRARY} ${YAML_LIBRARY})
target_link_libraries(sluice PRIVATE ${ZSTD_LIBRARY} ${CMAKE_DL_LIBS})
target_link_libraries(sluice PRIVATE ${UNITS_LIBRARY})
target_link_libraries(sluice PRIVATE ${NLOPT_LIBRARY})
# Calls inside the library bind directly, so being shared costs no speed.
target_compile_options(sluice PRIVATE -fno-semantic-interposition -fno-plt)
target_link_options(sluice PRIVATE LINKER:-Bsymbolic-functions)
set_source_files_properties(src/kernel/version.cpp PROPERTIES COMPILE_DEFINITIONS SLUICE_VERSION="${PROJECT_VERSION}")
include(cmake/examples.cmake)

# The program.
sluice_sources(command_sources src/cli)
list(REMOVE_ITEM command_sources src/cli/main.cpp)
add_library(sluice_commands OBJECT ${command_sources})
sluice_target(sluice_commands)
target_link_libraries(sluice_commands PUBLIC sluice PRIVATE CLI11::CLI11)
add_executable(sluice_program src/cli/main.cpp)
target_link_libraries(sluice_program PRIVATE sluice_commands)
set_target_properties(sluice_program PROPERTIES OUTPUT_NAME sluice)

# The same commands across the ranks of an MPI job. Nothing else links MPI.
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND)
  sluice_sources(mpi_sources src/mpi)
  add_executable(sluice_mpi ${mpi_sources})
  target_link_libraries(sluice_mpi PRIVATE sluice_commands MPI::MPI_CXX)
  set_target_properties(sluice_mpi PROPERTIES OUTPUT_NAME sluice-mpi UNITY_BUILD_MODE GROUP)
endif()

include(cmake/studio.cmake)

if(SLUICE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SLUICE_PYTHON)
  add_subdirectory(python)
endif()
include(cmake/install.cmake)
