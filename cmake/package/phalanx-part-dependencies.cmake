# The imported targets that the static parts link. scripts/check_packages fails if one is missing.
include(CMakeFindDependencyMacro)

find_dependency(Boost 1.81)
find_dependency(hwy)
find_dependency(PkgConfig)
find_dependency(Threads)
find_dependency(tl-expected)
find_dependency(tomlplusplus)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

if(phalanx_has_programs)
  find_dependency(CURL)
  find_dependency(nlohmann_json)
  find_dependency(spdlog)
  pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)
endif()
