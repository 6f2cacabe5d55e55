# What `cmake --install` puts where: see docs/packages.md.
if(SKBUILD)
  include(${CMAKE_CURRENT_LIST_DIR}/wheel.cmake)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_source ${CMAKE_CURRENT_LIST_DIR})
set(package_generated ${PROJECT_BINARY_DIR}/package_files)
set(package_config_destination ${CMAKE_INSTALL_LIBDIR}/cmake/phalanx)
# For what only phalanx_extend uses, and any release may change.
set(package_private_destination ${CMAKE_INSTALL_LIBDIR}/phalanx)

# Builds all that is installed, and no test.
add_custom_target(phalanx_installables)

function(phalanx_install_c_library name description)
  set(target phalanx_${name})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS ${target} EXPORT phalanx-targets
    RUNTIME COMPONENT libraries
    LIBRARY COMPONENT libraries NAMELINK_COMPONENT development
    ARCHIVE COMPONENT development
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  add_dependencies(phalanx_installables ${target})

  # Paths start from the file itself, since the prefix may be chosen as late as the install.
  get_target_property(library ${target} OUTPUT_NAME)
  string(REPLACE _ - module ${library})
  file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${package_source}/phalanx.pc.in ${package_generated}/${module}.pc @ONLY)
  install(FILES ${package_generated}/${module}.pc
    DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)
endfunction()

function(phalanx_install_programs)
  install(TARGETS phalanx phalanxd EXPORT phalanx-targets RUNTIME COMPONENT runtime)
  add_dependencies(phalanx_installables phalanx phalanxd)
  install(DIRECTORY config/scenarios DESTINATION ${CMAKE_INSTALL_DATADIR}/phalanx COMPONENT runtime)
  install(FILES config/scenario.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/phalanx
    COMPONENT runtime)
endfunction()

# The given parts, and every part that they link.
function(phalanx_parts_under result)
  set(parts)
  set(pending ${ARGN})
  while(pending)
    list(POP_FRONT pending part)
    if(TARGET phalanx_${part} AND NOT part IN_LIST parts)
      list(APPEND parts ${part})
      get_target_property(links phalanx_${part} INTERFACE_LINK_LIBRARIES)
      string(REGEX MATCHALL "phalanx::[a-z_0-9]+" links "${links}")
      list(TRANSFORM links REPLACE "phalanx::" "")
      list(APPEND pending ${links})
    endif()
  endwhile()
  set(${result} ${parts} PARENT_SCOPE)
endfunction()

function(phalanx_install_headers destination)
  foreach(header IN LISTS ARGN)
    get_filename_component(folder ${header} DIRECTORY)
    install(FILES ${header} DESTINATION ${destination}/${folder} COMPONENT extensions)
  endforeach()
endfunction()

function(phalanx_install_extension_kit)
  phalanx_parts_under(parts capi capi_thin cli daemon_main)
  foreach(part IN LISTS parts)
    set(includes ${package_private_destination}/include)
    if(part STREQUAL sim)
      set(includes ${CMAKE_INSTALL_INCLUDEDIR}/phalanx)
    endif()
    set_target_properties(phalanx_${part} PROPERTIES EXPORT_NAME ${part})
    install(TARGETS phalanx_${part} EXPORT phalanx-parts
      ARCHIVE DESTINATION ${package_private_destination} COMPONENT extensions
      INCLUDES DESTINATION ${includes})
  endforeach()
  install(EXPORT phalanx-parts NAMESPACE phalanx::
    DESTINATION ${package_config_destination} COMPONENT extensions)
  install(FILES ${package_source}/phalanx-part-dependencies.cmake
    DESTINATION ${package_config_destination} COMPONENT extensions)

  set(header_list ${package_source}/public_headers.txt)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header_list})
  file(STRINGS ${header_list} public_headers REGEX "^[^#]+\\.h$")
  phalanx_install_headers(${CMAKE_INSTALL_INCLUDEDIR}/phalanx ${public_headers})
  phalanx_install_headers(${package_private_destination}/include
    client/capi/simulation/extensions.h client/cli/cli.h server/main/daemon_main.h
    server/host/daemon.h server/host/static_files.h)
endfunction()

function(phalanx_install_package_config)
  install(EXPORT phalanx-targets NAMESPACE phalanx::
    DESTINATION ${package_config_destination} COMPONENT development)
  configure_file(${package_source}/phalanx-config.cmake.in
    ${package_generated}/phalanx-config.cmake @ONLY)
  write_basic_package_version_file(${package_generated}/phalanx-config-version.cmake
    COMPATIBILITY AnyNewerVersion)
  install(FILES
    ${package_generated}/phalanx-config.cmake ${package_generated}/phalanx-config-version.cmake
    cmake/c_library.cmake cmake/c_library.map cmake/extend.cmake
    DESTINATION ${package_config_destination} COMPONENT development)
endfunction()

phalanx_install_c_library(c "Deterministic battles: offline worlds, lockstep peers and thin clients")
phalanx_install_c_library(c_thin "A thin client of Phalanx battles, without the simulation")
if(PHALANX_BUILD_PROGRAMS)
  phalanx_install_programs()
endif()
phalanx_install_extension_kit()
phalanx_install_package_config()

install(DIRECTORY client/capi/include/ TYPE INCLUDE COMPONENT development)
install(DIRECTORY protocol/schema DESTINATION ${CMAKE_INSTALL_DATADIR}/phalanx
  COMPONENT development FILES_MATCHING PATTERN *.fbs)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT runtime)
install(FILES README.md LICENSE TYPE DOC COMPONENT documentation)
install(DIRECTORY docs examples TYPE DOC COMPONENT documentation PATTERN __pycache__ EXCLUDE)
