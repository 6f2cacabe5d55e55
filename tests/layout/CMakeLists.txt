phalanx_add_tests(layout)

add_test(NAME windows_clone COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/windows_clone_test.sh
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(windows_clone PROPERTIES LABELS layout)
