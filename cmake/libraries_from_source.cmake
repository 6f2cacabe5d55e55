# For a toolchain that Debian has no libraries for, such as a cross compiler. It stands in for the
# packages that the parts look for: it takes headers from the host, and builds the rest from the
# releases that scripts/fetch_source has unpacked.
enable_language(C)
find_package(Threads REQUIRED)

set(LIBRARY_SOURCES "" CACHE PATH "Holds the releases that scripts/fetch_source unpacks")
set(LUA_SOURCE_DIR ${LIBRARY_SOURCES}/lua5.4)
set(ZSTD_SOURCE_DIR ${LIBRARY_SOURCES}/libzstd)

# The rest of the host's include folder would shadow a cross compiler's C library.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(name IN ITEMS boost flatbuffers hwy nlohmann tl toml++ xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${borrowed}/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${borrowed})

include(${CMAKE_CURRENT_LIST_DIR}/lua_from_source.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/zstd_from_source.cmake)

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

if(WIN32)
  target_link_libraries(Boost::headers INTERFACE ws2_32 mswsock)
  target_compile_definitions(Boost::headers INTERFACE _WIN32_WINNT=0x0A00)
  # Debian has Highway's CPU detection for the host only, so the flags choose the one SIMD level:
  # SSE4 and not AVX2, for which MinGW's GCC does not align the stack.
  target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC)
  target_compile_options(hwy::hwy INTERFACE -msse4.2 -maes -mpclmul)
elseif(NOT CMAKE_CROSSCOMPILING)
  target_link_libraries(hwy::hwy INTERFACE hwy)
endif()
