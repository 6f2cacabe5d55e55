# The GDExtension, which scripts/godot_zip builds for Linux and for Windows. It is a project of its
# own, since it needs a header that only Godot can give.
cmake_minimum_required(VERSION 3.25)
project(phalanx_godot LANGUAGES CXX)
get_filename_component(PROJECT_SOURCE_DIR ../../.. ABSOLUTE)

set(GENERATED_DIR "" CACHE PATH "Holds gdextension_interface.h and phalanx_members.h")
set(PHALANX_LIBRARY "" CACHE FILEPATH "libphalanx.so, or the import library of phalanx.dll")
set(PHALANX_WARNINGS_AS_ERRORS ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(${PROJECT_SOURCE_DIR}/cmake/parts.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp ../instances/*.cpp)
add_library(phalanx_godot MODULE ${sources})
phalanx_set_compile_options(phalanx_godot)
target_include_directories(phalanx_godot SYSTEM PRIVATE ${GENERATED_DIR})
target_link_libraries(phalanx_godot PRIVATE ${PHALANX_LIBRARY})
set_target_properties(phalanx_godot PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_options(phalanx_godot PRIVATE -s)

if(WIN32)
  set_target_properties(phalanx_godot PROPERTIES PREFIX "")
  target_link_options(phalanx_godot PRIVATE -static)
else()
  # An RPATH, unlike a RUNPATH, also finds what libphalanx needs beside it.
  set_target_properties(phalanx_godot PROPERTIES BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
  target_link_options(phalanx_godot PRIVATE LINKER:--disable-new-dtags)
endif()
