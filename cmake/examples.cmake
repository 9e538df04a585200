# Writes the files under examples/ as C++ string literals, for src/report/examples.cpp.

file(GLOB_RECURSE example_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/examples examples/*)
set(literals "")
foreach(name IN LISTS example_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS examples/${name})
  file(READ ${PROJECT_SOURCE_DIR}/examples/${name} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND literals "{\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(CONFIGURE OUTPUT generated/example_files.inc CONTENT "@literals@" @ONLY)
target_include_directories(sluice PRIVATE ${PROJECT_BINARY_DIR}/generated)
