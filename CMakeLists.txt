cmake_minimum_required(VERSION 3.25)
project(phalanx VERSION 0.2.0 LANGUAGES CXX)

include(CMakeDependentOption)
option(PHALANX_BUILD_PROGRAMS "Build phalanxd and phalanx, beside the C libraries"
  ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(PHALANX_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL}
  PHALANX_BUILD_PROGRAMS OFF)
# Another compiler's new warning must not stop a user's build.
set(is_compiler_of_ci OFF)
if(PROJECT_IS_TOP_LEVEL AND
   "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 14)\\.")
  set(is_compiler_of_ci ON)
endif()
option(PHALANX_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ${is_compiler_of_ci})

if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)  # Boost is found by its own configuration file
endif()

include(cmake/toolchain_defaults.cmake)
include(cmake/parts.cmake)
include(cmake/c_library.cmake)
include(cmake/extend.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(tl-expected REQUIRED)

if(PHALANX_BUILD_PROGRAMS)
  set(folders sim protocol config server client)
else()
  # Just what the C libraries link, so that nothing else's dependencies are looked for.
  set(folders sim protocol/schema protocol/wire protocol/frames protocol/lockstep protocol/desync
    protocol/replay config server/render client/connection client/playout client/session
    client/tls client/resumable client/thin client/lockstep client/capi)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()

if(PHALANX_BUILD_PROGRAMS)
  add_executable(phalanx::phalanx ALIAS phalanx)
  add_executable(phalanx::phalanxd ALIAS phalanxd)
endif()

if(PHALANX_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package/install.cmake)
  include(cmake/package/deb.cmake)
endif()
