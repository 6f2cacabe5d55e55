pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4-c++)
phalanx_add_tests(script phalanx::config PkgConfig::LUA)
