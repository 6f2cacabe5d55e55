find_package(ZLIB REQUIRED)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)

phalanx_add_tests(config phalanx::command_line phalanx::config phalanx::harness
  PkgConfig::SPNG ZLIB::ZLIB)
