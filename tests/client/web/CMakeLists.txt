# Each NAME.test.ts is a program for Node.js's own test runner, and the CTest test viewer.NAME.
if(NOT PHALANX_BUILD_VIEWER)
  return()
endif()

set(workspace ${PHALANX_VIEWER_WORKSPACE})
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.ts)
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.ts)
# Those in checks/ are only built here; scripts/checks/browsers runs them.
file(GLOB_RECURSE entry_points CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test.ts)
list(TRANSFORM entry_points PREPEND tests/)

add_custom_command(OUTPUT ${workspace}/tests.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf tests test_bin
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR} tests
  COMMAND ${workspace}/node_modules/.bin/esbuild ${entry_points} --outdir=test_bin --bundle
          --platform=node --format=esm --external:playwright-core --external:isomorphic-ws
          --sourcemap=inline --log-level=warning
  COMMAND ${CMAKE_COMMAND} -E touch tests.stamp
  DEPENDS ${sources} ${PHALANX_VIEWER_STAMPS}
  WORKING_DIRECTORY ${workspace}
  COMMENT "Bundling the viewer's tests")
add_custom_target(viewer_tests ALL DEPENDS ${workspace}/tests.stamp)
add_dependencies(viewer_tests viewer_workspace)
add_dependencies(viewer_lint viewer_tests)

foreach(test IN LISTS tests)
  string(REPLACE .test.ts "" name ${test})
  add_test(NAME viewer.${name}
    COMMAND ${NODE_PROGRAM} --enable-source-maps ${workspace}/test_bin/${name}.test.js
            ${PROJECT_BINARY_DIR}/bin
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(labels viewer)
  file(STRINGS ${test} launches_browser REGEX launchChromium)
  if(launches_browser)
    list(APPEND labels browser)
  endif()
  set_tests_properties(viewer.${name} PROPERTIES LABELS "${labels}" TIMEOUT 600)
endforeach()
