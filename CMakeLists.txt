cmake_minimum_required(VERSION 3.25)
project(phalanx VERSION 0.1.0 LANGUAGES CXX)

option(PHALANX_BUILD_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(PHALANX_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ${PROJECT_IS_TOP_LEVEL})

include(cmake/toolchain_defaults.cmake)
include(cmake/parts.cmake)
include(cmake/c_library.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(tl-expected REQUIRED)

add_subdirectory(sim)
add_subdirectory(protocol)
add_subdirectory(config)
add_subdirectory(server)
add_subdirectory(client)

if(PHALANX_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
