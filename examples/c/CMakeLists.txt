cmake_minimum_required(VERSION 3.25)
project(phalanx_c_examples LANGUAGES C)

if(NOT TARGET phalanx::c)
  find_package(phalanx REQUIRED)
endif()

add_executable(offline offline.c)
target_link_libraries(offline PRIVATE phalanx::c)

add_executable(thin_viewer thin_viewer.c)
target_link_libraries(thin_viewer PRIVATE phalanx::c_thin)
