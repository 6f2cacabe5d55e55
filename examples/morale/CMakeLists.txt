# A studio's project: its own phalanx and phalanxd, with its extension in both.
cmake_minimum_required(VERSION 3.25)
project(morale LANGUAGES CXX)

if(NOT TARGET phalanx::sim)
  set(PHALANX_DIR ${CMAKE_CURRENT_SOURCE_DIR}/../.. CACHE PATH "A checkout of Phalanx")
  add_subdirectory(${PHALANX_DIR} phalanx EXCLUDE_FROM_ALL)
endif()

add_library(morale STATIC morale.cpp)
target_include_directories(morale PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(morale PUBLIC phalanx::sim)

add_executable(morale_phalanx cli_main.cpp)
target_link_libraries(morale_phalanx PRIVATE morale phalanx::cli)

add_executable(morale_phalanxd daemon_main.cpp)
target_link_libraries(morale_phalanxd PRIVATE morale phalanx::host)
