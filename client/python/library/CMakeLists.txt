# The C library that a wheel bundles. pip builds this, by way of ../pyproject.toml.
cmake_minimum_required(VERSION 3.25)
project(phalanx_python LANGUAGES CXX)

get_filename_component(root ../../.. ABSOLUTE)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 16)
add_subdirectory(${root} phalanx EXCLUDE_FROM_ALL)
set_target_properties(phalanx_c PROPERTIES EXCLUDE_FROM_ALL OFF)

install(TARGETS phalanx_c
  LIBRARY DESTINATION phalanx/bundled NAMELINK_SKIP
  RUNTIME DESTINATION phalanx/bundled)
install(FILES ${root}/LICENSE DESTINATION ${SKBUILD_METADATA_DIR}/licenses)
