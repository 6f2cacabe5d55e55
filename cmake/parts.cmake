# Every part of Phalanx is a static library with a short list of what it may link.

include(${CMAKE_CURRENT_LIST_DIR}/unity_groups.cmake)

function(phalanx_set_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  set_target_properties(${target} PROPERTIES
    CXX_STANDARD 20 CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
      $<$<CONFIG:Release>:-O2>
      $<$<BOOL:${PHALANX_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    # These misfire there, on references that a temporary only passes on and on inlined copies.
    target_compile_options(${target} PRIVATE
      -Wno-array-bounds -Wno-dangling-reference -Wno-stringop-overflow)
  endif()
endfunction()

# The .cpp files at or below the current folder, but for a program's main.cpp. A folder with a
# CMakeLists.txt of its own keeps its files.
function(phalanx_sources_here result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  file(GLOB_RECURSE inner_lists CONFIGURE_DEPENDS CMakeLists.txt)
  list(REMOVE_ITEM inner_lists ${CMAKE_CURRENT_SOURCE_DIR}/CMakeLists.txt)
  foreach(list IN LISTS inner_lists)
    get_filename_component(folder ${list} DIRECTORY)
    file(GLOB_RECURSE theirs ${folder}/*.cpp)
    list(REMOVE_ITEM sources ${theirs})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# phalanx_add_part(NAME [PUBLIC libraries...] [PRIVATE libraries...]) makes phalanx::NAME.
function(phalanx_add_part name)
  cmake_parse_arguments(PART "" "" "PUBLIC;PRIVATE" ${ARGN})
  phalanx_sources_here(sources)
  add_library(phalanx_${name} STATIC ${sources})
  add_library(phalanx::${name} ALIAS phalanx_${name})
  phalanx_set_compile_options(phalanx_${name})
  phalanx_compile_edited_sources_alone(phalanx_${name})
  target_link_libraries(phalanx_${name} PUBLIC ${PART_PUBLIC} PRIVATE ${PART_PRIVATE})
endfunction()

# phalanx_add_tests(NAME libraries...) makes the GoogleTest program NAME_tests, labelled NAME.
# Tests run in the root of the checkout, so they name its files by relative paths.
function(phalanx_add_tests name)
  phalanx_sources_here(sources)
  add_executable(${name}_tests ${sources})
  phalanx_set_compile_options(${name}_tests)
  phalanx_compile_edited_sources_alone(${name}_tests)
  # Optimising GoogleTest's macros triples the build time and speeds up nothing that matters.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  set_target_properties(${name}_tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test_bin)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt.
function(phalanx_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()
