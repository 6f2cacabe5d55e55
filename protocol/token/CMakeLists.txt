find_package(nlohmann_json 3.11 REQUIRED)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)

phalanx_add_part(token PUBLIC tl::expected PRIVATE PkgConfig::SODIUM nlohmann_json::nlohmann_json)
