find_package(tomlplusplus REQUIRED)

phalanx_add_part(config PUBLIC phalanx::sim phalanx::frames PRIVATE tomlplusplus::tomlplusplus)
if(PHALANX_BUILD_PROGRAMS)
  add_subdirectory(command_line)
endif()

# The daemon's default scenario and the files that it includes, as {path, text} pairs.
set(scenarios ${CMAKE_CURRENT_SOURCE_DIR}/scenarios)
file(GLOB shared_files CONFIGURE_DEPENDS RELATIVE ${scenarios} scenarios/shared/*.toml)
set(embedded_files "")
foreach(path IN ITEMS battle_10k.toml ${shared_files})
  file(READ ${scenarios}/${path} text)
  string(APPEND embedded_files "{\"${path}\", R\"embedded(${text})embedded\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenarios}/${path})
endforeach()
file(CONFIGURE OUTPUT generated/phalanx_config/embedded_files.inc CONTENT "@embedded_files@" @ONLY)
target_include_directories(phalanx_config SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
