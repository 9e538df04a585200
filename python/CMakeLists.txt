# The Python package. It is laid out in the build tree too, so that PYTHONPATH=build/python imports it.

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

sluice_sources(sources binding)
add_library(sluice_python MODULE ${sources})
sluice_target(sluice_python)
target_link_libraries(sluice_python PRIVATE sluice pybind11::headers Python::Module)
set(package ${CMAKE_CURRENT_BINARY_DIR}/sluice)
set_target_properties(sluice_python PROPERTIES OUTPUT_NAME _core PREFIX "" SUFFIX .${Python_SOABI}.so
                      LIBRARY_OUTPUT_DIRECTORY ${package} CXX_VISIBILITY_PRESET hidden)

file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/sluice sluice/*.py)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/sluice/${module} ${package}/${module} SYMBOLIC)
endforeach()

if(SKBUILD)
  set_target_properties(sluice_python PROPERTIES INSTALL_RPATH "$ORIGIN/lib")
  install(TARGETS sluice_python DESTINATION .)
endif()
