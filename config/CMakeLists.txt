find_package(Boost 1.81 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

phalanx_add_part(config PUBLIC phalanx::sim phalanx::frames
  PRIVATE Boost::headers nlohmann_json::nlohmann_json PkgConfig::SPNG PkgConfig::ZSTD
    pugixml::pugixml tomlplusplus::tomlplusplus ZLIB::ZLIB)
if(PHALANX_BUILD_PROGRAMS)
  add_subdirectory(command_line)
endif()

# The daemon's default scenario and the files that it may name, as {path, {bytes, size}}.
set(scenarios ${CMAKE_CURRENT_SOURCE_DIR}/scenarios)
file(GLOB shared_files CONFIGURE_DEPENDS RELATIVE ${scenarios}
  scenarios/shared/*.toml scenarios/maps/millbrook*)
set(embedded_files "")
foreach(path IN ITEMS battle_10k.toml ${shared_files})
  file(SIZE ${scenarios}/${path} size)
  file(READ ${scenarios}/${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND embedded_files "{\"${path}\", {\"${escaped}\", ${size}}},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenarios}/${path})
endforeach()
file(CONFIGURE OUTPUT generated/phalanx_config/embedded_files.inc CONTENT "@embedded_files@" @ONLY)
target_include_directories(phalanx_config SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
