# Node.js finds packages beside the sources that import them. To leave the checkout clean, the
# viewer is built, linted and tested in a workspace: a copy of its sources in the build folder.
find_program(NODE_PROGRAM NAMES node nodejs)
find_program(NPM_PROGRAM npm)
if(NOT NODE_PROGRAM OR NOT NPM_PROGRAM)
  message(FATAL_ERROR "The browser viewer needs Node.js 18.18 or later, and npm. "
    "Install them, or configure with -DPHALANX_BUILD_VIEWER=OFF.")
endif()

set(PHALANX_VIEWER_WORKSPACE ${PROJECT_BINARY_DIR}/viewer CACHE INTERNAL "")
set(workspace ${PHALANX_VIEWER_WORKSPACE})
set(viewer_asset_table ${workspace}/asset_table.cpp)
file(MAKE_DIRECTORY ${workspace})

set(manifests package.json package-lock.json .npmrc)
list(TRANSFORM manifests PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
add_custom_command(OUTPUT ${workspace}/packages.stamp
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${NPM_PROGRAM} ci --prefer-offline --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch packages.stamp
  DEPENDS ${manifests}
  WORKING_DIRECTORY ${workspace}
  COMMENT "Installing the viewer's npm packages")

file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/protocol/schema/*.fbs)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* tools/*)
add_custom_command(OUTPUT ${workspace}/sources.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf src tools
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/src src
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/tools tools
  COMMAND ${CMAKE_COMMAND} -E touch sources.stamp
  DEPENDS ${sources}
  WORKING_DIRECTORY ${workspace}
  COMMENT "Copying the viewer's sources")

set(workspace_stamps ${workspace}/packages.stamp ${workspace}/sources.stamp)
add_custom_target(viewer_workspace DEPENDS ${workspace_stamps})

add_custom_command(OUTPUT ${viewer_asset_table}
  COMMAND ${NODE_PROGRAM} tools/bundle.js ${viewer_asset_table}
  DEPENDS ${workspace_stamps}
  WORKING_DIRECTORY ${workspace}
  COMMENT "Bundling the viewer")
