# The system's Python comes first, since that is the one with the distribution's NumPy and pytest.
find_program(PHALANX_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)

file(GLOB suites CONFIGURE_DEPENDS test_*.py)
foreach(suite IN LISTS suites)
  get_filename_component(name ${suite} NAME_WE)
  add_test(NAME Python.${name}
    COMMAND ${PHALANX_TEST_PYTHON} -m pytest -q -p no:cacheprovider -W error ${suite}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set(environment PYTHONPATH=${PROJECT_SOURCE_DIR}/client/python/src
    PHALANX_LIBRARY=$<TARGET_FILE:phalanx_c> TEST_BUILD_FOLDER=${PROJECT_BINARY_DIR})
  set_tests_properties(Python.${name} PROPERTIES
    LABELS python TIMEOUT 300 ENVIRONMENT "${environment}")
endforeach()
