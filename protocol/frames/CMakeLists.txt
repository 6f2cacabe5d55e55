pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

phalanx_add_part(frames PUBLIC tl::expected PRIVATE phalanx::schema PkgConfig::ZSTD)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # GCC vectorises these loops only at -O3, and every viewer pays for them on every frame.
  set_source_files_properties(column_codec.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()
