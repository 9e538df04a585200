# What `cmake --install`, the .deb and the wheel hold. Include it once every target exists.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sluice)
target_compile_features(sluice INTERFACE cxx_std_20)
target_compile_definitions(sluice INTERFACE $<INSTALL_INTERFACE:SLUICE_VERSION="${PROJECT_VERSION}">)
target_compile_options(sluice INTERFACE $<INSTALL_INTERFACE:-ffp-contract=off>)
install(TARGETS sluice EXPORT Sluice LIBRARY COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/sluice TYPE INCLUDE COMPONENT library)
install(EXPORT Sluice NAMESPACE Sluice:: FILE SluiceConfig.cmake DESTINATION ${package_folder} COMPONENT library)
write_basic_package_version_file(SluiceConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/SluiceConfigVersion.cmake DESTINATION ${package_folder} COMPONENT library)

install(TARGETS sluice_program)
if(TARGET sluice_mpi)
  install(TARGETS sluice_mpi)
endif()
install(FILES LICENSE DESTINATION share/doc/sluice RENAME copyright)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/sluice)
install(DIRECTORY docs examples DESTINATION share/doc/sluice)

# The program writes its own completions, so they cannot fall behind its options.
foreach(shell bash fish)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:sluice_program>\" completion ${shell}
                OUTPUT_FILE \"${PROJECT_BINARY_DIR}/sluice.${shell}\" COMMAND_ERROR_IS_FATAL ANY)")
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/sluice.bash DESTINATION share/bash-completion/completions RENAME sluice)
install(FILES ${PROJECT_BINARY_DIR}/sluice.fish DESTINATION share/fish/vendor_completions.d)

if(SKBUILD)
  add_custom_target(studio_pages ALL VERBATIM WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND sh -c "test -d studio/node_modules || npm --prefix studio ci"
    COMMAND node studio/build.mjs ${PROJECT_BINARY_DIR})
  find_file(UNITS_DATABASE udunits2.xml PATH_SUFFIXES share/xml/udunits share/udunits REQUIRED)
  cmake_path(GET UNITS_DATABASE PARENT_PATH units_folder)
  install(DIRECTORY ${units_folder}/ DESTINATION share/sluice/udunits)
  install(SCRIPT cmake/carry_libraries.cmake)
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sluice)
set(CPACK_PACKAGE_CONTACT "The Sluice project")
set(CPACK_PACKAGE_DESCRIPTION "Sluice runs models of queues, factories, continuous systems and rivers on one clock.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libudunits2-data)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++")
include(CPack)
