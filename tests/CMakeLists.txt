find_package(GTest REQUIRED)
include(GoogleTest)

# The system's Python comes first, since that is the one with the distribution's packages.
find_program(PHALANX_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)

# phalanx_add_pytest(NAME FILE ENVIRONMENT variables... [FLAGS pytest's flags...])
function(phalanx_add_pytest name file)
  cmake_parse_arguments(SUITE "" "" "ENVIRONMENT;FLAGS" ${ARGN})
  add_test(NAME ${name}
    COMMAND ${PHALANX_TEST_PYTHON} -m pytest -q -p no:cacheprovider ${SUITE_FLAGS} ${file}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES
    LABELS python TIMEOUT 300 ENVIRONMENT "${SUITE_ENVIRONMENT}")
endfunction()

phalanx_add_subfolders()
