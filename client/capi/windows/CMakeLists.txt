# The C libraries and their examples for Windows x64, which scripts/windows_dll builds with MinGW.
# The parts' own CMake files describe them; this one stands in for the packages that those look for.
cmake_minimum_required(VERSION 3.25)
get_filename_component(root ../../.. ABSOLUTE)
file(STRINGS ${root}/CMakeLists.txt version REGEX "^project\\(phalanx VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(phalanx_windows VERSION ${version} LANGUAGES C CXX)

set(LIBRARY_SOURCES "" CACHE PATH "Holds the releases that scripts/fetch_source unpacks")
set(LUA_SOURCE_DIR ${LIBRARY_SOURCES}/lua5.4)
set(ZSTD_SOURCE_DIR ${LIBRARY_SOURCES}/libzstd)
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
find_package(Threads REQUIRED)

# The rest of the host's include folder would shadow MinGW's C library.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(name IN ITEMS boost flatbuffers hwy nlohmann tl toml++ xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${borrowed}/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${borrowed})

include(${root}/cmake/lua_from_source.cmake)
include(${root}/cmake/zstd_from_source.cmake)

file(GLOB zlib_sources ${LIBRARY_SOURCES}/zlib/*.c)
list(FILTER zlib_sources EXCLUDE REGEX "/gz[a-z]*\\.c$")
add_library(zlib STATIC ${zlib_sources})
target_include_directories(zlib SYSTEM PUBLIC ${LIBRARY_SOURCES}/zlib)
add_library(ZLIB::ZLIB ALIAS zlib)

add_library(spng STATIC ${LIBRARY_SOURCES}/libspng/spng/spng.c)
target_compile_definitions(spng PUBLIC SPNG_STATIC)
target_include_directories(spng SYSTEM PUBLIC ${LIBRARY_SOURCES}/libspng/spng)
target_link_libraries(spng PRIVATE zlib)
add_library(PkgConfig::SPNG ALIAS spng)

add_library(pugixml STATIC ${LIBRARY_SOURCES}/pugixml/src/pugixml.cpp)
target_compile_definitions(pugixml PUBLIC PUGIXML_NO_XPATH)
target_include_directories(pugixml SYSTEM PUBLIC ${LIBRARY_SOURCES}/pugixml/src)
add_library(pugixml::pugixml ALIAS pugixml)

macro(find_package)
endmacro()
macro(pkg_check_modules)
endmacro()
set(XXHASH_INCLUDE_DIR ${borrowed})
set(ZSTD_INCLUDE_DIR ${ZSTD_SOURCE_DIR}/lib)
set(ZSTD_LIBRARY zstd)
add_library(PkgConfig::ZSTD ALIAS zstd)
foreach(library IN ITEMS Boost::headers hwy::hwy nlohmann_json::nlohmann_json tl::expected
    tomlplusplus::tomlplusplus)
  add_library(${library} INTERFACE IMPORTED)
endforeach()
target_link_libraries(Boost::headers INTERFACE ws2_32 mswsock)
target_compile_definitions(Boost::headers INTERFACE _WIN32_WINNT=0x0A00)
# Debian has Highway's CPU detection for the host only, so the flags choose the one SIMD level:
# SSE4 and not AVX2, for which MinGW's GCC does not align the stack.
target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC)
target_compile_options(hwy::hwy INTERFACE -msse4.2 -maes -mpclmul)

# One unit a part builds several times faster.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 32)
include(${root}/cmake/parts.cmake)
include(${root}/cmake/c_library.cmake)
foreach(folder IN ITEMS sim config server/render
    protocol/schema protocol/wire protocol/frames protocol/lockstep protocol/desync protocol/replay
    client/connection client/playout client/session client/thin client/lockstep client/capi
    examples/c examples/cpp)
  add_subdirectory(${root}/${folder} ${folder})
endforeach()
set_source_files_properties(${root}/sim/kernels/vector_kernels.cpp TARGET_DIRECTORY phalanx_sim
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_options(phalanx_render PRIVATE -Wno-subobject-linkage)  # it misfires in such a unit

if(EXTENSION_SOURCES)
  set_target_properties(phalanx_c PROPERTIES SOURCES "${EXTENSION_SOURCES}" UNITY_BUILD OFF)
endif()
