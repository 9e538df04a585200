# The studio's server. It is a program of its own, so that other commands do not load the HTTP libraries.
# Its pages are not built here, as they need Node: `./dev build` puts them in studio/ beside the program.

option(SLUICE_STUDIO "Build the studio's server" ON)
if(NOT SLUICE_STUDIO)
  return()
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib libcrypto libssl)

sluice_sources(studio_sources src/server)
add_executable(sluice_studio ${studio_sources})
sluice_target(sluice_studio)
target_link_libraries(sluice_studio PRIVATE sluice nlohmann_json::nlohmann_json PkgConfig::HTTPLIB)
file(RELATIVE_PATH installed_pages /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_DATADIR}/sluice/studio)
set_source_files_properties(src/server/main.cpp PROPERTIES COMPILE_DEFINITIONS SLUICE_INSTALLED_PAGES="${installed_pages}")
set_target_properties(sluice_studio PROPERTIES OUTPUT_NAME sluice-studio)

install(TARGETS sluice_studio)
install(DIRECTORY ${PROJECT_BINARY_DIR}/studio DESTINATION ${CMAKE_INSTALL_DATADIR}/sluice OPTIONAL)
