# phalanx_extend(NAME SOURCES files... HEADERS files... FACTORIES functions... [C_LIBRARY_ONLY])
#
# Builds Phalanx with a studio's extensions in it: see docs/extensions.md. It makes the targets
#   NAME            a static library of the SOURCES
#   NAME_c          the C library
#   NAME_phalanx    the command line
#   NAME_phalanxd   the daemon
function(phalanx_extend name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "C_LIBRARY_ONLY" "" "SOURCES;HEADERS;FACTORIES")
  if(ARG_UNPARSED_ARGUMENTS OR NOT ARG_SOURCES OR NOT ARG_HEADERS OR NOT ARG_FACTORIES)
    message(FATAL_ERROR "usage: phalanx_extend(NAME SOURCES files... HEADERS files... "
      "FACTORIES functions... [C_LIBRARY_ONLY])")
  endif()
  if(NOT TARGET phalanx::sim)
    message(FATAL_ERROR "phalanx_extend needs find_package(phalanx COMPONENTS extensions).")
  endif()
  if(NOT ARG_C_LIBRARY_ONLY AND NOT TARGET phalanx::host)
    message(FATAL_ERROR "Phalanx was configured without its programs. Give phalanx_extend "
      "C_LIBRARY_ONLY, or set(PHALANX_BUILD_PROGRAMS ON) before adding Phalanx.")
  endif()

  add_library(${name} STATIC ${ARG_SOURCES})
  target_link_libraries(${name} PUBLIC phalanx::sim)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)

  list(JOIN ARG_HEADERS "\"\n#include \"" headers)
  list(JOIN ARG_FACTORIES "(), " factories)
  set(includes "#include \"${headers}\"")
  set(extensions "{${factories}()}")
  set(generated ${CMAKE_CURRENT_BINARY_DIR}/${name}_generated)

  file(CONFIGURE OUTPUT ${generated}/c_library.cpp @ONLY CONTENT [[
#include "client/capi/simulation/extensions.h"
@includes@

phalanx::sim::Extensions phalanx::capi::built_in_extensions() { return @extensions@; }
]])
  add_library(${name}_c SHARED ${generated}/c_library.cpp)
  target_link_libraries(${name}_c PRIVATE ${name})
  target_include_directories(${name}_c PUBLIC
    $<TARGET_PROPERTY:phalanx::c,INTERFACE_INCLUDE_DIRECTORIES>)
  phalanx_link_c_library(${name}_c phalanx::capi phalanx::capi_thin)

  if(NOT ARG_C_LIBRARY_ONLY)
    _phalanx_add_extended_program(phalanx cli client/cli/cli.h)
    _phalanx_add_extended_program(phalanxd daemon_main server/main/daemon_main.h)
  endif()
endfunction()

# Reads the variables of phalanx_extend.
function(_phalanx_add_extended_program program part header)
  file(CONFIGURE OUTPUT ${generated}/${program}.cpp @ONLY CONTENT [[
#include "@header@"
@includes@

int main(int argc, char** argv) { return phalanx::@part@::run(argc, argv, @extensions@); }
]])
  add_executable(${name}_${program} ${generated}/${program}.cpp)
  target_link_libraries(${name}_${program} PRIVATE ${name} phalanx::${part})
endfunction()
