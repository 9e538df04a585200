# Compiler settings and helpers that every target shares.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# An installed tree finds its own libraries wherever it is put.
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Where libraries go, under the prefix")
include(GNUInstallDirs)
set(CMAKE_INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
if(SKBUILD)
  # The older kind of search path also serves the libraries that a wheel carries, which have none of their own.
  add_link_options(LINKER:--disable-new-dtags)
endif()

# The hot paths are inlined by hand and each folder compiles as one file, so -O3 and link-time optimisation would mostly
# add to the time that a first build takes.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Fused multiply-adds would make results depend on the processor.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
# Fusing neighbouring fields into vector moves stalls the event loop, which stores and soon reloads them singly.
add_compile_options(-fno-tree-slp-vectorize)
# Clang 19 blames std::stable_sort's callers for a deprecated call inside libstdc++ 12.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)

# Relative paths in the cache's keys let several checkouts share it.
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # CMake's own spelling of these flags holds an absolute path that ccache does not rewrite.
    # Embedding the sources keeps a cached header usable after the checkout that made it is gone.
    set(CMAKE_CXX_COMPILE_OPTIONS_CREATE_PCH
        -Xclang -emit-pch -Xclang -fmodules-embed-all-files -include ${CMAKE_CURRENT_LIST_DIR}/precompiled.h -x c++-header)
    set(CMAKE_CXX_COMPILE_OPTIONS_USE_PCH -Xclang -include-pch -Xclang <PCH_FILE> -Xclang -fno-validate-pch)
  endif()
endif()

# Lists the sources under a folder. In a unity build, the files of each subfolder compile as one.
function(sluice_sources result folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH group)
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Applies the project's way of compiling to a target.
function(sluice_target target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(SLUICE_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
  endif()
endfunction()
