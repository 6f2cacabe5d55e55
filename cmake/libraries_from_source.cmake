# For a toolchain that Debian has no libraries for, such as a cross compiler. It stands in for the
# packages that the parts look for: it takes headers from the host, and builds the rest from the
# releases that scripts/fetch_source has unpacked.
enable_language(C)
find_package(Threads REQUIRED)

set(LIBRARY_SOURCES "" CACHE PATH "Holds the releases that scripts/fetch_source unpacks")

# The rest of the host's include folder would shadow a cross compiler's C library.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(name IN ITEMS boost flatbuffers hwy nlohmann tl toml++ xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${borrowed}/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${borrowed})

# Like Debian's liblua5.4-c++, Lua is compiled as C++, so that its errors run destructors.
file(GLOB lua_sources ${LIBRARY_SOURCES}/lua5.4/src/*.c)
# Not the programs, nor the libraries that scripts never get.
list(FILTER lua_sources EXCLUDE REGEX "/(luac?|linit|loadlib|l(coro|db|io|os|utf8)lib)\\.c$")
set_source_files_properties(${lua_sources} PROPERTIES LANGUAGE CXX)
add_library(lua STATIC ${lua_sources})
# Windows' own printf spells exponents and infinity differently.
target_compile_definitions(lua PRIVATE LUA_COMPAT_5_3 __USE_MINGW_ANSI_STDIO=1)
target_include_directories(lua SYSTEM PUBLIC ${LIBRARY_SOURCES}/lua5.4/src)
add_library(PkgConfig::LUA ALIAS lua)

set(ZSTD_INCLUDE_DIR ${LIBRARY_SOURCES}/libzstd/lib)
set(ZSTD_LIBRARY zstd)
file(GLOB zstd_sources ${ZSTD_INCLUDE_DIR}/common/*.c ${ZSTD_INCLUDE_DIR}/*compress/*.c)
add_library(zstd STATIC ${zstd_sources})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0)
target_include_directories(zstd SYSTEM PUBLIC ${ZSTD_INCLUDE_DIR})
add_library(PkgConfig::ZSTD ALIAS zstd)

file(GLOB zlib_sources ${LIBRARY_SOURCES}/zlib/*.c)
list(FILTER zlib_sources EXCLUDE REGEX "/gz[a-z]*\\.c$")
add_library(zlib STATIC ${zlib_sources})
target_compile_options(zlib PRIVATE -w)  # Clang warns of each of its old-style functions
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
