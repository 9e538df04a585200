# Run as a wheel is installed: copies in the shared libraries that it needs, with their licences.

set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
file(GLOB programs ${prefix}/bin/*)
# Every Linux has these, and a second copy would clash with the one that Python has loaded.
set(everywhere "^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\\+\\+))\\.so")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs} RESOLVED_DEPENDENCIES_VAR needed PRE_EXCLUDE_REGEXES ${everywhere})
list(FILTER needed EXCLUDE REGEX "/libsluice\\.so$")

foreach(library IN LISTS needed)
  # A wheel cannot hold links, so the file itself takes the name that is asked for.
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} real)
  file(COPY_FILE ${real} ${prefix}/lib/${name})

  cmake_path(GET real FILENAME real_name)
  execute_process(COMMAND dpkg-query --search */${real_name} OUTPUT_VARIABLE owner ERROR_QUIET)
  if(owner MATCHES "^([^:]+):" AND EXISTS /usr/share/doc/${CMAKE_MATCH_1}/copyright)
    file(COPY_FILE /usr/share/doc/${CMAKE_MATCH_1}/copyright ${prefix}/share/doc/sluice/copyright.${CMAKE_MATCH_1})
  endif()
endforeach()
