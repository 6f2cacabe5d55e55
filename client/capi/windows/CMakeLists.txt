# The C libraries and their examples for Windows x64, which scripts/windows_dll builds with MinGW.
# The parts' own CMake files describe them; this one only gathers them.
cmake_minimum_required(VERSION 3.25)
get_filename_component(root ../../.. ABSOLUTE)
file(STRINGS ${root}/CMakeLists.txt version REGEX "^project\\(phalanx VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(phalanx_windows VERSION ${version} LANGUAGES C CXX)

set(EXTENSION_SOURCES "" CACHE STRING "A studio's sources, one of which has built_in_extensions")

set(PROJECT_SOURCE_DIR ${root})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_SHARED_LIBRARY_PREFIX_CXX "")
# Without optimisation the build is slower: MinGW's ar takes minutes over all the inline functions.
set(CMAKE_C_FLAGS_RELEASE -O2)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_ARCHIVE_FINISH "")
add_link_options(-static -s)  # the DLLs need nothing but Windows
include(${root}/cmake/libraries_from_source.cmake)

# One unit a part builds several times faster.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
include(${root}/cmake/parts.cmake)
include(${root}/cmake/c_library.cmake)
foreach(folder IN ITEMS sim config server/render
    protocol/schema protocol/wire protocol/frames protocol/lockstep protocol/desync protocol/replay
    client/connection client/playout client/session client/thin client/lockstep client/tls
    client/resumable client/capi examples/c examples/cpp)
  add_subdirectory(${root}/${folder} ${folder})
endforeach()
set_source_files_properties(${root}/sim/kernels/vector_kernels.cpp TARGET_DIRECTORY phalanx_sim
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(phalanx_render PRIVATE -Wno-subobject-linkage)  # it misfires in such a unit

if(EXTENSION_SOURCES)
  set_target_properties(phalanx_c PROPERTIES SOURCES "${EXTENSION_SOURCES}" UNITY_BUILD OFF)
endif()
