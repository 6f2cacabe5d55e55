# Both are used from their headers, but for Highway's detection of the CPU.
find_package(hwy REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
# The C++ build, whose errors are exceptions and so run destructors.
pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4-c++)

phalanx_add_part(sim PUBLIC tl::expected PRIVATE hwy::hwy PkgConfig::LUA Threads::Threads)
target_include_directories(phalanx_sim SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Nothing reads errno or the floating-point flags, and keeping them up would stop vectorisation.
  # The first flag undoes that of a project which includes this one.
  target_compile_options(phalanx_sim PRIVATE
    -fno-fast-math -fno-math-errno -fno-trapping-math $<$<CONFIG:Release>:-O3>)
endif()
# Highway includes this file again for each SIMD level, by its own name.
set_source_files_properties(kernels/vector_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(bots)
