find_package(ZLIB REQUIRED)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

phalanx_add_tests(config phalanx::command_line phalanx::config phalanx::harness
  PkgConfig::SPNG PkgConfig::ZSTD ZLIB::ZLIB)
