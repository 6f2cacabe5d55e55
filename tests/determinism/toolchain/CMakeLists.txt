# The verifier alone, for scripts/determinism to build with each toolchain. It takes only headers
# from the host and builds zstd and Lua from source, so a cross compiler needs only its own libraries.
cmake_minimum_required(VERSION 3.25)
project(phalanx_verifier LANGUAGES CXX)

get_filename_component(root ../../.. ABSOLUTE)
add_subdirectory(${root}/protocol/schema schema)
find_package(Threads REQUIRED)

# The rest of the host's include folder would shadow a cross compiler's C library.
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
foreach(name IN ITEMS flatbuffers hwy tl xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${borrowed}/${name} SYMBOLIC)
endforeach()

file(GLOB_RECURSE sim_sources CONFIGURE_DEPENDS ${root}/sim/*.cpp)
# A recording holds the bots' orders.
list(FILTER sim_sources EXCLUDE REGEX "/sim/bots/(version1/)?[^/]+$")
set(reader_sources
  lockstep/compression.cpp lockstep/orders.cpp lockstep/scenarios.cpp
  replay/file.cpp replay/layout.cpp replay/reader.cpp replay/records.cpp
  replay/system_file.cpp)
list(TRANSFORM reader_sources PREPEND ${root}/protocol/)

add_library(sim OBJECT ${sim_sources})
add_executable(verifier ../verifier_main.cpp ../flawed_extension.cpp ${reader_sources})
target_link_libraries(verifier PRIVATE sim phalanx::schema zstd Threads::Threads)
target_include_directories(sim PUBLIC ${root})
target_include_directories(sim SYSTEM PUBLIC ${borrowed})
target_compile_features(sim PUBLIC cxx_std_20)
# As in sim/CMakeLists.txt, so that the same loops are vectorised.
target_compile_options(sim PRIVATE -fno-math-errno -fno-trapping-math)

# A few large units build several times faster. Highway includes its file again for each target.
set_target_properties(sim verifier PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
set_source_files_properties(${root}/sim/kernels/vector_kernels.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)

if(CMAKE_CROSSCOMPILING)
  # Debian has Highway's CPU detection for the host only, so the flags choose the one SIMD level.
  target_compile_definitions(sim PRIVATE HWY_COMPILE_ONLY_STATIC)
  target_link_options(verifier PRIVATE -static)
  enable_language(C)
  include(${root}/cmake/lua_from_source.cmake)
  include(${root}/cmake/zstd_from_source.cmake)
else()
  find_package(hwy REQUIRED)
  target_link_libraries(sim PUBLIC hwy::hwy)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4-c++)
endif()
target_link_libraries(sim PUBLIC PkgConfig::LUA)
