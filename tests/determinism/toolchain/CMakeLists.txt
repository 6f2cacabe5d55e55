# The verifiers alone, for scripts/determinism to build with each toolchain.
cmake_minimum_required(VERSION 3.25)
project(phalanx_verifiers VERSION 0 LANGUAGES CXX)

get_filename_component(root ../../.. ABSOLUTE)
set(PROJECT_SOURCE_DIR ${root})
include(${root}/cmake/libraries_from_source.cmake)

set(OTHER_HIGHWAY "" CACHE PATH "A release of Highway to use in place of the host's")
if(OTHER_HIGHWAY)
  include_directories(BEFORE SYSTEM ${OTHER_HIGHWAY})
endif()
if(CMAKE_CROSSCOMPILING)
  add_link_options(-static)
endif()

# A few large units build several times faster.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
include(${root}/cmake/parts.cmake)
foreach(folder IN ITEMS sim config
    protocol/schema protocol/wire protocol/frames protocol/lockstep protocol/desync protocol/replay
    client/connection client/session client/lockstep)
  add_subdirectory(${root}/${folder} ${folder})
endforeach()
include(../verifiers.cmake)
