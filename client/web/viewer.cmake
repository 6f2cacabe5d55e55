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
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(viewer_tests ${PROJECT_SOURCE_DIR}/tests/client/web)
file(MAKE_DIRECTORY ${workspace})

set(manifests ${here}/package.json ${here}/package-lock.json ${here}/.npmrc)
add_custom_command(OUTPUT ${workspace}/packages.stamp
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${NPM_PROGRAM} ci --include=dev --prefer-offline --loglevel=error
  COMMAND ${CMAKE_COMMAND} -E touch packages.stamp
  DEPENDS ${manifests}
  WORKING_DIRECTORY ${workspace}
  COMMENT "Installing the viewer's npm packages")

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(generator ${PROJECT_SOURCE_DIR}/scripts/generate_protocol)
set(schemas frame.fbs message.fbs order.fbs)
list(TRANSFORM schemas PREPEND ${PROJECT_SOURCE_DIR}/protocol/schema/ OUTPUT_VARIABLE schema_paths)
add_custom_command(OUTPUT ${workspace}/generated.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf library/generated
  COMMAND ${CMAKE_COMMAND} -E env FLATC=${FLATC_PROGRAM}
          ${Python3_EXECUTABLE} ${generator} typescript library/generated --only ${schemas}
  COMMAND ${CMAKE_COMMAND} -E touch generated.stamp
  DEPENDS ${schema_paths} ${generator}
  WORKING_DIRECTORY ${workspace}
  COMMENT "Generating the schemas' TypeScript")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS library/* src/* tools/*)
set(settings ${here}/tsconfig.json ${here}/eslint.config.js)
add_custom_command(OUTPUT ${workspace}/sources.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf library/src src tools
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${here}/library library
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${here}/src src
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${here}/tools tools
  COMMAND ${CMAKE_COMMAND} -E copy ${settings} .
  COMMAND ${CMAKE_COMMAND} -E touch sources.stamp
  DEPENDS ${sources} ${settings}
  WORKING_DIRECTORY ${workspace}
  COMMENT "Copying the viewer's sources")

set(PHALANX_VIEWER_STAMPS
  ${workspace}/packages.stamp ${workspace}/generated.stamp ${workspace}/sources.stamp
  CACHE INTERNAL "")
add_custom_target(viewer_workspace DEPENDS ${PHALANX_VIEWER_STAMPS})

add_custom_command(OUTPUT ${viewer_asset_table}
  COMMAND ${NODE_PROGRAM} tools/bundle.js ${viewer_asset_table}
  DEPENDS ${PHALANX_VIEWER_STAMPS}
  WORKING_DIRECTORY ${workspace}
  COMMENT "Bundling the viewer")

set(tool ${workspace}/node_modules/.bin)
# The npm package, as phalanx-client-VERSION.tgz in the build folder.
add_custom_target(web_package
  COMMAND ${CMAKE_COMMAND} -E rm -rf dist
  COMMAND ${CMAKE_COMMAND} -E copy ${PROJECT_SOURCE_DIR}/LICENSE .
  COMMAND ${tool}/tsc
  COMMAND ${NPM_PROGRAM} pack --loglevel=error --pack-destination ${PROJECT_BINARY_DIR}
  WORKING_DIRECTORY ${workspace}/library)
add_dependencies(web_package viewer_workspace)

set(prettier ${tool}/prettier --config ${here}/.prettierrc --log-level warn ${here} ${viewer_tests})
add_custom_target(viewer_lint
  COMMAND ${prettier} --check
  COMMAND ${tool}/tsc
  COMMAND ${tool}/eslint --max-warnings 0 library/examples library/src src tests tools eslint.config.js
  WORKING_DIRECTORY ${workspace})
add_custom_target(viewer_format COMMAND ${prettier} --write WORKING_DIRECTORY ${workspace})
add_dependencies(viewer_lint viewer_workspace)
add_dependencies(viewer_format viewer_workspace)
